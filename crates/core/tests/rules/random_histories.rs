use daybit_core::member::Repair;
use daybit_core::rules::{FreezeRules, MakeUpRules, Rewards};
use daybit_core::time::{DAY_MS, MINUTE_MS};
use daybit_core::{Calendar, Date, DayClock, DayStatus, Entry, Instant, Member, Rules, Weekday};
use fastrand::Rng;

use crate::model::{Model, naive_streaks};
use crate::story::{clock, date, for_seeds, fuzz_seeds, history, instant, now, zone_offset};

const ZONES: [&str; 5] =
    ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Berlin", "Asia/Kathmandu"];

enum Action {
    CheckIn,
    MakeUp(Date),
    Undo(Date),
    BuyFreeze,
    Spend(i64),
    Move(DayClock),
    FirstZone(DayClock),
    Repair(Date, Repair),
    Import(Date),
}

fn random_rules(random: &mut Rng) -> Rules {
    let mut thresholds = |most| (0..3).map(|_| (random.u32(1..=most), random.i64(1..50))).collect();
    let (streak, week_total, month_total, total) =
        (thresholds(15), thresholds(7), thresholds(20), thresholds(60));
    let daily = (0..random.usize(..8)).map(|_| random.i64(0..20)).collect();
    let starts_on = (random.u8(..4) == 0).then(|| date("2027-12-10") + random.i32(0..10));
    let ends_on = (random.u8(..4) == 0).then(|| date("2027-12-20") + random.i32(0..80));
    Rules {
        starts_on,
        ends_on,
        week_starts_on: if random.bool() { Weekday::Monday } else { Weekday::Sunday },
        rewards: Some(Rewards { daily, streak, week_total, month_total, total }),
        make_ups: Some(MakeUpRules { within_days: 7, per_month: random.u32(1..6), cost: random.i64(0..20) }),
        freezes: Some(FreezeRules { earn_every: Some(random.u32(1..8)), max_held: 2, cost: Some(30) }),
        ..Rules::default()
    }
}

fn random_action(random: &mut Rng, today: Date, at: Instant) -> Action {
    match random.u8(..26) {
        0..10 => Action::CheckIn,
        10..14 => Action::MakeUp(today - random.i32(-1..10)),
        14..16 => Action::Undo(today - random.i32(0..6)),
        16 => Action::BuyFreeze,
        17 => Action::Spend(random.i64(1..200)),
        18..20 => {
            Action::Repair(today - random.i32(0..9), [Repair::Excused, Repair::MadeUp][random.usize(..2)])
        }
        20 => Action::Import(at.latest_date() - random.i32(0..4)),
        21 => Action::FirstZone(random_clock(random)),
        _ => Action::Move(random_clock(random)),
    }
}

fn random_clock(random: &mut Rng) -> DayClock {
    clock(ZONES[random.usize(..5)], ["00:00", "00:00", "04:00", "23:00"][random.usize(..4)])
}

/// Whether the action was new, or `None` if it was refused.
fn apply(member: &mut Member, rules: &Rules, action: &Action, at: Instant) -> Option<bool> {
    let calendar = &rules.calendar();
    member.settle(calendar, now(at));
    match action {
        Action::CheckIn => {
            return member.check_in(rules, None, Terms::default(), at).ok().map(|outcome| outcome.created);
        }
        Action::MakeUp(date) => {
            return member.make_up(rules, *date, Terms::default(), at).ok().map(|outcome| outcome.created);
        }
        Action::Undo(date) => member.undo(*date, at),
        Action::BuyFreeze => member.buy_freeze(rules, "id", at).ok()?,
        Action::Spend(points) => drop(member.adjust_points(-points, "id", None, at).ok()?),
        Action::Move(clock) => member.change_clock(calendar, clock.clone(), false, now(at)),
        Action::FirstZone(clock) => member.change_clock(calendar, clock.clone(), true, now(at)),
        Action::Repair(date, repair) => member.repair(rules, *date, *repair, at).ok()?,
        Action::Import(date) => drop(member.import(calendar, &history("#", *date), at)),
    }
    Some(true)
}

fn apply_to_model(model: &mut Model, action: &Action, at: Instant) -> Option<bool> {
    match action {
        Action::CheckIn => return model.check_in(at),
        Action::MakeUp(date) => return model.make_up(*date),
        Action::Undo(date) => model.undo(*date),
        Action::BuyFreeze => model.buy_freeze()?,
        Action::Spend(points) => model.spend(*points)?,
        Action::Move(clock) => model.change_clock(clock.clone(), false, at),
        Action::FirstZone(clock) => model.change_clock(clock.clone(), true, at),
        Action::Repair(date, Repair::Excused) => model.repair(*date, DayStatus::Excused)?,
        Action::Repair(date, Repair::MadeUp) => model.repair(*date, DayStatus::MadeUp)?,
        Action::Import(date) => model.import(*date, at),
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

fn assert_streak_ends_when_it_says(member: &Member, calendar: &Calendar, at: Instant, random: &mut Rng) {
    let (length, ends_at) = (member.current_streak(calendar), member.streak_ends_at(calendar, zone_offset));
    assert_eq!(ends_at.is_some(), length > 0);
    let ends_at = ends_at.unwrap_or(at);
    let near_the_end = [ends_at - 1, ends_at].into_iter().filter(|&later| later >= at);
    for later in near_the_end.chain([at + random.i64(0..5 * DAY_MS)]) {
        let mut member = member.clone();
        member.settle(calendar, now(later));
        let lasts = later < ends_at || ends_at == Instant::NEVER;
        assert_eq!(member.current_streak(calendar), if lasts { length } else { 0 }, "at {later}");
    }
}

#[test]
fn fuzz_random_histories_agree_with_the_model_however_often_they_are_read() {
    for_seeds(fuzz_seeds(60), |random| {
        let (rules, mut at) = (random_rules(random), instant("2027-12-10T12:00:00Z"));
        let calendar = &rules.calendar();
        let mut model = Model::new(rules.clone(), DayClock::midnight("UTC"), at);
        let json = serde_json::to_string(&Member::new(1, DayClock::midnight("UTC"), now(at))).unwrap();
        let [mut unwatched, mut watched] =
            [(); 2].map(|()| Stored { json: json.clone(), ledger: Vec::new() });

        for _ in 0..150 {
            for _ in 0..[0, 1, 1, 2, 2, 9][random.usize(..6)] {
                let most_minutes = [50, 900, 1300][random.usize(..3)];
                at = at + random.i64(1..most_minutes) * MINUTE_MS;
                watched.update(|member| member.settle(calendar, now(at)));
            }
            model.pass_time(at);
            let action = random_action(random, model.today, at);
            let expected = apply_to_model(&mut model, &action, at);
            let (result, member) = unwatched.update(|member| apply(member, &rules, &action, at));

            assert_eq!(result, expected);
            assert_eq!(
                (member.today(), member.points(), member.freezes()),
                (model.today, model.points, model.freezes)
            );
            assert_eq!(member.history().streaks(), naive_streaks(&model.days));
            assert_eq!(member.current_streak(calendar), model.current_streak());
            assert_eq!(member.day_ends_at(zone_offset), model.day_ends_at());
            assert_streak_ends_when_it_says(&member, calendar, at, random);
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
