//! The fields of a prize or a cost: its points and, where the program has items, those.

use daybit_view::draft::{ItemCount, PrizeAt};
use daybit_web::tr;
use daybit_web::ui::{Button, group, nothing};
use leptos::prelude::*;

use super::editor::Editor;
use crate::fields::{Input, choice};

/// `input` makes the field of the points from its first value.
pub fn prize(editor: Editor, at: PrizeAt, input: impl FnOnce(&str) -> Input) -> AnyView {
    let draft = editor.draft;
    let points = input(&draft.read_untracked().typed_prize(at).points);
    let points = match at {
        // A mistake in a threshold is shown once, under its table.
        PrizeAt::Threshold { .. } => points,
        _ => points.checked(editor.check(), &at.field()),
    };
    let points = points.on_input(move |points| draft.write().prize_mut(at).points = points);
    let items = editor.following(
        move |draft| (draft.item_choices(), draft.shown(&draft.typed_prize(at).items).len()),
        move |(choices, lines)| {
            let typed = draft.read().typed_prize(at).items;
            let lines = typed.iter().take(*lines).enumerate();
            let lines = lines.map(|(line, typed)| item_line(editor, at, line, typed, choices));
            std::iter::once(add_item(editor, at, choices)).chain(lines).collect::<Vec<_>>().into_any()
        },
    );
    group("prize", vec![points, items])
}

fn add_item(editor: Editor, at: PrizeAt, choices: &[(usize, String)]) -> AnyView {
    let rows: Vec<_> = choices.iter().map(|(row, _)| *row).collect();
    let Some(&first) = rows.first() else { return nothing() };
    Button::icon_only("gift", tr!("console-programs-add-an-item")).on_press(move || {
        editor.draft.update(|draft| {
            let lines = &mut draft.prize_mut(at).items;
            let unused = rows.iter().find(|&&row| lines.iter().all(|line| line.item != row));
            lines.push(ItemCount { item: *unused.unwrap_or(&first), count: "1".to_owned() });
        });
    })
}

fn item_line(
    editor: Editor,
    at: PrizeAt,
    line: usize,
    typed: &ItemCount,
    choices: &[(usize, String)],
) -> AnyView {
    let draft = editor.draft;
    let parts = vec![
        choice(tr!("console-programs-item"), choices.to_vec(), &typed.item, move |item| {
            draft.write().prize_mut(at).items[line].item = item
        }),
        Input::text(tr!("console-programs-count"), &typed.count)
            .checked(editor.check(), &at.count_field(line))
            .on_input(move |count| draft.write().prize_mut(at).items[line].count = count),
        Button::icon_only("minus", tr!("console-programs-take-the-item-out"))
            .on_press(move || drop(draft.write().prize_mut(at).items.remove(line))),
    ];
    group("item-line", parts)
}
