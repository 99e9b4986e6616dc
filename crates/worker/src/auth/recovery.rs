//! Recovery keys. A key starts with its user's id, which finds the shard, and is stored only as a hash.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use daybit_api::UserId;
use daybit_shard::calls::users::wrong_recovery_key;
use hmac::Mac;

use super::{Subject, keyed_hash};
use crate::error::Result;
use crate::platform::random;

const SECRET_BYTES: usize = 16;

pub fn generate(user: &UserId) -> String {
    spell(user, &random::bytes::<SECRET_BYTES>())
}

/// The same key for the same caller and secret, and as unguessable as a random one without them.
pub fn derive(subject: &Subject, retry_secret: &str, signing_key: &str) -> Result<String> {
    let message = serde_json::to_vec(&("recovery key", subject, retry_secret))?;
    Ok(spell(&subject.user, &keyed_hash(signing_key, &message).finalize().into_bytes()[..SECRET_BYTES]))
}

fn spell(user: &UserId, secret: &[u8]) -> String {
    format!("{}.{}", URL_SAFE_NO_PAD.encode(user.as_str()), hex::encode(secret))
}

pub fn user_of(key: &str) -> Result<UserId> {
    let id = key.split_once('.').and_then(|(id, _)| URL_SAFE_NO_PAD.decode(id).ok());
    id.and_then(|id| String::from_utf8(id).ok()?.parse().ok()).ok_or_else(|| wrong_recovery_key().into())
}
