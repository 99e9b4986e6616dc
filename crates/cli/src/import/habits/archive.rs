//! A zip file, or the folder that it was unpacked into.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

/// A century of days with long notes is far smaller.
const MAX_FILE_MB: u64 = 16;

pub enum Archive {
    Zip(ZipArchive<File>),
    Folder(PathBuf),
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self::Folder(path.to_owned()));
        }
        let zip = ZipArchive::new(File::open(path)?);
        zip.map(Self::Zip).context("it is not a whole zip file. In Loop's settings, choose \"Export as CSV\"")
    }

    /// Paths, with `/` between their parts. Of a folder, only the first two levels.
    pub fn names(&self) -> Result<Vec<String>> {
        let root = match self {
            Self::Zip(zip) => return zip.file_names().map(|name| Ok(name?.into_owned())).collect(),
            Self::Folder(root) => root,
        };
        let mut names = Vec::new();
        for entry in fs::read_dir(root)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_dir() {
                for inner in fs::read_dir(entry.path())? {
                    names.push(format!("{name}/{}", inner?.file_name().to_string_lossy()));
                }
            }
            names.push(name);
        }
        Ok(names)
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let file: Box<dyn Read> = match self {
            Self::Zip(zip) => Box::new(zip.by_name(name)?),
            Self::Folder(root) => Box::new(File::open(root.join(name))?),
        };
        let (mut bytes, limit) = (Vec::new(), MAX_FILE_MB << 20);
        file.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= limit, "it is larger than {MAX_FILE_MB} MB");
        Ok(bytes)
    }
}
