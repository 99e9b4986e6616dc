//! The journal as a list of events. A row holds one for each thing that its transaction did.

use std::rc::Rc;

use daybit_api::events::{Event, EventData, EventType};
use daybit_api::{Name, UserId};
use daybit_core::member::Reminder;
use daybit_core::{Date, Entry, EntryId, EntryKind, Excuse, Instant};
use serde::{Deserialize, Serialize};

use super::journal::Row;
use super::{MemberId, Program, StoredMember, Transaction, User, entries};
use crate::sql::named_row;
use crate::{Error, Result};

/// An event's position is its row's id times this, plus its place in the row. No row holds as many.
pub(crate) const PLACES: i64 = 4096;
/// How far one read looks, however few of the rows are wanted.
const ROWS_IN_A_READ: i64 = 20_000;

/// A set of types, a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Types(pub u32);

impl FromIterator<EventType> for Types {
    fn from_iter<I: IntoIterator<Item = EventType>>(types: I) -> Self {
        Self(types.into_iter().fold(0, |bits, kind| bits | 1 << kind as u32))
    }
}

/// What a row's events say beside their entries.
#[derive(Serialize, Deserialize)]
pub enum Facts {
    /// The balance after the last event, and the streak after each.
    #[serde(rename = "e")]
    Entries(i64, Vec<u32>),
    #[serde(rename = "r")]
    Reminder { date: Date, streak: u32, points: i64, would_break: bool },
    /// `programs` are the ids of those that the user was in.
    #[serde(rename = "d")]
    Deletion { id: String, user: UserId, programs: Vec<u32> },
}

/// `None` is all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EventFilter {
    pub types: Option<Vec<EventType>>,
    pub programs: Option<Vec<Name>>,
}

/// An event, with where it is in the journal and when it was put there.
pub struct Placed {
    pub position: i64,
    pub at: Instant,
    pub event: Event,
}

named_row! {
    struct EventRow {
        row: i64,
        member: MemberId,
        at: Instant,
        facts: String,
        entries: Option<String>,
        user: Option<UserId>,
        last_entry: Option<String>,
    }
}

impl EventFilter {
    pub(crate) fn types(&self) -> Types {
        self.types.as_ref().map_or(Types(u32::MAX), |types| types.iter().copied().collect())
    }
}

/// The event that an entry begins. `None` for one that only tells what came of the entry before it.
fn type_of(entry: &Entry) -> Option<EventType> {
    use EntryKind::*;
    Some(match entry.kind {
        CheckIn => EventType::DayCheckedIn,
        MakeUp => EventType::DayMadeUp,
        Repair => EventType::DayRepaired,
        Excused if entry.excuse == Some(Excuse::Repair) => EventType::DayRepaired,
        Excused => EventType::DayExcused,
        Undo => EventType::DayUndone,
        Import => EventType::DaysImported,
        Activity => EventType::ActivityAdded,
        StreakBroken => EventType::StreakBroken,
        StreakMended => EventType::StreakMended,
        Grant | Spend | OpeningBalance => EventType::PointsAdjusted,
        FreezeBought => EventType::FreezeBought,
        FreezeReturned => EventType::FreezeReturned,
        Pause | PauseEnded => EventType::PauseChanged,
        ZoneChange => EventType::ClockChanged,
        Daily | Streak | WeekTotal | MonthTotal | Total | FreezeEarned | FreezeLost | Unknown => return None,
    })
}

impl Facts {
    /// `streaks_then` has one for each entry that the end of a day made. The others leave the member's `streak`.
    pub(super) fn of_entries(
        entries: &[Entry],
        streaks_then: &[Option<u32>],
        streak: u32,
        points: i64,
    ) -> (Types, Self) {
        let events =
            || entries.iter().zip(streaks_then).filter_map(|(entry, then)| Some((type_of(entry)?, then)));
        let streaks = events().map(|(_, then)| then.unwrap_or(streak)).collect();
        (events().map(|(kind, _)| kind).collect(), Self::Entries(points, streaks))
    }

    pub(super) fn of_reminder(
        stored: &StoredMember,
        Reminder { date, would_break }: Reminder,
    ) -> (Types, Self) {
        let (streak, points) =
            (stored.member.current_streak(&stored.program.rules.calendar()), stored.member.points());
        (Types::from_iter([EventType::ReminderDue]), Self::Reminder { date, streak, points, would_break })
    }
}

impl Transaction<'_> {
    /// The position of the last event so far, or past it.
    pub(crate) fn end_of_events(&self) -> i64 {
        end_of_row(self.memory.last_row)
    }

    /// Adds `user.deleted`, which belongs to no member and so outlasts them all.
    pub(crate) fn announce_deletion(&mut self, user: &User, programs: &[Rc<Program>]) -> Result<()> {
        let Some(number) = user.number else { return Ok(()) };
        let (id, programs) =
            (hex::encode(self.random_bytes::<12>()), programs.iter().map(|it| it.id).collect());
        let facts = Facts::Deletion { id, user: user.id.clone(), programs };
        let events = Some((Types::from_iter([EventType::UserDeleted]), &facts));
        self.append(Row { events, ..Row::of(MemberId::new(0, number)) }, self.now.instant, None).map(drop)
    }

    /// Up to `limit` events, and the position up to which there are no others.
    pub(crate) fn events_after(
        &self,
        after: i64,
        filter: &EventFilter,
        limit: usize,
    ) -> Result<(Vec<Placed>, i64)> {
        let first_row = (after + 1) / PLACES;
        self.events_between(after, self.memory.last_row.min(first_row + ROWS_IN_A_READ), filter, limit)
    }

    /// `None` once its user or its program has been deleted.
    pub(crate) fn event_at(&self, position: i64) -> Result<Option<Placed>> {
        let (mut found, _) =
            self.events_between(position - 1, position / PLACES, &EventFilter::default(), 1)?;
        Ok(found.pop().filter(|placed| placed.position == position))
    }

    /// About how many events there are after a position, and when the first was added. It counts rows.
    pub(crate) fn count_events_after(
        &self,
        after: i64,
        filter: &EventFilter,
    ) -> Result<(u32, Option<Instant>)> {
        let query = format!("SELECT count(*), min(at) FROM journal WHERE id >= ?1 AND {WANTED}");
        let params =
            ((after + 1) / PLACES, filter.types().0, serde_json::to_string(&self.program_ids(filter))?);
        Ok(self.db.row(&query, params)?.unwrap_or_default())
    }

    fn events_between(
        &self,
        after: i64,
        last_row: i64,
        filter: &EventFilter,
        limit: usize,
    ) -> Result<(Vec<Placed>, i64)> {
        let (programs, user_bits) = (self.program_ids(filter), MemberId::USER_BITS);
        let query = format!(
            "SELECT {} FROM (
               SELECT journal.id AS row, member, at, facts, entries, users.id AS user,
               json_extract(state, '$.last_entry') AS last_entry FROM journal
               LEFT JOIN members ON members.id = member LEFT JOIN users ON number = member & {user_bits}
               WHERE journal.id BETWEEN ?1 AND ?4 AND {WANTED} ORDER BY journal.id LIMIT +?5)",
            EventRow::COLUMNS
        );
        let params =
            ((after + 1) / PLACES, filter.types().0, serde_json::to_string(&programs)?, last_row, limit);
        let rows: Vec<EventRow> = self.db.rows(&query, params)?;
        let reached = end_of_row(rows.get(limit - 1).map_or(last_row, |last| last.row));

        let mut found: Vec<Placed> = Vec::new();
        for row in rows {
            let (positions, at) = (row.row * PLACES.., row.at);
            for (event, position) in self
                .events_of(row, filter.programs.as_ref().map(|_| &programs[..]))?
                .into_iter()
                .zip(positions)
            {
                if position <= after
                    || filter.types.as_ref().is_some_and(|types| !types.contains(&event.kind))
                {
                    continue;
                }
                if found.len() == limit {
                    return Ok((found, position - 1));
                }
                found.push(Placed { position, at, event });
            }
        }
        Ok((found, reached.max(after)))
    }

    /// The ids of the programs that the filter wants, and 0, which stands for a user's deletion.
    fn program_ids(&self, filter: &EventFilter) -> Vec<u32> {
        let wanted = self
            .programs()
            .filter(|it| filter.programs.as_ref().is_none_or(|names| names.contains(&it.name)));
        wanted.map(|program| program.id).chain([0]).collect()
    }

    /// A deletion is left out unless the user was in one of `programs`, where those are given.
    fn events_of(&self, row: EventRow, programs: Option<&[u32]>) -> Result<Vec<Event>> {
        let event =
            |id: String, kind, timestamp, data| Event { id: format!("evt_{id}"), kind, timestamp, data };
        let about_member = || {
            let last_entry: EntryId =
                row.last_entry.as_deref().unwrap_or_default().parse().map_err(Error::failed)?;
            let program = self.program_of(row.member).map(|program| program.name.clone());
            Result::Ok((
                last_entry.ledger,
                EventData { user: row.user.clone(), program, ..EventData::default() },
            ))
        };
        Ok(match serde_json::from_str(&row.facts)? {
            Facts::Deletion { id, user, programs: joined } => {
                let is_wanted = programs.is_none_or(|wanted| joined.iter().any(|id| wanted.contains(id)));
                let data = EventData { user: Some(user), ..EventData::default() };
                Vec::from_iter(is_wanted.then(|| event(id, EventType::UserDeleted, row.at, data)))
            }
            Facts::Reminder { date, streak, points, would_break } => {
                let (ledger, who) = about_member()?;
                let (streak, points, would_break) = (Some(streak), Some(points), Some(would_break));
                let data = EventData { date: Some(date), streak, points, would_break, ..who };
                vec![event(format!("{ledger:016x}-{date}"), EventType::ReminderDue, row.at, data)]
            }
            Facts::Entries(balance, streaks) => {
                let (ledger, who) = about_member()?;
                let entries = entries::unpack(row.entries.as_deref().unwrap_or_default(), ledger)?;
                let mut points = balance - entries.iter().map(|entry| entry.points).sum::<i64>();
                let (mut events, mut streaks) = (Vec::new(), streaks.into_iter());
                for entry in entries.into_iter().rev() {
                    if let Some(kind) = type_of(&entry) {
                        let data =
                            EventData { date: Some(entry.date), streak: streaks.next(), ..who.clone() };
                        events.push(event(entry.id.to_string(), kind, entry.at, data));
                    }
                    let Event { data, .. } =
                        events.last_mut().ok_or_else(|| Error::failed("a reward has no cause"))?;
                    points += entry.points;
                    data.points = Some(points);
                    data.entries.push(entry);
                }
                events
            }
        })
    }
}

/// Of one of the types `?2`, in one of the programs `?3`.
const WANTED: &str = "types & ?2 AND member >> 32 IN (SELECT value FROM json_each(?3))";

fn end_of_row(row: i64) -> i64 {
    (row + 1) * PLACES - 1
}
