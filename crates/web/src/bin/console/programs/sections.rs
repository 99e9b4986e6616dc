//! The form's cards for the calendar, make-ups and freezes.

use daybit_core::Weekday;
use daybit_web::tr;
use daybit_web::ui::{card, group, hint};
use leptos::prelude::*;

use super::editor::Editor;
use crate::fields::{Input, choice, zone_choice};

pub fn basics(editor: Editor, id: AnyView) -> AnyView {
    let (draft, first) = (editor.draft, editor.draft.get_untracked());
    let weekdays = [
        (Weekday::Monday, tr!("Monday", "星期一")),
        (Weekday::Tuesday, tr!("Tuesday", "星期二")),
        (Weekday::Wednesday, tr!("Wednesday", "星期三")),
        (Weekday::Thursday, tr!("Thursday", "星期四")),
        (Weekday::Friday, tr!("Friday", "星期五")),
        (Weekday::Saturday, tr!("Saturday", "星期六")),
        (Weekday::Sunday, tr!("Sunday", "星期日")),
    ];
    let fields = vec![
        editor.bind("name", |draft| &mut draft.name, |value| Input::text(tr!("Name", "名称"), value)),
        id,
        zone_choice(tr!("Time zone", "时区"), &first.time_zone, move |zone| draft.write().time_zone = zone),
        choice(tr!("Weeks start on", "每周开始于"), weekdays, &first.week_starts_on, move |day| {
            draft.write().week_starts_on = day
        }),
        editor.bind(
            "starts_on",
            |draft| &mut draft.starts_on,
            |value| Input::date(tr!("First day, if any", "开始日期（可选）"), value),
        ),
        editor.bind(
            "ends_on",
            |draft| &mut draft.ends_on,
            |value| Input::date(tr!("Last day, if any", "结束日期（可选）"), value),
        ),
    ];
    let own_zones = tr!("Users keep their own time zone and day start", "允许用户使用自己的时区和每日起点");
    let parts = vec![group("pairs", fields), editor.checkbox(own_zones, |draft| &mut draft.user_time_zones)];
    card(tr!("Calendar", "日历"), parts)
}

pub fn make_ups(editor: Editor) -> AnyView {
    editor.part(
        tr!("Make-ups", "补签"),
        |draft| &mut draft.has_make_ups,
        |editor| {
            let number = |field, place, label| editor.bind(field, place, |value| Input::text(label, value));
            let fields = vec![
                number(
                    "make_ups.within_days",
                    |draft| &mut draft.within_days,
                    tr!("Days back", "可补最近几天"),
                ),
                number("make_ups.per_month", |draft| &mut draft.per_month, tr!("Times a month", "每月次数")),
                number(
                    "make_ups.cost",
                    |draft| &mut draft.make_up_cost,
                    tr!("Cost of a make-up", "每次消耗积分"),
                ),
            ];
            vec![
                group("fields", fields),
                hint(tr!("A user fills in a day that they missed.", "用户可以补上漏签的日期。")),
            ]
        },
    )
}

pub fn freezes(editor: Editor) -> AnyView {
    editor.part(
        tr!("Freezes", "保护卡"),
        |draft| &mut draft.has_freezes,
        |editor| {
            let fields = vec![
                editor.bind(
                    "freezes.earn_every",
                    |draft| &mut draft.earn_every,
                    |value| {
                        Input::text(tr!("Days to earn one", "连续几天得一张"), value)
                            .placeholder(tr!("Not earned", "不赠送"))
                    },
                ),
                editor.bind(
                    "freezes.max_held",
                    |draft| &mut draft.max_held,
                    |value| Input::text(tr!("Most held", "持有上限"), value),
                ),
                editor.bind(
                    "freezes.cost",
                    |draft| &mut draft.freeze_cost,
                    |value| {
                        Input::text(tr!("Cost of a freeze", "兑换所需积分"), value)
                            .placeholder(tr!("Not sold", "不可兑换"))
                    },
                ),
            ];
            let meaning = tr!(
                "A freeze keeps a streak alive through one missed day.",
                "一张保护卡可抵一天漏签，连续不中断。"
            );
            vec![group("fields", fields), hint(meaning)]
        },
    )
}
