//! The ids of an import, each held once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::BuildHasher;

use anyhow::{Result, bail};
use daybit_api::UserId;
use icu_normalizer::ComposingNormalizerBorrowed;
use string_interner::{DefaultStringInterner, DefaultSymbol};

use crate::terminal::quote;

/// Its order is that in which the input first names the users.
pub type UserNumber = DefaultSymbol;

#[derive(Default)]
pub struct Users(DefaultStringInterner);

impl Users {
    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn number(&mut self, user: &UserId) -> UserNumber {
        self.0.get_or_intern(user.as_str())
    }

    pub fn id(&self, number: UserNumber) -> UserId {
        self.0.resolve(number).and_then(|id| id.parse().ok()).expect("only valid ids are interned")
    }

    /// The ids that only sign-up can create.
    pub fn signed_up(&self) -> impl Iterator<Item = UserId> {
        self.0.iter().filter_map(|(_, id)| id.parse().ok().filter(UserId::signed_up))
    }

    /// Fails for two ids that a database may have taken for one, since that user's days would be split.
    pub fn refuse_lookalikes(&self) -> Result<()> {
        // Only ids that folding changes are noted, and by their hash, to keep a million users small.
        let mut changed: HashMap<u64, UserNumber> = HashMap::new();
        for (number, id) in &self.0 {
            let folded = fold(id);
            if folded == id {
                continue;
            }
            let earlier = changed.insert(changed.hasher().hash_one(&folded), number);
            let other = self.0.get(&folded).or(earlier).and_then(|other| self.0.resolve(other));
            if let Some(other) = other.filter(|other| fold(other) == folded) {
                bail!(
                    "the user ids {} and {} differ only in case, width or Unicode form, and a database such as \
                     MySQL takes them for one user. Write them alike or, if they are two users, pass --literal-ids",
                    quote(other),
                    quote(id)
                );
            }
        }
        Ok(())
    }
}

fn fold(id: &str) -> Cow<'_, str> {
    if id.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return id.into();
    }
    // By way of capitals, so that ß meets SS.
    ComposingNormalizerBorrowed::new_nfkc().normalize(id).to_uppercase().to_lowercase().into()
}
