use daybit_core::member::{Terms, perfect_run};
use daybit_core::{Entry, EntryKind, Items, Prize, Refusal};

use crate::story::{Story, date, rules};

/// Day n of its cycle pays n points, and an item named after it.
fn shop(rewards: &str, more: &str) -> Story {
    let daily =
        Vec::from_iter((1..=7).map(|day| format!(r#"{{"points": {day}, "items": {{"day-{day}": 1}}}}"#)));
    let daily = daily.join(",");
    Story::with(rules(&format!(
        r#"{{"rewards": {{"daily": [{daily}] {rewards}}}, "make_ups": {{"within_days": 9, "per_month": 9}} {more}}}"#
    )))
}

fn last_daily(story: &Story) -> &Entry {
    story.ledger.iter().rfind(|entry| entry.kind == EntryKind::Daily).expect("a daily entry")
}

fn cycle_days(story: &Story) -> Vec<u32> {
    story.ledger.iter().filter_map(|entry| entry.cycle_day).collect()
}

#[test]
fn a_make_up_pays_the_items_of_the_cycle_days_that_the_parts_lacked() {
    let mut story = shop("", "");
    story.live("###.###").make_up(3).unwrap();
    let entry = last_daily(&story);
    assert_eq!(entry.items, Items::from_iter((4..=7).map(|day| (format!("day-{day}"), 1))));
    assert_eq!((entry.points, entry.cycle_day), (16, Some(4)));
}

#[test]
fn a_make_up_card_is_needed_and_used_up() {
    let mut story = Story::with(rules(
        r#"{"make_ups": {"within_days": 7, "per_month": 9, "cost": {"items": {"card": 1}}}}"#,
    ));
    let none = Refusal::NotEnoughItems { item: "card".to_owned(), cost: 1, held: 0 };
    assert_eq!(story.live("#..#").make_up(1), Err(none.clone()));
    let card = Prize { points: 0, items: [("card", 1)].into_iter().collect() };
    story.member.adjust(&story.rules, card, 0, "gift", None, story.at).unwrap();
    assert_eq!(story.member.rescue(&story.rules), None);
    story.make_up(1).unwrap();
    assert_eq!((story.make_up(2), story.member.items().is_empty()), (Err(none), true));
}

#[test]
fn an_adjustment_is_all_or_nothing() {
    let mut story = Story::with(rules(r#"{"freezes": {"max_held": 2}}"#));
    let before = story.grant(5).member.clone();
    let mut adjust = |points: i64, cards, freezes| {
        let change = Prize { points, items: [("card", cards)].into_iter().collect() };
        story.member.adjust(&story.rules, change, freezes, "id", None, story.at).unwrap_err()
    };
    assert!(matches!(adjust(-6, 1, 1), Refusal::NotEnoughPoints { .. }));
    assert!(matches!(adjust(1, -1, 1), Refusal::NotEnoughItems { .. }));
    assert_eq!(adjust(1, 1, -1), Refusal::NotEnoughFreezes { held: 0 });
    assert_eq!(adjust(1, 1, 3), Refusal::FreezesFull { max_held: 2 });
    assert_eq!(story.member, before);
}

#[test]
fn a_cycle_counts_the_streak_all_days_the_week_or_the_month() {
    for (by, expected) in [
        ("streak", [1, 2, 1, 1, 2, 1, 2]),
        ("total", [1, 2, 3, 4, 5, 6, 7]),
        ("week", [1, 2, 3, 4, 1, 1, 2]),
        ("month", [1, 2, 3, 4, 5, 6, 1]),
    ] {
        let mut story = shop(&format!(r#", "cycle_by": "{by}""#), "");
        story.live("##.#..##.....................##");
        assert_eq!(cycle_days(&story), expected, "{by}");
        assert_eq!(story.member.cycle_day(&story.rules), expected.last().copied());
    }
}

#[test]
fn undoing_a_day_never_wins_its_prize_again() {
    for (rewards, more) in [(r#", "cycle_by": "total""#, ""), ("", r#", "schedule": {"per_week": 1}"#)] {
        let mut story = shop(rewards, more);
        story.live("###");
        story.member.undo(&story.rules.calendar(), story.member.today(), story.at);
        assert_eq!(story.check_in(), []);
        story.member.undo(&story.rules.calendar(), story.member.today(), story.at);
        story.wait(1).check_in();
        assert_eq!(cycle_days(&story), [1, 2, 3, 4]);
    }
}

#[test]
fn repeating_milestones_pay_in_each_streak_and_not_again_when_two_are_joined() {
    let mut story = shop(r#", "streak": {"3": 100, "7": 1000}, "streak_repeats": true"#, "");
    let milestones = |story: &Story| {
        Vec::from_iter(story.ledger.iter().filter(|it| it.kind == EntryKind::Streak).map(|it| it.points))
    };
    assert_eq!(milestones(story.live("###.###")), [100, 100]);
    story.make_up(3).unwrap();
    for days_ago in [0, 3] {
        story.member.undo(&story.rules.calendar(), story.member.today() - days_ago, story.at);
    }
    story.make_up(3).unwrap();
    story.check_in();
    assert_eq!(milestones(&story), [100, 100, 1000]);
}

#[test]
fn boosts_multiply_together_and_are_rounded_down_once() {
    let rules = rules(
        r#"{"rewards": {"daily": [5], "total": {"2": 7}},
        "boosts": [{"percent": 150, "from": "2025-09-02", "to": "2025-09-02"}, {"percent": 150, "tag": "vip"}]}"#,
    );
    let paid = |tags: &[String]| {
        let entries =
            perfect_run(&rules, date("2025-09-01"), 3, tags).concat().into_iter().filter(|it| it.points > 0);
        Vec::from_iter(entries.map(|it| (it.points, it.base, it.boosts.len())))
    };
    assert_eq!(paid(&[]), [(5, None, 0), (7, Some(5), 1), (7, None, 0), (5, None, 0)]);
    assert_eq!(paid(&["vip".to_owned()]), [(7, Some(5), 1), (11, Some(5), 2), (7, None, 0), (7, Some(5), 1)]);
}

#[test]
fn a_make_up_has_the_boost_of_its_own_day_and_never_beats_coming_on_it() {
    for (holiday, paid) in [("2025-09-07", 16), ("2025-09-04", 20)] {
        let mut story =
            shop("", &format!(r#", "boosts": [{{"percent": 200, "from": "{holiday}", "to": "{holiday}"}}]"#));
        story.live("###.###").make_up(3).unwrap();
        assert_eq!(last_daily(&story).points, paid);
        let perfect = perfect_run(&story.rules, date("2025-09-01"), 7, &[]).concat();
        assert!(story.member.points() <= perfect.iter().map(|it| it.points).sum());
    }
}

#[test]
fn a_day_that_another_system_paid_for_holds_its_place_and_never_pays() {
    let mut story = shop(r#", "streak": {"6": 600}"#, r#", "freezes": {"earn_every": 6, "max_held": 2}"#);
    story.import("#####.", story.member.today());
    let unpaid = story
        .member
        .check_in(&story.rules, None, Terms { pay: false, ..Terms::default() }, story.at)
        .unwrap();
    assert_eq!((unpaid.created, unpaid.rewards), (true, vec![]));
    story.member.undo(&story.rules.calendar(), story.member.today(), story.at);
    assert_eq!(story.check_in(), []);
    assert_eq!((story.wait(1).check_in(), story.member.freezes()), (vec![(EntryKind::Daily, 7)], 0));
}

#[test]
fn an_opening_balance_is_added_once() {
    let mut story = shop("", "");
    story.check_in();
    let added = [40, 40, 90].map(|points| story.member.open_balance(points.into(), 3, story.at));
    assert_eq!(
        (added, story.member.points(), story.member.freezes()),
        ([Ok(true), Ok(false), Ok(false)], 41, 3)
    );
}
