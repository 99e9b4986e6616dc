//! Reading users out whole, in pages of a bounded size.

use daybit_api::Name;
use daybit_api::backup::{Account, MemberRecord, TimelineRecord, UserRecord, Withdrawn};
use daybit_api::days::DayDetail;
use daybit_core::{Date, DateRange, Entry};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::store::{LedgerPosition, LedgerRange, StoredMember, User};
use crate::{Result, Subject};

/// How many ledger entries, or days, are read at once.
const ENTRIES_AT_ONCE: u32 = 200;
const ALL_DAYS: Rest = Rest::Days(Date::EARLIEST);
/// Decades of daily check-ins, so that nearly every export is one page.
const EXPORT_PAGE_BYTES: usize = 4 * 1024 * 1024;
/// How far a user's states may pass the end of a page, to stay together. Only centuries of months need more.
const STATES_BYTES: usize = 3 * 1024 * 1024;

/// Where in a shard a backup goes on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Position {
    user: u32,
    /// Set when the user's record was begun on an earlier page, with what to say if they are gone by now.
    begun: Option<(Part, Withdrawn)>,
}

/// Where in a user's record to go on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Part {
    Member { program: Name, from: Option<Rest>, states: States },
    Timeline { name: Name },
}

/// What is left of a member: their ledger comes first, and then their days' amounts and notes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Rest {
    Ledger(LedgerPosition),
    Days(Date),
}

/// The members whose states have been given, and when that was.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct States {
    last_program: Name,
    /// Their newest row of the journal. Later entries are left out, so that each ledger sums to its state.
    last_row: i64,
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
    pub withdrawn: Option<Withdrawn>,
    pub room_left: usize,
    /// `None` once the shard has been read to its end.
    pub next: Option<Position>,
}

impl Call for ReadPage {
    type Output = ShardPage;

    fn run(self, tx: &mut Transaction) -> Result<ShardPage> {
        let (mut users, mut room, mut next) = (Vec::new(), Room(self.room), self.from);
        let is_gone = next.begun.is_some() && tx.user_by_number(next.user)?.is_none();
        let withdrawn = next.begun.take_if(|_| is_gone).map(|(_, withdrawn)| withdrawn);
        while let Some(user @ User { number: Some(number), .. }) = tx.user_from(next.user)? {
            if room.is_used_up() {
                return Ok(ShardPage { users, withdrawn, room_left: 0, next: Some(next) });
            }
            let if_gone = Withdrawn { user: user.id.clone(), created_at: user.created_at };
            let (reader, resume) = (Subject::trusted(user.id.clone()), next.begun.map(|(part, _)| part));
            let (record, part) = read_user(tx, &reader, user, resume, &mut room)?;
            users.push(record);
            next = Position { user: number + u32::from(part.is_none()), begun: part.zip(Some(if_gone)) };
        }
        Ok(ShardPage { users, withdrawn, room_left: room.0, next: None })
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
    let mut record = UserRecord { user: user.id.clone(), account: None, programs: vec![], timelines: vec![] };
    if resume.is_none() {
        record.account = Some(account_of(&user));
        room.take(&record)?;
    }
    let (mut next, first_timeline) = match resume {
        Some(Part::Timeline { name }) => (None, Some(name)),
        resume => (read_members(tx, reader, &mut user, resume, &mut record.programs, room)?, None),
    };
    for name in tx.timelines_of(&user)? {
        if Some(&name) < first_timeline.as_ref() || !reader.sees_timeline(&tx.timeline_rules(&name)?) {
            continue;
        }
        if room.is_used_up() {
            next.get_or_insert_with(|| Part::Timeline { name: name.clone() });
            record
                .timelines
                .extend(record.account.is_some().then(|| TimelineRecord { timeline: name, days: vec![] }));
        } else if let days = tx.timeline_days(&user, &name, None)?
            && !days.is_empty()
        {
            record.timelines.push(room.take(TimelineRecord { timeline: name, days })?);
        }
    }
    Ok((record, next))
}

fn account_of(user: &User) -> Account {
    Account {
        created_at: user.created_at,
        settings: user.settings.clone(),
        zone_cleared: user.zone_cleared,
        sign_in: Some(user.sign_in()),
    }
}

/// All states first, so that they are of one moment, and then their ledgers.
fn read_members(
    tx: &mut Transaction,
    reader: &Subject,
    user: &mut User,
    resume: Option<Part>,
    records: &mut Vec<MemberRecord>,
    room: &mut Room,
) -> Result<Option<Part>> {
    let mut members = tx.members_of(user)?;
    members.retain(|stored| reader.sees_program(&stored.program));
    let (mut given, mut from) = (None, None);
    if let Some(Part::Member { program, from: position, states }) = resume {
        members.retain(|stored| stored.program.name >= program);
        (given, from) =
            (Some(states), position.filter(|_| members.first().is_some_and(|it| it.program.name == program)));
    }
    for index in 0..members.len() {
        let program = members[index].program.name.clone();
        let states = match given.take().filter(|states| program <= states.last_program) {
            Some(states) => states,
            None => read_states(tx, user, &mut members[index..], records, room)?,
        };
        if room.is_used_up() {
            return Ok(Some(Part::Member { program, from, states }));
        }
        let start = match from.take() {
            Some(rest) => rest,
            None => tx.ledger_as_of(&members[index], states.last_row)?.map_or(ALL_DAYS, Rest::Ledger),
        };
        let (mut ledger, days, from) = read_rest(tx, &members[index], start, room)?;
        reader.censor(&mut ledger);
        match records.iter_mut().find(|record| record.program == program) {
            Some(record) => (record.ledger, record.days) = (ledger, days),
            None if ledger.is_empty() && days.is_empty() => {}
            None => records.push(MemberRecord::going_on(program.clone(), ledger, days)),
        }
        if from.is_some() {
            return Ok(Some(Part::Member { program, from, states }));
        }
        given = Some(states);
    }
    Ok(None)
}

/// Reads the members' states: always the first, and the rest until [`STATES_BYTES`] are used up.
fn read_states(
    tx: &mut Transaction,
    user: &mut User,
    members: &mut [StoredMember],
    records: &mut Vec<MemberRecord>,
    room: &mut Room,
) -> Result<States> {
    let mut states = States { last_program: members[0].program.name.clone(), last_row: 0 };
    let mut own_room = Room(STATES_BYTES);
    for stored in members {
        tx.save_member(user, stored)?;
        states.last_program = stored.program.name.clone();
        states.last_row = states.last_row.max(stored.newest_row.unwrap_or_default());
        records.push(own_room.take(MemberRecord {
            program: stored.program.name.clone(),
            state: Some(Box::new(stored.member.clone())),
            badge: stored.badge.clone(),
            badge_changed_at: stored.badge_changed_at,
            ledger: vec![],
            days: vec![],
        })?);
        if own_room.is_used_up() {
            break;
        }
    }
    room.0 = room.0.saturating_sub(STATES_BYTES - own_room.0);
    Ok(states)
}

fn read_rest(
    tx: &Transaction,
    stored: &StoredMember,
    start: Rest,
    room: &mut Room,
) -> Result<(Vec<Entry>, Vec<DayDetail>, Option<Rest>)> {
    let (mut ledger, mut days, mut rest) = (Vec::new(), Vec::new(), Some(start));
    while let Some(next) = rest.filter(|_| !room.is_used_up()) {
        rest = match next {
            Rest::Ledger(from) => {
                let range = LedgerRange { from: Some(from), date: None, limit: ENTRIES_AT_ONCE };
                let (entries, next) = tx.ledger_page(stored, range)?;
                ledger.extend(room.take(entries)?);
                Some(next.map_or(ALL_DAYS, Rest::Ledger))
            }
            Rest::Days(from) => {
                let mut page = tx.details(stored, DateRange::new(from, Date::LATEST), ENTRIES_AT_ONCE + 1)?;
                let next = page.split_off(page.len().min(ENTRIES_AT_ONCE as usize)).pop();
                days.extend(room.take(page)?);
                next.map(|day| Rest::Days(day.date))
            }
        };
    }
    Ok((ledger, days, rest))
}
