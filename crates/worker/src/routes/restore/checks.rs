//! A backup is input like any other: nothing is stored that the routes themselves would have refused.

use std::collections::BTreeSet;

use daybit_api::backup::{Account, BACKUP_FORMAT, BackupPage, MemberRecord, UserRecord};
use daybit_api::limits::{MAX_ID_BYTES, MAX_NOTE_CHARS};
use daybit_core::ledger::MAX_SAFE_INTEGER;
use daybit_core::{Entry, Instant, Invalid};

use crate::badge;
use crate::catalog::{Definition, checked_program, checked_timeline};
use crate::platform::zones;
use crate::routes::users::display_name;

type Checked<T = ()> = Result<T, Invalid>;

/// Half of what a row of a Durable Object can hold.
const MAX_STATE_BYTES: usize = 1_000_000;

pub fn check_page(page: BackupPage, now: Instant) -> Checked<(Vec<Definition>, Vec<UserRecord>)> {
    let reason = format_args!("is {}, and this release reads format {BACKUP_FORMAT}", page.format);
    Invalid::unless(page.format == BACKUP_FORMAT, "format", reason)?;
    let mut definitions = each("programs", page.programs, |it| checked_program(it.program, it.rules))?;
    definitions.extend(each("timelines", page.timelines, |it| checked_timeline(it.timeline, it.rules))?);
    let mut seen = BTreeSet::new();
    each("users", &page.users, |record| {
        Invalid::unless(seen.insert(&record.user), "user", "comes twice on this page")?;
        check_user(record, now)
    })?;
    Ok((definitions, page.users))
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
        let in_order = timeline.days.is_sorted_by(|a, b| a.date < b.date && a.span.start <= b.span.start);
        Invalid::unless(in_order, "days", "must be in order of date and of time")?;
        each("days", &timeline.days, |day| day.validate())
    })
    .map(drop)
}

fn check_account(account: &Account) -> Checked {
    if let Some(zone) = &account.settings.time_zone {
        zones::validate(zone, "settings.time_zone")?;
    }
    if let Some(name) = &account.settings.display_name {
        display_name(name).map_err(|invalid| invalid.inside("settings"))?;
    }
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
    Invalid::unless_short(entry.note.as_deref().unwrap_or_default(), MAX_NOTE_CHARS, "note")
}
