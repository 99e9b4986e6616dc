//! The note that goes into the ledger with a grant, a repair or a pause.

use daybit_api::limits::MAX_NOTE_CHARS;
use daybit_core::text::is_blank;
use daybit_view::mistake::{Mistake, Reason};
use daybit_web::tr;

use crate::fields::{Check, Input};
use crate::rights::Rights;

const FIELD: &str = "note";

pub fn input(rights: &Rights, typed: &str, check: Check) -> Input {
    let input = Input::text(tr!("console-users-note"), typed).checked(check, FIELD);
    if rights.needs_note() { input.placeholder(tr!("console-users-note-required")) } else { input }
}

pub fn parse(rights: &Rights, typed: &str) -> Result<Option<String>, Mistake> {
    match typed.trim() {
        note if is_blank(note) && rights.needs_note() => Err(Mistake::new(FIELD, Reason::NoteMissing)),
        note if note.chars().count() > MAX_NOTE_CHARS => Err(Mistake::at(FIELD)),
        note => Ok((!is_blank(note)).then(|| note.to_owned())),
    }
}
