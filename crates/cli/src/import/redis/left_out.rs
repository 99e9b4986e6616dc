//! The keys that match a pattern only in part.

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::pattern::KeyPattern;
use crate::terminal::{count, quote};

const EXAMPLES: usize = 3;

#[derive(Default)]
pub struct LeftOut {
    /// SCAN may give a key more than once.
    hashes: HashSet<u64>,
    examples: Vec<String>,
    padded_otherwise: u64,
}

impl LeftOut {
    pub fn add(&mut self, key: &[u8], pattern: &KeyPattern) {
        if !self.hashes.insert(self.hashes.hasher().hash_one(key)) {
            return;
        }
        self.padded_otherwise += u64::from(pattern.needs_other_padding(key));
        if self.examples.len() < EXAMPLES {
            self.examples.push(quote(&String::from_utf8_lossy(key)));
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.hashes.is_empty() {
            let (keys, examples) = (count(self.hashes.len() as u64, "key"), self.examples.join(", "));
            notes.push(format!("Left out {keys} that matched the pattern only in part, such as {examples}."));
        }
        if self.padded_otherwise > 0 {
            notes.push(format!(
                "{} of them would match with the other form of the month or day: {{MM}} and {{dd}} are 09, and {{M}} and {{d}} are 9.",
                self.padded_otherwise
            ));
        }
        notes
    }
}
