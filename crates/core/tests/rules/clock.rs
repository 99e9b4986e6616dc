use daybit_core::time::{DAY_MS, MINUTE_MS};
use daybit_core::{Date, DayStart, Instant, Month};

use crate::story::{clock, date, for_seeds, instant, zone_offset};

/// Each has an instant near one of its oddest changes of offset.
const HARD_ZONES: [(&str, &str); 9] = [
    ("America/Havana", "2025-11-02T05:00:00Z"),
    ("America/Santiago", "2025-09-07T04:00:00Z"),
    ("America/Nuuk", "2025-03-30T01:00:00Z"),
    ("America/St_Johns", "2009-11-01T02:31:00Z"),
    ("Australia/Lord_Howe", "2025-04-05T15:00:00Z"),
    ("Antarctica/Troll", "2025-10-26T01:00:00Z"),
    ("Pacific/Apia", "2011-12-30T10:00:00Z"),
    ("Pacific/Chatham", "2025-09-27T14:00:00Z"),
    ("Africa/Cairo", "2025-10-30T21:00:00Z"),
];

#[test]
fn a_day_is_the_furthest_that_the_wall_clock_has_come() {
    for_seeds(60, |random| {
        let (zone, change) = HARD_ZONES[random.usize(..HARD_ZONES.len())];
        let (hour, minute) = ([0, 0, 1, 2, 3, 23][random.usize(..6)], [0, 15, 30][random.usize(..3)]);
        let clock = clock(zone, &format!("{hour:02}:{minute:02}"));
        let mut furthest = None;
        for step in -2000..2000 {
            let at = instant(change) + step * MINUTE_MS;
            let wall = at + i64::from(zone_offset(zone, at)) * 1000;
            let on_the_wall = (wall - (hour * 60 + minute) * MINUTE_MS).utc_date();
            if furthest.is_some_and(|day| on_the_wall > day) {
                assert_eq!(clock.start_of(on_the_wall, zone_offset), at, "{clock:?}");
            }
            furthest = furthest.max(Some(on_the_wall));
            if step % 7 == 0 {
                assert_eq!(Some(clock.date_at(at, zone_offset)), furthest, "{clock:?} at {at}");
            }
        }
    });
}

#[test]
fn the_last_millisecond_of_a_day_does_not_round_up() {
    let (clock, midnight) = (clock("Asia/Shanghai", "00:00"), instant("2025-01-31T16:00:00Z"));
    assert_eq!(clock.date_at(midnight - 1, zone_offset), date("2025-01-31"));
    assert_eq!(clock.date_at(midnight, zone_offset), date("2025-02-01"));
}

#[test]
fn dates_agree_with_jiff() {
    for_seeds(500, |random| {
        let ours = Date::from_epoch_days(random.i32(-25_000..370_000));
        let theirs = jiff::Timestamp::from_millisecond(i64::from(ours.epoch_days()) * DAY_MS).unwrap();
        let theirs = jiff::tz::TimeZone::UTC.to_datetime(theirs).date();
        assert_eq!(ours.to_string(), theirs.to_string());
        assert_eq!(ours.to_string().parse(), Ok(ours));
        assert_eq!(ours.month().day_count(), theirs.days_in_month() as u32);
        assert_eq!(
            ours - ours.week_start(Default::default()),
            i32::from(theirs.weekday().to_monday_zero_offset())
        );
    });
}

#[test]
fn only_the_exact_forms_are_read() {
    assert_eq!([Date::EARLIEST, Date::LATEST], ["1900-01-01", "2999-12-31"].map(date));
    for text in
        ["2025-02-29", "2025-1-05", "2025-01-5", "+025-01-05", "1899-12-31", "3000-01-01", "2025-01-05 ", ""]
    {
        assert!(text.parse::<Date>().is_err(), "{text}");
    }
    assert!(
        ["2025-13", "2025-00", "2025-01-01", "２０２５-01"].iter().all(|text| text.parse::<Month>().is_err())
    );
    assert!(["24:00", "4:00", "04:60", "04:00:00"].iter().all(|text| text.parse::<DayStart>().is_err()));
    assert!(
        ["2025-01-05T10:00:00", "9999-01-01T00:00:00Z"].iter().all(|text| text.parse::<Instant>().is_err())
    );
    assert_eq!(instant("2025-01-05T10:00:00.5+08:00").to_string(), "2025-01-05T02:00:00.500Z");
}
