//! Finds columns by name.

use anyhow::{Error, Result, anyhow, bail};

use super::Row;
use crate::terminal::quote;

/// A column to look for. Case, spaces, `_` and `-` do not matter in its names.
pub struct Column {
    names: Vec<String>,
    /// The option that gives it another name.
    option: Option<&'static str>,
}

impl Column {
    pub fn named(name: &str) -> Self {
        Self { names: vec![name.to_owned()], option: None }
    }

    /// The name that `option` was given, or else any of the usual ones.
    pub fn chosen(option: &'static str, given: Option<&str>, usual: &[&str]) -> Self {
        let names = given.as_ref().map_or(usual, std::slice::from_ref);
        Self { names: names.iter().map(|&name| name.to_owned()).collect(), option: Some(option) }
    }

    fn is_called(&self, heading: &str) -> bool {
        self.names.iter().any(|name| letters(name).eq(letters(heading)))
    }

    fn advice(&self) -> String {
        self.option.map(|option| format!(". Name the right one with {option}")).unwrap_or_default()
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '_' | '-')).flat_map(char::to_lowercase)
}

pub struct Header {
    pub(super) line: u64,
    headings: Vec<String>,
}

impl Header {
    pub(super) fn of(row: &Row) -> Self {
        Self { line: row.line, headings: row.cells().map(str::to_owned).collect() }
    }

    pub(super) fn implied(columns: &[&Column]) -> Self {
        Self { line: 0, headings: columns.iter().map(|column| column.names[0].clone()).collect() }
    }

    pub(super) fn has(&self, column: &Column) -> bool {
        self.headings.iter().any(|heading| column.is_called(heading))
    }

    /// Fails if more than one column could be meant.
    pub fn find(&self, column: &Column) -> Result<Option<usize>> {
        let mut found = self.headings.iter().enumerate().filter(|(_, heading)| column.is_called(heading));
        match (found.next(), found.next()) {
            (Some((_, first)), Some((_, second))) if letters(first).eq(letters(second)) => {
                bail!("row {}: two columns are named {}. Rename one", self.line, quote(first))
            }
            (Some((_, first)), Some((_, second))) => {
                let (first, second) = (quote(first), quote(second));
                bail!("row {}: the column could be {first} or {second}{}", self.line, column.advice())
            }
            (only, _) => Ok(only.map(|(index, _)| index)),
        }
    }

    pub fn require(&self, column: &Column) -> Result<usize> {
        self.find(column)?.ok_or_else(|| self.lacking(&[column]))
    }

    pub(super) fn lacking(&self, required: &[&Column]) -> Error {
        let missing = required.iter().filter(|column| !self.has(column)).map(|column| {
            let names: Vec<_> = column.names.iter().map(|name| quote(name)).collect();
            format!("No column is named {}{}", names.join(" or "), column.advice())
        });
        let (missing, headings) = (missing.collect::<Vec<_>>().join(". "), quote(&self.headings.join(", ")));
        anyhow!("the header seems to be row {}, {headings}. {missing}", self.line)
    }

    pub(super) fn width(&self) -> usize {
        self.headings.len()
    }

    pub(super) fn is_repeated_by(&self, row: &Row) -> bool {
        row.cells().eq(&self.headings)
    }

    /// A cell past the last heading means that the cells before it may have shifted.
    pub(super) fn check_width(&self, row: &Row) -> Result<()> {
        match row.cells().skip(self.headings.len()).find(|cell| !cell.is_empty()) {
            Some(extra) => bail!(
                "it has more cells than the header: {} is left over. Text that holds the delimiter needs quotes",
                quote(extra)
            ),
            None => Ok(()),
        }
    }
}
