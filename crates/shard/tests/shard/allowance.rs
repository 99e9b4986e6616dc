use daybit_api::Code;
use daybit_shard::Subject;
use daybit_shard::calls::badges::{HideBadge, ShowBadge};
use daybit_shard::calls::timelines::MarkSpan;
use daybit_shard::calls::users::{ChangeSettings, Delete, Revoke};
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, backend, json, member_of, parse};

fn move_day_start(subject: Subject, minute: usize) -> ChangeSettings {
    ChangeSettings {
        subject,
        patch: json(&format!(r#"{{"day_starts_at": "{:02}:{:02}"}}"#, minute / 60, minute % 60)),
    }
}

#[test]
fn a_change_of_clock_counts_once_for_each_program() {
    let mut rig = Rig::new(Always);
    let token = rig.token("ann");
    for program in (0..20).map(|index| format!("p{index}")) {
        rig.define_program(&program, "{}");
        rig.check_in(member_of(&program, token.clone()));
    }
    (1..=5).for_each(|minute| drop(rig.call(move_day_start(token.clone(), minute))));
    rig.restart();
    let problem = rig.problem(move_day_start(token.clone(), 6));
    assert_eq!((problem.code, problem.retry_after), (Code::DailyLimitReached, Some(12 * 3600)));

    rig.call(move_day_start(token.clone(), 5));
    rig.call(move_day_start(backend("ann"), 7));
    rig.go_to("2025-06-02T00:00:00Z");
    rig.call(move_day_start(token, 6));
}

#[test]
fn at_the_limit_a_user_can_still_check_in_and_take_things_down() {
    let rig = Rig::new(Always);
    let who = || member_of("daily", rig.token("ann"));
    rig.patch(rig.token("ann"), r#"{"display_name": "Ann"}"#);
    for index in 0..99 {
        rig.call(HideBadge(who()));
        rig.call(ShowBadge { who: who(), secret: index.to_string() });
    }
    rig.call(HideBadge(who()));
    assert_eq!(rig.refusal(ShowBadge { who: who(), secret: "more".to_owned() }), Code::DailyLimitReached);

    assert!(rig.check_in(who()).created);
    rig.patch(rig.token("ann"), r#"{"display_name": null}"#);
    (0..20).for_each(|_| rig.call(Revoke(rig.token("ann"))));
    assert_eq!(rig.refusal(Revoke(rig.token("ann"))), Code::DailyLimitReached);
    rig.call(Delete(rig.token("ann")));
}

#[test]
fn marks_are_counted_over_all_days_and_timelines_in_the_one_row_that_each_writes() {
    let mut rig = Rig::new(Always);
    rig.define_timeline("door", r#"{"user_access": "write"}"#);
    let (token, now) = (rig.token("ann"), rig.now.epoch_ms());
    let mark = |subject: &Subject, index: i64| {
        let at = now - index % 3 * 86_400_000;
        let timeline = parse(["activity", "door"][index as usize % 2]);
        MarkSpan { subject: subject.clone(), timeline, span: Some((at, at + 1)), on: index / 6 % 2 == 0 }
    };
    let before = rig.sqlite.connection.total_changes();
    (0..3000).for_each(|index| drop(rig.call(mark(&token, index))));
    assert_eq!(rig.sqlite.connection.total_changes() - before, 3000);
    assert_eq!(rig.refusal(mark(&token, 3000)), Code::DailyLimitReached);
    rig.call(mark(&token, 2999));
    rig.call(mark(&backend("ann"), 3000));
    assert_eq!(rig.refusal(mark(&token, 3001)), Code::DailyLimitReached);
    rig.wait_days(1);
    assert_eq!(rig.call(mark(&token, 3001)).days.len(), 1);
}
