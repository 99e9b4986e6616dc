//! A user's timelines.

use std::collections::BTreeMap;

use daybit_api::Name;
use daybit_api::timelines::{CombineTimelines, Combined, SlotDays};
use daybit_core::timeline::{MAX_KEEP_DAYS, Span, Timeline, TimelineDay};
use daybit_core::{Date, DateRange, Instant, Invalid};
use serde::{Deserialize, Serialize};

use super::shares::{Share, SharePage};
use super::{Call, Transaction};
use crate::Subject;
use crate::store::User;
use crate::subject::Intent;
use crate::{Error, Result};

const DAYS_SHOWN_BY_DEFAULT: i32 = 7;

impl Transaction<'_> {
    /// With the days loaded that may touch this span.
    fn timeline_near(
        &self,
        by: &Subject,
        intent: Intent,
        user: &User,
        name: &Name,
        span: Span,
    ) -> Result<Timeline> {
        let rules = self.timeline_rules_for(by, name, intent)?;
        let mut timeline = Timeline::new(rules, user.settings.time_zone.as_deref(), self.now);
        timeline.load(self.timeline_days(user, name, Some(Timeline::dates_near(span)))?);
        Ok(timeline)
    }

    fn slot_days(&self, timeline: &Timeline, days: impl Iterator<Item = TimelineDay>) -> SlotDays {
        let time_zone = timeline.time_zone().to_owned();
        SlotDays { time_zone, now: self.now.instant, days: days.map(Into::into).collect() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct MarkSpan {
    pub subject: Subject,
    pub timeline: Name,
    /// In milliseconds, since the last instant's span ends past what text can name. `None` is the shard's now.
    pub span: Option<(i64, i64)>,
    pub on: bool,
}

impl Call for MarkSpan {
    type Output = SlotDays;

    fn run(self, tx: &mut Transaction) -> Result<SlotDays> {
        let mut user = tx.user(&self.subject)?;
        let given = self
            .span
            .map(|(start, end)| Span::new(Instant::from_epoch_ms(start), Instant::from_epoch_ms(end)));
        let span = given.unwrap_or(Span::of_instant(tx.now.instant));
        let mut timeline = tx.timeline_near(&self.subject, Intent::Write, &user, &self.timeline, span)?;
        let changed = timeline.mark(span, self.on)?;
        let marks = tx.charge_marks(&self.subject, &user, changed.len())?;
        for day in &changed {
            tx.save_timeline_day(&mut user, &self.timeline, day, marks)?;
        }
        if !self.on {
            tx.end_lingering(&user, &self.timeline, span)?;
        }
        Ok(tx.slot_days(&timeline, changed.into_iter()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadDays {
    pub subject: Subject,
    pub timeline: Name,
    pub from: Option<Date>,
    pub to: Option<Date>,
}

impl Call for ReadDays {
    type Output = SlotDays;

    fn run(self, tx: &mut Transaction) -> Result<SlotDays> {
        let user = tx.user(&self.subject)?;
        let mut timeline = tx.timeline_near(
            &self.subject,
            Intent::Read,
            &user,
            &self.timeline,
            Span::of_instant(tx.now.instant),
        )?;
        let to = self.to.unwrap_or(timeline.current_date());
        let range =
            DateRange::new(self.from.unwrap_or(Date::EARLIEST.max(to - (DAYS_SHOWN_BY_DEFAULT - 1))), to);
        let fits = (1..=MAX_KEEP_DAYS).contains(&range.day_count());
        Invalid::unless(
            fits,
            "from",
            format_args!("must make a range of 1 to {MAX_KEEP_DAYS} days that ends on {to}"),
        )?;
        timeline.load(tx.timeline_days(&user, &self.timeline, Some(range))?);
        Ok(tx.slot_days(&timeline, range.dates().map(|date| timeline.day(date))))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Combine {
    pub subject: Subject,
    pub request: CombineTimelines,
}

impl Call for Combine {
    type Output = Combined;

    fn run(self, tx: &mut Transaction) -> Result<Combined> {
        let user = tx.user(&self.subject)?;
        let CombineTimelines { date, query } = self.request;
        let around = Span::new(Instant::utc_midnight(date), Instant::utc_midnight(date + 1));
        let (mut day, mut on) = (None, BTreeMap::new());
        for text in query.names() {
            let name = text.parse().map_err(|expected| Error::invalid("query.timeline", expected))?;
            let timeline = tx.timeline_near(&self.subject, Intent::Read, &user, &name, around)?;
            // The timelines' midnights may differ, so the first by name decides the day.
            day.get_or_insert_with(|| timeline.day(date).span);
            on.insert(text, timeline.ranges());
        }
        let day = day.unwrap_or(around);
        let ranges = query.evaluate(day, &on);
        Ok(Combined { starts_at: day.start, ends_at: day.end, minutes_on: ranges.minutes(), ranges })
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindOn {
    pub timeline: Name,
    /// `None` is now, and takes in those who linger from the slot before.
    pub at: Option<Instant>,
    pub page: SharePage,
}

impl Call for FindOn {
    type Output = Share;

    fn run(self, tx: &mut Transaction) -> Result<Share> {
        tx.timeline_rules(&self.timeline)?;
        let mut share = Share::default();
        share.add(tx, self.page, tx.users_on(&self.timeline, self.at)?.into_iter())?;
        Ok(share)
    }
}
