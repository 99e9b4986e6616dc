//! Sending a page's records to their shards a little at a time, since each call copies them several times over.

use std::mem::take;

use daybit_api::backup::{MemberRecord, TimelineRecord, UserRecord};
use daybit_shard::calls::Call;

use crate::app::App;
use crate::error::Result;
use crate::shard::ShardId;

/// What is on its way at once. An ordinary page fits.
const BATCH_BYTES: usize = 1536 * 1024;
const ENTRIES_IN_A_PIECE: usize = 400;

/// Gives the replies of all calls. The pieces of one record arrive in order.
pub async fn send<C: Call>(
    app: &App,
    mut records: Vec<UserRecord>,
    call: impl Fn(Vec<UserRecord>) -> C,
) -> Result<Vec<C::Output>> {
    // Then a batch goes to few shards, and the page takes few calls.
    records.sort_by_cached_key(|record| ShardId::of(&record.user));
    let mut pieces = records.into_iter().flat_map(pieces).peekable();
    let mut replies = Vec::new();
    while pieces.peek().is_some() {
        let mut bytes = 0;
        let batch = std::iter::from_fn(|| {
            pieces.next_if(|piece| {
                let was_empty = bytes == 0;
                bytes += json_bytes(piece);
                was_empty || bytes <= BATCH_BYTES
            })
        });
        let calls = ShardId::group(batch.map(|record| (ShardId::of(&record.user), record)), &call);
        replies.extend(app.call_each(&calls).await?.into_values());
    }
    Ok(replies)
}

/// A large record goes as it would over several pages: first all but its ledgers and days.
fn pieces(mut record: UserRecord) -> impl Iterator<Item = UserRecord> {
    let (mut ledgers, mut timelines) = (Vec::new(), Vec::new());
    if json_bytes(&record) > BATCH_BYTES {
        ledgers.extend(
            record
                .programs
                .iter_mut()
                .map(|it| (it.program.clone(), take(&mut it.ledger), take(&mut it.days))),
        );
        let days = |it: &mut TimelineRecord| TimelineRecord {
            timeline: it.timeline.clone(),
            days: take(&mut it.days),
        };
        timelines.extend(record.timelines.iter_mut().map(days));
    }
    let ledgers = ledgers.into_iter().flat_map(|(program, ledger, days)| {
        let (mut entries, mut days) = (ledger.into_iter(), days.into_iter());
        std::iter::from_fn(move || {
            let older: Vec<_> = entries.by_ref().take(ENTRIES_IN_A_PIECE).collect();
            let days: Vec<_> = days.by_ref().take(ENTRIES_IN_A_PIECE - older.len()).collect();
            let has_any = !older.is_empty() || !days.is_empty();
            has_any.then(|| (vec![MemberRecord::going_on(program.clone(), older, days)], vec![]))
        })
    });
    let user = record.user.clone();
    let rest = ledgers.chain(timelines.into_iter().map(|days| (vec![], vec![days])));
    let rest = rest.map(move |(programs, timelines)| UserRecord {
        user: user.clone(),
        account: None,
        programs,
        timelines,
    });
    [record].into_iter().chain(rest)
}

/// Counts without keeping the text.
fn json_bytes(record: &UserRecord) -> usize {
    struct Counter(usize);

    impl std::io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, record).map_or(0, |()| counter.0)
}
