//! The ledger, as a history that a person can read.

use daybit_api::check_ins::LedgerPage;
use daybit_core::{Entry, EntryKind, Excuse};
use leptos::prelude::*;

use crate::api::MemberApi;
use crate::format::{self, Formatter};
use crate::tr;
use crate::ui::{Button, Task, empty_state, group, hint, icon, live, nothing, remote, text};

/// Loads the newest entries, and older ones on request.
#[component]
pub fn Ledger(member: MemberApi) -> impl IntoView {
    let first = member.clone();
    remote(async move || first.ledger(None).await, move |page| pages(member.clone(), page.clone()))
}

fn pages(member: MemberApi, first: LedgerPage) -> AnyView {
    if first.entries.is_empty() {
        let message =
            tr!("Nothing yet. Check-ins and points appear here.", "还没有记录。签到和积分会显示在这里。");
        return empty_state("history", message, Vec::new());
    }
    let (loaded, task) = (RwSignal::new(first), Task::default());
    let load_older = move || {
        let (member, mut all) = (member.clone(), loaded.get());
        task.run(async move {
            let older = member.ledger(all.next_cursor.as_deref()).await?;
            all.entries.extend(older.entries);
            loaded.set(LedgerPage { next_cursor: older.next_cursor, ..all });
            Ok(String::new())
        });
    };
    let list = live(move || {
        let LedgerPage { entries, next_cursor } = loaded.get();
        let dates = Formatter::of_full_dates();
        let mut days: Vec<_> =
            entries.chunk_by(|a, b| a.date == b.date).map(|entries| day(entries, &dates)).collect();
        days.extend(
            next_cursor.map(|_| Button::new(tr!("Show older", "查看更早")).on_press(load_older.clone())),
        );
        days.into_any()
    });
    group("ledger", vec![list, task.status()])
}

fn day(entries: &[Entry], dates: &Formatter) -> AnyView {
    let title = entries.first().map(|entry| dates.date(entry.date)).unwrap_or_default();
    let rows: Vec<_> = entries.iter().map(row).collect();
    view! { <h3>{title}</h3><ul>{rows}</ul> }.into_any()
}

fn row(entry: &Entry) -> AnyView {
    let words = vec![
        text("", describe(entry)),
        entry.note.clone().map_or_else(nothing, hint),
        hint(format::moment(entry.at, &entry.time_zone)),
    ];
    let points = match entry.points {
        0 => nothing(),
        points => text(if points > 0 { "amount gain" } else { "amount" }, format::signed(points)),
    };
    view! { <li>{vec![icon(icon_of(entry.kind)), group("words", words), points]}</li> }.into_any()
}

pub fn describe(entry: &Entry) -> String {
    let (count, zone) = (entry.days.unwrap_or(0), &entry.time_zone);
    let days = format::days(count);
    match entry.kind {
        EntryKind::CheckIn => tr!("Checked in", "签到"),
        EntryKind::MakeUp => tr!("Made up", "补签"),
        EntryKind::Undo => tr!("Undone by the operator", "管理员撤销了这一天"),
        EntryKind::Excused => match entry.excuse {
            Some(Excuse::Freeze) => tr!("A freeze kept the streak alive", "保护卡保住了连续签到"),
            Some(Excuse::Travel) => {
                tr!("Excused, as a change of clock cut the day short", "因时间设置变更而豁免")
            }
            _ => tr!("Excused by the operator", "管理员豁免了这一天"),
        },
        EntryKind::Repair => tr!("Made up by the operator", "管理员补签了这一天"),
        EntryKind::Import => tr!("Imported {days}", "导入了 {days}"),
        EntryKind::StreakBroken => {
            tr!("Missed, which ended a streak of {days}", "漏签，连续 {days}的记录中断")
        }
        EntryKind::ZoneChange => {
            let start = entry.day_starts_at.unwrap_or_default();
            tr!("Days now start at {start} in {zone}", "每天改为从 {zone} 的 {start} 开始")
        }
        EntryKind::FreezeEarned => tr!("Earned a freeze", "获得一张保护卡"),
        EntryKind::FreezeLost => {
            tr!("Earned a freeze, with no room to hold it", "获得保护卡，但已达持有上限")
        }
        EntryKind::FreezeBought => tr!("Bought a freeze", "兑换了一张保护卡"),
        EntryKind::Grant => tr!("Points granted", "获得积分"),
        EntryKind::Spend => tr!("Points spent", "消费积分"),
        reward => reward_name(reward, count),
    }
}

/// What a reward is for. `threshold` is its number of days.
pub fn reward_name(kind: EntryKind, threshold: u32) -> String {
    let days = format::days(threshold);
    match kind {
        EntryKind::Streak => tr!("{threshold}-day streak", "连续签到 {days}"),
        EntryKind::WeekTotal => tr!("{days} in a week", "单周签到 {days}"),
        EntryKind::MonthTotal => tr!("{days} in a month", "单月签到 {days}"),
        EntryKind::Total => tr!("{days} in all", "累计签到 {days}"),
        _ => tr!("Daily reward", "每日奖励"),
    }
}

fn icon_of(kind: EntryKind) -> &'static str {
    use EntryKind::*;
    match kind {
        CheckIn => "check",
        MakeUp | Repair | Undo | Import => "history",
        Excused | FreezeEarned | FreezeLost | FreezeBought => "freeze",
        StreakBroken => "flame",
        ZoneChange => "globe",
        Streak | WeekTotal | MonthTotal | Total => "trophy",
        Daily | Grant | Spend | Unknown => "coin",
    }
}
