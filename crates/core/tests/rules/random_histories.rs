use daybit_core::member::{Repair, Terms};
use daybit_core::rules::{Boost, CycleBy, FreezeRules, MakeUpRules, Rewards, Schedule};
use daybit_core::time::{DAY_MS, MINUTE_MS};
use daybit_core::{
    Calendar, Date, DateRange, DayClock, DayStatus, Entry, Instant, Items, Member, Prize, Rules, Weekday,
};
use fastrand::Rng;

use crate::model::{Model, naive_streaks};
use crate::story::{clock, date, for_seeds, fuzz_seeds, history, instant, now, zone_offset};

const ZONES: [&str; 5] =
    ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Berlin", "Asia/Kathmandu"];

#[derive(Debug)]
enum Action {
    /// With whether it pays.
    CheckIn(bool),
    MakeUp(Date),
    Undo(Date),
    BuyFreeze,
    Spend(Prize),
    Move(DayClock),
    FirstZone(DayClock),
    Repair(Date, Repair),
    Import(Date),
    Pause(String, DateRange),
    PauseEveryone(String, DateRange),
    ChangeSchedule(Option<Schedule>),
}

fn random_prize(random: &mut Rng, most_points: i64) -> Prize {
    let items =
        ["card", "coupon"].into_iter().filter(|_| random.u8(..5) == 0).map(|item| (item, 1)).collect();
    Prize { points: random.i64(0..most_points), items }
}

pub fn random_schedule(random: &mut Rng) -> Option<Schedule> {
    use Weekday::*;
    match random.u8(..4) {
        0 => Some(Schedule { weekdays: None, per_week: Some(random.u32(1..=7)) }),
        1 => {
            let others =
                [Monday, Tuesday, Thursday, Friday, Saturday, Sunday].into_iter().filter(|_| random.bool());
            Some(Schedule { weekdays: Some(others.chain([Wednesday]).collect()), per_week: None })
        }
        _ => None,
    }
}

pub fn random_boosts(random: &mut Rng) -> Vec<Boost> {
    let from = date("2027-12-10") + random.i32(0..30);
    let boosts = [
        Boost { percent: 200, from: Some(from), to: Some(from + random.i32(0..9)), tag: None },
        Boost { percent: 150, from: None, to: None, tag: Some("vip".to_owned()) },
        Boost { percent: 300, from: None, to: None, tag: Some("staff".to_owned()) },
    ];
    boosts.into_iter().filter(|_| random.bool()).collect()
}

fn random_rules(random: &mut Rng) -> Rules {
    let mut thresholds = |most| (0..3).map(|_| (random.u32(1..=most), random_prize(random, 50))).collect();
    let (streak, week_total, month_total, total) =
        (thresholds(15), thresholds(7), thresholds(20), thresholds(60));
    let daily = (0..random.usize(..8)).map(|_| random_prize(random, 20)).collect();
    let cycle_by =
        [CycleBy::Total, CycleBy::Week, CycleBy::Month].get(random.usize(..7)).copied().unwrap_or_default();
    let starts_on = (random.u8(..4) == 0).then(|| date("2027-12-10") + random.i32(0..10));
    let ends_on = (random.u8(..4) == 0).then(|| date("2027-12-20") + random.i32(0..80));
    let streak_repeats = random.u8(..3) == 0;
    Rules {
        starts_on,
        ends_on,
        week_starts_on: if random.bool() { Weekday::Monday } else { Weekday::Sunday },
        rewards: Some(Rewards { daily, cycle_by, streak, streak_repeats, week_total, month_total, total }),
        make_ups: Some(MakeUpRules {
            within_days: 7,
            per_month: random.u32(1..6),
            cost: random_prize(random, 20),
        }),
        freezes: Some(FreezeRules {
            earn_every: Some(random.u32(1..8)),
            max_held: 2,
            cost: Some(random_prize(random, 60)),
        }),
        schedule: random_schedule(random),
        boosts: random_boosts(random),
        ..Rules::default()
    }
}

fn random_action(random: &mut Rng, today: Date, at: Instant) -> Action {
    let from = today + random.i32(-8..4);
    let (id, days) = (random.u64(..).to_string(), DateRange::new(from, from + random.i32(0..5)));
    match random.u8(..28) {
        0..10 => Action::CheckIn(random.u8(..12) > 0),
        10..14 => Action::MakeUp(today - random.i32(-1..10)),
        14..16 => Action::Undo(today - random.i32(0..6)),
        16 => Action::BuyFreeze,
        17 => Action::Spend(random_prize(random, 200)),
        18..20 => {
            Action::Repair(today - random.i32(0..9), [Repair::Excused, Repair::MadeUp][random.usize(..2)])
        }
        20 => Action::Import(at.latest_date() - random.i32(0..4)),
        21 => Action::FirstZone(random_clock(random)),
        22 if random.bool() => Action::Pause(id, days),
        22 => Action::PauseEveryone(id, days),
        23 if random.u8(..3) == 0 => Action::ChangeSchedule(random_schedule(random)),
        _ => Action::Move(random_clock(random)),
    }
}

fn random_clock(random: &mut Rng) -> DayClock {
    clock(ZONES[random.usize(..5)], ["00:00", "00:00", "04:00", "23:00"][random.usize(..4)])
}

/// Whether the action was new, or `None` if it was refused.
fn apply(
    member: &mut Member,
    model: &Model,
    before: &Calendar,
    action: &Action,
    at: Instant,
) -> Option<bool> {
    let (rules, calendar) = (&model.rules, &model.rules.calendar());
    let terms = |pay| Terms { tags: &model.tags, pay, amount: 0 };
    member.settle(before, now(at));
    match action {
        Action::CheckIn(pay) => {
            return member.check_in(rules, None, terms(*pay), at).ok().map(|it| it.created);
        }
        Action::MakeUp(date) => {
            return member.make_up(rules, *date, terms(true), at).ok().map(|it| it.created);
        }
        Action::Undo(date) => member.undo(calendar, *date, at),
        Action::BuyFreeze => member.buy_freeze(rules, "id", at).ok()?,
        Action::Spend(cost) => drop(member.adjust(rules, cost.negated(), 0, "id", None, at).ok()?),
        Action::Move(clock) => member.change_clock(calendar, clock.clone(), false, now(at)),
        Action::FirstZone(clock) => member.change_clock(calendar, clock.clone(), true, now(at)),
        Action::Repair(date, repair) => member.repair(calendar, *date, *repair, None, at).ok()?,
        Action::Import(date) => drop(member.import(calendar, &history("#", *date), at)),
        Action::Pause(id, days) => member.pause(rules, id, *days, false, None, at).ok()?,
        Action::PauseEveryone(..) | Action::ChangeSchedule(_) => {
            member.change_calendar(before, calendar, member.clock().clone(), now(at));
        }
    }
    Some(true)
}

fn apply_to_model(model: &mut Model, action: &Action, at: Instant) -> Option<bool> {
    match action {
        Action::CheckIn(pay) => return model.check_in(*pay, at),
        Action::MakeUp(date) => return model.make_up(*date),
        Action::Undo(date) => model.undo(*date),
        Action::BuyFreeze => model.buy_freeze()?,
        Action::Spend(cost) => model.spend(cost)?,
        Action::Move(clock) => model.change_clock(clock.clone(), false, at),
        Action::FirstZone(clock) => model.change_clock(clock.clone(), true, at),
        Action::Repair(date, Repair::Excused) => model.repair(*date, DayStatus::Excused)?,
        Action::Repair(date, Repair::MadeUp) => model.repair(*date, DayStatus::MadeUp)?,
        Action::Import(date) => model.import(*date, at),
        Action::Pause(_, days) => model.pause(*days),
        Action::PauseEveryone(id, days) => model.pause_everyone(id, *days),
        Action::ChangeSchedule(schedule) => model.change_schedule(schedule.clone()),
    }
    Some(true)
}

/// A member as a shard keeps one: as JSON, and written only when it, or its calendar, has changed.
struct Stored {
    json: String,
    ledger: Vec<Entry>,
}

impl Stored {
    fn update<T>(&mut self, has_new_calendar: bool, act: impl FnOnce(&mut Member) -> T) -> (T, Member) {
        let mut member: Member = serde_json::from_str(&self.json).expect("a stored member");
        let history = member.history().clone();
        let output = act(&mut member);
        if member.has_new_entries() || history != *member.history() || has_new_calendar {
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
        let mut model = Model::new(rules, DayClock::midnight("UTC"), at);
        model.tags.extend(random.bool().then(|| "vip".to_owned()));
        let json = serde_json::to_string(&Member::new(1, DayClock::midnight("UTC"), now(at))).unwrap();
        let [mut unwatched, mut watched] =
            [(); 2].map(|()| Stored { json: json.clone(), ledger: Vec::new() });

        for _ in 0..150 {
            let before = &model.rules.calendar();
            for _ in 0..[0, 1, 1, 2, 2, 9][random.usize(..6)] {
                let most_minutes = [50, 900, 1300][random.usize(..3)];
                at = at + random.i64(1..most_minutes) * MINUTE_MS;
                watched.update(false, |member| member.settle(before, now(at)));
            }
            model.pass_time(at);
            let action = random_action(random, model.today, at);
            let expected = apply_to_model(&mut model, &action, at);
            let (calendar, act) =
                (&model.rules.calendar(), |it: &mut Member| apply(it, &model, before, &action, at));
            let (result, member) = unwatched.update(calendar != before, act);

            assert_eq!(result, expected, "{action:?}");
            assert_eq!(
                (member.today(), member.points(), member.freezes()),
                (model.today, model.points, model.freezes),
                "{action:?}"
            );
            assert_eq!(*member.items(), Items::from_iter(model.items.clone()), "{action:?}");
            for day in DateRange::new(model.today - 12, model.today).dates() {
                assert_eq!(
                    member.history().day_off(day),
                    model.days_off.get(&day).copied(),
                    "{day} after {action:?}"
                );
            }
            let is_due = calendar.is_open_on(model.today)
                && model.day_off(model.today).is_none()
                && model.days.get(&model.today) != Some(&DayStatus::Excused);
            assert_eq!(member.is_due_today(calendar), is_due);
            assert_eq!(member.history().streaks(), naive_streaks(&model.days));
            assert_eq!(member.current_streak(calendar), model.current_streak());
            assert_eq!(member.day_ends_at(zone_offset), model.day_ends_at());
            assert_streak_ends_when_it_says(&member, calendar, at, random);
            assert_eq!(member.validate(at), Ok(()));
            assert_eq!(watched.update(calendar != before, act), (result, member));
        }

        assert_eq!(watched.ledger, unwatched.ledger);
        assert!(unwatched.ledger.is_sorted_by(|a, b| a.id.sequence < b.id.sequence));
        let mut held = Prize::default();
        for entry in &unwatched.ledger {
            held.add(&Prize { points: entry.points, items: entry.items.clone() }, 1);
            assert!(held.points >= 0 && held.items.iter().all(|(_, count)| count > 0));
        }
        assert_eq!(held, Prize { points: model.points, items: Items::from_iter(model.items) });
    });
}
