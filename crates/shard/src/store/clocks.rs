//! The dates that a program's members are in.

use daybit_api::stats::Dates;
use daybit_core::{DayClock, DayStart};

use super::{Program, Transaction};
use crate::Result;

impl Transaction<'_> {
    pub(crate) fn dates_now(&self, program: &Program) -> Result<Dates> {
        let calendar = program.rules.calendar();
        let own = Dates::from(DayClock::midnight(&calendar.time_zone).today(self.now));
        if !calendar.user_time_zones {
            return Ok(own);
        }
        self.require_upgraded_members()?;
        let clocks: Vec<(Option<String>, DayStart)> = self.db.rows(
            "SELECT DISTINCT time_zone, day_starts_at FROM users WHERE (time_zone IS NOT NULL OR day_starts_at != ?)
             AND EXISTS (SELECT 1 FROM members WHERE members.id = CAST(? AS INTEGER) + number)",
            (DayStart::default(), program.member(0)),
        )?;
        let todays = clocks
            .into_iter()
            .map(|(zone, start)| calendar.clock_for(zone.as_deref(), start).today(self.now));
        Ok(todays.map(Dates::from).fold(own, Dates::with))
    }
}
