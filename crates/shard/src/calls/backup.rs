//! Reading users out whole, in pages of a bounded size.

use std::rc::Rc;

use daybit_api::Name;
use daybit_api::backup::{Account, MemberRecord, SignInSecrets, TimelineRecord, UserRecord};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::Result;
use crate::Subject;
use crate::store::{LedgerPosition, LedgerRange, Program, User};

const ENTRIES_AT_ONCE: u32 = 200;
/// Decades of daily check-ins, so that nearly every export is one page.
const EXPORT_PAGE_BYTES: usize = 4 * 1024 * 1024;

/// Where in a shard a backup goes on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Position {
    user: u32,
    /// Set when the user's record was begun on an earlier page.
    part: Option<Part>,
}

/// Where in a user's record to go on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Part {
    /// With `from`, only older ledger entries are left. So the ledger still sums to the state that was read.
    Program {
        name: Name,
        from: Option<LedgerPosition>,
    },
    Timeline {
        name: Name,
    },
}

/// The bytes that a page still has room for.
struct Room(usize);

impl Room {
    fn take<T: Serialize>(&mut self, value: T) -> Result<T> {
        self.0 = self.0.saturating_sub(serde_json::to_vec(&value)?.len());
        Ok(value)
    }

    fn is_used_up(&self) -> bool {
        self.0 == 0
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadPage {
    pub from: Position,
    pub room: usize,
}

#[derive(Serialize, Deserialize)]
pub struct ShardPage {
    pub users: Vec<UserRecord>,
    pub room_left: usize,
    /// `None` once the shard has been read to its end.
    pub next: Option<Position>,
}

impl Call for ReadPage {
    type Output = ShardPage;

    fn run(self, tx: &mut Transaction) -> Result<ShardPage> {
        let (mut users, mut room, mut next) = (Vec::new(), Room(self.room), self.from);
        while let Some(user @ User { number: Some(number), .. }) = tx.user_from(next.user)? {
            if room.is_used_up() {
                return Ok(ShardPage { users, room_left: 0, next: Some(next) });
            }
            let resume = next.part.filter(|_| number == next.user);
            let (record, part) = read_user(tx, &Subject::trusted(user.id.clone()), user, resume, &mut room)?;
            users.push(record);
            next = Position { user: number + u32::from(part.is_none()), part };
        }
        Ok(ShardPage { users, room_left: room.0, next: None })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Export {
    pub subject: Subject,
    pub resume: Option<Part>,
}

impl Call for Export {
    type Output = (UserRecord, Option<Part>);

    fn run(self, tx: &mut Transaction) -> Result<Self::Output> {
        let user = tx.user(&self.subject)?;
        let is_stored = user.number.is_some();
        let (mut record, next) =
            read_user(tx, &self.subject, user, self.resume, &mut Room(EXPORT_PAGE_BYTES))?;
        record.account =
            record.account.filter(|_| is_stored).map(|account| Account { sign_in: None, ..account });
        Ok((record, next))
    }
}

/// As much of a user as the reader may see and there is room for, and where to go on if that is not all.
fn read_user(
    tx: &mut Transaction,
    reader: &Subject,
    mut user: User,
    resume: Option<Part>,
    room: &mut Room,
) -> Result<(UserRecord, Option<Part>)> {
    let sign_in =
        Some(SignInSecrets { epoch: user.epoch.clone(), recovery_hash: user.recovery_hash.clone() });
    let account = Account {
        created_at: user.created_at,
        settings: user.settings.clone(),
        zone_cleared: user.zone_cleared,
        sign_in,
    };
    let account = resume.is_none().then_some(account);
    let mut record =
        room.take(UserRecord { user: user.id.clone(), account, programs: vec![], timelines: vec![] })?;

    for program in tx.programs_of(&user)?.iter().filter(|program| reader.sees(program.rules.user_access)) {
        let name = program.name.clone();
        let from = match &resume {
            Some(Part::Program { name: first, from }) if name == *first => *from,
            Some(Part::Program { name: first, .. }) if name < *first => continue,
            Some(Part::Timeline { .. }) => break,
            _ => None,
        };
        if room.is_used_up() {
            return Ok((record, Some(Part::Program { name, from })));
        }
        let (member, from) = read_member(tx, &mut user, program, from, room)?;
        record.programs.push(member);
        if from.is_some() {
            return Ok((record, Some(Part::Program { name, from })));
        }
    }
    for name in tx.timelines_of(&user)? {
        let was_read = matches!(&resume, Some(Part::Timeline { name: first }) if name < *first);
        if was_read || !reader.sees(tx.timeline_rules(&name)?.user_access) {
            continue;
        }
        if room.is_used_up() {
            return Ok((record, Some(Part::Timeline { name })));
        }
        let days = tx.timeline_days(&user, &name, None)?;
        if !days.is_empty() {
            record.timelines.push(room.take(TimelineRecord { timeline: name, days })?);
        }
    }
    Ok((record, None))
}

fn read_member(
    tx: &mut Transaction,
    user: &mut User,
    program: &Rc<Program>,
    mut from: Option<LedgerPosition>,
    room: &mut Room,
) -> Result<(MemberRecord, Option<LedgerPosition>)> {
    let mut stored = tx.member(user, program)?;
    tx.save_member(user, &mut stored)?;
    let (state, badge) = from.is_none().then(|| (stored.member.clone(), stored.badge.clone())).unzip();
    let mut record = room.take(MemberRecord {
        program: program.name.clone(),
        state,
        badge: badge.flatten(),
        ledger: vec![],
    })?;
    loop {
        let (entries, next) =
            tx.ledger_page(&stored, LedgerRange { from, date: None, limit: ENTRIES_AT_ONCE })?;
        record.ledger.extend(room.take(entries)?);
        from = next;
        if from.is_none() || room.is_used_up() {
            return Ok((record, from));
        }
    }
}
