//! What a page makes of the deployment's definitions, which apply to users who are not in the backup too.

use std::collections::BTreeMap;

use daybit_api::Name;
use daybit_core::UserAccess;
use daybit_core::time::DAY_MS;
use daybit_shard::calls::overwrites::{FindUsed, Used};
use daybit_shard::calls::restore::would_overwrite;

use super::checks::Page;
use crate::app::App;
use crate::catalog::{Definition, Listing};
use crate::error::Result;

/// Gives the definitions to store, and fits the page's users to them.
pub async fn merge(app: &App, page: &mut Page, overwrite: bool) -> Result<Vec<Definition>> {
    let saved_keep_days = keep_days(page.needs.iter().chain(&page.definitions));
    let (mut listing, mut used, mut changed) = (app.listing().await?, None, Vec::new());
    for mut new in std::mem::take(&mut page.definitions) {
        if let Some(old) = listing.find(&new) {
            if page.format == 1 {
                keep_what_format_1_lacks(&old, &mut new);
            }
            if new == old {
                continue;
            }
            let used = match &used {
                Some(used) => used,
                None => used.insert(find_used(app).await?),
            };
            let is_used = used.includes(&old);
            // `daily` and `activity` are there from the start, and count only once they are changed or used.
            if !overwrite && (is_used || Listing::initial().find(&old).as_ref() != Some(&old)) {
                return Err(would_overwrite(format_args!(
                    "the rules of the {} {}",
                    old.kind().name(),
                    old.name()
                ))
                .into());
            }
            if is_used {
                page.notes.extend(keep_stored_days(&old, &mut new));
                page.notes.extend((new != old).then(|| {
                    format!(
                        "The backup's rules replace those of the {} {}, for all its users.",
                        old.kind().name(),
                        old.name()
                    )
                }));
            }
        }
        listing.insert(new.clone());
        changed.push(new);
    }
    for needed in std::mem::take(&mut page.needs) {
        if listing.find(&needed).is_none() {
            listing.insert(needed.clone());
            changed.push(needed);
        }
    }
    listing.check_size()?;
    fit_users(page, &listing, &saved_keep_days)?;
    Ok(changed)
}

async fn find_used(app: &App) -> Result<Used> {
    let mut all = Used::default();
    app.call_all(&FindUsed, |used| {
        all.programs.extend(used.programs);
        all.timelines.extend(used.timelines);
    })
    .await?;
    Ok(all)
}

/// An old backup says nothing of access, so it must not open what the deployment has closed.
fn keep_what_format_1_lacks(old: &Definition, new: &mut Definition) {
    let (old_access, access) = match (old, new) {
        (Definition::Program(_, old), Definition::Program(_, new)) => {
            new.points_label = new.points_label.take().or_else(|| old.points_label.clone());
            (old.user_access, &mut new.user_access)
        }
        (Definition::Timeline(_, old), Definition::Timeline(_, new)) => {
            (old.user_access, &mut new.user_access)
        }
        _ => return,
    };
    if *access == UserAccess::Write {
        *access = old_access;
    }
}

/// A shorter `keep_days` would delete everyone's older days. Gives a note if it was shorter.
fn keep_stored_days(old: &Definition, new: &mut Definition) -> Option<String> {
    let (Definition::Timeline(name, old), Definition::Timeline(_, new)) = (old, new) else { return None };
    (new.keep_days < old.keep_days).then(|| {
        let shorter = std::mem::replace(&mut new.keep_days, old.keep_days);
        format!(
            "The timeline {name} keeps its {} days: the backup's {shorter} would delete older ones.",
            old.keep_days
        )
    })
}

fn keep_days<'a>(definitions: impl Iterator<Item = &'a Definition>) -> BTreeMap<Name, u32> {
    let of_timeline = |definition: &Definition| match definition {
        Definition::Timeline(name, rules) => Some((name.clone(), rules.keep_days)),
        _ => None,
    };
    definitions.filter_map(of_timeline).collect()
}

/// Refuses a name that is not defined, and has each timeline day expire by the `keep_days` that will apply.
fn fit_users(page: &mut Page, listing: &Listing, saved_keep_days: &BTreeMap<Name, u32>) -> Result<()> {
    for record in &mut page.users {
        record.programs.iter().try_for_each(|member| listing.program(&member.program).map(drop))?;
        for stored in &mut record.timelines {
            let keep_days = listing.timeline(&stored.timeline)?.keep_days;
            let saved = saved_keep_days.get(&stored.timeline).unwrap_or(&keep_days);
            let later = (i64::from(keep_days) - i64::from(*saved)) * DAY_MS;
            stored
                .days
                .iter_mut()
                .for_each(|day| day.expires_at = (day.expires_at + later).min(day.latest_expiry()));
        }
    }
    Ok(())
}
