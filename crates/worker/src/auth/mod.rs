//! Who is calling, and whose data they may touch. A handler states its rule by the [guard](guards) that it takes.

mod caller;
mod guards;
pub mod key;
mod limits;
pub mod permissions;
pub mod recovery;
pub mod token;

use hmac::{Hmac, Mac};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

pub use caller::Caller;
pub use daybit_shard::{Participant, Subject};
pub use guards::{Allowed, Anyone, ForMember, ForUser, Guard};
pub use limits::Address;

/// Compares digests, so that the time taken tells nothing of the secret or its length.
pub fn secrets_match(given: &str, expected: &str) -> bool {
    Sha256::digest(given).ct_eq(&Sha256::digest(expected)).into()
}

/// How a key or a recovery key is stored. A fast hash is enough, since each holds at least 128 random bits.
pub fn stored_hash(key: &str) -> String {
    hex::encode(Sha256::digest(key))
}

pub fn keyed_hash(key: impl AsRef<[u8]>, message: &[u8]) -> Hmac<Sha256> {
    Hmac::new_from_slice(key.as_ref())
        .map(|mac: Hmac<_>| mac.chain_update(message))
        .expect("any key fits HMAC")
}
