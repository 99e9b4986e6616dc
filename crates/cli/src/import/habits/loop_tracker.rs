//! Loop Habit Tracker's export: `Habits.csv`, and `NNN name/Checkmarks.csv` for each habit.
//!
//! The combined `Checkmarks.csv` beside `Habits.csv` is not read, since some versions corrupt it.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::archive::Archive;
use super::target::{Frequency, Kind, Target};
use super::{Choice, Habit, checkmarks};
use crate::table::{Column, Table, Text, cells, dates};
use crate::terminal::quote;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The exported zip file, or the folder that it unpacks to
    file: PathBuf,
    #[command(flatten)]
    pub choice: Choice,
    /// For a numeric habit: a day is done at this amount or more, whatever its target in Loop
    #[arg(long, value_name = "AMOUNT", conflicts_with = "at_most")]
    at_least: Option<f64>,
    /// For a numeric habit: a day is done at this amount or less, whatever its target in Loop
    #[arg(long, value_name = "AMOUNT")]
    at_most: Option<f64>,
    #[command(flatten)]
    pub(super) text: Text,
    #[command(flatten)]
    pub(super) dates: dates::Options,
}

impl Options {
    pub(super) fn target(&self) -> Option<Target> {
        self.at_least.map(Target::AtLeast).or(self.at_most.map(Target::AtMost))
    }
}

pub fn read(options: &Options) -> Result<Vec<Habit>> {
    read_archive(options).with_context(|| options.file.display().to_string())
}

fn read_archive(options: &Options) -> Result<Vec<Habit>> {
    let mut archive = Archive::open(&options.file)?;
    let names = archive.names()?;
    // An export that was unpacked and zipped again is one folder down.
    let is_root = |root: &&str| root.is_empty() || root.ends_with('/');
    let roots: Vec<_> =
        names.iter().filter_map(|name| name.strip_suffix("Habits.csv").filter(is_root)).collect();
    let [root] = roots[..] else {
        bail!("an export of Loop holds one Habits.csv, and this has {}", roots.len());
    };
    // A folder's name keeps only the ASCII of its habit's, so the two are matched by the habit's position.
    let mut files: HashMap<u32, Vec<&str>> = HashMap::new();
    for name in &names {
        let folder = name.strip_prefix(root).and_then(|name| name.strip_suffix("/Checkmarks.csv"));
        if let Some(position) = folder.and_then(|folder| whole_number(folder.split(' ').next()?)) {
            files.entry(position).or_default().push(name);
        }
    }

    let list = archive.read(&format!("{root}Habits.csv")).and_then(|bytes| read_list(bytes, options));
    let habits = list.context("Habits.csv")?.into_iter().map(|listed| {
        let Listed { position, kind, frequency, .. } = listed;
        let entries = match files.remove(&position).as_deref() {
            Some([file]) => archive
                .read(file)
                .and_then(|bytes| checkmarks::read(bytes, kind, frequency, options))
                .with_context(|| quote(file)),
            _ => Err(anyhow!("the export does not have one folder {position:03} with its Checkmarks.csv")),
        };
        let has_amounts = entries.iter().flatten().any(|entry| entry.amount.is_some());
        let remarks = Vec::from_iter(listed.note_of_rules(has_amounts, options));
        Habit { name: listed.name, description: listed.question, remarks, entries }
    });
    Ok(habits.collect())
}

/// A row of `Habits.csv`.
struct Listed {
    position: u32,
    name: String,
    question: String,
    unit: String,
    kind: Kind,
    frequency: Frequency,
}

impl Listed {
    /// For the report: the goal or the schedule that makes a program match the habit.
    fn note_of_rules(&self, has_amounts: bool, options: &Options) -> Option<String> {
        let daily_target = match self.kind {
            // A numeric habit's frequency is only the period of its target.
            Kind::Numeric(own) => options.target().or(own.filter(|_| self.frequency.days <= 1)),
            Kind::Unstated if has_amounts => options.target(),
            Kind::Unstated | Kind::YesOrNo => return self.frequency.note_of_schedule(),
        };
        daily_target?.note_of_goal(&self.unit, options.choice.scale)
    }
}

fn read_list(bytes: Vec<u8>, options: &Options) -> Result<Vec<Listed>> {
    let [position, name] = ["Position", "Name"].map(Column::named);
    let mut table = Table::new(Cursor::new(bytes), options.text.encoding, &[&position, &name])?;
    let (position, name) = (table.header.require(&position)?, table.header.require(&name)?);
    let optional = [
        &["Question"][..],
        &["Unit"],
        &["Type"],
        &["Target Type"],
        &["Target Value"],
        &["FrequencyNumerator", "NumRepetitions"],
        &["FrequencyDenominator", "Interval"],
    ]
    .map(|names| table.header.find(&Column::any_of(names)));
    let optional = optional.into_iter().collect::<Result<Vec<_>>>()?;

    let mut habits = Vec::new();
    table.for_each_row(|row| {
        let [question, unit, kind, bound, target, times, days] =
            std::array::from_fn(|index| optional[index].map_or("", |column| row.cell(column)));
        let kind = match (kind, bound) {
            ("YES_NO", ..) => Kind::YesOrNo,
            ("", ..) => Kind::Unstated,
            (_, "AT_LEAST") => Kind::Numeric(cells::decimal(target).map(Target::AtLeast)),
            (_, "AT_MOST") => Kind::Numeric(cells::decimal(target).map(Target::AtMost)),
            _ => Kind::Numeric(None),
        };
        let position = whole_number(row.cell(position)).context("the position is not a number")?;
        let [times, days] =
            [times, days].map(|text| if text.is_empty() { Some(1) } else { whole_number(text) });
        let (times, days) = times.zip(days).context("the frequency is not a number")?;
        habits.push(Listed {
            position,
            name: row.cell(name).to_owned(),
            question: question.to_owned(),
            unit: unit.to_owned(),
            kind,
            frequency: Frequency { times, days },
        });
        Ok(())
    })?;
    ensure!(!habits.is_empty(), "it holds no habits");
    Ok(habits)
}

/// Loop writes some numbers in the digits of the phone's language.
fn whole_number(text: &str) -> Option<u32> {
    cells::ascii_digits(text).parse().ok()
}
