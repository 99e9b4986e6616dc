//! What a restore must mend. A deployment goes on changing while it is backed up, so the pages may disagree. A restore
//! sends one page at a time, so only the command, which has the whole file, can see that.
//!
//! Pages are handled as plain JSON, so that what this command does not know of is passed on whole.

use anyhow::{Context, Result};
use serde_json::Value;

use super::definitions::Definitions;
use super::records::Records;

#[derive(Default)]
pub struct Plan {
    definitions: Definitions,
    records: Records,
}

impl Plan {
    /// Takes in each page in turn, counted from 0.
    pub fn survey(&mut self, number: u64, page: &[u8]) -> Result<()> {
        let page = parse(page)?;
        self.definitions.survey(&page);
        self.records.survey(number, &page)
    }

    /// After the last page. Gives a sentence for each thing that will be mended.
    pub fn finish(&mut self) -> Vec<String> {
        [self.definitions.notes(), self.records.finish()].concat()
    }

    /// The page as it is to be sent: one that the deployment can check by itself.
    pub fn mend(&self, number: u64, page: &[u8]) -> Result<Vec<u8>> {
        let mut page = parse(page)?;
        self.records.mend(number, &mut page);
        self.definitions.mend(number, &mut page);
        Ok(serde_json::to_vec(&page)?)
    }
}

fn parse(page: &[u8]) -> Result<Value> {
    let is_page = |page: &Value| {
        let needs = &page["needs"];
        page["users"].is_array() && (needs.is_null() || needs.is_object())
    };
    serde_json::from_slice(page).ok().filter(is_page).context("it is not a page of a backup")
}

/// A list's items, or none if it is no list. The deployment's check then says what is wrong.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Adds to a list that may have been left out.
pub(super) fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        Value::Null => *list = Value::Array(vec![item]),
        _ => {}
    }
}
