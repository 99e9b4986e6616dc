//! The form's cards for the calendar, what users see, make-ups and freezes.

use daybit_core::Weekday;
use daybit_view::draft::{Draft, PrizeAt};
use daybit_web::tr;
use daybit_web::ui::{card, group, hint};
use leptos::prelude::*;

use super::editor::Editor;
use super::prize::prize;
use crate::fields::{Input, access_choice, choice, zone_choice};

pub fn weekdays() -> [(Weekday, String); 7] {
    [
        (Weekday::Monday, tr!("console-programs-monday")),
        (Weekday::Tuesday, tr!("console-programs-tuesday")),
        (Weekday::Wednesday, tr!("console-programs-wednesday")),
        (Weekday::Thursday, tr!("console-programs-thursday")),
        (Weekday::Friday, tr!("console-programs-friday")),
        (Weekday::Saturday, tr!("console-programs-saturday")),
        (Weekday::Sunday, tr!("console-programs-sunday")),
    ]
}

pub fn basics(editor: Editor, id: AnyView) -> AnyView {
    let (draft, first) = (editor.draft, editor.draft.get_untracked());
    let fields = vec![
        editor.bind(
            "name",
            |draft| &mut draft.name,
            |value| Input::text(tr!("console-programs-name"), value),
        ),
        id,
        zone_choice(tr!("common-time-zone"), &first.time_zone, move |zone| draft.write().time_zone = zone),
        choice(tr!("console-programs-weeks-start-on"), weekdays(), &first.week_starts_on, move |day| {
            draft.write().week_starts_on = day
        }),
        editor.bind(
            "starts_on",
            |draft| &mut draft.starts_on,
            |value| Input::date(tr!("console-programs-first-day-if-any"), value),
        ),
        editor.bind(
            "ends_on",
            |draft| &mut draft.ends_on,
            |value| Input::date(tr!("console-programs-last-day-if-any"), value),
        ),
    ];
    let own_zones = tr!("console-programs-own-zones");
    let parts = vec![group("pairs", fields), editor.checkbox(own_zones, |draft| &mut draft.user_time_zones)];
    card(tr!("console-programs-calendar"), parts)
}

pub fn for_users(editor: Editor) -> AnyView {
    let draft = editor.draft;
    let fields = vec![
        editor.following(Draft::access, move |&access| {
            access_choice(tr!("console-programs-access-write"), access, move |access| {
                draft.write().user_access = Some(access)
            })
        }),
        editor.bind(
            "points_label",
            |draft| &mut draft.points_label,
            |value| {
                Input::text(tr!("console-programs-points-label"), value)
                    .placeholder(tr!("console-programs-points-label-default"))
            },
        ),
    ];
    card(tr!("console-programs-for-users"), vec![group("pairs", fields), hint(tr!("console-access-hint"))])
}

pub fn make_ups(editor: Editor) -> AnyView {
    editor.part(
        tr!("console-programs-make-ups"),
        |draft| &mut draft.has_make_ups,
        |editor| {
            let number = |field, place, label| editor.bind(field, place, |value| Input::text(label, value));
            let fields = vec![
                number(
                    "make_ups.within_days",
                    |draft| &mut draft.within_days,
                    tr!("console-programs-days-back"),
                ),
                number(
                    "make_ups.per_month",
                    |draft| &mut draft.per_month,
                    tr!("console-programs-times-a-month"),
                ),
                prize(editor, PrizeAt::MakeUp, |value| {
                    Input::text(tr!("console-programs-cost-of-a-make-up"), value)
                }),
            ];
            vec![group("fields", fields), hint(tr!("console-programs-make-ups-hint"))]
        },
    )
}

pub fn freezes(editor: Editor) -> AnyView {
    editor.part(
        tr!("console-programs-freezes"),
        |draft| &mut draft.has_freezes,
        |editor| {
            let fields = vec![
                editor.bind(
                    "freezes.earn_every",
                    |draft| &mut draft.earn_every,
                    |value| {
                        Input::text(tr!("console-programs-days-to-earn-one"), value)
                            .placeholder(tr!("console-programs-not-earned"))
                    },
                ),
                editor.bind(
                    "freezes.max_held",
                    |draft| &mut draft.max_held,
                    |value| Input::text(tr!("console-programs-most-held"), value),
                ),
                prize(editor, PrizeAt::Freeze, |value| {
                    Input::text(tr!("console-programs-cost-of-a-freeze"), value)
                        .placeholder(tr!("console-programs-not-sold"))
                }),
            ];
            let meaning = tr!("console-programs-freezes-hint");
            vec![group("fields", fields), hint(meaning)]
        },
    )
}
