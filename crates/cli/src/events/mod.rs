//! `daybit events`: the feed, as JSON Lines or CSV.

pub mod format;
pub mod output;
mod state;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use daybit_api::Name;
use daybit_api::events::EventParams;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::server::Server;
use crate::terminal::{count, progress};
use format::Format;
use output::Output;

const PAGE_SIZE: u32 = 1000;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The file to write [default: standard output]
    file: Option<PathBuf>,
    /// Go on from the position in this file and keep it there, so that each run appends only what is new
    #[arg(long, value_name = "STATE", requires = "file")]
    state: Option<PathBuf>,
    /// [default: csv if the file's name ends in .csv, and otherwise jsonl]
    #[arg(long)]
    format: Option<Format>,
    /// Only these, as in day.checked_in,streak.broken
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    types: Vec<String>,
    /// If the state file is new, leave out all that has happened so far
    #[arg(long, requires = "state")]
    from_now: bool,
}

/// What is written, and how. It stays the same for the life of a state file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub format: Format,
    pub types: Option<String>,
    pub program: Option<Name>,
}

/// An `EventPage`, whose events keep what a later API adds to them.
#[derive(Deserialize)]
pub struct Page {
    events: Vec<Value>,
    next_cursor: String,
    has_more: bool,
}

/// Gives the report, which is empty if the events went to standard output.
pub fn run(server: &Server, options: &Options, program: Option<Name>) -> Result<String> {
    let mut types = Vec::from_iter(options.types.iter().map(|name| name.trim()));
    types.sort_unstable();
    let selection = Selection {
        format: options.format.unwrap_or_else(|| Format::of_file(options.file.as_deref())),
        types: (!types.is_empty()).then(|| types.join(",")),
        program,
    };
    let Some(path) = &options.file else {
        return print(server, &selection).map(|()| String::new());
    };

    let first_cursor = options.from_now.then(|| "now".to_owned());
    let mut output = Output::open(path, options.state.as_deref(), &selection, first_cursor)?;
    let cursor = output.cursor();
    let written = copy(server, &selection, cursor, |lines, cursor| output.append(lines, cursor));
    // After a failure too, the file is left whole and free to be moved.
    let closed = output.close();
    let written = written?;
    closed?;
    Ok(format!("Wrote {} to {}.", count(written, "event"), path.display()))
}

fn print(server: &Server, selection: &Selection) -> Result<()> {
    let mut header = Some(selection.format.header());
    let printed = copy(server, selection, None, |lines, _| {
        let text = header.take().unwrap_or_default() + lines;
        Ok(io::stdout().write_all(text.as_bytes())?)
    });
    match printed {
        // A reader such as `head` has seen enough.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            Ok(())
        }
        printed => printed.map(drop),
    }
}

/// Gives `write` each page's lines and the cursor after them, up to the feed's end. Gives the number of events.
fn copy(
    server: &Server,
    selection: &Selection,
    cursor: Option<String>,
    mut write: impl FnMut(&str, &str) -> Result<()>,
) -> Result<u64> {
    let Selection { format, types, program } = selection.clone();
    let mut params = EventParams { cursor, limit: Some(PAGE_SIZE), types, program };
    let bar = progress("Events:", None);
    loop {
        let Page { events, next_cursor, has_more } = server.events(&params)?;
        let lines: String = events.iter().map(|event| format.line(event)).collect();
        write(&lines, &next_cursor).context("cannot write the events")?;
        bar.inc(events.len() as u64);
        if !has_more {
            return Ok(bar.position());
        }
        params.cursor = Some(next_cursor);
    }
}
