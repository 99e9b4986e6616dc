//! The form that grants or takes points.
//!
//! Its id changes only after a success, so sending it again after a lost reply cannot pay twice.

use daybit_api::check_ins::Adjustment;
use daybit_api::limits::{MAX_ID_BYTES, MAX_NOTE_CHARS};
use daybit_api::{Code, Reference};
use daybit_core::member::MAX_BALANCE;
use daybit_web::api::Reply;
use daybit_web::ui::{Button, Task, card, form, group, hint, live};
use daybit_web::{browser, format, tr};
use leptos::prelude::*;

use super::file::File;
use crate::fields::{Input, show_mistake};
use crate::mistake::Mistake;

#[derive(Clone)]
struct Typed {
    points: String,
    note: String,
    id: String,
}

impl Typed {
    fn blank() -> Self {
        Self { points: String::new(), note: String::new(), id: format!("console-{}", browser::random_id()) }
    }

    fn parse(&self) -> Result<(Reference, Adjustment), Mistake> {
        let points = self.points.trim().replace('−', "-").parse().ok();
        let points = points.filter(|points| *points != 0 && (-MAX_BALANCE..=MAX_BALANCE).contains(points));
        let points = points.ok_or_else(|| {
            Mistake::new(
                "points",
                tr!("Use a whole number, such as 50 or -20.", "请输入整数，例如 50 或 -20。"),
            )
        })?;
        let note = self.note.trim();
        if note.chars().count() > MAX_NOTE_CHARS {
            let message = tr!("Use at most {MAX_NOTE_CHARS} characters.", "最多 {MAX_NOTE_CHARS} 个字符。");
            return Err(Mistake::new("note", message));
        }
        let id = self.id.trim().parse().map_err(|_| {
            Mistake::new(
                "id",
                tr!("Use an id of 1 to {MAX_ID_BYTES} bytes.", "请输入 1 到 {MAX_ID_BYTES} 个字节的单号。"),
            )
        })?;
        Ok((id, Adjustment { points, note: (!note.is_empty()).then(|| note.to_owned()) }))
    }
}

#[derive(Clone, Copy)]
pub struct PointsForm {
    typed: RwSignal<Typed>,
    cleared: Trigger,
    mistake: RwSignal<Option<Mistake>>,
    task: Task,
}

impl PointsForm {
    pub fn new() -> Self {
        let (typed, mistake) = (RwSignal::new(Typed::blank()), RwSignal::new(None));
        Self { typed, cleared: Trigger::new(), mistake, task: Task::default() }
    }

    pub fn draw(self, file: File) -> AnyView {
        let Self { typed, task, .. } = self;
        let check = self.mistake.into();
        let fields = live(move || {
            self.cleared.track();
            let Typed { points, note, id } = typed.get_untracked();
            let fields = vec![
                Input::text(tr!("Points", "积分"), &points)
                    .placeholder(tr!("50, or -20 to take points", "如 50；扣除则填 -20"))
                    .checked(check, "points")
                    .on_input(move |points| typed.write().points = points),
                Input::text(tr!("Note, which the user can read", "备注（用户可见）"), &note)
                    .checked(check, "note")
                    .on_input(move |note| typed.write().note = note),
                Input::text(tr!("Grant id", "单号"), &id)
                    .checked(check, "id")
                    .on_input(move |id| typed.write().id = id),
            ];
            fields.into_any()
        });
        let submit = move || {
            let parsed = typed.read().parse();
            self.mistake.set(parsed.clone().err());
            match parsed {
                Ok((id, adjustment)) => task.run(self.send(file.clone(), id, adjustment)),
                Err(_) => show_mistake(),
            }
        };
        let parts = vec![
            fields,
            hint(tr!(
                "Each id counts once, so it is safe to send again.",
                "每个单号只生效一次，可以放心重试。"
            )),
            group("actions", vec![Button::primary(tr!("Grant points", "发放积分")).submit(), task.status()]),
        ];
        card(tr!("Adjust the balance", "调整积分"), vec![form(parts, submit)])
    }

    async fn send(self, file: File, id: Reference, adjustment: Adjustment) -> Reply<String> {
        let balance = match file.adjust_points(&id, &adjustment).await {
            Err(failure) if failure.code() == Some(Code::IdReused) => {
                let message = tr!(
                    "Another entry already has this id. Check the ledger, and change the id to add one more.",
                    "该单号已用于另一笔记录。请核对明细；如需再发一笔，请更换单号。"
                );
                self.mistake.set(Some(Mistake::new("id", message)));
                return file.reload().await.map(|()| String::new());
            }
            reply => format::points(reply?),
        };
        self.typed.set(Typed::blank());
        self.cleared.notify();
        let amount = format::signed(adjustment.points);
        Ok(tr!("{amount} is in the ledger. The balance is {balance}.", "{amount} 已入账，余额为 {balance}。"))
    }
}
