//! The dates that a program's members are in. There are few clocks, so the core is asked once for each.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::rc::Rc;

use daybit_api::stats::Dates;
use daybit_core::{Date, DayClock, Instant, Member, Now};

use super::{MemberId, Program, Transaction};
use crate::{Error, Result};

/// For each program that was asked about, every clock that a member has, and perhaps some that they have left.
///
/// It saves a scan, and each write adds its clock.
pub type KnownClocks = BTreeMap<u32, BTreeSet<String>>;

/// Each journey adds a clock, so past this many the list is forgotten, and read again when it is needed.
const MOST_KNOWN_CLOCKS: usize = 2000;

/// All that decides a member's today. It is stored as words: the zone, the day start, and each date and instant.
pub struct MemberClock {
    clock: DayClock,
    off_the_clock: Vec<(Date, Instant)>,
}

impl MemberClock {
    pub fn of(member: &Member, now: Now) -> Self {
        Self { clock: member.clock().clone(), off_the_clock: member.dates_off_the_clock(now) }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let clock =
            DayClock { time_zone: words.next()?.to_owned(), day_starts_at: words.next()?.parse().ok()? };
        let mut off_the_clock = Vec::new();
        while let Some(date) = words.next() {
            off_the_clock.push((date.parse().ok()?, words.next()?.parse().ok()?));
        }
        Some(Self { clock, off_the_clock })
    }

    fn today(&self, now: Now) -> Date {
        let held = self.off_the_clock.iter().find(|&&(_, until)| now.instant < until);
        held.map_or_else(|| self.clock.today(now), |&(date, _)| date)
    }
}

impl fmt::Display for MemberClock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.clock.time_zone, self.clock.day_starts_at)?;
        self.off_the_clock.iter().try_for_each(|(date, until)| write!(f, " {date} {until}"))
    }
}

impl Transaction<'_> {
    pub(crate) fn dates_now(&mut self, program: &Program) -> Result<Dates> {
        let mut dates = Dates::from(DayClock::midnight(&program.rules.time_zone).today(self.now));
        for (today, clocks) in self.clocks_by_today(program)? {
            if today != dates.today && self.has_member_on(program, &clocks)? {
                dates = dates.with(today.into());
            }
        }
        Ok(dates)
    }

    /// The known clocks, by the date that it is on each.
    pub(super) fn clocks_by_today(&mut self, program: &Program) -> Result<BTreeMap<Date, Vec<String>>> {
        self.require_upgraded_members()?;
        self.require_refreshed(program)?;
        if !self.memory.clocks.contains_key(&program.id) {
            let query = "SELECT DISTINCT clock FROM members WHERE id BETWEEN ? AND ?";
            let clocks = self.db.column(query, (program.member(0), program.member(u32::MAX)))?;
            Rc::make_mut(&mut self.memory.clocks).insert(program.id, clocks.into_iter().collect());
        }
        let mut by_today: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for text in &self.memory.clocks[&program.id] {
            let clock =
                MemberClock::parse(text).ok_or_else(|| Error::failed(format_args!("{text} is no clock")))?;
            by_today.entry(clock.today(self.now)).or_default().push(text.clone());
        }
        Ok(by_today)
    }

    /// After a member's row has been given this clock.
    pub(super) fn note_clock(&mut self, member: MemberId, clock: &str) {
        let program = member.program();
        if self.memory.clocks.get(&program).is_some_and(|known| !known.contains(clock)) {
            let all = Rc::make_mut(&mut self.memory.clocks);
            all.entry(program).or_default().insert(clock.to_owned());
            all.retain(|_, known| known.len() <= MOST_KNOWN_CLOCKS);
        }
    }

    /// It stops at the first one that it finds.
    fn has_member_on(&self, program: &Program, clocks: &[String]) -> Result<bool> {
        self.db.value(
            "SELECT EXISTS (SELECT 1 FROM members WHERE id BETWEEN ? AND ? AND clock IN (SELECT value FROM json_each(?)))",
            (program.member(0), program.member(u32::MAX), serde_json::to_string(clocks)?),
        )
    }
}
