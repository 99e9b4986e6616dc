//! Settings, from the environment or from the files that it names.

use std::env::{self, VarError};
use std::fs;

use anyhow::{Context, Result, bail};

/// The value of `NAME`, or else the text of the file that `NAME_FILE` names.
pub fn setting(name: &str) -> Result<Option<String>> {
    let value = match (variable(name)?, variable(&format!("{name}_FILE"))?) {
        (Some(_), Some(_)) => bail!("both {name} and {name}_FILE are set: keep one"),
        (None, Some(file)) => {
            Some(fs::read_to_string(&file).with_context(|| format!("cannot read {name}_FILE, {file}"))?)
        }
        (value, None) => value,
    };
    Ok(value.map(|text| text.trim().to_owned()))
}

fn variable(name: &str) -> Result<Option<String>> {
    match env::var(name) {
        Ok(value) => Ok(Some(value).filter(|value| !value.is_empty())),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => bail!("{name} is not UTF-8"),
    }
}
