//! The fields of the added rules that say what is paid.

use daybit_core::rules::{CycleBy, MAX_BOOSTS, MAX_ITEMS};
use daybit_view::draft::{BoostRow, Draft, ItemRow};
use daybit_web::tr;
use daybit_web::ui::{Button, group, hint};
use leptos::prelude::*;

use super::editor::Editor;
use crate::fields::{Input, choice, fixed_field, named_group};

pub fn items(editor: Editor) -> AnyView {
    let count = |draft: &Draft| draft.extras.items.len();
    let add = adding(editor, tr!("console-extras-new-item"), count, MAX_ITEMS, |draft| {
        draft.extras.items.push(ItemRow::default())
    });
    let rows = editor.following(
        |draft| Vec::from_iter(draft.extras.items.iter().map(|row| row.is_saved)),
        move |rows| group("item-rows", (0..rows.len()).map(|at| item(editor, at)).collect()),
    );
    vec![rows, add, hint(tr!("console-extras-items-how"))].into_any()
}

fn item(editor: Editor, at: usize) -> AnyView {
    let (draft, id_label) = (editor.draft, tr!("console-programs-id-in-the-api"));
    let ItemRow { id, label, is_saved } = draft.read().extras.items[at].clone();
    let id = match is_saved {
        true => fixed_field(id_label, id),
        false => Input::text(id_label, &id)
            .placeholder("coupon-5".to_owned())
            .checked(editor.check(), &ItemRow::field(at, "id"))
            .on_input(move |id| draft.write().extras.items[at].id = id),
    };
    let label = Input::text(tr!("console-extras-item-label"), &label)
        .placeholder(tr!("console-extras-item-label-example"))
        .checked(editor.check(), &ItemRow::field(at, "label"))
        .on_input(move |label| draft.write().extras.items[at].label = label);
    let remove =
        Button::icon_only("close", tr!("common-remove")).on_press(move || draft.write().remove_item(at));
    named_group("threshold item", tr!("console-extras-item", number = at + 1), vec![id, label, remove])
}

pub fn counting(editor: Editor) -> AnyView {
    let draft = editor.draft;
    let ways = [
        (CycleBy::Streak, tr!("console-extras-by-streak")),
        (CycleBy::Total, tr!("console-extras-by-total")),
        (CycleBy::Week, tr!("console-extras-by-week")),
        (CycleBy::Month, tr!("console-extras-by-month")),
    ];
    let first = draft.read().extras.cycle_by;
    let way =
        choice(tr!("console-extras-cycle-by"), ways, &first, move |by| draft.write().extras.cycle_by = by);
    let repeats =
        editor.checkbox(tr!("console-extras-streak-repeats"), |draft| &mut draft.extras.streak_repeats);
    vec![group("pairs roomy", vec![way]), repeats].into_any()
}

pub fn boosts(editor: Editor) -> AnyView {
    let count = |draft: &Draft| draft.extras.boosts.len();
    let add = adding(editor, tr!("console-extras-new-boost"), count, MAX_BOOSTS, |draft| {
        draft.extras.boosts.push(BoostRow::default())
    });
    vec![editor.rows(count, boost), add, hint(tr!("console-extras-boosts-how"))].into_any()
}

fn boost(editor: Editor, at: usize) -> AnyView {
    let draft = editor.draft;
    let row = draft.read().extras.boosts[at].clone();
    let bind = |input: Input, name, place: fn(&mut BoostRow) -> &mut String| {
        let input = input.checked(editor.check(), &BoostRow::field(at, name));
        input.on_input(move |typed| *place(&mut draft.write().extras.boosts[at]) = typed)
    };
    let percent = Input::text(tr!("console-extras-percent"), &row.percent).placeholder("200".to_owned());
    let tag = Input::text(tr!("console-extras-tag"), &row.tag).placeholder(tr!("console-extras-everyone"));
    let fields = vec![
        bind(percent, "percent", |row| &mut row.percent),
        bind(tag, "tag", |row| &mut row.tag),
        bind(Input::date(tr!("console-range-from"), &row.from), "from", |row| &mut row.from),
        bind(Input::date(tr!("console-range-to"), &row.to), "to", |row| &mut row.to),
    ];
    let remove = Button::icon_only("close", tr!("common-remove"))
        .on_press(move || drop(draft.write().extras.boosts.remove(at)));
    named_group("boost", tr!("console-extras-boost", number = at + 1), vec![group("fields", fields), remove])
}

/// A button that adds a row, while there are fewer than `most`.
fn adding(
    editor: Editor,
    label: String,
    count: fn(&Draft) -> usize,
    most: usize,
    add: fn(&mut Draft),
) -> AnyView {
    let button = move |&is_full: &bool| {
        Button::new(label.clone()).icon("plus").disabled(is_full).on_press(move || editor.draft.update(add))
    };
    group("actions", vec![editor.following(move |draft| count(draft) >= most, button)])
}
