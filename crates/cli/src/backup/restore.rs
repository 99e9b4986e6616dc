use std::fs::File;
use std::io::{BufReader, Seek};
use std::path::PathBuf;

use anyhow::{Context, Error, Result, anyhow};
use daybit_api::backup::RestoreParams;
use daybit_api::{Code, Problem};

use super::file::Reader;
use crate::server::Server;
use crate::terminal::{count, progress};

#[derive(clap::Args)]
pub struct RestoreOptions {
    /// A file from `daybit backup`
    file: PathBuf,
    /// Replace the users and definitions that the deployment already has. Others stay
    #[arg(long)]
    overwrite: bool,
    /// Check the file against the deployment, and write nothing
    #[arg(long)]
    dry_run: bool,
}

/// Goes through the file three times: to verify it, to have the server check it, and to write it.
pub fn restore(server: &Server, options: &RestoreOptions) -> Result<String> {
    let refused = || format!("nothing was restored from {}", options.file.display());
    let file = File::open(&options.file).with_context(refused)?;
    let mut reader = from_start(&file).with_context(refused)?;
    let pages = reader.verify().with_context(refused)?;
    let created_at = reader.header.created_at;

    let send = |activity, params: RestoreParams| -> Result<u64> {
        let bar = progress(activity, Some(pages));
        let (mut reader, mut users) = (from_start(&file)?, 0);
        while let Some(page) = reader.next_page()? {
            let reply = server.restore_page(&page, &params);
            users +=
                u64::from(reply.with_context(|| format!("page {} of {pages}", bar.position() + 1))?.users);
            bar.inc(1);
        }
        Ok(users)
    };

    let checked = send("Checking", RestoreParams { overwrite: options.overwrite, dry_run: true });
    let users = count(checked.map_err(name_the_option).with_context(refused)?, "user");
    if options.dry_run {
        return Ok(format!(
            "Dry run: the backup of {created_at} would restore {users}. Nothing was written."
        ));
    }
    // After a lost reply, the retry meets the users that the first try wrote.
    send("Restoring", RestoreParams { overwrite: true, dry_run: false })
        .context("the restore stopped part way. To finish it, run it again with --overwrite")?;
    Ok(format!("Restored {users} from the backup of {created_at}."))
}

fn from_start(mut file: &File) -> Result<Reader<BufReader<&File>>> {
    file.rewind().context("it must be a file, not a pipe")?;
    Reader::new(BufReader::new(file))
}

fn name_the_option(error: Error) -> Error {
    match error.downcast_ref::<Problem>() {
        Some(problem) if problem.code == Code::WouldOverwrite => {
            anyhow!("{problem} To overwrite what the deployment has, pass --overwrite")
        }
        _ => error,
    }
}
