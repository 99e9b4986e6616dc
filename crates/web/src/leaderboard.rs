//! A program's top users, by each ranking.

use daybit_api::stats::{Leader, Leaderboard, Ranking};
use daybit_api::{Name, UserId};
use leptos::prelude::*;

use crate::api::Api;
use crate::ui::{empty_state, group, hint, live, remote, tabs, text};
use crate::{format, tr, zone};

const RANKINGS: [Ranking; 3] = [Ranking::Streak, Ranking::Total, Ranking::Points];

/// Where a leader's id leads. Only the API key is told ids.
type Links = Option<Callback<UserId, String>>;

#[component]
pub fn Rankings(api: Api, program: Name, #[prop(default = None)] address_of: Links) -> impl IntoView {
    let chosen = RwSignal::new(0_usize);
    let choices = live(move || {
        let names = vec![tr!("Streak", "连续天数"), tr!("Total", "累计天数"), tr!("Points", "积分")];
        tabs(tr!("Rank by", "排名依据"), names, chosen.get(), move |index| chosen.set(index))
    });
    let list = live(move || {
        let (api, program, by) = (api.clone(), program.clone(), RANKINGS[chosen.get()]);
        remote(async move || api.leaderboard(&program, by).await, move |board| list(board, by, address_of))
    });
    group("stack", vec![choices, list])
}

fn list(board: &Leaderboard, by: Ranking, address_of: Links) -> AnyView {
    let as_of = format::moment(board.as_of, &zone::of_device().unwrap_or_default());
    let leaders = if board.entries.is_empty() {
        empty_state("trophy", tr!("Nobody is on the board yet.", "榜上还没有人。"), Vec::new())
    } else {
        let rows: Vec<_> = board.entries.iter().map(|leader| row(leader, by, address_of)).collect();
        view! { <ol class="leaders">{rows}</ol> }.into_any()
    };
    vec![leaders, hint(tr!("As of {as_of}", "更新于 {as_of}"))].into_any()
}

fn row(leader: &Leader, by: Ranking, address_of: Links) -> AnyView {
    let value =
        if by == Ranking::Points { format::points(leader.value) } else { format::days(leader.value as u32) };
    let mut names = vec![text("name", leader.display_name.clone().unwrap_or_default())];
    if let (Some(user), Some(address_of)) = (&leader.user, address_of) {
        names.push(view! { <a href=address_of.run(user.clone())>{user.to_string()}</a> }.into_any());
    }
    let rank = text(if leader.rank <= 3 { "rank top" } else { "rank" }, leader.rank.to_string());
    view! { <li>{vec![rank, group("words", names), text("amount", value)]}</li> }.into_any()
}
