//! A program's top users, by each ranking.

use daybit_api::stats::{Leader, Leaderboard, Ranking, Standing};
use daybit_api::{Name, UserId};
use daybit_core::text::is_blank;
use leptos::prelude::*;

use crate::api::Api;
use crate::ui::{empty_state, group, hint, live, nothing, remote, tabs, tag, text};
use crate::{format, tr, zone};

const RANKINGS: [Ranking; 4] = [Ranking::Streak, Ranking::Month, Ranking::Total, Ranking::Points];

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
        let names = vec![
            tr!("leaderboard-streak"),
            tr!("leaderboard-month"),
            tr!("leaderboard-total"),
            crate::points::name(),
        ];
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
    let mut rows: Vec<_> = board.entries.iter().map(|leader| row(leader, by, address_of)).collect();
    let note = match board.you {
        _ if board.entries.iter().any(|leader| leader.you) => None,
        Some(Standing { rank, value }) if joined => {
            rows.push(row(&Leader { rank, value, display_name: None, user: None, you: true }, by, None));
            None
        }
        Some(Standing { rank, value }) => {
            Some(tr!("leaderboard-your-place", rank, value = in_words(value, by)))
        }
        None => joined.then(|| tr!("leaderboard-unranked")),
    };
    let leaders = if rows.is_empty() {
        empty_state("trophy", note.unwrap_or_else(|| tr!("leaderboard-empty")), Vec::new())
    } else {
        vec![note.map_or_else(nothing, hint), tag("ol").class("leaders").holding(rows)].into_any()
    };
    let period = match board.month {
        Some(month) => tr!("leaderboard-month-as-of", month = format::month(month), as_of),
        None => tr!("leaderboard-as-of", as_of),
    };
    vec![leaders, hint(period)].into_any()
}

fn in_words(value: i64, by: Ranking) -> String {
    if by == Ranking::Points { format::points(value) } else { format::days(value as u32) }
}

fn row(leader: &Leader, by: Ranking, address_of: Links) -> AnyView {
    let value = in_words(leader.value, by);
    let name = leader.display_name.clone().map(|name| if is_blank(&name) { "…".to_owned() } else { name });
    let mut names = vec![text("name", name.unwrap_or_default())];
    if let (Some(user), Some(address_of)) = (&leader.user, address_of) {
        names.push(tag("a").with("href", &address_of.run(user.clone())).saying(user.to_string()));
    }
    let rank = text(if leader.rank <= 3 { "rank top" } else { "rank" }, leader.rank.to_string());
    let you = if leader.you { text("you", tr!("leaderboard-you")) } else { nothing() };
    tag("li").holding(vec![rank, group("words", names), you, text("amount", value)])
}
