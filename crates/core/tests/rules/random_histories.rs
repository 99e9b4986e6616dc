use daybit_core::rules::{FreezeRules, MakeUpRules, Rewards};
use daybit_core::time::MINUTE_MS;
use daybit_core::{Date, DayClock, Entry, Instant, Member, Rules, Weekday};
use fastrand::Rng;

use crate::model::{Model, naive_streaks};
use crate::story::{clock, for_seeds, instant, now};

const ZONES: [&str; 5] =
    ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Berlin", "Asia/Kathmandu"];

enum Action {
    CheckIn,
    MakeUp(Date),
    Undo(Date),
    BuyFreeze,
    Spend(i64),
    Move(DayClock),
}

fn random_rules(random: &mut Rng) -> Rules {
    let mut thresholds = |most| (0..3).map(|_| (random.u32(1..=most), random.i64(1..50))).collect();
    let (streak, week_total, month_total, total) =
        (thresholds(15), thresholds(7), thresholds(20), thresholds(60));
    let daily = (0..random.usize(..8)).map(|_| random.i64(0..20)).collect();
    Rules {
        week_starts_on: if random.bool() { Weekday::Monday } else { Weekday::Sunday },
        rewards: Some(Rewards { daily, streak, week_total, month_total, total }),
        make_ups: Some(MakeUpRules { within_days: 7, per_month: random.u32(1..6), cost: random.i64(0..20) }),
        freezes: Some(FreezeRules { earn_every: Some(random.u32(1..8)), max_held: 2, cost: Some(30) }),
        ..Rules::default()
    }
}

fn random_action(random: &mut Rng, today: Date) -> Action {
    match random.u8(..20) {
        0..10 => Action::CheckIn,
        10..14 => Action::MakeUp(today - random.i32(-1..10)),
        14..16 => Action::Undo(today - random.i32(0..6)),
        16 => Action::BuyFreeze,
        17 => Action::Spend(random.i64(1..200)),
        _ => Action::Move(clock(
            ZONES[random.usize(..5)],
            ["00:00", "00:00", "04:00", "23:00"][random.usize(..4)],
        )),
    }
}

/// Whether the action was new, or `None` if it was refused.
fn apply(member: &mut Member, rules: &Rules, action: &Action, at: Instant) -> Option<bool> {
    member.settle(now(at));
    match action {
        Action::CheckIn => return member.check_in(rules, None, at).ok().map(|outcome| outcome.created),
        Action::MakeUp(date) => return member.make_up(rules, *date, at).ok().map(|outcome| outcome.created),
        Action::Undo(date) => member.undo(*date, at),
        Action::BuyFreeze => member.buy_freeze(rules, "id", at).ok()?,
        Action::Spend(points) => drop(member.adjust_points(-points, "id", None, at).ok()?),
        Action::Move(clock) => member.change_clock(clock.clone(), now(at)),
    }
    Some(true)
}

fn apply_to_model(model: &mut Model, action: &Action, at: Instant) -> Option<bool> {
    match action {
        Action::CheckIn => return Some(model.check_in()),
        Action::MakeUp(date) => return model.make_up(*date),
        Action::Undo(date) => drop(model.days.remove(date)),
        Action::BuyFreeze => model.buy_freeze()?,
        Action::Spend(points) => model.spend(*points)?,
        Action::Move(clock) => model.change_clock(clock.clone(), at),
    }
    Some(true)
}

/// A member as a shard keeps one: as JSON, and written only when there are entries.
struct Stored {
    json: String,
    ledger: Vec<Entry>,
}

impl Stored {
    fn update<T>(&mut self, act: impl FnOnce(&mut Member) -> T) -> (T, Member) {
        let mut member: Member = serde_json::from_str(&self.json).expect("a stored member");
        let output = act(&mut member);
        if member.has_new_entries() {
            self.ledger.extend(member.take_entries());
            self.json = serde_json::to_string(&member).expect("JSON");
        }
        (output, member)
    }
}

#[test]
fn random_histories_agree_with_the_model_however_often_they_are_read() {
    for_seeds(120, |random| {
        let (rules, mut at) = (random_rules(random), instant("2027-12-10T12:00:00Z"));
        let mut model = Model::new(rules.clone(), DayClock::midnight("UTC"), at);
        let json = serde_json::to_string(&Member::new(1, DayClock::midnight("UTC"), now(at))).unwrap();
        let [mut unwatched, mut watched] =
            [(); 2].map(|()| Stored { json: json.clone(), ledger: Vec::new() });

        for _ in 0..150 {
            for _ in 0..[0, 1, 1, 2, 2, 9][random.usize(..6)] {
                at = at + random.i64(1..900) * MINUTE_MS;
                watched.update(|member| member.settle(now(at)));
            }
            model.pass_time(at);
            let action = random_action(random, model.today);
            let expected = apply_to_model(&mut model, &action, at);
            let (result, member) = unwatched.update(|member| apply(member, &rules, &action, at));

            assert_eq!(result, expected);
            assert_eq!(
                (member.today(), member.points(), member.freezes()),
                (model.today, model.points, model.freezes)
            );
            assert_eq!(member.history().streaks(), naive_streaks(&model.days));
            assert_eq!(member.streak().current, model.current_streak());
            assert_eq!(member.validate(at), Ok(()));
            assert_eq!(watched.update(|member| apply(member, &rules, &action, at)), (result, member));
        }

        assert_eq!(watched.ledger, unwatched.ledger);
        assert!(unwatched.ledger.is_sorted_by(|a, b| a.id.sequence < b.id.sequence));
        let mut balance = 0;
        for entry in &unwatched.ledger {
            balance += entry.points;
            assert!(balance >= 0);
        }
        assert_eq!(balance, model.points);
    });
}
