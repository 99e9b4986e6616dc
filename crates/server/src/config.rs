//! workerd's configuration: the one that scripts/build-server made of wrangler.toml, and the settings.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::num::NonZeroU32;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::data::{DataFolder, cannot_write};
use crate::environment::setting;

/// The variables that take only certain values.
const CHOICES: [(&str, [&str; 2]); 3] = [
    ("OPEN_SIGNUP", ["true", "false"]),
    ("ALLOW_PRIVATE_WEBHOOKS", ["true", "false"]),
    ("KV_PUBLISH", ["always", "on-demand"]),
];

#[derive(Serialize, Deserialize)]
pub struct Config {
    main: PathBuf,
    assets: Assets,
    pub vars: Map<String, Value>,
    ratelimits: Vec<RateLimit>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct Assets {
    directory: PathBuf,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct RateLimit {
    name: String,
    namespace_id: String,
    simple: Allowance,
}

#[derive(Serialize, Deserialize)]
struct Allowance {
    limit: NonZeroU32,
    period: u32,
}

impl Config {
    /// Each variable and each rate limit in `lib`'s config.json is a setting of the same name.
    pub fn load(lib: &Path) -> Result<Self> {
        let file = lib.join("config.json");
        let text = fs::read_to_string(&file).with_context(|| {
            format!("cannot read {}, which must stay beside this program", file.display())
        })?;
        let mut config: Self = serde_json::from_str(&text).with_context(|| file.display().to_string())?;
        config.main = lib.join(&config.main);
        config.assets.directory = lib.join(&config.assets.directory);

        for (name, value) in &mut config.vars {
            if let Some(given) = setting(name)? {
                check_variable(name, &given)?;
                *value = given.into();
            }
        }
        for RateLimit { name, simple, .. } in &mut config.ratelimits {
            if let Some(given) = setting(name)? {
                let wrong = || format!("{name} is {given:?}, but must be a number of calls, 1 or more");
                simple.limit = given.parse().ok().with_context(wrong)?;
            }
        }
        Ok(config)
    }

    /// Returns a path for workerd to read, which lasts as long as the file is open.
    ///
    /// workerd takes variables only from a file called wrangler.json, and two of them are secret. So that
    /// path is a link to an open file with no name, which no listing, copy or backup of the folder includes.
    pub fn hand_over(&self, data: &DataFolder) -> Result<(PathBuf, File)> {
        let link = data.path.join("wrangler.json");
        let write = || -> Result<File> {
            let mut file = tempfile::tempfile_in(&data.path)?;
            file.write_all(&serde_json::to_vec(self)?)?;
            file.rewind()?;
            if link.is_symlink() {
                fs::remove_file(&link)?;
            }
            symlink(format!("/dev/fd/{}", crate::keep_open(&file)?), &link)?;
            Ok(file)
        };
        let file = write().with_context(|| cannot_write(&link))?;
        Ok((link, file))
    }
}

fn check_variable(name: &str, value: &str) -> Result<()> {
    if let Some((_, choices)) = CHOICES.iter().find(|(known, _)| *known == name) {
        ensure!(choices.contains(&value), "{name} is {value:?}, but must be {}", choices.join(" or "));
    }
    Ok(())
}
