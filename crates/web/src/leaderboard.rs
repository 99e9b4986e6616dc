//! A program's top users, by each ranking.

use daybit_api::stats::{Leader, Leaderboard, Ranking};
use daybit_api::{Name, UserId};
use daybit_core::text::is_blank;
use leptos::prelude::*;

use crate::api::Api;
use crate::ui::{empty_state, group, hint, live, nothing, remote, tabs, tag, text};
use crate::{format, tr, zone};

const RANKINGS: [Ranking; 3] = [Ranking::Streak, Ranking::Total, Ranking::Points];

/// Where a leader's id leads. Only the API key is told ids.
type Links = Option<Callback<UserId, String>>;

#[component]
pub fn Rankings(
    api: Api,
    program: Name,
    #[prop(default = None)] address_of: Links,
    /// Whether the reader has joined the board, and so looks for their own row.
    #[prop(default = false)]
    joined: bool,
) -> impl IntoView {
    let chosen = RwSignal::new(0_usize);
    let choices = live(move || {
        let names = vec![tr!("leaderboard-streak"), tr!("leaderboard-total"), crate::points::name()];
        tabs(tr!("leaderboard-rank-by"), names, chosen.get(), move |index| chosen.set(index))
    });
    let list = live(move || {
        let (api, program, by) = (api.clone(), program.clone(), RANKINGS[chosen.get()]);
        remote(
            async move || api.leaderboard(&program, by).await,
            move |board| list(board, by, address_of, joined),
        )
    });
    group("stack", vec![choices, list])
}

fn list(board: &Leaderboard, by: Ranking, address_of: Links, joined: bool) -> AnyView {
    let as_of = format::moment(board.as_of, &zone::of_device().unwrap_or_default());
    let is_unranked = joined && !board.entries.iter().any(|leader| leader.you);
    let unranked = || tr!("leaderboard-unranked");
    let leaders = if board.entries.is_empty() {
        let message = if is_unranked { unranked() } else { tr!("leaderboard-empty") };
        empty_state("trophy", message, Vec::new())
    } else {
        let rows: Vec<_> = board.entries.iter().map(|leader| row(leader, by, address_of)).collect();
        let note = if is_unranked { hint(unranked()) } else { nothing() };
        vec![note, tag("ol").class("leaders").holding(rows)].into_any()
    };
    vec![leaders, hint(tr!("leaderboard-as-of", as_of))].into_any()
}

fn row(leader: &Leader, by: Ranking, address_of: Links) -> AnyView {
    let value =
        if by == Ranking::Points { format::points(leader.value) } else { format::days(leader.value as u32) };
    let name = leader.display_name.clone().map(|name| if is_blank(&name) { "…".to_owned() } else { name });
    let mut names = vec![text("name", name.unwrap_or_default())];
    if let (Some(user), Some(address_of)) = (&leader.user, address_of) {
        names.push(tag("a").with("href", &address_of.run(user.clone())).saying(user.to_string()));
    }
    let rank = text(if leader.rank <= 3 { "rank top" } else { "rank" }, leader.rank.to_string());
    let you = if leader.you { text("you", tr!("leaderboard-you")) } else { nothing() };
    tag("li").holding(vec![rank, group("words", names), you, text("amount", value)])
}
