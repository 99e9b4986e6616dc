//! The form that grants or takes points, items and freezes.
//!
//! Its id changes only after a success, so sending it again after a lost reply cannot pay twice.

use daybit_api::check_ins::Adjustment;
use daybit_api::{Code, Reference};
use daybit_core::Items;
use daybit_core::member::MAX_BALANCE;
use daybit_core::rules::MAX_FREEZES;
use daybit_view::mistake::{Mistake, Reason, optional};
use daybit_web::api::Reply;
use daybit_web::ledger::changes;
use daybit_web::ui::{Button, Task, card, form, group, hint, live, nothing};
use daybit_web::{browser, format, prize, tr};
use leptos::prelude::*;

use super::file::File;
use crate::fields::{Input, choice, unless_mistaken};
use crate::note;
use crate::rights::Rights;
use crate::selection::in_words;

#[derive(Clone, Default, PartialEq)]
struct Typed {
    points: String,
    freezes: String,
    /// `None` is the first that is offered.
    item: Option<String>,
    count: String,
    note: String,
    id: String,
}

impl Typed {
    fn blank() -> Self {
        Self { id: format!("console-{}", browser::random_id()), ..Self::default() }
    }

    fn parse(&self, file: &File) -> Result<(Reference, Adjustment), Mistake> {
        let rights = &file.scope.rights;
        let points = amount(&self.points, "grant.points", MAX_BALANCE, rights)?;
        let freezes =
            amount(&self.freezes, "grant.freezes", MAX_FREEZES.into(), rights)?.map(|count| count as i32);
        let count = amount(&self.count, "grant.count", MAX_BALANCE, rights)?;
        let item = self.item.clone().or_else(|| offered_items(file).into_iter().next());
        let items = Items::from_iter(item.zip(count));
        if points.is_none() && freezes.is_none() && items.is_empty() {
            return Err(Mistake::at("grant.points"));
        }
        let note = note::parse(rights, &self.note)?;
        let id = self.id.trim().parse().map_err(|_| Mistake::at("grant.id"))?;
        Ok((id, Adjustment { points, items, freezes, note }))
    }
}

/// `None` for a blank field, or 0.
fn amount(typed: &str, field: &str, most: i64, rights: &Rights) -> Result<Option<i64>, Mistake> {
    match optional(&typed.replace('−', "-"), field)? {
        Some(amount) if !(-most..=most).contains(&amount) => Err(Mistake::at(field)),
        Some(..0) if !rights.changes_users() => Err(Mistake::new(field, Reason::MayNotTake)),
        amount => Ok(amount.filter(|&amount| amount != 0)),
    }
}

fn offered_items(file: &File) -> Vec<String> {
    file.scope.rules.items.keys().cloned().collect()
}

#[derive(Clone, Copy)]
pub struct GrantForm {
    typed: RwSignal<Typed>,
    /// The id that the form was given after its last success.
    next_id: StoredValue<Option<String>>,
    cleared: Trigger,
    mistake: RwSignal<Option<Mistake>>,
    task: Task,
}

impl GrantForm {
    pub fn new() -> Self {
        let (typed, mistake) = (RwSignal::new(Typed::blank()), RwSignal::new(None));
        Self {
            typed,
            next_id: StoredValue::new(None),
            cleared: Trigger::new(),
            mistake,
            task: Task::default(),
        }
    }

    pub fn draw(self, file: File) -> AnyView {
        let Self { typed, task, .. } = self;
        let drawn = file.clone();
        let fields = live(move || {
            self.cleared.track();
            untrack(|| self.fields(&drawn))
        });
        let submit = move || {
            if self.has_just_succeeded() {
                return;
            }
            task.forget();
            let parsed = typed.read().parse(&file);
            let Some((id, adjustment)) = unless_mistaken(self.mistake, parsed) else { return };
            task.run(self.send(file.clone(), id, adjustment));
        };
        let parts = vec![
            fields,
            hint(tr!("console-users-grant-id-hint")),
            group("actions", vec![Button::primary(tr!("console-users-grant")).submit(), task.status()]),
        ];
        card(tr!("console-users-adjust-the-balance"), vec![form(parts, submit)])
    }

    fn fields(self, file: &File) -> AnyView {
        let (typed, first, check, rights) =
            (self.typed, self.typed.get(), self.mistake.into(), &file.scope.rights);
        let example =
            if rights.changes_users() { tr!("console-users-points-example") } else { "50".to_owned() };
        let mut amounts = vec![
            Input::text(tr!("console-users-points"), &first.points)
                .placeholder(example)
                .checked(check, "grant.points")
                .on_input(move |points| typed.write().points = points),
        ];
        if file.scope.rules.freezes.is_some() || file.snapshot.read().summary.freezes > 0 {
            let freezes =
                Input::text(tr!("console-users-freezes"), &first.freezes).checked(check, "grant.freezes");
            amounts.push(freezes.on_input(move |freezes| typed.write().freezes = freezes));
        }
        let items: Vec<_> =
            offered_items(file).into_iter().map(|id| (Some(id.clone()), prize::label(&id))).collect();
        let item = match items.is_empty() {
            true => nothing(),
            false => group(
                "grant-amounts",
                vec![
                    choice(tr!("console-programs-item"), items, &first.item, move |item| {
                        typed.write().item = item
                    }),
                    Input::text(tr!("console-programs-count"), &first.count)
                        .checked(check, "grant.count")
                        .on_input(move |count| typed.write().count = count),
                ],
            ),
        };
        let fields = vec![
            group("grant-amounts", amounts),
            item,
            note::input(rights, &first.note, check).on_input(move |note| typed.write().note = note),
            Input::text(tr!("console-users-grant-id"), &first.id)
                .checked(check, "grant.id")
                .on_input(move |id| typed.write().id = id),
        ];
        fields.into_any()
    }

    /// The second click of a double click finds the form as the first one's success left it.
    fn has_just_succeeded(self) -> bool {
        self.next_id.get_value().is_some_and(|id| self.typed.get() == Typed { id, ..Typed::default() })
    }

    async fn send(self, file: File, id: Reference, adjustment: Adjustment) -> Reply<String> {
        if file.has_vanished().await? {
            return Ok(String::new());
        }
        let reply = match file.adjust(&id, &adjustment).await {
            Err(failure) if failure.code() == Some(Code::IdReused) => {
                self.mistake.set(Some(Mistake::new("grant.id", Reason::GrantIdTaken)));
                return file.reload().await.map(|()| String::new());
            }
            Err(failure) if failure.code() == Some(Code::NotEnoughItems) => {
                self.mistake.set(Some(Mistake::new("grant.count", Reason::TooFewItems)));
                return Ok(String::new());
            }
            reply => reply?,
        };
        let blank = Typed::blank();
        self.next_id.try_set_value(Some(blank.id.clone()));
        self.typed.set(blank);
        self.cleared.notify();
        let amount = in_words(changes(&reply.entry).into_iter().map(|(words, _)| words));
        Ok(tr!("console-users-adjusted", amount, balance = format::points(reply.points)))
    }
}
