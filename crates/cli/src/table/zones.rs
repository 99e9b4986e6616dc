//! The day on which a time falls.

use anyhow::{Context, Result, ensure};
use daybit_core::Date;
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};

use super::time_of_day::{TimeOfDay, offset_seconds};

#[derive(Clone, Default, clap::Args)]
#[group(skip)]
pub struct Zones {
    /// Your users' zone, in which an instant falls on a day, such as Asia/Shanghai or +08:00
    #[arg(long, value_name = "ZONE", value_parser = zone_named, allow_hyphen_values = true)]
    pub time_zone: Option<TimeZone>,
    /// The zone of times that have no offset, which in a database is often UTC
    #[arg(long, value_name = "ZONE", value_parser = zone_named, allow_hyphen_values = true, requires = "time_zone")]
    pub stored_in: Option<TimeZone>,
}

pub fn zone_named(name: &str) -> Result<TimeZone> {
    match offset_seconds(&name.to_ascii_uppercase()) {
        Some(seconds) => Ok(TimeZone::fixed(Offset::from_seconds(seconds as i32)?)),
        None => TimeZone::get(name)
            .ok()
            .context("it is neither a zone such as Asia/Shanghai nor an offset such as +08:00"),
    }
}

impl Zones {
    pub fn day_of_instant(&self, instant: Timestamp) -> Result<Date> {
        let zone = self.time_zone.as_ref().context(
            "it is an instant, whose day depends on the zone. Name your users' zone, as in --time-zone Asia/Shanghai",
        )?;
        let local = zone.to_datetime(instant);
        Date::new(local.year().into(), local.month() as u32, local.day() as u32)
            .context("there is no such day")
    }

    pub fn day_of(&self, date: Date, time: TimeOfDay) -> Result<Date> {
        let as_if_utc = i64::from(date.epoch_days()) * 86_400 + time.seconds;
        if let Some(offset) = time.offset {
            return self.day_of_instant(Timestamp::from_second(as_if_utc - offset)?);
        }
        if self.time_zone.is_none() {
            return Ok(date);
        }
        let stored_in = self.stored_in.as_ref().context(
            "its time has no offset, so --time-zone alone cannot place it. Name the zone that it is written in, \
             as in --stored-in UTC",
        )?;
        let instants =
            stored_in.to_ambiguous_timestamp(Offset::UTC.to_datetime(Timestamp::from_second(as_if_utc)?));
        let (earlier, later) =
            (self.day_of_instant(instants.earlier()?)?, self.day_of_instant(instants.later()?)?);
        ensure!(
            earlier == later,
            "the clocks of --stored-in changed then, so it could be on {earlier} or {later}. Give it an offset"
        );
        Ok(earlier)
    }
}
