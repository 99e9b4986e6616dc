//! A public picture of a user's streak, behind an unguessable link.

mod svg;

use daybit_api::BASE_PATH;
use daybit_core::{Calendar, Date, DayClock, Member, Now};
use hmac::Mac;
use serde::{Deserialize, Serialize};

pub use svg::draw;

use crate::auth::keyed_hash;
use crate::platform::{random, zones};
use crate::shard::ShardId;

const RANDOM_BYTES: usize = 16;

/// What it takes, beside the masks, to draw a badge on any later day without asking the shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Badge {
    pub secret: String,
    clock: DayClock,
    today: Date,
    streak: u32,
    lasts_through: Date,
}

impl Badge {
    pub fn of(member: &Member, calendar: &Calendar, secret: &str) -> Self {
        let ends_at = member.streak_ends_at(calendar, zones::offset);
        Self {
            secret: secret.to_owned(),
            clock: member.clock().clone(),
            today: member.today(),
            streak: member.current_streak(calendar),
            lasts_through: ends_at.map_or(member.today(), |at| member.clock().date_at(at - 1, zones::offset)),
        }
    }

    /// One from KV is checked before it is drawn, since an unknown zone has no today.
    pub fn is_drawable(&self) -> bool {
        zones::validate(&self.clock.time_zone, "time_zone").is_ok()
    }

    pub fn today(&self, now: Now) -> Date {
        self.today.max(self.clock.today(now))
    }

    pub fn streak_on(&self, today: Date) -> u32 {
        if today <= self.lasts_through { self.streak } else { 0 }
    }

    pub fn seconds_left_in(&self, today: Date, now: Now) -> i64 {
        (self.clock.start_of(today + 1, now.zone_offset) - now.instant) / 1000
    }
}

pub fn path(secret: &str) -> String {
    format!("{BASE_PATH}/badges/{secret}.svg")
}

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
