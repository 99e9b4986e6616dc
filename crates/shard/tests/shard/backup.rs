//! A backup in pages of any size, with random calls between them.

use std::collections::BTreeMap;

use daybit_api::UserId;
use daybit_api::backup::{MemberRecord, UserRecord};
use daybit_api::days::DayDetail;
use daybit_core::time::MINUTE_MS;
use daybit_core::{DayStatus, History};
use daybit_shard::calls::backup::{Position, ReadPage, ShardPage};
use daybit_shard::calls::imports::{Import, Imported};
use daybit_shard::calls::restore::{Restore, Withdraw};
use daybit_shard::published::PublishMode::Always;
use fastrand::Rng;

use crate::random_calls::random_call;
use crate::rig::{Rig, parse};

fn whole(rig: &Rig) -> BTreeMap<UserId, UserRecord> {
    let page = rig.call(ReadPage { from: Position::default(), room: usize::MAX });
    page.users.into_iter().map(|record| (record.user.clone(), record)).collect()
}

/// Twice, as after a lost reply.
fn restore(rig: &Rig, page: &ShardPage) {
    for _ in 0..2 {
        page.withdrawn.iter().for_each(|withdrawn| rig.call(Withdraw(withdrawn.clone())));
        rig.call(Restore { users: page.users.clone(), overwrite: true });
    }
}

#[test]
fn fuzz_backups_hold_each_user_as_they_were_when_their_record_began() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(20, |rounds| parse::<u64>(&rounds) / 10);
    let (mut continued, mut withdrawn) = (0, 0);
    for seed in 0..rounds {
        println!("seed {seed}");
        let mut random = Rng::with_seed(seed);
        let [mut source, mut target] = [Always; 2].map(Rig::new);
        for rig in [&mut source, &mut target] {
            rig.define_program("other", r#"{"rewards": {"daily": [1, 2]}}"#);
        }
        for _ in 0..120 {
            source.wait_ms(random.i64(0..300) * MINUTE_MS);
            random_call(&source, random.fork()).ok();
        }
        target.now = source.now;

        let (mut expected, mut next) = (BTreeMap::new(), Some(Position::default()));
        let mut spanning = Vec::new();
        while let Some(from) = next {
            let then = whole(&source);
            let page = source.call(ReadPage { from, room: random.usize(1..3000) });
            withdrawn += page.withdrawn.iter().filter_map(|it| expected.remove(&it.user)).count();
            for UserRecord { user, account, .. } in &page.users {
                spanning.extend(account.is_none().then(|| user.clone()));
                continued += usize::from(account.is_none());
                expected.extend(account.is_some().then(|| (user.clone(), then[user].clone())));
            }
            restore(&target, &page);
            // A restore tells the newer of two sign-ins by its time, so no two calls share a millisecond.
            for _ in 0..6 {
                source.now = source.now + 1;
                random_call(&source, random.fork()).ok();
            }
            target.now = source.now;
            next = page.next;
        }

        let mut restored = whole(&target);
        for (user, record) in &mut restored {
            let sums_up = |it: &MemberRecord| {
                it.state.as_ref().map(|state| state.points())
                    == Some(it.ledger.iter().map(|it| it.points).sum())
            };
            assert!(record.programs.iter().all(sums_up));
            // One that they joined between two pages of their record may have come along.
            record
                .programs
                .retain(|it| expected[user].programs.iter().any(|then| then.program == it.program));
        }
        // Amounts and notes are as of the page that holds them.
        for record in
            restored.values_mut().chain(expected.values_mut()).filter(|it| spanning.contains(&it.user))
        {
            record.programs.iter_mut().for_each(|member| member.days.clear());
        }
        assert_eq!(restored, expected);
    }
    assert!(continued > 20 && withdrawn > 0, "{continued} records went on, and {withdrawn} were withdrawn");
}

#[test]
fn a_user_whose_states_alone_fill_several_pages_is_backed_up_in_pages_that_a_restore_takes() {
    let [mut source, mut target] = [Always; 2].map(Rig::new);
    let mut days = History::default();
    for first in (1900..2025).flat_map(|year| (1..=12).map(move |month| format!("{year}-{month:02}-20"))) {
        let statuses = [DayStatus::CheckedIn, DayStatus::MadeUp, DayStatus::Excused];
        (0..)
            .zip(statuses)
            .for_each(|(day, status)| days.set(parse::<daybit_core::Date>(&first) + day, status));
    }
    for program in (0..50).map(|number| format!("p{number}")) {
        [&mut source, &mut target].into_iter().for_each(|rig| rig.define_program(&program, "{}"));
        source.call(Import {
            actor: None,
            program: parse(&program),
            users: vec![(parse("ann"), crate::rig::only_days(days.clone()))],
        });
    }
    let (mut next, mut bytes) = (Some(Position::default()), Vec::new());
    while let Some(from) = next {
        let page = source.call(ReadPage { from, room: 1 << 20 });
        bytes.push(serde_json::to_vec(&page.users).unwrap().len());
        target.call(Restore { users: page.users, overwrite: false });
        next = page.next;
    }
    assert!(bytes.iter().sum::<usize>() > 5_000_000 && bytes.iter().all(|&it| it < 4_500_000), "{bytes:?}");
    assert!(whole(&target) == whole(&source));
}

#[test]
fn years_of_notes_come_in_pages_and_restore_whole() {
    let [source, target] = [Always; 2].map(Rig::new);
    let day =
        |ago| DayDetail { date: source.now.utc_date() - ago, amount: Some(2), note: Some("记".repeat(500)) };
    let imported = Imported { details: (0..900).rev().map(day).collect(), ..Imported::default() };
    source.call(Import { actor: None, program: parse("daily"), users: vec![(parse("ann"), imported)] });
    let (mut next, mut pages) = (Some(Position::default()), 0);
    while let Some(from) = next {
        let page = source.call(ReadPage { from, room: 100_000 });
        restore(&target, &page);
        (next, pages) = (page.next, pages + 1);
    }
    assert!(pages >= 5 && whole(&source)[&parse("ann")].programs[0].days.len() == 900);
    assert_eq!(whole(&target), whole(&source));
}
