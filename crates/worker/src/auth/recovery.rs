//! Recovery keys. A key starts with its user's id, which finds the shard, and is stored only as a hash.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use daybit_api::{Code, UserId};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::platform::random;

pub fn generate(user: &UserId) -> String {
    format!("{}.{}", URL_SAFE_NO_PAD.encode(user.as_str()), hex::encode(random::bytes::<16>()))
}

/// A fast hash is enough, since the key holds 128 random bits.
pub fn hash(key: &str) -> String {
    hex::encode(Sha256::digest(key))
}

pub fn user_of(key: &str) -> Result<UserId> {
    let id = key.split_once('.').and_then(|(id, _)| URL_SAFE_NO_PAD.decode(id).ok());
    id.and_then(|id| String::from_utf8(id).ok()?.parse().ok()).ok_or_else(wrong_key)
}

pub fn wrong_key() -> Error {
    Error::new(Code::RecoveryKeyInvalid, "That recovery key is wrong, or has been replaced by a newer one.")
}
