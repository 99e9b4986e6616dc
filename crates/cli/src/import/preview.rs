//! What `--dry-run` shows: enough to see that no date has shifted.

use std::collections::HashSet;

use daybit_api::UserId;
use daybit_core::{Date, History, Mask, MonthMasks, StreakLengths};

use super::days::Days;
use super::estimate::Contents;
use crate::terminal::{count, quote};

const USERS_SHOWN: usize = 5;
const MONTHS_SHOWN: usize = 6;

pub fn describe(days: &mut Days, today: Date) -> String {
    let mut lines = Vec::new();
    let (mut done, mut excused) = (0, 0);
    let (mut months, mut user_months) = (HashSet::new(), 0);
    for (index, (user, history)) in days.histories().enumerate() {
        months.extend(history.months().map(|(month, _)| month));
        user_months += history.months().count() as u64;
        done += u64::from(history.total());
        excused += history.months().map(|(_, masks)| u64::from(masks.excused_mask.count())).sum::<u64>();
        if index < USERS_SHOWN {
            lines.extend(describe_user(&user, &history, today));
        }
    }
    lines.extend(days.count_details().map(|details| format!("It has {details}.")));
    let details = days.details.len() as u64;
    lines.extend(
        Contents { users: days.users.count(), months: months.len() as u64, user_months, details }.describe(),
    );
    let (users, done) = (count(days.users.count(), "user"), count(done, "day"));
    let excused = if excused > 0 { format!(" and {excused} excused") } else { String::new() };
    lines.push(format!("Dry run: the input has {users}, with {done} done{excused}. Nothing was written."));
    lines.join("\n")
}

fn describe_user(user: &UserId, history: &History, today: Date) -> Vec<String> {
    let StreakLengths { current, longest, .. } = history.streak_lengths(today);
    let (id, done) = (quote(user.as_str()), count(history.total().into(), "day"));
    let mut lines = vec![format!("{id}: {done} done, current streak {current}, longest {longest}")];
    let hidden = history.months().count().saturating_sub(MONTHS_SHOWN);
    if hidden > 0 {
        lines.push(format!("  ({})", count(hidden as u64, "earlier month")));
    }
    lines
        .extend(history.months().skip(hidden).map(|(month, masks)| format!("  {month}: {}", days_of(masks))));
    lines
}

/// Such as `1-3, 5; made up 4`.
fn days_of(masks: MonthMasks) -> String {
    let kinds =
        [("", masks.checked_in()), ("made up ", masks.made_up_mask), ("excused ", masks.excused_mask)];
    let present = kinds.into_iter().filter(|(_, mask)| !mask.is_empty());
    present.map(|(label, mask)| format!("{label}{}", runs(mask))).collect::<Vec<_>>().join("; ")
}

fn runs(mask: Mask) -> String {
    let runs = mask.runs().map(|run| match run.len() {
        1 => run.start.to_string(),
        _ => format!("{}-{}", run.start, run.end - 1),
    });
    runs.collect::<Vec<_>>().join(", ")
}
