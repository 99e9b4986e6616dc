//! Checking a definition before it is stored.

use daybit_api::Name;
use daybit_core::timeline::TimelineRules;
use daybit_core::{Invalid, Rules};
use daybit_shard::definitions::Definition;

use crate::platform::zones;

pub fn checked_program(name: Name, mut rules: Rules) -> Result<Definition, Invalid> {
    rules.validate()?;
    rules.time_zone = zones::validate(&rules.time_zone, "time_zone")?;
    if rules.name.trim().is_empty() {
        rules.name = name.to_string();
    }
    Ok(Definition::Program(name, Box::new(rules)))
}

pub fn checked_timeline(name: Name, mut rules: TimelineRules) -> Result<Definition, Invalid> {
    rules.validate()?;
    rules.time_zone = zones::validate(&rules.time_zone, "time_zone")?;
    Ok(Definition::Timeline(name, rules))
}
