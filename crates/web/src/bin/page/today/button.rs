//! A program's one button: it checks in, or adds to the goal, or says why it does neither.

use daybit_core::Refusal;
use daybit_web::ui::Button;
use daybit_web::{format, tr};
use leptos::prelude::*;

use crate::account::{Account, Outcome, Prompt, Snapshot};

/// A larger goal is not reached one tap at a time, so the button asks how much to add.
const MOST_TAPS: u32 = 12;

pub fn button(account: Account, snapshot: &Snapshot) -> AnyView {
    let (summary, pending) = (&snapshot.summary, account.is_pending(snapshot));
    let goal =
        summary.progress.filter(|progress| progress.amount < progress.goal).map(|progress| progress.goal);
    let idle = |label| Button::new(label).class("tap").disabled(true);
    let ready = |label| Button::new(label).class("tap primary");
    let button = match snapshot.rules.check_open_on(summary.today) {
        _ if summary.checked_in_today => idle(tr!("hero-checked-in")).class("tap done").icon("check"),
        _ if pending && account.trouble.get().is_some() => idle(tr!("hero-pending")).icon("clock"),
        _ if pending => idle(tr!("hero-checking-in")).class("tap done"),
        Err(Refusal::NotStarted(date)) => idle(tr!("hero-starts-on", date = format::date(date))),
        Err(_) => idle(tr!("hero-ended")),
        Ok(()) if !snapshot.can_write() => idle(tr!("hero-read-only")),
        Ok(()) if goal > Some(MOST_TAPS) => ready(tr!("hero-add")).icon("plus"),
        Ok(()) if goal.is_some() => ready(tr!("hero-add-one")).icon("plus"),
        Ok(()) if matches!(account.outcome_of(snapshot), Some(Outcome::Failed(_))) => {
            ready(tr!("common-try-again"))
        }
        Ok(()) => ready(tr!("hero-check-in")),
    };
    let program = summary.program.clone();
    button.on_press(move || {
        account.turn_to(program.clone());
        match goal {
            None => account.check_in(),
            Some(..=MOST_TAPS) => account.add_activity(1),
            Some(_) => account.prompt.set(Some(Prompt::Amount)),
        }
    })
}
