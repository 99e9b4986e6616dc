//! What the tests share: real zones, and a user whose days pass on request.

use daybit_core::member::{Repair, Terms};
use daybit_core::time::DAY_MS;
use daybit_core::{
    Date, DateRange, DayClock, DayOff, DayStatus, Entry, EntryKind, History, Instant, Member, Now, Refusal,
    Rules,
};

pub fn zone_offset(zone: &str, at: Instant) -> i32 {
    let at = jiff::Timestamp::from_second(at.epoch_ms().div_euclid(1000)).expect("a valid instant");
    jiff::tz::TimeZone::get(zone).expect("a known zone").to_offset(at).seconds()
}

pub fn date(text: &str) -> Date {
    text.parse().expect("a date")
}

pub fn instant(text: &str) -> Instant {
    text.parse().expect("an instant")
}

pub fn now(instant: Instant) -> Now {
    Now { instant, zone_offset }
}

pub fn clock(zone: &str, day_starts_at: &str) -> DayClock {
    DayClock { time_zone: zone.to_owned(), day_starts_at: day_starts_at.parse().expect("a time") }
}

pub fn rules(json: &str) -> Rules {
    serde_json::from_str(json).expect("rules")
}

/// Runs a property with fixed seeds. A failure's output names the seed.
pub fn for_seeds(count: u64, property: impl Fn(&mut fastrand::Rng)) {
    for seed in 0..count {
        println!("seed {seed}");
        property(&mut fastrand::Rng::with_seed(seed));
    }
}

/// How many seeds a search tries: `quick`, or as many for each 300 of `FUZZ_ROUNDS`, which `make soak` sets.
pub fn fuzz_seeds(quick: u64) -> u64 {
    std::env::var("FUZZ_ROUNDS")
        .map_or(quick, |rounds| quick * rounds.parse::<u64>().expect("a number") / 300)
}

pub const MARKS: [(char, DayStatus); 4] = [
    ('#', DayStatus::CheckedIn),
    ('+', DayStatus::MadeUp),
    ('~', DayStatus::Excused),
    ('.', DayStatus::None),
];

/// A picture has # for done, + for made up, ~ for excused and . for none. Its last day is `today`.
pub fn history(picture: &str, today: Date) -> History {
    let mut history = History::default();
    for (mark, days_ago) in picture.chars().rev().zip(0..) {
        let (_, status) = MARKS.into_iter().find(|&(symbol, _)| symbol == mark).expect("a mark");
        history.set(today - days_ago, status);
    }
    history
}

pub struct Story {
    pub rules: Rules,
    pub member: Member,
    pub at: Instant,
    pub ledger: Vec<Entry>,
    first_day: Date,
}

pub type Paid = Vec<(EntryKind, i64)>;

impl Story {
    pub fn new(rules: Rules, zone: &str, at: &str) -> Self {
        let member = Member::new(1, DayClock::midnight(zone), now(instant(at)));
        Self { rules, first_day: member.today(), member, at: instant(at), ledger: Vec::new() }
    }

    /// At noon on a Monday, in UTC.
    pub fn with(rules: Rules) -> Self {
        Self::new(rules, "UTC", "2025-09-01T12:00:00Z")
    }

    pub fn go_to(&mut self, at: &str) -> &mut Self {
        self.wait_until(instant(at))
    }

    pub fn wait_until(&mut self, at: Instant) -> &mut Self {
        self.at = at;
        self.wait(0)
    }

    pub fn wait_ms(&mut self, ms: i64) -> &mut Self {
        self.wait_until(self.at + ms)
    }

    pub fn wait(&mut self, days: i64) -> &mut Self {
        self.at = self.at + days * DAY_MS;
        self.member.settle(&self.rules.calendar(), now(self.at));
        self.ledger.extend(self.member.take_entries());
        self
    }

    /// Checks in on each # and stays away on each dot, and ends on the last of them.
    pub fn live(&mut self, picture: &str) -> &mut Self {
        for (index, mark) in picture.chars().enumerate() {
            self.wait(i64::from(index > 0));
            if mark == '#' {
                self.check_in();
            }
        }
        self
    }

    pub fn check_in(&mut self) -> Paid {
        let outcome =
            self.member.check_in(&self.rules, None, Terms::default(), self.at).expect("an open program");
        self.paid(outcome.rewards)
    }

    pub fn make_up(&mut self, days_ago: i32) -> Result<Paid, Refusal> {
        let outcome =
            self.member.make_up(&self.rules, self.member.today() - days_ago, Terms::default(), self.at)?;
        Ok(self.paid(outcome.rewards))
    }

    pub fn grant(&mut self, points: i64) -> &mut Self {
        self.member.adjust(&self.rules, points.into(), 0, "grant", None, self.at).expect("room for a grant");
        self.wait(0)
    }

    pub fn move_to(&mut self, zone: &str) -> &mut Self {
        self.set_clock(DayClock::midnight(zone))
    }

    pub fn set_clock(&mut self, clock: DayClock) -> &mut Self {
        self.member.change_clock(&self.rules.calendar(), clock, false, now(self.at));
        self.wait(0)
    }

    pub fn first_zone(&mut self, zone: &str) -> &mut Self {
        self.member.change_clock(&self.rules.calendar(), DayClock::midnight(zone), true, now(self.at));
        self.wait(0)
    }

    pub fn repair(&mut self, days_ago: i32, repair: Repair) -> Result<(), Refusal> {
        self.member.repair(&self.rules.calendar(), self.member.today() - days_ago, repair, None, self.at)
    }

    /// Imports a picture whose last day is `last`, and says how many days changed.
    pub fn import(&mut self, picture: &str, last: Date) -> u32 {
        self.member.import(&self.rules.calendar(), &history(picture, last), self.at)
    }

    /// The program's rules change now.
    pub fn change_rules(&mut self, change: impl FnOnce(&mut Rules)) -> &mut Self {
        let before = self.rules.calendar();
        change(&mut self.rules);
        self.member.change_calendar(
            &before,
            &self.rules.calendar(),
            self.member.clock().clone(),
            now(self.at),
        );
        self.wait(0)
    }

    /// The days from and to, counted from today.
    pub fn days(&self, from: i32, to: i32) -> DateRange {
        DateRange::new(self.member.today() + from, self.member.today() + to)
    }

    /// The kinds of the entries since this was last asked.
    pub fn news(&mut self) -> Vec<EntryKind> {
        std::mem::take(&mut self.wait(0).ledger).into_iter().map(|entry| entry.kind).collect()
    }

    pub fn day_ends_at(&self) -> Instant {
        self.member.day_ends_at(zone_offset)
    }

    /// From the first day to today, with - for a rest day and = for a paused one.
    pub fn picture(&self) -> String {
        let history = self.member.history();
        let mark = |date| match history.day_off(date) {
            Some(DayOff::Rest) => '-',
            Some(DayOff::Paused) => '=',
            None => {
                MARKS.into_iter().find(|&(_, of)| of == history.status(date)).map_or('?', |(mark, _)| mark)
            }
        };
        DateRange::new(self.first_day, self.member.today()).dates().map(mark).collect()
    }

    pub fn streak(&self) -> u32 {
        self.member.current_streak(&self.rules.calendar())
    }

    fn paid(&mut self, rewards: Vec<Entry>) -> Paid {
        self.wait(0);
        rewards.into_iter().map(|entry| (entry.kind, entry.points)).collect()
    }
}
