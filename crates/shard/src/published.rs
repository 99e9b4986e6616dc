//! What KV holds. Only a shard's jobs write it, and any copy may be out of date.

use std::fmt;
use std::str::FromStr;

use daybit_api::{Name, UserId};
use daybit_core::rules::Calendar;
use daybit_core::text::Expected;
use daybit_core::time::ZoneOffset;
use daybit_core::{Date, DayClock, History, Instant, Member, Month, Now};
use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;

/// Which changes go to KV at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PublishMode {
    Always,
    /// Those of members with a badge, or whose copy was lately asked for. The rest wait for the month's end.
    OnDemand,
}

/// One user's masks in one program.
#[derive(Debug, Serialize, Deserialize)]
pub struct Published {
    pub format: u32,
    /// Its program's [`born`](crate::definitions::Edition::born), which tells it from a deleted one of that name.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub born: u32,
    pub revision: i64,
    pub epoch: String,
    pub months: History,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Badge>,
    /// Left out where every change is published at once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_demand: Option<Reach>,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// How far a copy that was published on demand can be relied on.
#[derive(Debug, Serialize, Deserialize)]
pub struct Reach {
    /// Until then, each change is published at once.
    pub current_until: Option<Instant>,
    /// The member's month when the copy was made. Check-ins change no month before it.
    pub open_month: Month,
}

/// A read that KV may answer.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Wanted {
    pub revision: u64,
    /// The read shows only the months before this one.
    pub before: Option<Month>,
}

impl Published {
    /// `None` for a value that this release cannot read.
    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text)
            .ok()
            .filter(|copy: &Self| copy.format == FORMAT && copy.months.validate().is_ok())
    }

    pub fn has_reached(&self, revision: u64) -> bool {
        u64::try_from(self.revision).is_ok_and(|own| own >= revision)
    }

    /// Whether this copy gives the answer that the shard would, or did a moment ago.
    pub fn answers(&self, wanted: Wanted, mode: PublishMode, now: Instant) -> bool {
        let is_good = match &self.on_demand {
            None => mode == PublishMode::Always,
            Some(reach) if reach.current_until.is_some_and(|until| now < until) => true,
            // Any revision but 0 vouches for the months that are over.
            Some(reach) => {
                wanted.revision > 0 && wanted.before.is_some_and(|before| before <= reach.open_month)
            }
        };
        is_good && self.has_reached(wanted.revision)
    }
}

/// What it takes, beside the masks, to draw a badge on any later day without asking the shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Badge {
    pub secret: String,
    pub clock: DayClock,
    today: Date,
    day_ends_at: Instant,
    streak: u32,
    streak_ends_at: Option<Instant>,
}

impl Badge {
    pub(crate) fn of(member: &Member, calendar: &Calendar, secret: &str, zone_offset: ZoneOffset) -> Self {
        Self {
            secret: secret.to_owned(),
            clock: member.clock().clone(),
            today: member.today(),
            day_ends_at: member.day_ends_at(zone_offset),
            streak: member.current_streak(calendar),
            streak_ends_at: member.streak_ends_at(calendar, zone_offset),
        }
    }

    /// The date to draw, and when it ends.
    pub fn day(&self, now: Now) -> (Date, Instant) {
        if now.instant < self.day_ends_at {
            return (self.today, self.day_ends_at);
        }
        let today = self.clock.today(now).max(self.today + 1);
        (today, self.clock.start_of(today + 1, now.zone_offset))
    }

    pub fn streak(&self, now: Instant) -> u32 {
        if self.streak_ends_at.is_some_and(|end| now < end) { self.streak } else { 0 }
    }

    /// The badge's path under the deployment's address.
    pub fn path(secret: &str) -> String {
        format!("{}/badges/{secret}.svg", daybit_api::BASE_PATH)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// Its value is a [`Published`].
    Masks(Name, UserId),
    /// By its secret. Its value is the key of its owner's masks, so a check-in need not rewrite it.
    Badge(String),
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Masks(program, user) => write!(f, "masks/{program}/{user}"),
            Self::Badge(secret) => write!(f, "badges/{secret}"),
        }
    }
}

impl FromStr for Key {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        match text.splitn(3, '/').collect::<Vec<_>>()[..] {
            ["masks", program, user] => Ok(Self::Masks(program.parse()?, user.parse()?)),
            ["badges", secret] => Ok(Self::Badge(secret.to_owned())),
            _ => Err(Expected("a key of masks or of a badge")),
        }
    }
}
