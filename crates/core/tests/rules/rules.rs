use daybit_core::member::{Terms, perfect_run};
use daybit_core::{Refusal, Rules};

use crate::story::{Story, date, rules};

#[test]
fn invalid_rules_name_their_field() {
    assert_eq!(Rules::daily().validate(), Ok(()));
    for (json, field) in [
        (r#"{"rewards": {"daily": [1, -1]}}"#, "rewards.daily[1]"),
        (r#"{"rewards": {"streak": {"0": 5}}}"#, "rewards.streak.0"),
        (r#"{"rewards": {"week_total": {"8": 5}}}"#, "rewards.week_total.8"),
        (r#"{"rewards": {"total": {"8": 1000000001}}}"#, "rewards.total.8"),
        (r#"{"make_ups": {"within_days": 367, "per_month": 1}}"#, "make_ups.within_days"),
        (r#"{"freezes": {"earn_every": 0, "max_held": 1}}"#, "freezes.earn_every"),
        (r#"{"starts_on": "2025-09-02", "ends_on": "2025-09-01"}"#, "ends_on"),
        (r#"{"points_label": " \u200b"}"#, "points_label"),
        (r#"{"points_label": "gold\u202e"}"#, "points_label"),
        (r#"{"points_label": "twenty-one characters"}"#, "points_label"),
    ] {
        assert_eq!(rules(json).validate().unwrap_err().field, field);
    }
}

#[test]
fn a_campaign_bounds_check_ins_and_make_ups() {
    let (starts, ends) = (date("2025-09-02"), date("2025-09-03"));
    let mut story = Story::with(Rules { starts_on: Some(starts), ends_on: Some(ends), ..Rules::daily() });
    assert_eq!(
        story.member.check_in(&story.rules, None, Terms::default(), story.at),
        Err(Refusal::NotStarted(starts))
    );
    story.wait(1).live("#..").grant(50);
    assert_eq!(
        story.member.check_in(&story.rules, None, Terms::default(), story.at),
        Err(Refusal::Ended(ends))
    );
    assert_eq!(story.make_up(3), Err(Refusal::NotStarted(starts)));
    assert!(story.make_up(1).is_ok());
    assert_eq!(story.member.buy_freeze(&story.rules, "late", story.at), Err(Refusal::Ended(ends)));
    assert_eq!(story.member.next_reward(&story.rules, &[]), None);
    assert_eq!(perfect_run(&story.rules, starts, 30, &[]).len(), 2);
}

#[test]
fn thirty_perfect_days_of_the_first_program_pay_770() {
    let entries = perfect_run(&Rules::daily(), date("2025-09-01"), 30, &[]).concat();
    assert_eq!(entries.iter().map(|entry| entry.points).sum::<i64>(), 770);
}
