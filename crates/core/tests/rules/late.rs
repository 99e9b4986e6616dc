use std::collections::BTreeMap;

use daybit_core::member::{Activity, Outcome, Terms};
use daybit_core::rules::{CycleBy, FreezeRules, Goal, Rewards};
use daybit_core::time::{DAY_MS, HOUR_MS, MINUTE_MS};
use daybit_core::{Date, DayClock, DayStatus, EntryKind, Instant, Refusal, Rules};
use fastrand::Rng;

use crate::model::{Model, naive_streaks};
use crate::random_histories::{random_boosts, random_schedule};
use crate::story::{Story, date, for_seeds, fuzz_seeds, instant, now, rules};

const START: &str = "2027-12-10T00:00:00Z";

/// A user, with the amounts that a shard keeps.
struct Learner(Story, BTreeMap<Date, u32>);

impl Learner {
    fn deliver(&mut self, at: Instant) -> Result<Outcome, Refusal> {
        let (Self(story, amounts), activity) = (self, Activity { id: "id", amount: 1, at: Some(at) });
        let date = story.member.day_of(&story.rules, activity, None, now(story.at))?;
        let amount = *amounts.entry(date).and_modify(|amount| *amount += 1).or_insert(1);
        Ok(story.member.add_activity(
            &story.rules,
            activity,
            date,
            Terms { amount, ..Terms::default() },
            story.at,
        ))
    }
}

#[test]
fn a_lesson_that_arrives_after_midnight_counts_and_its_freeze_comes_back() {
    let mut learner = Learner(Story::with(Rules { late_hours: 2, ..Rules::daily() }), BTreeMap::new());
    learner.0.live("#######").go_to("2025-09-09T01:00:00Z").news();
    assert_eq!((learner.0.picture().as_str(), learner.0.member.freezes()), ("#######~.", 0));
    let too_late = Refusal::TooLate { date: date("2025-09-07"), late_hours: 2 };
    assert_eq!(learner.deliver(instant("2025-09-07T23:30:00Z")), Err(too_late));
    assert!(matches!(learner.deliver(instant("2025-09-09T01:06:00Z")), Err(Refusal::TooEarly { .. })));

    learner.deliver(instant("2025-09-08T23:30:00Z")).unwrap();
    assert_eq!((learner.0.picture().as_str(), learner.0.member.freezes()), ("########.", 1));
    use EntryKind::*;
    assert_eq!(learner.0.news(), [Activity, CheckIn, Daily, FreezeReturned]);
    learner.0.go_to("2025-09-09T02:00:00.001Z");
    assert!(matches!(learner.deliver(instant("2025-09-08T23:40:00Z")), Err(Refusal::TooLate { .. })));
}

#[test]
fn a_day_is_checked_in_at_its_goal_and_not_by_a_plain_check_in() {
    let mut learner =
        Learner(Story::with(rules(r#"{"goal": {"amount": 2}, "rewards": {"daily": [5]}}"#)), BTreeMap::new());
    let at = learner.0.at;
    let refused = learner.0.member.check_in(&learner.0.rules, None, Terms::default(), at);
    assert_eq!(refused, Err(Refusal::GoalNotReached { amount: 0, goal: 2 }));
    assert_eq!([(); 3].map(|()| learner.deliver(at).unwrap().rewards.len()), [0, 1, 0]);
    assert!(matches!(learner.deliver(at - DAY_MS), Err(Refusal::TooLate { .. })));
}

fn random_rules(random: &mut Rng) -> Rules {
    let mut daily = Vec::from_iter((0..random.usize(1..8)).map(|_| random.i64(1..30)));
    daily.sort();
    let mut thresholds = |most| (0..2).map(|_| (random.u32(1..=most), random.i64(1..50).into())).collect();
    let (streak, week_total, month_total, total) =
        (thresholds(12), thresholds(7), thresholds(12), thresholds(20));
    let cycle_by =
        [CycleBy::Total, CycleBy::Week, CycleBy::Month].get(random.usize(..7)).copied().unwrap_or_default();
    // A boost on some dates makes a rising cycle fall.
    let boosts = if daily.len() == 1 { random_boosts(random) } else { Vec::new() };
    let daily = daily.into_iter().map(Into::into).collect();
    Rules {
        late_hours: 168,
        goal: Some(Goal { amount: random.u32(1..3), unit: None }),
        rewards: Some(Rewards {
            daily,
            cycle_by,
            streak,
            week_total,
            month_total,
            total,
            streak_repeats: false,
        }),
        freezes: (random.u8(..5) > 0).then(|| FreezeRules {
            earn_every: Some(random.u32(1..8)),
            max_held: 2,
            cost: None,
        }),
        schedule: random_schedule(random),
        boosts,
        ..Rules::default()
    }
}

#[test]
fn fuzz_activities_in_any_order_come_out_as_if_each_had_arrived_in_time() {
    let (seeds, kept_more) = (fuzz_seeds(600), std::cell::Cell::new(0));
    for_seeds(seeds, |random| {
        let (rules, start, misses) = (random_rules(random), instant(START), random.u8(..3));
        let goal = rules.goal.as_ref().map_or(1, |goal| goal.amount);
        let (mut model, mut deliveries) =
            (Model::new(rules.clone(), DayClock::midnight("UTC"), start), Vec::new());
        for day in 0..24 {
            let count = if random.u8(..8) < misses { goal - 1 } else { goal + random.u32(..2) };
            let at = start + day * DAY_MS + random.i64(0..24 * 60) * MINUTE_MS;
            model.pass_time(at);
            if count >= goal {
                model.check_in(true, at);
            }
            let mut delay = || if random.bool() { 0 } else { random.i64(0..168) * HOUR_MS };
            deliveries.extend((0..count).map(|_| (at + delay(), at)));
        }
        deliveries.sort();
        let end = deliveries.last().map_or(start, |last| last.0).max(start + 24 * DAY_MS);
        model.pass_time(end);

        let mut learner = Learner(Story::new(rules, "UTC", START), BTreeMap::new());
        let mut has_kept_more = false;
        for (arrival, at) in deliveries {
            learner.0.wait_until(arrival);
            learner.deliver(at).unwrap();
            // The one exception: a day that was excused stays so.
            let history = learner.0.member.history();
            let is_kept = |day| history.status(day) == DayStatus::Excused && !model.days.contains_key(&day);
            has_kept_more |= learner.0.days(-40, 0).dates().any(is_kept);
        }
        let member = learner.0.wait_until(end).member.clone();
        if has_kept_more {
            kept_more.set(kept_more.get() + 1);
            return;
        }
        assert_eq!(member.history().streaks(), naive_streaks(&model.days), "{}", learner.0.picture());
        assert_eq!(
            (member.points(), member.freezes()),
            (model.points, model.freezes),
            "{}",
            learner.0.picture()
        );
    });
    println!("kept more: {}", kept_more.get());
    assert!(kept_more.get() < seeds / 10, "{} of {seeds}", kept_more.get());
}
