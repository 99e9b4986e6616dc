//! How long the streaks are that are alive, in bands.

use daybit_api::stats::Standings;
use daybit_web::ui::{card, group, nothing, text};
use daybit_web::{format, tr};
use leptos::prelude::*;

/// The shortest streak of each band.
const BANDS: [u32; 7] = [1, 2, 4, 7, 14, 30, 100];

pub fn streak_lengths(now: &Standings) -> AnyView {
    if now.streaks_alive == 0 {
        return nothing();
    }
    let mut counts = [0; BANDS.len()];
    for length in &now.streak_lengths {
        counts[BANDS.iter().rposition(|&least| least <= length.days).unwrap_or(0)] += length.count;
    }
    let most = counts.into_iter().max().unwrap_or(1);
    let band = |(at, count): (usize, u32)| {
        let name = match (BANDS[at], BANDS.get(at + 1).map(|next| next - 1)) {
            (least, None) => format!("{least}+"),
            (least, Some(longest)) if least == longest => least.to_string(),
            (least, Some(longest)) => format!("{least}–{longest}"),
        };
        let percent = (100 * u64::from(count)).div_ceil(most.into());
        let column = group("column", vec![text("amount", format::number(count.into()))]);
        view! { <li style=("--percent", percent.to_string())>{vec![text("hint", name), column]}</li> }
    };
    let bands: Vec<_> = counts.into_iter().enumerate().map(band).collect();
    card(tr!("console-overview-streak-lengths"), vec![view! { <ol class="bands">{bands}</ol> }.into_any()])
}
