//! The days of the reward cycle around today, with what each pays.

use daybit_core::Prize;
use daybit_core::rules::boosted;
use daybit_view::cycle::row_around;
use daybit_web::ui::{group, hint, icon, nothing, tag, text};
use daybit_web::{format, prize, tr};
use leptos::prelude::*;

use crate::account::Snapshot;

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
