//! Finds columns by name.

use anyhow::{Error, Result, anyhow, bail};

use super::Row;
use crate::terminal::{quote, quote_each};

/// A column to look for. Case, spaces, `_` and `-` do not matter in its names.
pub struct Column {
    names: Vec<String>,
    /// The option that gives it another name.
    option: Option<&'static str>,
    is_given: bool,
}

impl Column {
    pub fn named(name: &str) -> Self {
        Self::any_of(&[name])
    }

    pub fn any_of(names: &[&str]) -> Self {
        Self { names: names.iter().map(|&name| name.to_owned()).collect(), option: None, is_given: false }
    }

    /// The name that `option` was given, or else any of the usual ones.
    pub fn chosen(option: &'static str, given: Option<&str>, usual: &[&str]) -> Self {
        let names = given.as_ref().map_or(usual, std::slice::from_ref);
        Self { option: Some(option), is_given: given.is_some(), ..Self::any_of(names) }
    }

    pub fn is_called(&self, heading: &str) -> bool {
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

    pub fn has(&self, column: &Column) -> bool {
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

    /// A column that may be missing, unless an option has named it.
    pub fn optional(&self, column: &Column) -> Result<Option<usize>> {
        if column.is_given { self.require(column).map(Some) } else { self.find(column) }
    }

    /// The columns with a heading that are not `used`.
    pub fn others(&self, used: &[usize]) -> Vec<(usize, String)> {
        let columns = self.headings.iter().cloned().enumerate();
        columns.filter(|(column, heading)| !used.contains(column) && !heading.is_empty()).collect()
    }

    pub fn note_of_ignored(columns: &[(usize, String)]) -> Option<String> {
        let headings = quote_each(columns.iter().map(|(_, heading)| heading));
        (!columns.is_empty()).then(|| format!("Ignored columns: {headings}."))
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
