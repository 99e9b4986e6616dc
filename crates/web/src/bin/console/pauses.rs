//! The card that lists, makes and ends pauses, for one user or for everyone.

use daybit_api::pauses::{PauseView, TakePause};
use daybit_core::rules::validate_pause;
use daybit_core::{Date, DateRange};
use daybit_view::mistake::{Mistake, required};
use daybit_web::api::Reply;
use daybit_web::format::Formatter;
use daybit_web::ui::{Button, Task, form, group, hint, live, nothing, tag, text};
use daybit_web::{browser, format, tr};
use leptos::prelude::*;

use crate::fields::{Input, named_group, unless_mistaken};
use crate::note;
use crate::rights::Rights;

/// Whom the pauses are for.
pub trait Paused: Clone + Send + Sync + 'static {
    const TAKES_NOTES: bool;

    fn rights(&self) -> &Rights;
    fn may_change(&self) -> bool;
    fn words(&self) -> Words;
    fn today(&self) -> Date;
    /// Earliest first. It follows what [`Self::pause`] and [`Self::end`] do.
    fn listed(&self) -> Vec<PauseView>;
    async fn pause(&self, id: &str, pause: TakePause) -> Reply<()>;
    async fn end(&self, id: &str) -> Reply<()>;
}

pub struct Words {
    pub title: String,
    pub meaning: String,
    pub action: String,
}

#[derive(Clone)]
struct Typed {
    /// It lasts as long as the form is open, so a second try changes the first one's pause.
    id: String,
    from: String,
    to: String,
    note: String,
}

#[derive(Clone)]
pub struct PausesCard<P> {
    whom: P,
    is_open: RwSignal<bool>,
    typed: RwSignal<Typed>,
    mistake: RwSignal<Option<Mistake>>,
    task: Task,
}

impl Typed {
    fn starting(today: Date) -> Self {
        let (id, today) = (format!("console-{}", browser::random_id()), today.to_string());
        Self { id, from: today.clone(), to: today, note: String::new() }
    }
}

impl<P: Paused> PausesCard<P> {
    pub fn new(whom: P) -> Self {
        Self {
            typed: RwSignal::new(Typed::starting(whom.today())),
            whom,
            is_open: RwSignal::new(false),
            mistake: RwSignal::new(None),
            task: Task::default(),
        }
    }

    pub fn draw(&self) -> AnyView {
        let (Words { title, meaning, .. }, listing, asking) = (self.whom.words(), self.clone(), self.clone());
        let list = live(move || match listing.whom.listed() {
            none if none.is_empty() && !listing.whom.may_change() => hint(tr!("console-pauses-none")),
            none if none.is_empty() => nothing(),
            all => {
                tag("ul").class("rows").holding(all.into_iter().rev().map(|one| listing.row(one)).collect())
            }
        });
        let adding = live(move || match asking.is_open.get() {
            _ if !asking.whom.may_change() => nothing(),
            true => untrack(|| asking.form()),
            false => asking.opener(),
        });
        let parts = vec![tag("h2").saying(title.clone()), hint(meaning), list, adding, self.task.status()];
        named_group("card", title, parts)
    }

    fn row(&self, PauseView { id, from, to, by_user }: PauseView) -> AnyView {
        let (today, dates) = (self.whom.today(), Formatter::of_dates_with_year());
        let (state, action) = if to < today {
            (text("state", tr!("console-pauses-over")), None)
        } else if from <= today {
            (text("state well-off", tr!("console-pauses-under-way")), Some(tr!("console-pauses-end")))
        } else {
            (text("state", tr!("console-pauses-to-come")), Some(tr!("console-pauses-call-off")))
        };
        let days = format::days(DateRange::new(from, to).day_count());
        let span = if from == to {
            dates.date(from)
        } else {
            tr!("dates", from = dates.date(from), to = dates.date(to))
        };
        let words = vec![
            group("actions", vec![text("", span), state]),
            hint(if by_user { tr!("console-pauses-by-user", days) } else { days }),
        ];
        let Self { whom, task, .. } = self.clone();
        let end = action.filter(|_| whom.may_change()).map_or_else(nothing, |action| {
            Button::new(action).on_press(move || {
                let (whom, id) = (whom.clone(), id.clone());
                task.run(async move { whom.end(&id).await.map(|()| tr!("console-pauses-ended")) });
            })
        });
        tag("li").holding(vec![group("words", words), end])
    }

    fn opener(&self) -> AnyView {
        let Self { whom, is_open, typed, mistake, task } = self.clone();
        let open = Button::new(whom.words().action).icon("pause").on_press(move || {
            typed.set(Typed::starting(whom.today()));
            mistake.set(None);
            task.forget();
            is_open.set(true);
        });
        group("actions", vec![open])
    }

    fn form(&self) -> AnyView {
        let (Self { whom, is_open, typed, mistake, .. }, card) = (self.clone(), self.clone());
        let (first, check) = (typed.get(), mistake.into());
        let dates = vec![
            Input::date(tr!("console-range-from"), &first.from)
                .checked(check, "from")
                .on_input(move |from| typed.write().from = from),
            Input::date(tr!("console-range-to"), &first.to)
                .checked(check, "to")
                .on_input(move |to| typed.write().to = to),
        ];
        let note = match P::TAKES_NOTES {
            true => {
                note::input(whom.rights(), &first.note, check).on_input(move |note| typed.write().note = note)
            }
            false => nothing(),
        };
        let actions = vec![
            Button::primary(tr!("console-pauses-pause")).submit(),
            Button::new(tr!("common-cancel")).on_press(move || is_open.set(false)),
        ];
        let parts = vec![
            group("pairs", dates),
            note,
            hint(tr!("console-pauses-past-hint")),
            group("actions", actions),
        ];
        form(parts, move || card.submit())
    }

    fn parse(&self) -> Result<TakePause, Mistake> {
        let typed = self.typed.get();
        let (from, to) = (required(&typed.from, "from")?, required(&typed.to, "to")?);
        validate_pause(DateRange::new(from, to))?;
        let note = if P::TAKES_NOTES { note::parse(self.whom.rights(), &typed.note)? } else { None };
        Ok(TakePause { from, to, note })
    }

    fn submit(&self) {
        let Self { whom, is_open, typed, mistake, task } = self.clone();
        let Some(pause) = unless_mistaken(mistake, self.parse()) else { return };
        let id = typed.get().id;
        task.run(async move {
            whom.pause(&id, pause).await?;
            is_open.set(false);
            Ok(tr!("console-pauses-made"))
        });
    }
}
