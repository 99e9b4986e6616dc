//! What done days pay.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{MAX_CYCLE_DAYS, MAX_THRESHOLD_DAYS, MAX_THRESHOLDS, Rules, is_default};
use crate::{Invalid, Prize};

/// Prizes, by the number of days that wins them.
pub type Thresholds = BTreeMap<u32, Prize>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
#[cfg_attr(feature = "strict", serde(deny_unknown_fields))]
pub struct Rewards {
    /// A cycle: the nth done day pays the nth prize, and after the last it begins again.
    pub daily: Vec<Prize>,
    #[serde(skip_serializing_if = "is_default")]
    pub cycle_by: CycleBy,
    /// Prizes by longest streak, paid once ever.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, Prize>))]
    pub streak: Thresholds,
    /// Whether each new streak wins the `streak` prizes again.
    #[serde(skip_serializing_if = "is_default")]
    pub streak_repeats: bool,
    /// Prizes by done days in a week, paid once a week.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, Prize>))]
    pub week_total: Thresholds,
    /// Prizes by done days in a month, paid once a month.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, Prize>))]
    pub month_total: Thresholds,
    /// Prizes by all done days, paid once ever.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, Prize>))]
    pub total: Thresholds,
}

/// Which done days the cycle counts: those of the streak (the default), all, or those of the week or the month.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum CycleBy {
    Total,
    Week,
    Month,
    #[default]
    #[cfg_attr(not(feature = "strict"), serde(other))]
    Streak,
}

impl Rewards {
    /// The entry of the cycle that pays the nth done day, counted from 1.
    pub fn cycle_index(&self, nth: u32) -> Option<usize> {
        (nth.checked_sub(1)? as usize).checked_rem(self.daily.len())
    }

    pub(super) fn validate(&self, rules: &Rules) -> Result<(), Invalid> {
        Invalid::unless_few(self.daily.len(), MAX_CYCLE_DAYS, "daily", "entries")?;
        for (index, prize) in self.daily.iter().enumerate() {
            rules.validate_prize(prize, &format!("daily[{index}]"))?;
        }
        for (field, thresholds, most_days) in [
            ("streak", &self.streak, MAX_THRESHOLD_DAYS),
            ("week_total", &self.week_total, 7),
            ("month_total", &self.month_total, 31),
            ("total", &self.total, MAX_THRESHOLD_DAYS),
        ] {
            Invalid::unless_few(thresholds.len(), MAX_THRESHOLDS, field, "thresholds")?;
            for (&days, prize) in thresholds {
                let field = format!("{field}.{days}");
                let reason = format_args!("must be a threshold of 1 to {most_days} days");
                Invalid::unless((1..=most_days).contains(&days), &field, reason)?;
                rules.validate_prize(prize, &field)?;
            }
        }
        Ok(())
    }
}
