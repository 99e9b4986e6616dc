//! Random calls, among lost memory, killed transactions, stray alarms and KV's outages. Statistics, leaderboards, KV,
//! the feed and a webhook must then say what the members themselves do, and the members what those of an undisturbed shard do.

use daybit_api::check_ins::Adjustment;
use daybit_api::events::EventData;
use daybit_api::stats::Ranking;
use daybit_core::member::Repair;
use daybit_core::time::MINUTE_MS;
use daybit_core::{DateRange, DayStatus, History};
use daybit_shard::Error;
use daybit_shard::calls::badges::{HideBadge, ShowBadge};
use daybit_shard::calls::check_ins::{AddActivity, CheckIn, MakeUp};
use daybit_shard::calls::days::WriteNote;
use daybit_shard::calls::imports::Import;
use daybit_shard::calls::ledger::{Adjust, BuyFreeze};
use daybit_shard::calls::pauses::{EndPause, Pause};
use daybit_shard::calls::repairs::{RepairDay, UndoDay};
use daybit_shard::calls::stats::CountDays;
use daybit_shard::calls::users::{ChangeSettings, Delete, Revoke};
use daybit_shard::calls::webhooks::SendAgain;
use daybit_shard::definitions::EventFilter;
use daybit_shard::published::PublishMode::{Always, OnDemand};
use fastrand::Rng;

use crate::events::{feed, feed_from};
use crate::rig::{Rig, backend, json, member_of, only_days, parse};
use crate::webhooks::{add_webhook, got};

const USERS: [&str; 4] = ["ann", "bob", "cy", "di"];
const PROGRAMS: [&str; 2] = ["daily", "other"];
const ZONES: [&str; 4] = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Berlin"];

pub fn random_call(rig: &Rig, mut random: Rng) -> Result<(), Error> {
    let (subject, program) = (backend(USERS[random.usize(..4)]), PROGRAMS[random.usize(..2)]);
    let (who, date) = (member_of(program, subject.clone()), rig.now.utc_date() - random.i32(0..6));
    let id = parse(&random.u8(..20).to_string());
    match random.u8(..40) {
        32..35 => {
            let (check_in, at) = (
                CheckIn { who, date: None, time_zone: None, pay: true },
                rig.now - random.i64(0..4000) * MINUTE_MS,
            );
            rig.try_call(AddActivity { check_in, id, amount: 1, at: Some(at) }).map(drop)
        }
        35 => rig
            .try_call(Pause { who, id, days: DateRange::new(date, date + random.i32(0..6)), note: None })
            .map(drop),
        36 => rig.try_call(EndPause { who, id }).map(drop),
        37 | 38 => rig
            .try_call(WriteNote { who, date, note: (random.u8(..4) > 0).then(|| id.to_string()) })
            .map(drop),
        39 => {
            let patch = json(&format!(r#"{{"remind_at": "{:02}:30"}}"#, random.u8(..24)));
            rig.try_call(ChangeSettings { subject, patch }).map(drop)
        }
        0..16 => rig.try_call(CheckIn { who, date: None, time_zone: None, pay: true }).map(drop),
        16..18 => rig.try_call(MakeUp { who, date }).map(drop),
        18 => rig.try_call(UndoDay { who, date }).map(drop),
        19 => rig.try_call(RepairDay { who, date, repair: Repair::MadeUp, note: None }).map(drop),
        20 => rig.try_call(BuyFreeze { who, id }).map(drop),
        21..24 => rig
            .try_call(Adjust {
                who,
                id,
                adjustment: Adjustment { points: Some(100), ..Adjustment::default() },
            })
            .map(drop),
        24 => rig.try_call(ShowBadge { who, secret: random.u64(..).to_string() }).map(drop),
        25 => rig.try_call(HideBadge(who)).map(drop),
        26 => rig.try_call(Revoke(subject)),
        27 => rig.try_call(Delete(subject)),
        28 => {
            let patch = json(&format!(r#"{{"time_zone": "{}"}}"#, ZONES[random.usize(..4)]));
            rig.try_call(ChangeSettings { subject, patch }).map(drop)
        }
        _ => {
            let mut days = History::default();
            (0..3).for_each(|_| days.set(date - random.i32(0..60), DayStatus::CheckedIn));
            rig.try_call(Import {
                actor: None,
                program: who.program,
                users: vec![(subject.user, only_days(days))],
            })
            .map(drop)
        }
    }
}

fn random_rules(rig: &Rig, random: &mut Rng) -> String {
    let (zone, ends_on) = (ZONES[random.usize(..4)], rig.now.utc_date() + random.i32(-2..30));
    let schedule = ["null", r#"{"per_week": 3}"#, r#"{"weekdays": ["monday", "friday"]}"#][random.usize(..3)];
    let paused = rig.now.utc_date() + random.i32(-9..3);
    format!(
        r#"{{"time_zone": "{zone}", "user_time_zones": {}, "ends_on": "{ends_on}", "rewards": {{"daily": [1, 2]}},
        "freezes": {{"max_held": 2, "cost": 50}}, "late_hours": 48, "schedule": {schedule},
        "paused": {{"outage": {{"from": "{paused}", "to": "{}"}}}}}}"#,
        random.bool(),
        paused + 2
    )
}

/// The boards come first, since reading a member may store what they have to find out for themselves.
fn assert_derived_from_members(rig: &Rig, name: &str) {
    let (program, range) =
        (parse::<daybit_api::Name>(name), DateRange::new(parse("2025-03-01"), rig.now.latest_date()));
    let counts = rig.call(CountDays { program, range });
    let boards = [Ranking::Streak, Ranking::Total, Ranking::Points].map(|by| {
        let leaders = rig.leaders(name, by);
        USERS.map(|user| leaders.iter().find(|it| it.user == Some(parse(user))).map_or(0, |it| it.value))
    });
    let summaries = USERS.map(|user| rig.summary(member_of(name, backend(user))));
    assert_eq!(boards[0], summaries.each_ref().map(|it| i64::from(it.streak.current)));
    assert_eq!(boards[1], summaries.each_ref().map(|it| i64::from(it.total_days)));
    assert_eq!(boards[2], summaries.each_ref().map(|it| it.points));

    let histories = USERS.map(|user| rig.history(member_of(name, backend(user))));
    for (date, row) in range.dates().zip(counts) {
        let with = |status| histories.iter().filter(|it| it.status(date) == status).count() as u32;
        let new = histories.iter().filter(|it| it.first_checked_in() == Some(date)).count() as u32;
        assert_eq!(row, [with(DayStatus::CheckedIn), new, with(DayStatus::MadeUp)], "{date}");
    }
}

#[test]
fn fuzz_calls_give_the_same_whatever_happens_around_them() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(12, |rounds| parse::<u64>(&rounds) / 10);
    for seed in 0..rounds {
        println!("seed {seed}");
        let mut random = Rng::with_seed(seed);
        let (mut rig, mut calm) = (Rig::new([Always, OnDemand][seed as usize % 2]), Rig::new(Always));
        add_webhook(&mut rig, "shop", EventFilter::default());
        let (mut followed, mut cursor) = (Vec::new(), 0);
        for step in 0..300 {
            if step % 40 == 0 {
                let rules = random_rules(&rig, &mut random);
                [&mut rig, &mut calm].into_iter().for_each(|it| it.define_program("other", &rules));
            }
            match random.u8(..20) {
                0 => rig.restart(),
                1 => rig.ring(),
                2 => rig.kv_refuses = [None, None, Some(""), Some("ann")][random.usize(..4)],
                3 => assert_derived_from_members(&rig, PROGRAMS[random.usize(..2)]),
                4..8 => rig.wait_ms(random.i64(0..3000)),
                8..12 => rig.now = rig.now + random.i64(0..900) * MINUTE_MS,
                12 => rig.receiver_refuses = if random.bool() { |_, _| true } else { |_, _| false },
                13 => {
                    let (events, next) = feed_from(&rig, cursor, &EventFilter::default(), random.usize(1..5));
                    followed.extend(events);
                    cursor = next;
                }
                _ => {}
            }
            calm.now = rig.now;
            let call = random.fork();
            rig.sqlite.statements_left.set(random.usize(..60));
            if let Err(Error::Failed(_)) = random_call(&rig, call.clone()) {
                rig.restart();
                assert!(!matches!(random_call(&rig, call.clone()), Err(Error::Failed(_))));
            }
            rig.sqlite.statements_left.set(usize::MAX);
            random_call(&calm, call).ok();
        }

        rig.kv_refuses = None;
        rig.receiver_refuses = |_, _| false;
        for program in PROGRAMS {
            assert_derived_from_members(&rig, program);
            for who in USERS.map(|user| member_of(program, backend(user))) {
                let told = |rig: &Rig| {
                    Vec::from_iter(
                        rig.ledger(who.clone()).iter().map(|it| (it.at, it.date, it.kind, it.points)),
                    )
                };
                assert_eq!(told(&rig), told(&calm));
                assert_eq!(told(&rig).iter().map(|it| it.3).sum::<i64>(), rig.summary(who).points);
            }
        }
        let members = PROGRAMS.map(|program| USERS.map(|user| member_of(program, backend(user)))).concat();
        // By then every streak has ended.
        rig.call(SendAgain { webhook: parse("shop"), event: None });
        rig.wait_days(60);
        let all = feed(&rig);
        followed.extend(feed_from(&rig, cursor, &EventFilter::default(), 3).0);
        // Those of a deleted user are gone from the feed by now.
        followed.retain(|event| all.contains(event));
        assert_eq!(followed, all);
        let delivered = got(&rig, "shop");
        assert!(all.iter().all(|event| delivered.contains(event)));
        for who in &members {
            let is_theirs = |data: &EventData| {
                data.user.as_ref() == Some(&who.subject.user) && data.program.as_ref() == Some(&who.program)
            };
            let (mut entries, mut balance) = (Vec::new(), 0);
            for data in all.iter().map(|event| event.data.clone()).filter(is_theirs) {
                balance += data.entries.iter().map(|entry| entry.points).sum::<i64>();
                assert_eq!(data.points, Some(balance));
                entries.splice(..0, data.entries.into_iter().rev());
            }
            assert_eq!(entries, rig.ledger(who.clone()));
        }
        let expected =
            Vec::from_iter(members.into_iter().map(|who| (rig.summary(who.clone()), rig.history(who))));
        rig.wait_days(32);
        let mut keys = 0;
        for (summary, history) in expected.into_iter().filter(|(summary, _)| summary.revision > 0) {
            let copy = rig.copy(&format!("masks/{}/{}", summary.program, summary.user)).expect("a copy");
            let then = |months: History| months.before(summary.month.month);
            assert_eq!((copy.revision, copy.picture.is_some()), (summary.revision, summary.badge.is_some()));
            assert_eq!((copy.months.total(), then(copy.months)), (history.total(), then(history)));
            keys += 1 + usize::from(summary.badge.is_some());
        }
        assert_eq!((rig.kv.len(), rig.next_alarm()), (keys, None));
        assert_eq!(
            rig.sqlite.count("journal WHERE entries IS NULL AND types = 0") + rig.sqlite.count("endings"),
            0
        );
    }
}
