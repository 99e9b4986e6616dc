use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use daybit_api::backup::BACKUP_FORMAT;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::file::{Reader, Writer};
use crate::server::{self, Server};
use crate::terminal::{count, progress};

/// What the command needs of a `BackupPage`.
#[derive(Deserialize)]
struct Page {
    format: u32,
    users: Vec<Record>,
    next_cursor: Option<String>,
}

#[derive(Deserialize)]
struct Record {
    /// Absent where a user goes on from the page before.
    account: Option<IgnoredAny>,
}

/// Writes beside `path` and then renames, so that a failure leaves an earlier backup as it was.
pub fn save(server: &Server, path: &Path) -> Result<String> {
    let cannot_write = || format!("cannot write {}", path.display());
    let target = replaceable(path).with_context(cannot_write)?;
    let (folder, name) = target.parent().zip(target.file_name()).with_context(cannot_write)?;
    // Only its owner can read a temporary file, and it keeps that mode when it is renamed.
    let partial = tempfile::Builder::new().prefix(name).suffix(".partial").tempfile_in(folder);
    let partial = partial.with_context(cannot_write)?;

    let users = download(server, BufWriter::new(partial.as_file())).context("no backup was made")?;
    partial.as_file().sync_all().with_context(cannot_write)?;
    partial.persist(&target).with_context(cannot_write)?;
    Ok(format!("Saved {} to {}.", count(users, "user"), path.display()))
}

/// The real path behind `path`, if nothing but an earlier backup would be lost there.
fn replaceable(path: &Path) -> Result<PathBuf> {
    if !path.try_exists()? {
        return Ok(std::path::absolute(path)?);
    }
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a regular file");
    if metadata.len() > 0 {
        Reader::new(BufReader::new(File::open(path)?)).context("another file is in the way")?;
    }
    Ok(fs::canonicalize(path)?)
}

/// Gives the number of users.
fn download(server: &Server, output: impl Write) -> Result<u64> {
    let created_at = crate::now();
    let users = progress("Users saved:", None);
    let mut reply = server.backup_page(None)?;
    let file_format = server::parse::<Page>(&reply)?.format;
    ensure!(
        file_format <= BACKUP_FORMAT,
        "the deployment gives format {file_format}. Install the daybit that matches it"
    );
    let mut writer = Writer::new(output, file_format, created_at)?;
    loop {
        let Page { format, users: records, next_cursor } = server::parse(&reply)?;
        ensure!(format == file_format, "the deployment was upgraded meanwhile. Make the backup again");
        writer.add(reply)?;
        users.inc(records.iter().filter(|record| record.account.is_some()).count() as u64);
        let Some(cursor) = next_cursor else {
            writer.finish()?;
            return Ok(users.position());
        };
        reply = server.backup_page(Some(&cursor))?;
    }
}
