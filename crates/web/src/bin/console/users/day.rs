//! The dialog that repairs or undoes a day.

use daybit_core::member::Repair;
use daybit_core::{Date, DayStatus};
use daybit_web::format::Formatter;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, dialog_body, group, hint, paragraph};
use leptos::prelude::*;

use super::file::{File, Prompt};

pub fn day_prompt(file: &File, date: Date) -> AnyView {
    let (record, prompt, task) = (file.record(), file.prompt, Task::default());
    let (status, look) = (record.history.status(date), record.look(date).name());
    let action = |button: Button, repair: Option<Repair>| {
        let file = file.clone();
        button.on_press(move || {
            let file = file.clone();
            task.run(async move {
                file.set_day(date, repair).await?;
                // By now the operator may have opened another day.
                prompt.maybe_update(|open| open.take_if(|open| *open == Prompt::Day(date)).is_some());
                Ok(String::new())
            });
        })
    };
    let mut parts = vec![paragraph("", tr!("Status: {look}", "状态：{look}"))];
    let mut actions = vec![Button::new(tr!("Cancel", "取消")).on_press(move || prompt.set(None))];
    if status != DayStatus::None {
        parts.push(hint(tr!(
            "Undoing empties the day. No points or freezes move, and a past day can come back only as a repair.",
            "撤销会清空这一天，积分和保护卡不变；过去的日期之后只能通过修复补回。"
        )));
        actions.push(action(Button::new(tr!("Undo the day", "撤销这一天")).class("danger"), None));
    }
    if !status.is_done() && date < record.today {
        parts.push(hint(tr!(
            "A repair costs and pays nothing. A made-up day counts as done; an excused one only keeps the streak alive.",
            "修复不扣积分，也不发奖励。补签计入天数；豁免只保持连续不中断。"
        )));
        if status == DayStatus::None {
            actions.push(action(Button::new(tr!("Excuse", "豁免")), Some(Repair::Excused)));
        }
        actions.push(action(Button::primary(tr!("Make up", "补签")), Some(Repair::MadeUp)));
    } else if status == DayStatus::None {
        parts.push(hint(tr!("A day can be repaired once it has ended.", "这一天结束后才能修复。")));
    }
    parts.extend([task.status(), group("actions", actions)]);
    dialog_body(Formatter::of_full_dates().date(date), parts)
}
