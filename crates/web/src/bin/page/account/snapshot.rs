//! All that the page last heard about one user in one program.

use std::sync::LazyLock;

use daybit_api::check_ins::{MonthView, Summary};
use daybit_api::users::Profile;
use daybit_core::member::{check_freeze_purchase, check_make_up};
use daybit_core::rules::CycleBy;
use daybit_core::time::{MINUTE_MS, ZoneOffset};
use daybit_core::{
    Date, DateRange, DayClock, DayStatus, Entry, Excuse, History, Instant, Items, Month, MonthMasks, Prize,
    Refusal, Rules,
};
use daybit_web::browser::device_time;
use daybit_web::calendar::{Look, Record};
use serde::{Deserialize, Serialize};

/// A freeze that was used longer ago is no news.
const NEWS_DAYS: i32 = 31;

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub rules: Rules,
    pub profile: Profile,
    pub summary: Summary,
    pub history: History,
    past: Option<Past>,
    /// The last of [`Self::recent_excuses`] whose reason was looked up.
    explained: Option<Date>,
    #[serde(default)]
    frozen_days: Vec<Date>,
    /// The device's zone, while the server has yet to learn it.
    pub assumed_zone: Option<String>,
    /// The server's today. Until it is asked again, `summary.today` may move on from it.
    confirmed_day: Date,
    /// How far the server's clock is ahead of the device's.
    clock_skew_ms: i64,
}

/// Names one version of the months before the current one, so that they are read again only when they change.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Past {
    pub revision: i64,
    pub before: Month,
}

impl Snapshot {
    /// The earlier months are taken from the `earlier` snapshot, until they are read again. `at` is the device's
    /// time.
    pub fn new(
        rules: Rules,
        profile: Profile,
        summary: Summary,
        earlier: Option<&Self>,
        at: Instant,
    ) -> Self {
        let (explained, frozen_days) =
            earlier.map(|earlier| (earlier.explained, earlier.frozen_days.clone())).unwrap_or_default();
        let earlier = earlier.filter(|_| has_past(&summary));
        Self {
            history: with_month_of(&summary, earlier.map(|earlier| &earlier.history)),
            past: earlier.and_then(|earlier| earlier.past),
            explained,
            frozen_days,
            assumed_zone: None,
            confirmed_day: summary.today,
            clock_skew_ms: summary.now - at,
            rules,
            profile,
            summary,
        }
    }

    /// `None` if the earlier months are up to date, as they are after a check-in.
    pub fn past_to_read(&self) -> Option<Past> {
        let wanted = Past { revision: self.summary.history_revision, before: self.summary.month.month };
        (has_past(&self.summary) && self.past != Some(wanted)).then_some(wanted)
    }

    /// Takes the earlier months from `read`, and this month from the summary, which may be newer. Nothing is taken
    /// if the earlier months have changed again since they were asked for.
    pub fn with_past(&self, past: Past, read: History) -> Self {
        if self.past_to_read() != Some(past) {
            return self.clone();
        }
        Self { history: with_month_of(&self.summary, Some(&read)), past: Some(past), ..self.clone() }
    }

    /// The days excused since the user last came before today, latest first.
    fn recent_excuses(&self) -> impl Iterator<Item = Date> {
        let away = (1..=NEWS_DAYS)
            .map(|ago| self.confirmed_day - ago)
            .take_while(|&date| !self.history.is_done(date));
        away.filter(|&date| {
            self.history.status(date) == DayStatus::Excused && self.history.day_off(date).is_none()
        })
    }

    pub fn has_unexplained_excuse(&self) -> bool {
        self.recent_excuses().next().is_some_and(|date| Some(date) != self.explained)
    }

    pub fn with_excuses(&self, ledger: &[Entry]) -> Self {
        let frozen = ledger.iter().filter(|entry| entry.excuse == Some(Excuse::Freeze));
        let frozen_days = frozen.map(|entry| entry.date).collect();
        Self { explained: self.recent_excuses().next(), frozen_days, ..self.clone() }
    }

    /// The days that used a freeze while the user was away, latest first.
    pub fn recent_freezes(&self) -> Vec<Date> {
        self.recent_excuses().filter(|date| self.frozen_days.contains(date)).collect()
    }

    pub fn now(&self) -> Instant {
        device_time() + self.clock_skew_ms
    }

    pub fn clock(&self) -> DayClock {
        self.rules.calendar().clock_for(Some(&self.summary.time_zone), self.profile.day_starts_at)
    }

    /// Replies can arrive out of order, and an older summary must not replace a newer one.
    pub fn is_newer_than(&self, summary: &Summary) -> bool {
        let own = &self.summary;
        own.revision > summary.revision && own.now >= summary.now
    }

    /// Works out today in `zone`, as the server will once it is told. This holds only for a user with no marked
    /// day, whose date may move back as well as forward.
    pub fn assume_zone(&mut self, zone: String, zone_offset: ZoneOffset) {
        self.summary.time_zone.clone_from(&zone);
        self.assumed_zone = Some(zone);
        let clock = self.clock();
        self.confirmed_day = clock.date_at(self.summary.now, zone_offset);
        self.summary.today = self.confirmed_day;
        self.summary.day_ends_at = clock.start_of(self.confirmed_day + 1, zone_offset);
    }

    /// Moves on to the day that has begun by `now`. The summary has said how long the streak lasts.
    pub fn roll_over(&mut self, now: Instant, zone_offset: ZoneOffset) {
        let (clock, summary) = (self.clock(), &mut self.summary);
        let today = clock.date_at(now, zone_offset).max(summary.today + 1);
        // What only the server can work out for the new day is not shown until it has.
        summary.week = summary.week.filter(|_| today.week_start(self.rules.week_starts_on) <= summary.today);
        summary.cycle_day = None;
        summary.pause = summary.pause.filter(|days| days.contains(today));
        summary.due_today =
            summary.pause.is_none() && self.rules.schedule.as_ref().is_none_or(|it| it.includes(today));
        summary.progress.iter_mut().for_each(|progress| progress.amount = 0);
        summary.boosts.retain(|boost| boost.covers(today));
        summary.today = today;
        summary.day_ends_at = clock.start_of(summary.today + 1, zone_offset);
        summary.checked_in_today = self.history.is_done(summary.today);
        summary.rescue = None;
        if summary.streak_ends_at.is_some_and(|end| end <= now) {
            summary.streak.current = 0;
        }
    }

    pub fn minutes_left(&self, now: Instant) -> u32 {
        ((self.summary.day_ends_at - now + MINUTE_MS - 1) / MINUTE_MS).max(1) as u32
    }

    pub fn done_this_month(&self) -> u32 {
        self.history.month(self.summary.today.month()).mask.count()
    }

    pub fn record(&self, pending: Vec<Date>) -> Record {
        let mut record = Record { pending, ..Record::new(&self.summary, &self.rules, self.history.clone()) };
        record.known.to = self.confirmed_day - 1;
        if self.history.total() != self.summary.total_days {
            record.known.from = self.confirmed_day.month().first();
        }
        let window = self.rules.make_ups.as_ref().map_or(0, |make_ups| make_ups.within_days);
        let open = |&date: &Date| self.has_make_up_for(record.look(date));
        let recent = DateRange::new(record.today - window as i32, record.today).dates();
        record.offered = recent.filter(open).filter(|&date| self.make_up_cost(date).is_ok()).collect();
        record
    }

    pub fn can_write(&self) -> bool {
        self.rules.user_access.can_write()
    }

    pub fn items(&self) -> &Items {
        static NONE: LazyLock<Items> = LazyLock::new(Items::default);
        self.summary.items.as_ref().unwrap_or(&NONE)
    }

    /// Whether users may make up this kind of day. Its age, the cost and the monthly limit are not considered.
    pub fn has_make_up_for(&self, look: Look) -> bool {
        self.can_write() && self.rules.make_ups.is_some() && matches!(look, Look::Missed | Look::Excused)
    }

    pub fn freeze_cost(&self) -> Result<&Prize, Refusal> {
        check_freeze_purchase(&self.rules, self.summary.freezes, self.summary.points, self.items())
    }

    pub fn make_up_cost(&self, date: Date) -> Result<&Prize, Refusal> {
        if !self.can_write() {
            return Err(Refusal::MakeUpsOff);
        }
        let Summary { today, make_ups_left, points, .. } = self.summary;
        check_make_up(&self.rules, date, today, make_ups_left, points, self.items())
    }

    /// The day of the streak that today is, or would be.
    pub fn streak_day(&self) -> u32 {
        self.summary.streak.current + u32::from(!self.summary.checked_in_today)
    }

    /// Today's number in the row of daily rewards. When it follows the streak, it does not start again: a second
    /// round of 7 days begins with 8.
    pub fn place_in_cycle(&self) -> Option<u32> {
        let rewards = self.rules.rewards.as_ref()?;
        let follows_streak = rewards.cycle_by == CycleBy::Streak || rewards.daily.len() == 1;
        if follows_streak { Some(self.streak_day()) } else { self.summary.cycle_day }
    }
}

fn has_past(summary: &Summary) -> bool {
    summary.first_day.is_some_and(|first| first.month() < summary.month.month)
}

/// The earlier months of a history, and the summary's own.
fn with_month_of(summary: &Summary, past: Option<&History>) -> History {
    let (mut history, view) = (History::default(), &summary.month);
    for (month, masks) in past.into_iter().flat_map(History::months).filter(|(month, _)| *month < view.month)
    {
        history.merge(month, masks);
    }
    let MonthView { mask, made_up_mask, excused_mask, rest_mask, paused_mask, .. } = *view;
    history.merge(view.month, MonthMasks { mask, made_up_mask, excused_mask, rest_mask, paused_mask });
    history
}
