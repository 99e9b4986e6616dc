//! How today stands against the schedule and the goal.

use daybit_api::check_ins::Summary;
use daybit_core::member::WeekProgress;
use daybit_web::tr;
use daybit_web::ui::{group, nothing, progress, tag, text};
use leptos::prelude::*;

use crate::account::{Account, Snapshot};

/// `browser/page/early-view.ts` says the same.
pub fn in_words(summary: &Summary) -> Vec<String> {
    let mut facts = Vec::new();
    if summary.open && !summary.due_today {
        facts.push(if summary.pause.is_some() { tr!("standing-paused") } else { tr!("standing-rest-day") });
    }
    if let Some(WeekProgress { done, needed: needed @ 1.. }) = summary.week {
        facts.push(tr!("standing-week", done, needed));
    }
    if let Some(weeks @ 2..) = summary.streak.weeks {
        facts.push(tr!("standing-weeks", weeks));
    }
    facts
}

pub fn chips(summary: &Summary) -> AnyView {
    group("chips", in_words(summary).into_iter().map(|fact| text("", fact)).collect())
}

/// "2 of 3 lessons"
pub fn goal_in_words(account: Account, snapshot: &Snapshot) -> Option<String> {
    let (amount, goal) = (account.amount_today(snapshot), snapshot.rules.goal.as_ref()?);
    Some(match &goal.unit {
        Some(unit) => tr!("standing-goal-in-units", amount, goal = goal.amount, unit),
        None => tr!("standing-goal", amount, goal = goal.amount),
    })
}

pub fn goal(account: Account, snapshot: &Snapshot) -> AnyView {
    let Some((goal, words)) = snapshot.rules.goal.as_ref().zip(goal_in_words(account, snapshot)) else {
        return nothing();
    };
    let bar = progress(tr!("standing-goal-title"), account.amount_today(snapshot).into(), goal.amount.into());
    group("goal", vec![tag("p").with("aria-live", "polite").saying(words), bar])
}
