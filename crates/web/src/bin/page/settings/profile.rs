//! The time zone, the day's start and the display name.

use daybit_api::UserId;
use daybit_api::limits::MAX_DISPLAY_NAME_CHARS;
use daybit_api::users::{Profile, SettingsPatch};
use daybit_web::ui::{Button, Task, card, field, form, group, hint, remote, select};
use daybit_web::{tr, zone};
use leptos::prelude::*;

use crate::account::Account;
use crate::route::Route;

pub fn profile(account: Account) -> AnyView {
    let fields = remote(
        async move || account.api().user(UserId::ME).profile().await,
        move |saved| fields(account, saved),
    );
    card(Route::Settings.title(), vec![fields])
}

/// `None` for no name. The error is a sentence.
pub fn checked_name(typed: &str) -> Result<Option<String>, String> {
    let (name, most) = (typed.trim(), MAX_DISPLAY_NAME_CHARS);
    if name.chars().count() > most {
        return Err(tr!("A display name has at most {most} characters.", "昵称最多 {most} 个字符。"));
    }
    Ok((!name.is_empty()).then(|| name.to_owned()))
}

fn fields(account: Account, saved: &Profile) -> AnyView {
    let time_zone = RwSignal::new(saved.time_zone.clone());
    let day_start = RwSignal::new(saved.day_starts_at.to_string());
    let name = RwSignal::new(saved.display_name.clone().unwrap_or_default());
    let task = Task::default();
    let save = move || match checked_name(&name.get()) {
        Ok(name) => task.run(account.save(SettingsPatch {
            time_zone: Some(time_zone.get()),
            day_starts_at: Some(day_start.get().parse().ok()),
            display_name: Some(name),
        })),
        Err(message) => task.refuse(message),
    };
    let parts = vec![
        group(
            "fields",
            vec![zone_select(time_zone), field(tr!("My day starts at", "每天开始于"), "time", day_start)],
        ),
        hint(tr!(
            "Often up past midnight? Start your day later. Past days never change.",
            "经常熬夜？可以让一天晚些开始。过去的记录不会改变。"
        )),
        field(tr!("Display name", "昵称"), "text", name),
        hint(tr!("With a name, you appear on the leaderboard.", "设置昵称后，你会出现在排行榜上。")),
        group("actions", vec![Button::primary(tr!("Save", "保存")).submit(), task.status()]),
    ];
    form(parts, save)
}

fn zone_select(chosen: RwSignal<Option<String>>) -> AnyView {
    let current = chosen.get();
    let mut zones: Vec<_> = zone::names().into_iter().map(Some).collect();
    // No zone, or one that this browser lists under another name.
    if !zones.contains(&current) {
        zones.insert(0, current.clone());
    }
    let name = |zone: &Option<String>| zone.clone().unwrap_or_else(|| tr!("The program's own", "跟随活动"));
    let (names, index) = (zones.iter().map(name).collect(), zones.iter().position(|zone| *zone == current));
    select(tr!("Time zone", "时区"), names, index.unwrap_or(0), move |index| {
        chosen.set(zones[index].clone())
    })
}
