//! What needs the user's attention, below the streak.

use daybit_api::pauses::PauseView;
use daybit_api::users::SettingsPatch;
use daybit_core::{Date, DateRange};
use daybit_web::api::Failure;
use daybit_web::store::Store;
use daybit_web::ui::{Button, Task, group, live, nothing, notice};
use daybit_web::{format, prize, tr, zone};
use leptos::prelude::*;

use crate::account::{Account, Prompt, Snapshot};
use crate::host;

const DECLINED_ZONE_KEY: &str = "declined-zone";

pub fn notices(account: Account) -> AnyView {
    let declined_zone = RwSignal::new(Store::preferences().text(DECLINED_ZONE_KEY));
    let (moving, moved) = (Task::default(), RwSignal::new(String::new()));
    let notices = live(move || {
        let Some(snapshot) = account.snapshot() else { return nothing() };
        let notices = [
            out_of_date(account, &snapshot),
            late_tap(account, &snapshot).or_else(|| rescue(account, &snapshot)),
            pauses(account, &snapshot),
            other_zone(account, &snapshot, declined_zone, moving, moved).or_else(|| zone_changed(moved)),
        ];
        Vec::from(notices.map(|notice| notice.unwrap_or_else(nothing))).into_any()
    });
    group("notices", vec![notices])
}

fn out_of_date(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let (icon, why) = match account.trouble.get()? {
        Failure::Unreachable => ("offline", tr!("notices-offline")),
        failure => ("alert", failure.message()),
    };
    let as_of = format::moment(snapshot.summary.now, &snapshot.summary.time_zone);
    let message = tr!("notices-stale", why, as_of);
    Some(notice(icon, message, vec![Button::new(tr!("notices-reconnect")).on_press(move || account.retry())]))
}

fn late_tap(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let tap = account.late_tap(snapshot)?;
    let (date, day) = (tap.date, format::date(tap.date));
    let mut actions = Vec::new();
    let obstacle = match snapshot.make_up_cost(date) {
        Ok(_) => {
            actions.push(make_up_button(account, vec![date]));
            String::new()
        }
        Err(refusal) => Failure::foreseen(&refusal),
    };
    actions.push(Button::new(tr!("notices-dismiss")).class("quiet").on_press(move || account.dismiss(&tap)));
    let message = tr!("notices-late-tap", day, obstacle);
    Some(notice("clock", message, actions))
}

fn rescue(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let rescue =
        snapshot.summary.rescue.as_ref().filter(|it| snapshot.can_write() && !it.dates.is_empty())?;
    let days = format::date_or_count(&rescue.dates);
    let (streak, cost) = (format::days(rescue.streak), prize::amount(&rescue.cost));
    let message = if rescue.dates.len() > 1 && !rescue.cost.is_nothing() {
        tr!("notices-rescue", days, cost, streak)
    } else {
        tr!("notices-free-rescue", days, streak)
    };
    Some(notice("flame", message, vec![make_up_button(account, rescue.dates.clone())]))
}

fn make_up_button(account: Account, dates: Vec<Date>) -> AnyView {
    account.asks(Button::new(tr!("notices-make-up")), Prompt::MakeUp(dates))
}

/// The pause that today is in, whoever made it, and the user's own that are still to come.
fn pauses(account: Account, Snapshot { summary, .. }: &Snapshot) -> Option<AnyView> {
    let (own, mut notices) = (account.pauses.get(), Vec::new());
    let end = |label, pause: &PauseView| account.asks(Button::new(label), Prompt::EndPause(pause.id.clone()));
    if let Some(days) = summary.pause.filter(|_| summary.open) {
        let begun = own
            .iter()
            .find(|pause| pause.by_user && pause.from <= summary.today && summary.today <= pause.to);
        let actions = Vec::from_iter(begun.map(|pause| end(tr!("notices-end-pause"), pause)));
        notices.push(notice("pause", tr!("notices-paused", date = format::date(days.to)), actions));
    }
    for pause in own.iter().filter(|pause| pause.from > summary.today) {
        let actions = Vec::from_iter(pause.by_user.then(|| end(tr!("notices-cancel-pause"), pause)));
        let dates = format::dates(DateRange::new(pause.from, pause.to));
        notices.push(notice("pause", tr!("notices-pause-to-come", dates), actions));
    }
    (!notices.is_empty()).then(|| notices.into_any())
}

fn zone_changed(moved: RwSignal<String>) -> Option<AnyView> {
    let message = Some(moved.get()).filter(|message| !message.is_empty())?;
    let dismiss =
        Button::new(tr!("notices-dismiss")).class("quiet").on_press(move || moved.set(String::new()));
    Some(notice("globe", message, vec![dismiss]))
}

/// Offers to switch to the device's time zone. The embedded card does not, since it changes no settings.
fn other_zone(
    account: Account,
    snapshot: &Snapshot,
    declined: RwSignal<Option<String>>,
    task: Task,
    moved: RwSignal<String>,
) -> Option<AnyView> {
    let (device, current) = (zone::of_device()?, &snapshot.summary.time_zone);
    let is_settled = zone::same(&device, current) || declined.get().as_ref() == Some(&device);
    if is_settled || !snapshot.rules.user_time_zones || host::is_embedded() {
        return None;
    }
    let message = tr!("notices-other-zone", device, current);
    let patch = SettingsPatch { time_zone: Some(Some(device.clone())), ..SettingsPatch::default() };
    let switch = Button::new(tr!("notices-switch")).on_press(move || {
        let patch = patch.clone();
        task.run(async move {
            moved.set(account.saved_in_words(&account.save(&patch).await?));
            Ok(String::new())
        });
    });
    let keep = Button::new(tr!("notices-keep")).class("quiet").on_press(move || {
        Store::preferences().set_text(DECLINED_ZONE_KEY, &device);
        declined.set(Some(device.clone()));
    });
    Some(notice("globe", message, vec![task.status(), switch, keep]))
}
