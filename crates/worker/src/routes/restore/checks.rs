//! A backup is input like any other: nothing is stored that the routes themselves would have refused.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use daybit_api::backup::{Account, BACKUP_FORMAT, BackupPage, MemberRecord, UserRecord, Withdrawn};
use daybit_api::definitions::{Program, Timeline};
use daybit_api::limits::{MAX_ID_BYTES, MAX_NOTE_CHARS};
use daybit_core::ledger::MAX_SAFE_INTEGER;
use daybit_core::rules::{Boost, MAX_BOOSTS, MAX_ITEMS};
use daybit_core::timeline::TimelineDay;
use daybit_core::{Entry, Instant, Invalid, text};

use crate::badge;
use crate::catalog::{Definition, checked_program, checked_timeline};
use crate::platform::zones;
use crate::routes::users::{check_tags, checked_display_name};

type Checked<T = ()> = Result<T, Invalid>;

/// Half of what a row of a Durable Object can hold.
const MAX_STATE_BYTES: usize = 1_000_000;

/// A page that has passed the checks.
pub struct Page {
    pub format: u32,
    pub definitions: Vec<Definition>,
    pub needs: Vec<Definition>,
    pub withdrawn: Option<Withdrawn>,
    /// Only the first may go on from the page before.
    pub users: Vec<UserRecord>,
    /// For the reply.
    pub notes: Vec<String>,
}

pub fn check_page(page: BackupPage, now: Instant) -> Checked<Page> {
    let BackupPage { format, programs, timelines, needs, withdrawn, mut users, .. } = page;
    let reason = format_args!("is {format}, and this release reads up to format {BACKUP_FORMAT}");
    Invalid::unless((1..=BACKUP_FORMAT).contains(&format), "format", reason)?;
    let definitions = check_definitions(programs, timelines)?;
    let needs =
        check_definitions(needs.programs, needs.timelines).map_err(|invalid| invalid.inside("needs"))?;

    let mut must_begin = users.iter().skip(usize::from(definitions.is_empty()));
    if let Some(UserRecord { user, .. }) = must_begin.find(|record| record.account.is_none()) {
        return Err(Invalid::new(
            "users",
            format_args!("goes on with a record of {user} that has no beginning"),
        ));
    }
    let mut seen = BTreeSet::new();
    each("users", &users, |record| {
        Invalid::unless(seen.insert(&record.user), "user", "comes twice on this page")
    })?;
    let mut notes = Vec::new();
    each("users", &mut users, |record| {
        notes.extend(mend_days(record));
        check_user(record, now).map(|()| sort_ledgers(record))
    })?;
    Ok(Page { format, definitions, needs, withdrawn, users, notes })
}

fn check_definitions(programs: Vec<Program>, timelines: Vec<Timeline>) -> Checked<Vec<Definition>> {
    let mut definitions = each("programs", programs, |it| checked_program(it.program, it.rules))?;
    definitions.extend(each("timelines", timelines, |it| checked_timeline(it.timeline, it.rules))?);
    Ok(definitions)
}

/// Format 1 could store days out of order after a change of zone, and they stay so until they expire.
fn mend_days(record: &mut UserRecord) -> Option<String> {
    let mended: usize = record.timelines.iter_mut().map(|it| TimelineDay::mend_order(&mut it.days)).sum();
    let user = record.user.as_str();
    (mended > 0)
        .then(|| format!("Mended: the user {user:?} had timeline days out of order. Every mark is kept."))
}

fn sort_ledgers(record: &mut UserRecord) {
    for member in &mut record.programs {
        member.ledger.sort_unstable_by_key(|entry| Reverse(entry.id.sequence));
        member.ledger.dedup_by_key(|entry| entry.id.sequence);
    }
}

/// Checks each item of a list, and names the one that fails.
fn each<T, U>(
    list: &str,
    items: impl IntoIterator<Item = T>,
    mut check: impl FnMut(T) -> Checked<U>,
) -> Checked<Vec<U>> {
    let checked = items
        .into_iter()
        .enumerate()
        .map(|(index, item)| check(item).map_err(|invalid| invalid.inside(format_args!("{list}[{index}]"))));
    checked.collect()
}

fn check_user(record: &UserRecord, now: Instant) -> Checked {
    record.account.as_ref().map_or(Ok(()), check_account).map_err(|invalid| invalid.inside("account"))?;
    let mut seen = BTreeSet::new();
    each("programs", &record.programs, |member| {
        Invalid::unless(seen.insert(&member.program), "program", "comes twice")?;
        Invalid::unless(member.state.is_some() || record.account.is_none(), "state", "is required")?;
        check_member(member, now)
    })?;
    each("timelines", &record.timelines, |timeline| {
        TimelineDay::validate_order(&timeline.days)?;
        each("days", &timeline.days, |day| day.validate())
    })
    .map(drop)
}

fn check_account(account: &Account) -> Checked {
    if let Some(zone) = &account.settings.time_zone {
        zones::validate(zone, "settings.time_zone")?;
    }
    if let Some(name) = &account.settings.display_name {
        checked_display_name(name).map_err(|invalid| invalid.inside("settings"))?;
    }
    check_tags(&account.settings.tags).map_err(|invalid| invalid.inside("settings"))?;
    if let Some(sign_in) = &account.sign_in {
        Invalid::unless_short(&sign_in.epoch, 64, "sign_in.epoch")?;
        Invalid::unless_short(
            sign_in.recovery_hash.as_deref().unwrap_or_default(),
            64,
            "sign_in.recovery_hash",
        )?;
    }
    Ok(())
}

fn check_member(record: &MemberRecord, now: Instant) -> Checked {
    Invalid::unless(
        record.badge.as_deref().is_none_or(badge::is_secret),
        "badge",
        "must be a badge's secret",
    )?;
    if let Some(state) = &record.state {
        state.validate(now).map_err(|invalid| invalid.inside("state"))?;
        zones::validate(&state.clock().time_zone, "state.clock.time_zone")?;
        let fits = serde_json::to_vec(state).is_ok_and(|json| json.len() <= MAX_STATE_BYTES);
        Invalid::unless(fits, "state", format_args!("must be at most {MAX_STATE_BYTES} bytes"))?;
    }
    each("days", &record.days, |day| check_note(day.note.as_deref()))?;
    each("ledger", &record.ledger, |entry| {
        let belongs = record.state.as_ref().is_none_or(|state| state.made_entry(&entry.id));
        Invalid::unless(belongs, "id", "is not from this user's ledger")?;
        check_entry(entry)
    })
    .map(drop)
}

fn check_entry(entry: &Entry) -> Checked {
    Invalid::unless_within(entry.points, -MAX_SAFE_INTEGER..=MAX_SAFE_INTEGER, "points")?;
    Invalid::unless_short(&entry.time_zone, 64, "time_zone")?;
    Invalid::unless_short(entry.reference.as_deref().unwrap_or_default(), MAX_ID_BYTES, "reference")?;
    Invalid::unless_short(entry.actor.as_deref().unwrap_or_default(), MAX_ID_BYTES, "actor")?;
    Invalid::unless_few(entry.items.iter().count(), MAX_ITEMS, "items", "items")?;
    Invalid::unless(
        entry.items.iter().all(|(name, _)| text::is_name(name)),
        "items",
        "must have items' names",
    )?;
    Invalid::unless_few(entry.boosts.len(), MAX_BOOSTS, "boosts", "boosts")?;
    each("boosts", &entry.boosts, Boost::validate)?;
    check_note(entry.note.as_deref())
}

fn check_note(note: Option<&str>) -> Checked {
    Invalid::unless_short(note.unwrap_or_default(), MAX_NOTE_CHARS, "note")
}
