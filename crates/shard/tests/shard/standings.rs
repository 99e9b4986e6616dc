//! What is read from all members' rows at once, against each user's own summary.

use std::collections::BTreeMap;

use daybit_api::check_ins::Summary;
use daybit_core::Date;
use daybit_core::time::{HOUR_MS, MINUTE_MS};
use daybit_shard::calls::shares::SharePage;
use daybit_shard::calls::stats::{CountStandings, FindSegment, ReadDates};
use daybit_shard::calls::users::Delete;
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, backend, daily, json, parse};

const ZONES: [&str; 7] = [
    "UTC",
    "Asia/Shanghai",
    "Pacific/Kiritimati",
    "Pacific/Pago_Pago",
    "America/Los_Angeles",
    "Australia/Lord_Howe",
    "America/Santiago",
];

fn segment(rig: &Rig, query: &str) -> Vec<String> {
    let call =
        FindSegment { program: parse("daily"), query: json(query), page: SharePage { after: 0, limit: 100 } };
    let mut users: Vec<_> = rig.call(call).users.iter().map(ToString::to_string).collect();
    users.sort();
    users
}

struct Seen {
    summary: Summary,
    last_done: Date,
}

impl Seen {
    fn is_at_risk(&self) -> bool {
        self.summary.streak.current > 0 && self.summary.due_today && !self.summary.checked_in_today
    }
}

fn assert_agrees_with_summaries(rig: &Rig, users: &[String]) {
    let counts = rig.call(CountStandings(parse("daily")));
    let see = |user| {
        Some(Seen { last_done: rig.history(daily(user)).last_done()?, summary: rig.summary(daily(user)) })
    };
    let seen: BTreeMap<_, _> = users.iter().filter_map(|user| Some((user.clone(), see(user)?))).collect();
    let expect = |query: &str, holds: &dyn Fn(&Seen) -> bool| {
        let expected: Vec<_> =
            seen.iter().filter(|(_, seen)| holds(seen)).map(|(user, _)| user.clone()).collect();
        assert_eq!(segment(rig, query), expected, "{query} at {}", rig.now);
        expected.len() as u32
    };
    assert_eq!(counts.done_today, expect(r#"{"done_today": true}"#, &|it| it.summary.checked_in_today));
    assert_eq!(counts.at_risk, expect(r#"{"at_risk": true}"#, &Seen::is_at_risk));
    expect(r#"{"at_risk": false}"#, &|it| !it.is_at_risk());
    for days in [1, 2, 4] {
        expect(&format!(r#"{{"streak_at_least": {days}}}"#), &|it| it.summary.streak.current >= days);
        expect(&format!(r#"{{"away_at_least": {days}}}"#), &|it| {
            it.summary.today - it.last_done >= days as i32
        });
    }
    let mut streaks = BTreeMap::new();
    for length in seen.values().map(|it| it.summary.streak.current).filter(|&length| length > 0) {
        *streaks.entry(length).or_default() += 1;
    }
    assert_eq!(counts.streaks, streaks, "at {}", rig.now);

    let dates = rig.call(ReadDates(parse("daily")));
    let todays = || seen.values().map(|it| it.summary.today).chain([dates.today]);
    assert_eq!(
        (Some(dates.earliest), Some(dates.latest)),
        (todays().min(), todays().max()),
        "at {}",
        rig.now
    );
}

#[test]
fn users_in_many_zones_stand_as_their_summaries_say() {
    let freezes = r#""freezes": {"earn_every": 2, "max_held": 2}"#;
    // Each start is some days before a change of daylight saving in one of the zones.
    for (seed, start, schedule) in [
        (1, "2025-09-01T00:00:00Z", ""),
        (
            2,
            "2025-09-28T00:00:00Z",
            r#", "schedule": {"weekdays": ["monday", "wednesday", "thursday", "saturday"]}"#,
        ),
        (3, "2025-10-26T00:00:00Z", r#", "schedule": {"per_week": 4}"#),
    ] {
        let (mut rig, mut random) = (Rig::new(Always), fastrand::Rng::with_seed(seed));
        rig.go_to(start);
        rig.define_program("daily", &format!("{{{freezes}{schedule}}}"));
        let users: Vec<_> = (0..14).map(|index| format!("user-{index}")).collect();
        for (index, user) in users.iter().enumerate() {
            let (zone, day_start) = (ZONES[index % 7], ["00:00", "02:15"][index / 7]);
            rig.patch(
                backend(user),
                &format!(r#"{{"time_zone": "{zone}", "day_starts_at": "{day_start}"}}"#),
            );
        }
        for step in 0..100 {
            let wait = random.i64(1..24) * 15 * MINUTE_MS;
            // No answer may depend on whether the alarm has rung.
            if step % 10 < 5 {
                rig.wait_ms(wait)
            } else {
                rig.now = rig.now + wait
            }
            for (index, user) in users.iter().enumerate() {
                match random.usize(..200) {
                    0 | 1 => rig.move_to(user, ZONES[random.usize(..7)]),
                    2 if index % 4 == 0 => rig.call(Delete(backend(user))),
                    roll if roll < 10 + 5 * index => drop(rig.check_in(daily(user))),
                    _ => {}
                }
            }
            if step == 70 {
                rig.define_program("daily", &format!(r#"{{{freezes}{schedule}, "user_time_zones": false}}"#));
            }
            assert_agrees_with_summaries(&rig, &users);
        }
    }
}

#[test]
fn days_away_turn_at_the_users_own_midnight_across_daylight_saving() {
    for (last_done, third_midnight) in
        [("2025-11-01T20:00:00Z", "2025-11-04T08:00:00Z"), ("2026-03-07T20:00:00Z", "2026-03-10T07:00:00Z")]
    {
        let mut rig = Rig::new(Always);
        rig.move_to("ann", "America/Los_Angeles");
        rig.go_to(last_done);
        rig.check_in(daily("ann"));
        rig.wait_ms(parse::<daybit_core::Instant>(third_midnight) - 1 - rig.now);
        assert!(segment(&rig, r#"{"away_at_least": 3}"#).is_empty());
        rig.wait_ms(1);
        assert_eq!(segment(&rig, r#"{"away_at_least": 3}"#), ["ann"]);
    }
}

#[test]
fn a_tag_matches_whole_and_combines_with_other_terms() {
    let mut rig = Rig::new(Always);
    for (user, tags) in [
        ("ann", r#"["new", "vip"]"#),
        ("bob", r#"["vip"]"#),
        ("cy", r#"["ex-\"vip", "a,", "b"]"#),
        ("outsider", r#"["vip"]"#),
    ] {
        rig.patch(backend(user), &format!(r#"{{"tags": {tags}}}"#));
    }
    ["ann", "bob", "cy"].into_iter().for_each(|user| drop(rig.check_in(daily(user))));
    rig.wait_ms(24 * HOUR_MS);
    rig.check_in(daily("ann"));
    assert_eq!(segment(&rig, r#"{"tag": "vip"}"#), ["ann", "bob"]);
    assert_eq!(segment(&rig, r#"{"not": {"tag": "vip"}}"#), ["cy"]);
    assert!(segment(&rig, r#"{"tag": ","}"#).is_empty());
    assert_eq!(
        segment(&rig, r#"{"and": [{"tag": "vip"}, {"at_risk": true}, {"on": "2025-06-01"}]}"#),
        ["bob"]
    );
}
