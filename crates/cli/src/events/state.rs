//! The file in which `daybit events` keeps its position.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::Selection;

#[derive(Serialize, Deserialize)]
pub struct State {
    pub selection: Selection,
    pub cursor: Option<String>,
    /// The file that a run is writing. If it is here at the start of a run, the last one was killed.
    pub unfinished: Option<Unfinished>,
}

#[derive(Serialize, Deserialize)]
pub struct Unfinished {
    pub file: PathBuf,
    /// Its bytes up to here hold the events before the cursor.
    pub length: u64,
}

pub struct StateFile {
    path: PathBuf,
    /// The state is replaced at each save, so the lock is on a file beside it. A kill releases it.
    _lock: File,
}

impl StateFile {
    pub fn lock(path: &Path) -> Result<Self> {
        let path = std::path::absolute(path)?;
        let lock = File::options().append(true).create(true).open(path.with_added_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!("another run is using it"),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    pub fn load(&self) -> Result<Option<State>> {
        match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => {
                serde_json::from_slice(&bytes?).map(Some).ok().context("it is no state file of daybit events")
            }
        }
    }

    /// A kill leaves the old state or the new one.
    pub fn save(&self, state: &State) -> Result<()> {
        let partial = self.path.with_added_extension("partial");
        let mut file = File::create(&partial)?;
        file.write_all(&serde_json::to_vec(state)?)?;
        file.sync_all()?;
        Ok(fs::rename(partial, &self.path)?)
    }
}
