//! The `daybit` command: imports, events, backups and restores, over a deployment's HTTP API.

mod backup;
mod events;
mod import;
mod server;
mod table;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};
use daybit_api::Name;
use daybit_core::Instant;

use crate::server::Server;

/// Move check-ins into Daybit, get its events out, and back a deployment up.
#[derive(Parser)]
#[command(version, after_help = "The API key is read from the environment variable DAYBIT_API_KEY.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The program to import into [default: daily], or the only one whose events to write
    #[arg(long, global = true, value_name = "NAME", help_heading = "Deployment")]
    program: Option<Name>,
    #[command(flatten)]
    server: server::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Add days that were done elsewhere, or what users held there. It pays no rewards, and is safe to run again
    Import(Box<import::Options>),
    /// Write the feed of events as JSON Lines or CSV
    Events(events::Options),
    /// Save the whole deployment to a file
    Backup {
        /// An earlier backup there is replaced once the new one is complete
        file: PathBuf,
    },
    /// Load a backup into a deployment
    Restore(backup::RestoreOptions),
}

/// Gives the report to print.
fn run(Arguments { command, program, server }: Arguments) -> Result<String> {
    match command {
        Command::Import(options) => import::run(&options, &program.unwrap_or_else(Name::daily), &server),
        Command::Events(options) => events::run(&Server::new(&server)?, &options, program),
        _ if program.is_some() => bail!("--program is for imports and events: a backup holds every program"),
        Command::Backup { file } => backup::save(&Server::new(&server)?, &file),
        Command::Restore(options) => backup::restore(&Server::new(&server)?, &options),
    }
}

/// By this machine's clock.
fn now() -> Instant {
    Instant::from_epoch_ms(jiff::Timestamp::now().as_millisecond())
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(report) if report.is_empty() => ExitCode::SUCCESS,
        Ok(report) => {
            // The work is done, whether or not a pipe's reader stayed for the report.
            let _ = writeln!(io::stdout(), "{}", terminal::inert(&report));
            ExitCode::SUCCESS
        }
        Err(error) => {
            terminal::warn(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
