//! What needs the user's attention, above the streak.

use daybit_api::users::SettingsPatch;
use daybit_web::api::Failure;
use daybit_web::store::Store;
use daybit_web::ui::{Button, Task, group, live, nothing, notice};
use daybit_web::{format, tr, zone};
use leptos::prelude::*;

use crate::account::{Account, Snapshot};
use crate::host;
use crate::prompts::Prompt;

const DECLINED_ZONE_KEY: &str = "declined-zone";

pub fn notices(account: Account) -> AnyView {
    let declined_zone = RwSignal::new(Store::preferences().text(DECLINED_ZONE_KEY));
    let moving = Task::default();
    let notices = live(move || {
        let Some(snapshot) = account.snapshot() else { return nothing() };
        let notices = [
            out_of_date(account, &snapshot),
            late_tap(account, &snapshot).or_else(|| rescue(account, &snapshot)),
            other_zone(account, &snapshot, declined_zone, moving),
        ];
        Vec::from(notices.map(|notice| notice.unwrap_or_else(nothing))).into_any()
    });
    group("notices", vec![notices])
}

fn out_of_date(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let (icon, why) = match account.trouble.get()? {
        Failure::Unreachable => ("offline", tr!("You are offline.", "当前离线。")),
        failure => ("alert", failure.message()),
    };
    let as_of = format::moment(snapshot.summary.now, &snapshot.summary.time_zone);
    let message = tr!("{why} This is your calendar as of {as_of}.", "{why}这是截至 {as_of} 的日历。");
    Some(notice(
        icon,
        message,
        vec![Button::new(tr!("Reconnect", "重新连接")).on_press(move || account.retry())],
    ))
}

fn late_tap(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let tap = account.late_tap()?;
    let (date, day) = (tap.date, format::date(tap.date));
    let mut actions = Vec::new();
    let obstacle = match snapshot.make_up_cost(date) {
        Ok(_) => {
            actions.push(make_up_button(account, Prompt::MakeUp(date)));
            String::new()
        }
        Err(refusal) => Failure::foreseen(refusal),
    };
    actions
        .push(Button::new(tr!("Dismiss", "知道了")).class("quiet").on_press(move || account.dismiss(&tap)));
    let message = tr!(
        "{day} ended before your check-in could be sent. {obstacle}",
        "签到还没发出，{day}就已结束。{obstacle}"
    );
    Some(notice("clock", message, actions))
}

fn rescue(account: Account, snapshot: &Snapshot) -> Option<AnyView> {
    let rescue = snapshot.summary.rescue.as_ref()?;
    let first = *rescue.dates.first()?;
    let days =
        if rescue.dates.len() == 1 { format::date(first) } else { format::days(rescue.dates.len() as u32) };
    let streak = format::days(rescue.streak);
    let message = tr!(
        "You can still save your streak. Make up {days} to bring it to {streak}.",
        "连续签到还能挽回：补签 {days}，即可恢复到 {streak}。"
    );
    Some(notice("flame", message, vec![make_up_button(account, Prompt::MakeUp(first))]))
}

fn make_up_button(account: Account, prompt: Prompt) -> AnyView {
    Button::new(tr!("Make up", "补签")).on_press(move || account.prompt.set(Some(prompt)))
}

/// A framed card changes no settings.
fn other_zone(
    account: Account,
    snapshot: &Snapshot,
    declined: RwSignal<Option<String>>,
    task: Task,
) -> Option<AnyView> {
    let (device, current) = (zone::of_device()?, &snapshot.summary.time_zone);
    let is_settled = zone::same(&device, current) || declined.get().as_ref() == Some(&device);
    if is_settled || !snapshot.rules.user_time_zones || host::is_embedded() {
        return None;
    }
    let message = tr!(
        "This device is in {device}, but your days follow {current}.",
        "此设备的时区是 {device}，而你的每一天按 {current} 计算。"
    );
    let patch = SettingsPatch { time_zone: Some(Some(device.clone())), ..SettingsPatch::default() };
    let switch =
        Button::new(tr!("Switch", "切换时区")).on_press(move || task.run(account.save(patch.clone())));
    let keep = Button::new(tr!("Keep", "保持不变")).class("quiet").on_press(move || {
        Store::preferences().set_text(DECLINED_ZONE_KEY, &device);
        declined.set(Some(device.clone()));
    });
    Some(notice("globe", message, vec![task.status(), switch, keep]))
}
