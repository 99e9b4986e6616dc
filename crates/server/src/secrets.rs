//! The two secrets: given by the operator, or else made once and kept in the data folder.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use daybit_api::limits::MIN_SECRET_CHARS;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::data::{DataFolder, Role, cannot_write};
use crate::environment::setting;

pub const NAMES: [&str; 2] = ["API_KEY", "SIGNING_KEY"];

pub fn provide(data: &DataFolder) -> Result<Vec<(String, Value)>> {
    let file = data.path.join("secrets.env");
    let mut text = match fs::read_to_string(&file) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.with_context(|| format!("cannot read {}", file.display()))?,
    };
    let (mut secrets, mut made) = (Vec::new(), Vec::new());
    for name in NAMES {
        let secret = if let Some(secret) = setting(name)?.or_else(|| find(&text, name)) {
            secret
        } else {
            ensure!(data.role == Role::Alone, "set {name}: every node of a cluster needs the same one");
            let secret = new_secret()?;
            text = format!("{}\n{name}={secret}\n", text.trim_end()).trim_start().to_owned();
            made.push(name);
            secret
        };
        ensure!(
            secret.chars().count() >= MIN_SECRET_CHARS,
            "{name} is too short: it needs {MIN_SECRET_CHARS} characters"
        );
        secrets.push((name.to_owned(), secret.into()));
    }
    if !made.is_empty() {
        replace(&data.path, &file, &text).with_context(|| cannot_write(&file))?;
        eprintln!("daybit-server: made {}, saved in {}", made.join(" and "), file.display());
    }
    Ok(secrets)
}

/// As in a shell, the last line wins, and a value may be quoted.
fn find(text: &str, name: &str) -> Option<String> {
    let value = text.lines().rev().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix('='))?;
    let unquoted = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
    Some(unquoted.unwrap_or(value).to_owned())
}

fn new_secret() -> Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)?;
    Ok(hex::encode(bytes))
}

/// A crash or a full disk leaves the old file whole.
fn replace(folder: &Path, file: &Path, text: &str) -> Result<()> {
    let mut new = NamedTempFile::new_in(folder)?;
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    new.persist(file)?;
    Ok(fs::File::open(folder)?.sync_all()?)
}
