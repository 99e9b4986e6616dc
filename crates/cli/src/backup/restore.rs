use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufReader, Seek};
use std::path::PathBuf;

use anyhow::{Context, Error, Result, anyhow};
use daybit_api::backup::{RestoreParams, RestoreReply};
use daybit_api::{Code, Problem, UserId};

use super::file::Reader;
use super::plan::Plan;
use crate::server::Server;
use crate::terminal::{count, progress, quote};

const MOST_USERS_NAMED: usize = 5;

#[derive(clap::Args)]
pub struct RestoreOptions {
    /// A file from `daybit backup`
    file: PathBuf,
    /// Replace the users and definitions that the deployment already has. They keep their newer sign-in and badges
    #[arg(long)]
    overwrite: bool,
    /// Check the file against the deployment, and write nothing
    #[arg(long)]
    dry_run: bool,
}

/// Verifies the file, plans what to mend, has the server check every page, and only then writes.
pub fn restore(server: &Server, options: &RestoreOptions) -> Result<String> {
    let refused = || format!("nothing was restored from {}", options.file.display());
    let file = File::open(&options.file).with_context(refused)?;
    let mut reader = from_start(&file).with_context(refused)?;
    let pages = reader.verify().with_context(refused)?;
    let created_at = reader.header.created_at;

    let mut plan = Plan::default();
    each_page(&file, pages, "Reading", |number, page| plan.survey(number, page)).with_context(refused)?;
    let mut lines = plan.finish();
    let send = |activity, params: RestoreParams| {
        let mut total = Total::default();
        each_page(&file, pages, activity, |number, page| {
            total.add(server.restore_page(&plan.mend(number, page)?, &params)?);
            Ok(())
        })
        .map(|()| total)
    };

    let checked = send("Checking", RestoreParams { overwrite: options.overwrite, dry_run: true });
    let total = checked.map_err(name_the_option).with_context(refused)?;
    let users = count(total.users, "user");
    lines.extend(total.notes.iter().cloned());
    if options.dry_run {
        lines.extend(total.losses("would be replaced", "would lose"));
        lines
            .push(format!("Dry run: the backup of {created_at} would restore {users}. Nothing was written."));
    } else {
        // After a lost reply, the retry meets the users that the first try wrote.
        send("Restoring", RestoreParams { overwrite: true, dry_run: false })
            .context("the restore stopped part way. To finish it, run it again with --overwrite")?;
        lines.extend(total.losses("replaced", "lost"));
        lines.push(format!("Restored {users} from the backup of {created_at}."));
    }
    Ok(lines.join("\n"))
}

/// The replies to all pages.
#[derive(Default)]
struct Total {
    users: u64,
    replaced: u64,
    losing: BTreeSet<UserId>,
    notes: BTreeSet<String>,
}

impl Total {
    fn add(&mut self, reply: RestoreReply) {
        self.users += u64::from(reply.users);
        self.replaced += u64::from(reply.users_replaced);
        self.losing.extend(reply.users_losing);
        self.notes.extend(reply.notes);
    }

    fn losses(&self, replaced: &str, lose: &str) -> Option<String> {
        let mut named: Vec<_> =
            self.losing.iter().take(MOST_USERS_NAMED).map(|id| quote(id.as_str())).collect();
        named.extend((self.losing.len() > MOST_USERS_NAMED).then(|| "…".to_owned()));
        let who = if named.is_empty() { ".".to_owned() } else { format!(": {}", named.join(", ")) };
        let (all, losing) = (count(self.replaced, "user"), count(self.losing.len() as u64, "user"));
        (self.replaced > 0).then(|| format!("{all} {replaced}; {losing} {lose} newer days or points{who}"))
    }
}

/// Calls `take` with each page and its number, counted from 0.
fn each_page(
    file: &File,
    pages: u64,
    activity: &'static str,
    mut take: impl FnMut(u64, &[u8]) -> Result<()>,
) -> Result<()> {
    let (bar, mut reader) = (progress(activity, Some(pages)), from_start(file)?);
    while let Some(page) = reader.next_page()? {
        take(bar.position(), &page).with_context(|| format!("page {} of {pages}", bar.position() + 1))?;
        bar.inc(1);
    }
    Ok(())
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
