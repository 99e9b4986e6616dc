//! `--where`: which rows are imported.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use icu_normalizer::ComposingNormalizerBorrowed;

use crate::table::{Column, Header, Row, cells};
use crate::terminal::{count, quote_each};

const EXAMPLES: usize = 8;

#[derive(Clone)]
pub struct Condition {
    column: String,
    value: String,
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (column, value) = text.split_once('=').context("it must look like status=COMPLETED")?;
        Ok(Self { column: column.to_owned(), value: value.trim().to_owned() })
    }
}

pub struct Filter {
    /// For each column, the values of which a row must have one.
    allowed: BTreeMap<usize, Vec<String>>,
    left_out: u64,
    /// The first few values for which rows were left out, so that another spelling of "done" is seen.
    examples: Vec<String>,
}

impl Filter {
    pub fn new(conditions: &[Condition], header: &Header) -> Result<Self> {
        let mut allowed: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for Condition { column, value } in conditions {
            let column = header.require(&Column::chosen("--where", Some(column), &[]))?;
            allowed.entry(column).or_default().push(comparable(value));
        }
        Ok(Self { allowed, left_out: 0, examples: Vec::new() })
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.allowed.keys().copied()
    }

    pub fn keeps(&mut self, row: &Row) -> bool {
        let mut cells = self.allowed.iter().map(|(&column, allowed)| (row.cell(column), allowed));
        let Some((value, _)) = cells.find(|(value, allowed)| !allowed.contains(&comparable(value))) else {
            return true;
        };
        self.left_out += 1;
        if self.examples.len() < EXAMPLES && !self.examples.iter().any(|example| example == value) {
            self.examples.push(value.to_owned());
        }
        false
    }

    pub fn note(&self) -> Option<String> {
        let (rows, examples) = (count(self.left_out, "row"), quote_each(&self.examples));
        (self.left_out > 0).then(|| format!("Left out {rows} by --where, for values such as {examples}."))
    }
}

/// One spelling for what each program writes in its own way: case, width, truth values and missing values.
pub fn comparable(text: &str) -> String {
    // The ids 001 and 1 are not the same.
    let is_padded = text.starts_with('0') && cells::split_digits(text).0.len() > 1;
    match cells::boolean(text) {
        _ if cells::is_null(text) => String::new(),
        Ok(truth) if !is_padded => truth.to_string(),
        _ => ComposingNormalizerBorrowed::new_nfkc().normalize(text).to_lowercase(),
    }
}
