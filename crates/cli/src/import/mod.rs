//! `daybit import`: reads and checks a whole source, and only then sends it.

mod balances;
pub mod batches;
pub mod csv;
pub mod days;
mod estimate;
pub mod habits;
mod preview;
pub mod redis;
mod upload;
mod users;

use anyhow::{Context, Result, ensure};
use daybit_api::{Name, UserId};
use daybit_core::{Date, Instant};

use crate::server::{self, Server};
use days::Days;
use habits::{habitbull, loop_tracker};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(subcommand)]
    source: Source,
    /// Check the input and preview a few users, without calling the deployment
    #[arg(long, global = true)]
    dry_run: bool,
}

#[derive(clap::Subcommand)]
enum Source {
    /// Bitmaps in a live Redis, which is only read
    Redis(redis::Options),
    /// A table, as CSV or .xlsx, with a row per day, or with integer masks
    Csv(csv::Options),
    /// An export of Loop Habit Tracker
    Loop(loop_tracker::Options),
    /// An export of HabitBull
    Habitbull(habitbull::Options),
    /// A table of the points, freezes and items that users hold. A user gets theirs only once
    Balances(balances::Options),
}

impl Options {
    /// `None` in a dry run.
    fn server(&self, options: &server::Options) -> Result<Option<Server>> {
        (!self.dry_run).then(|| Server::new(options)).transpose()
    }
}

pub fn run(options: &Options, program: &Name, server: &server::Options) -> Result<String> {
    let (habits, choice) = match &options.source {
        Source::Redis(source) => {
            return import(options, program, server, None, |days, _| redis::read(source, days));
        }
        Source::Csv(source) => {
            return import(options, program, server, None, |days, _| {
                csv::read(source, days, options.dry_run)
            });
        }
        Source::Balances(source) => return balances::run(source, program, options.server(server)?.as_ref()),
        Source::Loop(source) => (loop_tracker::read(source)?, &source.choice),
        Source::Habitbull(source) => (habitbull::read(source)?, &source.choice),
    };
    let Some((user, name)) = choice.user.as_ref().zip(choice.habit.as_ref()) else {
        return Ok(habits::list(&habits));
    };
    let habit = habits::find(&habits, name)?;
    import(options, program, server, Some(user), |days, today| habit.add_to(days, user, today, choice.scale))
}

/// `read` is given today's date, and gives notes for the report.
fn import(
    options: &Options,
    program: &Name,
    server: &server::Options,
    user: Option<&UserId>,
    read: impl FnOnce(&mut Days, Date) -> Result<Vec<String>>,
) -> Result<String> {
    let server = options.server(server)?;
    let (now, today) = clock(server.as_ref(), program, user)?;

    let mut days = Days::new(now.latest_date());
    let mut report = read(&mut days, today).context("nothing was imported")?;
    ensure!(!days.is_empty(), "nothing was imported: the input holds no days. {}", report.join(" "));
    report.push(match &server {
        Some(server) => upload::send(server, program, &mut days)?,
        None => preview::describe(&mut days, today),
    });
    Ok(report.join("\n"))
}

/// The server's clock decides which dates have begun. Asking for it also tries the address, the key and the
/// program before a long read.
fn clock(server: Option<&Server>, program: &Name, user: Option<&UserId>) -> Result<(Instant, Date)> {
    let Some(server) = server else {
        let now = crate::now();
        return Ok((now, now.utc_date()));
    };
    // Reading a user who does not exist stores nothing.
    let summary = server.summary(program, user.unwrap_or(&"daybit-import".parse()?))?;
    Ok((summary.now, summary.today))
}
