//! The readers, without a server. The built command is tested against the Worker in the top-level `tests/cli`.

mod backups;
mod balances;
mod batches;
mod csv;
mod dates;
mod events;
mod habits;
mod redis;
mod statuses;
mod workbooks;

use std::io::{Cursor, Write};
use std::path::Path;

use clap::Parser;
use fastrand::Rng;
use zip::write::SimpleFileOptions;

/// What `daybit import SOURCE PATH OPTIONS --dry-run` prints, or its error.
fn dry_run_path(source: &str, path: &Path, options: &[&str]) -> Result<String, String> {
    let start = ["daybit", "import", source, path.to_str().unwrap(), "--dry-run"];
    let arguments = crate::Arguments::try_parse_from(start.iter().chain(options)).unwrap();
    crate::run(arguments).map_err(|error| format!("{error:#}"))
}

fn dry_run(source: &str, content: impl AsRef<[u8]>, options: &[&str]) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    dry_run_path(source, file.path(), options)
}

fn zipped(folder: &str, files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        // Compressing takes most of a fuzzer's time.
        let method = if content.as_ref().len() < 10_000 {
            zip::CompressionMethod::Stored
        } else {
            zip::CompressionMethod::Deflated
        };
        zip.start_file(format!("{folder}{name}"), SimpleFileOptions::default().compression_method(method))
            .unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The lines of a preview that list a month's days.
#[track_caller]
fn months(preview: Result<String, String>) -> Vec<String> {
    preview.unwrap().lines().filter_map(|line| line.strip_prefix("  ")).map(str::to_owned).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug, E: std::fmt::Display>(result: Result<T, E>, words: &[&str]) {
    let message = match result {
        Ok(value) => panic!("expected an error with {words:?}, and got {value:?}"),
        Err(error) => format!("{error:#}"),
    };
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in: {message}");
}

/// A generator for each round, seeded with the round's number. `FUZZ_ROUNDS` sets how many there are.
fn fuzz_rounds() -> impl Iterator<Item = Rng> {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(1000, |rounds| rounds.parse().unwrap());
    (0..rounds).map(Rng::with_seed)
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Some of the days from 1 to `last`, in order. There is at least one.
fn some_days(rng: &mut Rng, last: u32) -> Vec<u32> {
    let sure = rng.u32(1..=last);
    (1..=last).filter(|&day| day == sure || rng.bool()).collect()
}

/// Days as a preview lists them, such as `1-3, 5`.
fn listed(days: &[u32]) -> String {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    days.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(", ")
}

/// A damaged input is either previewed, or refused with one of these words, which say where or why.
#[track_caller]
fn assert_read_or_explained(preview: Result<String, String>, words: &[&str]) {
    match preview {
        Ok(preview) => assert!(preview.ends_with("Nothing was written."), "{preview}"),
        Err(error) => assert!(words.iter().any(|word| error.contains(word)), "{error}"),
    }
}

/// A few random edits: bytes changed or dropped, and `pieces` put in.
fn mutate(rng: &mut Rng, original: &[u8], pieces: &[&str]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..4));
        let piece = if rng.u8(..4) == 0 { vec![rng.u8(..)] } else { pick(rng, pieces).as_bytes().to_vec() };
        bytes.splice(start..end, piece);
    }
    bytes
}

#[test]
fn the_options_do_not_clash() {
    <crate::Arguments as clap::CommandFactory>::command().debug_assert();
}

#[test]
fn a_terminal_is_given_no_commands() {
    assert_eq!(crate::terminal::inert("a\u{1b}[2J\r\u{202e}张三\n"), "a\\u{1b}[2J\\r\\u{202e}张三\n");
}
