//! More daily points on some dates, or for some users.

use serde::{Deserialize, Serialize};

use super::{MAX_POINTS, Rules};
use crate::{Date, Invalid, text};

pub const MAX_BOOSTS: usize = 100;
pub const MAX_BOOST_PERCENT: u32 = 10_000;
pub const MAX_TAG_CHARS: usize = 40;
/// The most that a day pays, however many boosts apply, so that no balance outgrows what JSON readers hold exactly.
const MAX_BOOSTED_POINTS: i64 = 10 * MAX_POINTS;

/// It applies where all of `from`, `to` and `tag` that it has do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Boost {
    /// 200 doubles the points.
    pub percent: u32,
    /// The first day that is boosted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Date>,
    /// The last day that is boosted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Date>,
    /// Only for users with this among their `tags`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
}

impl Boost {
    pub fn covers(&self, date: Date) -> bool {
        self.from.is_none_or(|from| from <= date) && self.to.is_none_or(|to| date <= to)
    }

    pub fn validate(&self) -> Result<(), Invalid> {
        Invalid::unless_within(self.percent, 1..=MAX_BOOST_PERCENT, "percent")?;
        if let (Some(from), Some(to)) = (self.from, self.to) {
            Invalid::unless(from <= to, "to", "must not be before `from`")?;
        }
        self.tag.as_ref().map_or(Ok(()), |tag| validate_tag(tag, "tag"))
    }
}

impl Rules {
    /// The boosts that apply to this day of a user with these tags.
    pub fn boosts_on<'a>(&'a self, date: Date, tags: &'a [String]) -> impl Iterator<Item = &'a Boost> {
        let applies =
            move |it: &&Boost| it.covers(date) && it.tag.as_ref().is_none_or(|tag| tags.contains(tag));
        self.boosts.iter().filter(applies)
    }
}

pub fn validate_tag(tag: &str, field: &str) -> Result<(), Invalid> {
    Invalid::unless_short(tag, MAX_TAG_CHARS, field)?;
    let is_plain = !text::is_blank(tag) && !tag.contains(text::is_control) && tag.trim() == tag;
    Invalid::unless(is_plain, field, "must be visible text, without control characters or spaces around it")
}

/// The points times all the boosts, rounded down once.
///
/// ```
/// # use daybit_core::rules::{Boost, boosted};
/// let boosts = [150, 150, 200].map(|percent| Boost { percent, from: None, to: None, tag: None });
/// assert_eq!(boosted(5, &boosts), 22);
/// ```
pub fn boosted<'a>(points: i64, boosts: impl IntoIterator<Item = &'a Boost>) -> i64 {
    // Each boost adds two decimal places, and no integer type holds 200 of them. So this is long multiplication:
    // the fraction is a list of digits in base 100, the least significant first.
    let (mut whole, mut fraction) = (points, Vec::<i64>::new());
    for boost in boosts {
        let (percent, mut carry) = (i64::from(boost.percent), 0);
        for digit in &mut fraction {
            let product = *digit * percent + carry;
            (*digit, carry) = (product % 100, product / 100);
        }
        let hundredths = whole * percent + carry;
        fraction.push(hundredths % 100);
        whole = MAX_BOOSTED_POINTS.min(hundredths / 100);
    }
    whole
}
