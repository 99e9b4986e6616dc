//! Tells decimal text and lists from bitmaps. The text `23` is also a bitmap of seven days, so one key cannot tell.

use anyhow::{Result, ensure};

use super::layout::Stored;
use super::pattern::Form;
use crate::terminal::{count, quote};

#[derive(Default)]
pub struct Digits {
    values: u64,
    numbers: u64,
    /// The longest number, which is the least likely to be chance, and its key.
    example: (String, String),
    lists: u64,
    /// The first list, and its key.
    list: Option<(String, String)>,
}

impl Digits {
    pub fn note(&mut self, stored: &Stored, key: impl FnOnce() -> String) {
        self.values += u64::from(!stored.is_empty());
        if let Some(digits) = stored.digits() {
            self.numbers += 1;
            if digits.len() > self.example.0.len() {
                self.example = (digits.to_owned(), key());
            }
        } else if let Some(list) = stored.list() {
            self.lists += 1;
            self.list.get_or_insert_with(|| (list.to_owned(), key()));
        }
    }

    /// Fails if most values are text. If only some are numbers, gives a note for the report.
    pub fn judge(&self, form: Form) -> Result<Option<String>> {
        let most_are_bitmaps = (self.lists + self.numbers) * 2 <= self.values;
        if let Some((list, key)) = self.list.as_ref().filter(|_| self.lists >= self.numbers) {
            ensure!(
                most_are_bitmaps,
                "Lists or JSON are in {} of {}, such as {} in {key}. Write their days to a table, and import that. \
                 If SETBIT wrote them and the text is chance, pass --really-bitmaps",
                self.lists,
                count(self.values, "key"),
                quote(list)
            );
        }
        let (number, key) = (quote(&self.example.0), &self.example.1);
        let found = format!(
            "Decimal text is in {} of {}, such as {number} in {key}",
            self.numbers,
            count(self.values, "key")
        );
        let advice = match form {
            Form::UserMonth => "If those are masks, pass --layout integer",
            Form::UserYear | Form::Day => "If those are counters, they hold no days",
        };
        ensure!(
            most_are_bitmaps,
            "{found}. {advice}. If SETBIT wrote them and the digits are chance, pass --really-bitmaps"
        );
        Ok((self.numbers > 0)
            .then(|| format!("{found}. Most keys are bitmaps, so all were read as bitmaps.")))
    }
}
