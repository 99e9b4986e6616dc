//! HabitBull's export: a row for each habit and day.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use daybit_core::DayStatus;

use super::{Choice, Entry, Habit, comparable};
use crate::table::{Column, Source, cells, dates};
use crate::terminal::count;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    pub choice: Choice,
    #[command(flatten)]
    dates: dates::Options,
}

pub fn read(options: &Options) -> Result<Vec<Habit>> {
    read_table(options).with_context(|| options.source.file.display().to_string())
}

fn read_table(options: &Options) -> Result<Vec<Habit>> {
    let [name, date, value] = ["HabitName", "CalendarDate", "Value"].map(Column::named);
    let mut table = options.source.open(&[&name, &date, &value])?;
    let header = &table.header;
    let (name, date, value) = (header.require(&name)?, header.require(&date)?, header.require(&value)?);
    let details =
        [header.find(&Column::named("HabitCategory"))?, header.find(&Column::named("HabitDescription"))?];
    let comment = header.find(&Column::named("CommentText"))?;
    let dates = table.date_reader(date, &options.dates)?;

    // The file has no ids, so habits of one name are told apart by their category and description.
    let mut habits: HashMap<(String, String), (String, Vec<Entry>)> = HashMap::new();
    let mut unclear_lines = HashSet::new();
    table.for_each_row(|row| {
        ensure!(!row.cell(name).is_empty(), "the habit's name is empty");
        let date = dates.date(row.cell(date))?;
        let is_done = cells::is_positive(row.cell(value)).context("value")?;
        let status = if is_done { DayStatus::CheckedIn } else { DayStatus::None };
        let details =
            details.iter().flatten().map(|&column| row.cell(column)).filter(|text| !text.is_empty());
        let description = details.collect::<Vec<_>>().join(": ");
        let wording = comparable(&description).to_lowercase().replace(|c: char| c.is_ascii_punctuation(), "");
        let (_, entries) =
            habits.entry((comparable(row.cell(name)), wording)).or_insert((description, Vec::new()));
        let note = comment.map_or("", |column| row.cell(column)).to_owned();
        // `1,200` is done in any language, but which amount it is cannot be told.
        let is_unclear = cells::ungrouped(row.cell(value)).is_some();
        unclear_lines.extend(is_unclear.then_some(row.line));
        let amount = cells::decimal(row.cell(value)).filter(|_| !is_unclear);
        entries.push(Entry { date, status, amount, note, line: row.line });
        Ok(())
    })?;
    ensure!(!habits.is_empty(), "it holds no habits");

    let mut habits = Vec::from_iter(habits);
    habits.sort_by_key(|(_, (_, entries))| entries[0].line);
    let habit = |((name, _), (description, mut entries)): ((String, String), (String, Vec<Entry>))| {
        // A habit that is only ticked has the value 1, which is no amount.
        if entries.iter().all(|entry| entry.amount.is_none_or(|amount| amount == 0.0 || amount == 1.0)) {
            entries.iter_mut().for_each(|entry| entry.amount = None);
        }
        let unclear = entries.iter().filter(|entry| unclear_lines.contains(&entry.line)).count() as u64;
        let remark = format!("Left out {} that could have decimals or thousands.", count(unclear, "amount"));
        Habit {
            name,
            description,
            remarks: Vec::from_iter((unclear > 0).then_some(remark)),
            entries: Ok(entries),
        }
    };
    Ok(habits.into_iter().map(habit).collect())
}
