//! Seeded searches for a change of clock that earns something, and for an honest trip that breaks a streak.

use daybit_core::time::{DAY_MS, HOUR_MS, MINUTE_MS};
use daybit_core::{Date, DayClock, EntryKind, Excuse, Instant, Rules};
use fastrand::Rng;

use crate::story::{Story, clock, for_seeds, fuzz_seeds, instant, now, zone_offset};

/// From west to east, on both sides of the date line.
const ZONES: [&str; 14] = [
    "Pacific/Pago_Pago",
    "Pacific/Honolulu",
    "America/Los_Angeles",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Asia/Dubai",
    "Asia/Kathmandu",
    "Asia/Shanghai",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Pacific/Auckland",
    "Pacific/Kiritimati",
];

fn random_zone(random: &mut Rng) -> &'static str {
    ZONES[random.usize(..ZONES.len())]
}

fn minutes(random: &mut Rng, range: std::ops::Range<i64>) -> i64 {
    random.i64(range) * MINUTE_MS
}

/// Any clock at all, an extreme one, or one whose day is about to turn.
fn cheating_clock(random: &mut Rng, at: Instant) -> DayClock {
    let zone = [random_zone(random), "Etc/GMT+12", "Pacific/Kiritimati"][random.usize(..3)];
    let on_the_wall = (at.epoch_ms() / MINUTE_MS + i64::from(zone_offset(zone, at)) / 60) % 1440;
    let minute = [0, 1439, random.i64(0..1440), (on_the_wall + 1) % 1440][random.usize(..4)];
    clock(zone, &format!("{:02}:{:02}", minute / 60, minute % 60))
}

/// A user who has checked in once, at some time in a year.
fn began(random: &mut Rng, zone: &str) -> Story {
    let at = instant("2025-01-01T00:00:00Z") + minutes(random, 0..365 * 1440);
    let mut story = Story::new(Rules::default(), zone, &at.to_string());
    story.check_in();
    story
}

/// One move of a user who tries everything. A program's change of zone is a change of clock like their own.
fn try_something(story: &mut Story, random: &mut Rng, eagerness: u8) {
    let pause = match random.u8(..8) {
        0..3 => 0,
        3..5 => minutes(random, 1..70),
        5 => story.day_ends_at() - story.at - minutes(random, 0..2),
        _ => minutes(random, 1..1440),
    };
    story.wait_ms(pause.max(0));
    match random.u8(..40) {
        0 => drop(story.import(["#", "~"][random.usize(..2)], story.at.latest_date())),
        roll if roll <= eagerness => drop(story.check_in()),
        _ => drop(story.set_clock(cheating_clock(random, story.at))),
    }
    story.wait(0);
}

#[test]
fn fuzz_no_changes_of_clock_beat_the_limits() {
    for_seeds(fuzz_seeds(50), |random| {
        let mut story = began(random, "UTC");
        let (eagerness, first_zone_at) = (random.u8(2..25), random.usize(..20));
        for step in 0..300 {
            let (before, today) = (story.member.history().clone(), story.member.today());
            if step == first_zone_at {
                let (calendar, clock) = (story.rules.calendar(), cheating_clock(random, story.at));
                story.member.change_clock(&calendar, clock, true, now(story.at));
            } else {
                try_something(&mut story, random, eagerness);
                assert!(story.member.today() >= today);
            }
            let history = story.member.history();
            assert!(
                before
                    .months()
                    .all(|(month, masks)| masks.merge(history.month(month)) == history.month(month))
            );
            assert_eq!(story.member.validate(story.at), Ok(()));
        }

        let check_ins = story.ledger.iter().filter(|entry| entry.kind == EntryKind::CheckIn);
        let times: Vec<Instant> = check_ins.map(|entry| entry.at).collect();
        assert!(times.windows(3).all(|three| three[2] - three[0] > 12 * HOUR_MS), "{times:?}");
        let travel = story.ledger.iter().filter(|entry| entry.excuse == Some(Excuse::Travel));
        let mut dates: Vec<Date> = travel.map(|entry| entry.date).collect();
        dates.sort();
        assert!(dates.windows(5).all(|five| five[4] - five[0] >= 30), "{dates:?}");
        assert!(story.ledger.iter().all(|entry| Instant::utc_midnight(entry.date) - entry.at <= DAY_MS));
    });
}

#[test]
fn fuzz_stepping_through_clocks_gives_a_visit_one_check_in() {
    for_seeds(fuzz_seeds(100), |random| {
        let mut story = began(random, "UTC");
        for visit in 1..=16 {
            story.wait_ms(minutes(random, 2 * 60..5 * 1440));
            for _ in 0..4 {
                story.set_clock(cheating_clock(random, story.at)).check_in();
            }
            assert!(story.member.history().total() <= 1 + visit, "{}", story.picture());
        }
    });
}

#[test]
fn fuzz_no_change_brings_the_next_day_within_six_hours_of_a_check_in() {
    for_seeds(fuzz_seeds(300), |random| {
        let mut story = began(random, "UTC");
        (0..random.u8(..30)).for_each(|_| try_something(&mut story, random, 12));
        story.wait_until(story.day_ends_at()).wait_ms(minutes(random, 0..1440));
        if story.member.history().is_done(story.member.today()) {
            return;
        }
        story.check_in();
        let (today, soonest) = (story.member.today(), story.day_ends_at().min(story.at + 6 * HOUR_MS));
        while story.at < soonest {
            assert_eq!(story.set_clock(cheating_clock(random, story.at)).member.today(), today);
            story.wait_ms(minutes(random, 0..90));
        }
    });
}

#[test]
fn fuzz_a_change_that_is_taken_back_within_the_hour_leaves_today_and_its_end() {
    for_seeds(fuzz_seeds(600), |random| {
        let mut story = began(random, "UTC");
        (0..random.u8(..30)).for_each(|_| try_something(&mut story, random, 12));
        story.wait_ms(61 * MINUTE_MS);
        // Half of them are made just before the day ends, unless the next date is about to be skipped.
        let next_is_skipped = story.member.clock().date_at(story.day_ends_at() + 2 * HOUR_MS, zone_offset)
            > story.member.today() + 1;
        if next_is_skipped {
            story.wait_until(story.member.takes_effect_at(now(story.at)));
        }
        let late = story.day_ends_at() - minutes(random, 1..60);
        story.wait_until(if random.bool() { late.max(story.at) } else { story.at });
        let (mut stayed, mut left) = (story.member.clone(), 60);
        for _ in 0..random.u8(1..4) {
            let pause = random.i64(0..=left);
            left -= pause;
            story.set_clock(cheating_clock(random, story.at)).wait_ms(pause * MINUTE_MS);
        }
        story.set_clock(stayed.clock().clone());
        stayed.settle(&story.rules.calendar(), now(story.at));
        assert_eq!(
            (story.member.today(), story.day_ends_at()),
            (stayed.today(), stayed.day_ends_at(zone_offset))
        );
    });
}

#[test]
fn fuzz_a_change_takes_effect_when_it_says() {
    for_seeds(fuzz_seeds(300), |random| {
        let mut story = began(random, "UTC");
        (0..random.u8(..30)).for_each(|_| try_something(&mut story, random, 12));
        let follows_clock = |story: &Story| {
            let (clock, today) = (story.member.clock(), story.member.today());
            today == clock.today(now(story.at))
                && story.day_ends_at() == clock.start_of(today + 1, zone_offset)
        };
        let effect = story.member.takes_effect_at(now(story.at));
        assert!(effect == story.at || !follows_clock(story.wait_until(effect - 1)));
        assert!(follows_clock(story.wait_until(effect)));
    });
}

/// A time on the ground in one zone.
struct Stay {
    clock: DayClock,
    from: Instant,
    to: Instant,
}

/// Three flights in every 30 days, of up to 24 hours each.
fn random_stays(random: &mut Rng, home: &str, start: Instant) -> Vec<Stay> {
    let mut departures = [(); 3].map(|()| minutes(random, 0..21 * 1440));
    departures.sort_unstable();
    let (mut zone, mut from, mut stays) = (home, start, Vec::new());
    for flight in 0..7 {
        let to =
            start + departures[flight % 3] + (flight as i64 / 3 * 30 + flight as i64 % 3 * 3 + 1) * DAY_MS;
        stays.push(Stay { clock: DayClock::midnight(zone), from, to });
        let next = random_zone(random);
        let hours_apart = i64::from(zone_offset(next, to) - zone_offset(zone, to)).rem_euclid(86_400) / 3600;
        let shortest = 60 * (1 + hours_apart.min(24 - hours_apart));
        (zone, from) = (next, to + minutes(random, shortest..(2 * shortest).min(1440)));
    }
    stays
}

#[test]
fn fuzz_a_traveller_who_checks_in_on_each_local_date_keeps_their_streak() {
    for_seeds(fuzz_seeds(600), |random| {
        let home = random_zone(random);
        let mut story = began(random, home);
        let (mut last_date, changes_on_landing) = (story.member.today(), random.bool());
        let first_hour = [0, 6][random.usize(..2)];
        for stay in random_stays(random, home, story.at) {
            if changes_on_landing {
                story.wait_until(stay.from).set_clock(stay.clock.clone());
            }
            let mut date = stay.clock.date_at(stay.from, zone_offset).max(last_date + 1);
            while stay.clock.start_of(date, zone_offset) < stay.to {
                let [start, end] = [date, date + 1].map(|date| stay.clock.start_of(date, zone_offset));
                let end = end.min(stay.to);
                let start = (start + first_hour * HOUR_MS).min(end - 1).max(stay.from);
                story.wait_until(start + random.i64(0..end - start)).set_clock(stay.clock.clone()).check_in();
                (last_date, date) = (date, date + 1);
            }
        }
        assert_eq!(story.member.history().streaks().len(), 1, "{}", story.picture());
    });
}
