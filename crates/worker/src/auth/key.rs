//! Keys, as `dbk_NUMBER_SECRET_SEAL`. The catalog stores their hashes, and the bulletin brings those to each isolate.
//!
//! The number counts the keys that were made, and the seal vouches for it. So a key that is newer than an isolate's
//! bulletin has it renewed and works at once, and a guess never causes a call to the catalog.

use daybit_api::Code;
use daybit_api::keys::OwnKey;
use hmac::Mac;

use super::{keyed_hash, secrets_match, stored_hash, token};
use crate::app::App;
use crate::error::{Error, Result};
use crate::platform::{now, random};

pub const PREFIX: &str = "dbk_";

pub fn generate(number: u32, signing_key: &str) -> String {
    let start = format!("{PREFIX}{number}_{}", hex::encode(random::bytes::<24>()));
    format!("{start}_{}", seal(&start, signing_key))
}

fn seal(start: &str, signing_key: &str) -> String {
    hex::encode(&keyed_hash(signing_key, start.as_bytes()).finalize().into_bytes()[..8])
}

fn sealed_number(key: &str, signing_key: &str) -> Option<u32> {
    let (start, _) =
        key.rsplit_once('_').filter(|(start, given)| secrets_match(given, &seal(start, signing_key)))?;
    start.strip_prefix(PREFIX)?.split_once('_')?.0.parse().ok()
}

/// The hash alone admits a key, so keys outlast a change of `SIGNING_KEY`.
#[worker::send]
pub(super) async fn verify(app: &App, key: &str, signing_key: &str) -> Result<OwnKey> {
    let (hash, mut bulletin) = (stored_hash(key), app.bulletin().await?);
    if !bulletin.keys.contains_key(&hash) {
        let number = sealed_number(key, signing_key).ok_or_else(token::invalid)?;
        if number > bulletin.keys_made {
            bulletin = app.renew_bulletin().await?;
        }
    }
    match bulletin.keys.get(&hash) {
        None => Err(Error::new(Code::TokenRevoked, "The key has been deleted.")),
        Some(found) if found.expires_at.is_some_and(|end| end <= now().instant) => {
            Err(Error::new(Code::TokenExpired, "The key has expired."))
        }
        Some(found) => Ok(found.clone().into()),
    }
}
