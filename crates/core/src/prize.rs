//! What is won, paid and held: points, and items such as coupons.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A count for each item, by its name in the program's `items`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Items(BTreeMap<String, i64>);

impl Items {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self, name: &str) -> i64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// In order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
        self.0.iter().map(|(name, &count)| (name.as_str(), count))
    }

    /// Adds the others this many times. An item whose count comes to 0 is left out.
    pub fn add(&mut self, others: &Self, times: i64) {
        for (name, count) in others.iter() {
            match self.count(name).saturating_add(count.saturating_mul(times)) {
                0 => self.0.remove(name),
                sum => self.0.insert(name.to_owned(), sum),
            };
        }
    }
}

impl<Name: Into<String>> FromIterator<(Name, i64)> for Items {
    fn from_iter<I: IntoIterator<Item = (Name, i64)>>(counts: I) -> Self {
        Self(counts.into_iter().map(|(name, count)| (name.into(), count)).collect())
    }
}

/// A prize or a cost. In JSON, one without items is just its points.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prize {
    pub points: i64,
    pub items: Items,
}

impl Prize {
    pub fn is_nothing(&self) -> bool {
        self.points == 0 && self.items.is_empty()
    }

    pub fn add(&mut self, other: &Self, times: i64) {
        self.points = self.points.saturating_add(other.points.saturating_mul(times));
        self.items.add(&other.items, times);
    }

    /// What paying it does to a balance.
    #[must_use]
    pub fn negated(&self) -> Self {
        let mut negated = Self::default();
        negated.add(self, -1);
        negated
    }
}

impl From<i64> for Prize {
    fn from(points: i64) -> Self {
        Self { points, items: Items::default() }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
struct WithItems {
    /// 0 if it is left out.
    points: i64,
    #[cfg_attr(feature = "openapi", schema(inline))]
    items: Items,
}

impl Serialize for Prize {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.items.is_empty() {
            return serializer.serialize_i64(self.points);
        }
        WithItems { points: self.points, items: self.items.clone() }.serialize(serializer)
    }
}

/// By hand, since an untagged enum's error does not say which field is wrong.
impl<'de> Deserialize<'de> for Prize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Prize;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number, or an object with points and items")
            }

            fn visit_i64<E: Error>(self, points: i64) -> Result<Prize, E> {
                Ok(points.into())
            }

            fn visit_u64<E: Error>(self, points: u64) -> Result<Prize, E> {
                let too_large = |_| E::invalid_value(Unexpected::Unsigned(points), &self);
                i64::try_from(points).map(Prize::from).map_err(too_large)
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Prize, A::Error> {
                let WithItems { points, items } = WithItems::deserialize(MapAccessDeserializer::new(fields))?;
                Ok(Prize { points, items })
            }
        }
        deserializer.deserialize_any(Either)
    }
}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Prize {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        let either = utoipa::openapi::OneOfBuilder::new().item(i64::schema()).item(WithItems::schema());
        either.description(Some("Points alone, or points and items.")).into()
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Prize {}
