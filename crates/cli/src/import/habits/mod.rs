//! Exports of habit trackers, which hold several habits of one person.

mod archive;
mod checkmarks;
mod details;
pub mod habitbull;
pub mod loop_tracker;
mod target;

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow, bail};
use daybit_api::UserId;
use daybit_core::{Date, DayStatus};
use icu_normalizer::ComposingNormalizerBorrowed;

use super::days::Days;
use crate::terminal::{count, quote};

#[derive(clap::Args)]
pub struct Choice {
    /// The Daybit user who gets the days
    #[arg(long, value_name = "ID")]
    pub user: Option<UserId>,
    /// A habit's name, or its number such as '#2'. Without it, the habits are listed
    #[arg(long, value_name = "NAME", requires = "user")]
    pub habit: Option<String>,
    /// Multiply amounts by this, since Daybit's are whole numbers: 1000 turns 2.5 km into 2500 m
    #[arg(long, value_name = "FACTOR", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub scale: u32,
}

pub struct Habit {
    pub name: String,
    /// What tells it from another of the same name.
    pub description: String,
    /// For the report, such as the rules that a program needs to match the habit.
    pub remarks: Vec<String>,
    /// A fault in one habit does not stand in the way of the others.
    pub entries: Result<Vec<Entry>>,
}

/// A day that has a record. Its status is `None` if the record is of a miss.
pub struct Entry {
    pub date: Date,
    pub status: DayStatus,
    pub amount: Option<f64>,
    /// Empty if there is none.
    pub note: String,
    pub line: u64,
}

impl Habit {
    /// Gives notes for the report.
    pub fn add_to(&self, days: &mut Days, user: &UserId, today: Date, scale: u32) -> Result<Vec<String>> {
        let habit = || format!("habit {}", quote(&self.name));
        let entries = self.entries.as_ref().map_err(|error| anyhow!("{error:#}")).with_context(habit)?;
        // Loop marks days as not due ahead of time, and importing such a day would make it the user's today.
        let last = done_dates(entries).fold(today, Date::max);
        let begun = entries.iter().filter(|entry| entry.date <= last);
        for entry in begun.clone() {
            let added = days.add_day(user, entry.date, entry.status);
            added.with_context(|| format!("{}, row {}", habit(), entry.line))?;
        }
        let (details, mut notes) = details::of(begun, user, scale).with_context(habit)?;
        days.details = details;

        let missed = entries.iter().filter(|entry| entry.status == DayStatus::None).count() as u64;
        let ahead = entries.iter().filter(|entry| entry.date > last && !entry.note.is_empty()).count() as u64;
        notes.extend((missed > 0).then(|| {
            format!("Not done: {} of a miss, or of an amount off the target.", count(missed, "record"))
        }));
        notes.extend(
            (ahead > 0).then(|| format!("Left out {} on days that have not begun.", count(ahead, "note"))),
        );
        notes.extend(self.remarks.iter().cloned());
        Ok(notes)
    }

    fn describe(&self, number: usize) -> String {
        let days = match &self.entries {
            Ok(entries) => {
                let dates: BTreeSet<Date> = done_dates(entries).collect();
                let span =
                    dates.first().zip(dates.last()).map(|(first, last)| format!(", {first} to {last}"));
                format!("{} done{}", count(dates.len() as u64, "day"), span.unwrap_or_default())
            }
            Err(error) => format!("{error:#}"),
        };
        let description = if self.description.is_empty() {
            String::new()
        } else {
            format!(" ({})", quote(&self.description))
        };
        format!("#{number} {}{description}: {days}", quote(&self.name))
    }
}

fn done_dates(entries: &[Entry]) -> impl Iterator<Item = Date> {
    entries.iter().filter(|entry| entry.status.is_done()).map(|entry| entry.date)
}

pub fn list(habits: &[Habit]) -> String {
    format!("{}\nNothing was imported. Choose a habit with --habit, and its user with --user.", table(habits))
}

/// By its name, else by its number, else by its name in another case.
pub fn find<'a>(habits: &'a [Habit], wanted: &str) -> Result<&'a Habit> {
    let name = comparable(wanted);
    let matching = |test: &dyn Fn(usize, String) -> bool| -> Vec<(usize, &Habit)> {
        (1..).zip(habits).filter(|&(number, habit)| test(number, comparable(&habit.name))).collect()
    };
    for found in [
        matching(&|_, own| own == name),
        matching(&|number, _| format!("#{number}") == name),
        matching(&|_, own| own.to_lowercase() == name.to_lowercase()),
    ] {
        match found[..] {
            [] => {}
            [(_, habit)] => return Ok(habit),
            [(number, _), ..] => bail!(
                "several habits are named {}. Choose one by its number, as in --habit '#{number}':\n{}",
                quote(wanted),
                table(habits)
            ),
        }
    }
    bail!("no habit is named {}. The file has:\n{}", quote(wanted), table(habits))
}

/// Without the differences that cannot be seen, such as how an accent is stored or which kind of space it is.
fn comparable(text: &str) -> String {
    let composed = ComposingNormalizerBorrowed::new_nfkc().normalize(text);
    let words = composed.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

fn table(habits: &[Habit]) -> String {
    (1..).zip(habits).map(|(number, habit)| habit.describe(number)).collect::<Vec<_>>().join("\n")
}
