//! A public picture of a user's streak, behind an unguessable link.

mod svg;

use hmac::Mac;

pub use svg::draw;

use crate::auth::keyed_hash;
use crate::platform::random;
use crate::shard::ShardId;

const RANDOM_BYTES: usize = 16;

/// A secret ends with its shard, so that a new badge can be served before KV has it.
pub fn new_secret(shard: ShardId, signing_key: &str) -> String {
    let random = random::bytes::<RANDOM_BYTES>();
    hex::encode([&random[..], &[u8::from(shard) ^ disguise(&random, signing_key)]].concat())
}

pub fn is_secret(text: &str) -> bool {
    decode(text).is_some()
}

pub fn shard_of(secret: &str, signing_key: &str) -> Option<ShardId> {
    let [random @ .., shard] = decode(secret)?;
    ShardId::try_from(shard ^ disguise(&random, signing_key)).ok()
}

fn decode(secret: &str) -> Option<[u8; RANDOM_BYTES + 1]> {
    hex::FromHex::from_hex(secret).ok()
}

/// The shard's number comes from the user's id, so it is hidden.
fn disguise(random: &[u8], signing_key: &str) -> u8 {
    keyed_hash(signing_key, random).finalize().into_bytes()[0]
}
