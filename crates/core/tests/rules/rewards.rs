use daybit_core::EntryKind::{Daily, FreezeLost, MonthTotal, Streak, StreakBroken, Total, WeekTotal};
use daybit_core::member::{Repair, perfect_run};
use daybit_core::{Refusal, Rules, Weekday};

use crate::story::{Story, date, for_seeds, rules};

const FREE_MAKE_UPS: &str = r#""make_ups": {"within_days": 30, "per_month": 99, "cost": 0}"#;

fn with_rewards(rewards: &str) -> Story {
    Story::with(rules(&format!(r#"{{"rewards": {rewards}, {FREE_MAKE_UPS}}}"#)))
}

#[test]
fn rewards_come_in_a_fixed_order_and_only_once() {
    let mut story = with_rewards(
        r#"{"daily": [1, 2], "total": {"2": 6}, "month_total": {"2": 5}, "week_total": {"2": 4}, "streak": {"2": 3}}"#,
    );
    assert_eq!(
        story.live("#.").check_in(),
        [(Daily, 2), (Streak, 3), (WeekTotal, 4), (MonthTotal, 5), (Total, 6)]
    );
    assert_eq!(story.check_in(), []);
    story.member.undo(&story.rules.calendar(), story.member.today(), story.at);
    assert_eq!(story.check_in(), []);
    assert_eq!(story.wait(6).live("#.").check_in(), [(Daily, 2), (WeekTotal, 4)]);
}

#[test]
fn another_first_day_of_the_week_does_not_pay_a_week_again() {
    let mut story = with_rewards(r#"{"week_total": {"3": 9}}"#);
    assert_eq!(story.live("##.").check_in(), [(WeekTotal, 9)]);
    story.rules.week_starts_on = Weekday::Tuesday;
    assert_eq!(story.wait(1).check_in(), []);
}

#[test]
fn a_make_up_can_still_win_the_seventh_day() {
    let mut story = with_rewards(r#"{"daily": [1, 1, 1, 1, 1, 1, 100]}"#);
    assert_eq!(story.live("###.###").make_up(3), Ok(vec![(Daily, 100)]));
    assert_eq!(story.member.points(), 106);
}

#[test]
fn no_pattern_of_absences_beats_coming_every_day() {
    for_seeds(200, |random| {
        let mut story = with_rewards(r#"{"daily": [1, 2, 3, 5, 8, 13, 50]}"#);
        story.rules.freezes = Rules::daily().freezes;
        for _ in 0..40 {
            if random.u8(..4) > 0 {
                story.check_in();
            }
            if random.u8(..4) == 0 && story.member.today() > date("2025-09-08") {
                story.make_up(random.i32(1..8)).unwrap();
            }
            story.wait(1);
        }
        let perfect: i64 =
            perfect_run(&story.rules, date("2025-09-01"), 40, &[]).concat().iter().map(|it| it.points).sum();
        assert!(story.member.points() <= perfect, "{}", story.picture());
    });
}

#[test]
fn imported_days_count_and_pay_nothing() {
    let mut story = with_rewards(r#"{"daily": [1], "streak": {"3": 20, "5": 50}}"#);
    story.import("####.", story.member.today());
    assert_eq!(story.member.points(), 0);
    assert_eq!(story.check_in(), [(Daily, 1), (Streak, 50)]);
}

#[test]
fn each_refused_make_up_says_why_and_spends_nothing() {
    let mut story = Story::with(Rules::daily());
    story.wait(10).grant(19);
    let today = story.member.today();
    assert_eq!(story.make_up(-1), Err(Refusal::DayNotPast { asked: today + 1, today }));
    assert_eq!(story.make_up(8), Err(Refusal::MakeUpTooOld { earliest: today - 7 }));
    assert_eq!(story.make_up(7), Err(Refusal::NotEnoughPoints { cost: 20, balance: 19 }));
    story.grant(81);
    for days_ago in [7, 5, 3] {
        story.make_up(days_ago).unwrap();
    }
    assert_eq!(story.make_up(1), Err(Refusal::MakeUpsUsedUp { per_month: 3 }));
    assert_eq!(story.make_up(3), Ok(vec![]), "a repeat");
    assert_eq!(story.member.points(), 70);
    assert_eq!(
        story.go_to("2025-10-01T00:00:00Z").make_up(1),
        Ok(vec![(Daily, 10)]),
        "October has its own quota"
    );
}

#[test]
fn one_freeze_excuses_one_day_of_a_long_absence() {
    let mut story = Story::with(Rules::daily());
    story.live("#######").wait(15).check_in();
    assert_eq!((story.picture().as_str(), story.streak()), ("#######~.............#", 1));
    let broken = story.ledger.iter().find(|entry| entry.kind == StreakBroken).unwrap();
    assert_eq!((broken.date, broken.days), (date("2025-09-09"), Some(7)));
    assert_eq!(broken.at.to_string(), "2025-09-10T00:00:00Z");
}

#[test]
fn a_freeze_bought_after_a_miss_does_not_cover_it() {
    let mut story = Story::with(Rules::daily());
    story.live("#..").grant(100);
    story.member.buy_freeze(&story.rules, "late", story.at).unwrap();
    assert_eq!((story.wait(1).picture().as_str(), story.member.freezes()), ("#...", 1));
}

#[test]
fn freezes_stop_at_the_limit_and_outlive_their_rule() {
    let mut story = Story::with(Rules::daily());
    story.live(&"#".repeat(21));
    assert_eq!(story.ledger.last().map(|entry| entry.kind), Some(FreezeLost));
    assert_eq!(
        story.member.buy_freeze(&story.rules, "more", story.at),
        Err(Refusal::FreezesFull { max_held: 2 })
    );
    story.rules.freezes = None;
    assert_eq!(story.wait(3).streak(), 21);
}

#[test]
fn a_repair_is_free_and_never_unmarks_a_done_day() {
    let mut story = Story::with(Rules::daily());
    story.live("#..#");
    story.repair(2, Repair::Excused).unwrap();
    story.repair(1, Repair::MadeUp).unwrap();
    let over_done = story.repair(3, Repair::Excused);
    assert_eq!(over_done, Err(Refusal::DayAlreadyDone(date("2025-09-01"))));
    assert_eq!((story.picture().as_str(), story.member.points()), ("#~+#", 20));
}

#[test]
fn the_next_check_in_pays_the_thresholds_that_a_repair_reached() {
    let mut story = with_rewards(r#"{"streak": {"7": 50}, "week_total": {"7": 5}, "total": {"9": 1}}"#);
    story.live("######.##.").repair(3, Repair::MadeUp).unwrap();
    assert_eq!(story.member.points(), 0);
    let next = story.member.next_reward(&story.rules, &[]).unwrap();
    assert_eq!((next.kind, next.in_days), (Streak, 1));
    assert_eq!(story.check_in(), [(Streak, 50), (WeekTotal, 5), (Total, 1)]);
    assert_eq!(story.wait(1).check_in(), []);
}

#[test]
fn a_repair_that_is_undone_pays_nothing_and_one_that_is_repeated_pays_once() {
    let mut story = with_rewards(r#"{"streak": {"5": 50}}"#);
    story.live("###.##..").repair(4, Repair::Excused).unwrap();
    story.member.undo(&story.rules.calendar(), date("2025-09-04"), story.at);
    assert_eq!(story.check_in(), []);
    for paid in [vec![(Streak, 50)], vec![]] {
        story.member.undo(&story.rules.calendar(), date("2025-09-04"), story.at);
        story
            .member
            .repair(&story.rules.calendar(), date("2025-09-04"), Repair::Excused, None, story.at)
            .unwrap();
        assert_eq!(story.wait(2).check_in(), paid);
    }
}

#[test]
fn a_rescue_is_offered_only_when_all_of_it_is_possible() {
    let mut story = Story::with(Rules::daily());
    let rescue = story.live("###..#").member.rescue(&Rules::daily()).unwrap();
    assert_eq!(
        (rescue.dates, rescue.streak, rescue.cost),
        (vec![date("2025-09-04"), date("2025-09-05")], 6, 40.into())
    );
    assert_eq!(story.grant(-21).member.rescue(&Rules::daily()), None);
}

#[test]
fn the_next_reward_is_the_one_that_coming_daily_wins_first() {
    for_seeds(300, |random| {
        let mut story = with_rewards(
            r#"{"streak": {"4": 1, "9": 1}, "week_total": {"7": 1}, "month_total": {"12": 1, "31": 1}, "total": {"25": 1}}"#,
        );
        story.live(
            &(0..random.usize(1..70)).map(|_| if random.u8(..3) > 0 { '#' } else { '.' }).collect::<String>(),
        );
        let next = story.member.next_reward(&story.rules, &[]).unwrap();
        let mut check_ins = 0;
        let (kind, _) = loop {
            story.wait(i64::from(story.member.history().is_done(story.member.today())));
            check_ins += 1;
            if let Some(&paid) = story.check_in().first() {
                break paid;
            }
        };
        assert_eq!((next.kind, next.in_days, next.date), (kind, check_ins, story.member.today()));
    });
}
