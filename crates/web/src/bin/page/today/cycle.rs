//! The days of the reward cycle around today, with what each pays.

use daybit_core::Prize;
use daybit_core::rules::boosted;
use daybit_web::ui::{group, hint, icon, nothing, tag, text};
use daybit_web::{format, prize, tr};
use leptos::prelude::*;

use crate::account::Snapshot;

/// The most days of a cycle that fit in a row.
const ROW_DAYS: u32 = 7;

pub fn cycle(snapshot: &Snapshot) -> Option<AnyView> {
    let (summary, rewards, today) =
        (&snapshot.summary, snapshot.rules.rewards.as_ref()?, snapshot.place_in_cycle()?);
    snapshot.rules.check_open_on(summary.today).ok()?;
    let (mut days, mut gifts, mut is_wide) = (Vec::new(), Vec::new(), false);
    for day in row_around(today, rewards.daily.len() as u32) {
        let Prize { points, items } = &rewards.daily[rewards.cycle_index(day)?];
        let points = if day == today { boosted(*points, &summary.boosts) } else { *points };
        let label = match day {
            _ if day == today => tr!("rewards-today"),
            ..100 => tr!("rewards-day", day),
            _ => day.to_string(),
        };
        // A day's tile has no room for labels, so they stand under the row. A flat cycle's are said once.
        if !items.is_empty() && (rewards.daily.len() > 1 || day == today) {
            gifts.push(group(
                "gift",
                vec![icon("gift"), hint(tr!("rewards-gift", day = label, items = prize::items(items)))],
            ));
        }
        let gift = if items.is_empty() { nothing() } else { icon("gift") };
        let amount =
            if points == 0 && !items.is_empty() { nothing() } else { text("amount", format::signed(points)) };
        let is_won = day < today || (day == today && summary.checked_in_today);
        let tile = tag("li").with_if(is_won, "class", "won").with_if(day == today, "aria-current", "step");
        days.push(tile.holding(vec![text("label", label), gift, amount]));
        is_wide |= points >= 1000;
    }
    let row = tag("ol").class(if is_wide { "cycle wide" } else { "cycle" });
    gifts.insert(0, row.with("aria-label", &tr!("rewards-cycle")).holding(days));
    Some(group("earning", gifts))
}

/// A whole round of a short cycle, or a week of a flat or long one.
fn row_around(day: u32, cycle_days: u32) -> std::ops::Range<u32> {
    let round = if cycle_days <= 1 { ROW_DAYS } else { cycle_days };
    let (length, into_round) = (round.min(ROW_DAYS), day.saturating_sub(1) % round);
    let first = day - into_round + (into_round / length * length).min(round - length);
    first..first + length
}

#[cfg(test)]
mod tests {
    use super::row_around;

    #[test]
    fn the_row_holds_today_and_stays_in_one_round() {
        for (day, cycle_days, row) in
            [(1, 1, 1..8), (8, 1, 8..15), (5, 3, 4..7), (7, 7, 1..8), (30, 30, 24..31), (39, 30, 38..45)]
        {
            assert_eq!(row_around(day, cycle_days), row, "day {day} of a cycle of {cycle_days}");
        }
    }
}
