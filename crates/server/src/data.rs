//! The data folder, which one server holds at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

/// Room for every shard to open its database and its log.
const MIN_FREE_MB: u64 = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Alone,
    ClusterNode,
}

impl Role {
    /// The name of the folder for workerd's data. The roles' differ, so a data folder shows which it was made for.
    fn store(self) -> &'static str {
        match self {
            Self::Alone => "store",
            Self::ClusterNode => "cluster",
        }
    }
}

pub struct DataFolder {
    pub path: PathBuf,
    pub role: Role,
    /// workerd inherits it, and the system releases it however workerd ends.
    _lock: File,
}

impl DataFolder {
    pub fn open(path: &Path, role: Role) -> Result<Self> {
        let folder = Self { path: std::path::absolute(path)?, role, _lock: lock(path)? };
        folder.check_role()?;
        folder.check_room()?;
        check_writable(&folder.store())?;
        Ok(folder)
    }

    /// Where workerd keeps its databases.
    pub fn store(&self) -> PathBuf {
        self.path.join(self.role.store())
    }

    /// In the other role, the server would answer as if it had no users.
    fn check_role(&self) -> Result<()> {
        let (other, advice) = match self.role {
            Role::Alone => (Role::ClusterNode, "belongs to a cluster's node, so it needs --cluster-addr"),
            Role::ClusterNode => (
                Role::Alone,
                "holds a single server's data. Give the node a new folder, and move the data with a backup",
            ),
        };
        ensure!(!self.path.join(other.store()).exists(), "{} {advice}", self.path.display());
        Ok(())
    }

    fn check_room(&self) -> Result<()> {
        let disk = rustix::fs::statvfs(&self.path)?;
        let free_mb = disk.f_bavail.saturating_mul(disk.f_frsize) >> 20;
        ensure!(
            free_mb >= MIN_FREE_MB,
            "the disk of {} is full: it has {free_mb} MB free, and starting needs {MIN_FREE_MB}",
            self.path.display()
        );
        Ok(())
    }
}

fn lock(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join("lock")))
        .with_context(|| cannot_write(folder))?;
    match file.try_lock() {
        Ok(()) => crate::keep_open(&file).map(|_| file),
        Err(TryLockError::WouldBlock) => bail!("another server is using {}", folder.display()),
        Err(TryLockError::Error(error)) => Err(error).context(format!("cannot lock {}", folder.display())),
    }
}

/// workerd opens a database at its first request, so one that another user owns would fail only then.
fn check_writable(path: &Path) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK).with_context(|| cannot_write(path))?;
    // KV's values are many files, which are never written twice.
    if path.is_dir() && !path.ends_with("blobs") {
        for entry in fs::read_dir(path).with_context(|| cannot_write(path))? {
            check_writable(&entry?.path())?;
        }
    }
    Ok(())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write to {}", path.display())
}
