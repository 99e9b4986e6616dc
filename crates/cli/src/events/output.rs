//! A file of events that a kill cannot spoil. A page goes to the disk first, and then its cursor and the file's
//! length are saved together. The next run cuts off whatever lies past that length, and fetches it again.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Selection;
use super::state::{State, StateFile, Unfinished};

pub struct Output {
    file: File,
    state: State,
    state_file: Option<StateFile>,
}

impl Output {
    /// `first_cursor` is where to start if there is no state yet.
    pub fn open(
        path: &Path,
        state_path: Option<&Path>,
        selection: &Selection,
        first_cursor: Option<String>,
    ) -> Result<Self> {
        let in_state = || format!("--state {}", state_path.unwrap_or(path).display());
        let state_file = state_path.map(StateFile::lock).transpose().with_context(in_state)?;
        let earlier = state_file.as_ref().map_or(Ok(None), StateFile::load).with_context(in_state)?;
        if let Some(earlier) = &earlier {
            ensure!(
                earlier.selection == *selection,
                "{} was made with another --format, --types or --program. Pass the same, or use a new state file",
                in_state()
            );
        }
        let is_new = earlier.is_none();
        let mut state =
            earlier.unwrap_or(State { selection: selection.clone(), cursor: first_cursor, unfinished: None });
        let file = resume(path, state_path, &mut state, is_new)
            .with_context(|| format!("cannot write {}", path.display()))?;
        let output = Self { file, state, state_file };
        output.save().with_context(in_state)?;
        Ok(output)
    }

    pub fn cursor(&self) -> Option<String> {
        self.state.cursor.clone()
    }

    pub fn append(&mut self, lines: &str, next_cursor: &str) -> Result<()> {
        let Some(Unfinished { length, .. }) = &mut self.state.unfinished else { return Ok(()) };
        let header = if *length == 0 { self.state.selection.format.header() } else { String::new() };
        let text = header + lines;
        self.file.write_all(text.as_bytes())?;
        self.file.sync_data()?;
        *length += text.len() as u64;
        self.state.cursor = Some(next_cursor.to_owned());
        self.save()
    }

    pub fn close(mut self) -> Result<()> {
        if let Some(Unfinished { length, .. }) = self.state.unfinished.take() {
            // A full disk may have taken part of a page.
            cut(&self.file, length)?;
        }
        self.save()
    }

    fn save(&self) -> Result<()> {
        self.state_file.as_ref().map_or(Ok(()), |file| file.save(&self.state))
    }
}

/// Opens the file at the end of the events before the cursor, and notes that in the state.
fn resume(path: &Path, state_path: Option<&Path>, state: &mut State, is_new: bool) -> Result<File> {
    let metadata = fs::metadata(path).ok();
    ensure!(metadata.as_ref().is_none_or(fs::Metadata::is_file), "it is not a regular file");
    let found_length = metadata.map_or(0, |metadata| metadata.len());
    ensure!(
        !is_new || found_length == 0,
        "it is not empty, and no --state says what it holds. Name a new file"
    );
    let absolute = std::path::absolute(path)?;
    ensure!(
        state_path.map(std::path::absolute).transpose()?.as_ref() != Some(&absolute),
        "it is the state file"
    );

    let length = match &state.unfinished {
        Some(Unfinished { file, length }) => {
            ensure!(
                *file == absolute && found_length >= *length,
                "the last run was killed while it wrote {}. Run again with that file, as it was left",
                file.display()
            );
            *length
        }
        None => found_length,
    };
    let file = File::options().append(true).create(true).open(path)?;
    cut(&file, length)?;
    state.unfinished = Some(Unfinished { file: absolute, length });
    Ok(file)
}

fn cut(file: &File, length: u64) -> Result<()> {
    file.set_len(length)?;
    Ok(file.sync_data()?)
}
