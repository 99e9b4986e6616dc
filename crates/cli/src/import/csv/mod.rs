//! A table with a row for each day, or with a mask for each month or week.

mod filter;
mod masks;
mod statuses;

use anyhow::{Context, Result, bail};
use daybit_core::DayStatus;

use super::days::Days;
use crate::table::ids::{self, IdReader};
use crate::table::{Column, Header, Source, cells, dates};
use crate::terminal::{progress, quote};
use filter::{Condition, Filter};
use masks::{Period, Periods};
use statuses::Statuses;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Each row holds an integer mask of this period, and a date within it or a year and a month
    #[arg(long, value_name = "PERIOD")]
    masks: Option<Period>,
    #[command(flatten)]
    ids: ids::Options,
    /// [default: date; with --masks, ctime or date]
    #[arg(long, value_name = "NAME")]
    date_column: Option<String>,
    /// The column that is true for a make-up [default: is_backup, if there is one]
    #[arg(long, value_name = "NAME")]
    make_up_column: Option<String>,
    /// [default: flag or mask]
    #[arg(long, value_name = "NAME", requires = "masks")]
    mask_column: Option<String>,
    /// With --masks month, in place of a date [default: year]
    #[arg(long, value_name = "NAME", requires = "masks", conflicts_with = "date_column")]
    year_column: Option<String>,
    /// With --masks month, in place of a date [default: month]
    #[arg(long, value_name = "NAME", requires = "masks", conflicts_with = "date_column")]
    month_column: Option<String>,
    /// Import only the rows with this value. Repeat it to allow another value, or to test another column
    #[arg(long = "where", value_name = "COLUMN=VALUE")]
    conditions: Vec<Condition>,
    /// Take rows for done days even if a column looks like a status that says otherwise
    #[arg(long)]
    all_rows: bool,
    #[command(flatten)]
    dates: dates::Options,
}

/// Gives notes for the report, and more of them in a dry run.
pub fn read(options: &Options, days: &mut Days, is_dry_run: bool) -> Result<Vec<String>> {
    read_table(options, days, is_dry_run).with_context(|| options.source.file.display().to_string())
}

fn read_table(options: &Options, days: &mut Days, is_dry_run: bool) -> Result<Vec<String>> {
    let user = options.ids.column();
    let date_option = "--date-column, or pass --masks if the rows are masks";
    let date = Column::chosen(date_option, options.date_column.as_deref(), &["date"]);
    let mask = Column::chosen("--mask-column", options.mask_column.as_deref(), &["flag", "mask"]);

    let mut table = options.source.open(&[&user, if options.masks.is_some() { &mask } else { &date }])?;
    let user = table.header.require(&user)?;
    let make_up = make_up_column(&table.header, options)?;
    let mask = table.header.find(&mask)?.filter(|&mask| options.masks.is_some() || Some(mask) != make_up);
    let periods = options.masks.map(|period| Periods::new(period, &table.header, options)).transpose()?;
    let date = periods.as_ref().map_or_else(|| table.header.require(&date), |periods| Ok(periods.column))?;
    let mut filter = Filter::new(&options.conditions, &table.header)?;

    let year = periods.as_ref().and_then(|periods| periods.year_column);
    let used = [Some(user), Some(date), make_up, mask, year].into_iter().flatten().chain(filter.columns());
    let ignored = table.header.others(&used.collect::<Vec<_>>());
    let mut statuses = Statuses::new(if options.all_rows { &[] } else { &ignored });

    if let Some(year) = year {
        table.survey(year, |text| cells::decimal(text).is_some(), |_| {})?;
    }
    let dates = table.date_reader(date, &options.dates)?;
    let mut ids = IdReader::new(&options.ids);
    let bar = progress("Rows read:", None);
    let outcome = table.for_each_row(|row| {
        bar.inc(1);
        if !filter.keeps(row) {
            return Ok(());
        }
        statuses.note(row);
        let user = ids.read(row.cell(user), row.line)?;
        let is_make_up = make_up.map_or(Ok(false), |column| cells::boolean(row.cell(column)));
        let status = if is_make_up.context("make-up")? { DayStatus::MadeUp } else { DayStatus::CheckedIn };
        match (&periods, mask.map(|column| row.cell(column))) {
            (Some(periods), Some(mask)) => {
                masks::dates(periods.of(row, &dates)?, mask)?.try_for_each(|date| days.add_day(&user, date, status))
            }
            (None, Some(mask)) if !matches!(cells::boolean(mask), Ok(true)) => bail!(
                "it has the flag or mask {}. Pass --masks month or --masks week or, if that column is a status, \
                 choose the done rows with --where",
                quote(mask)
            ),
            _ => {
                let day = dates.date(row.cell(date))?;
                if let Some(index) = dates.misses_time_in(ignored.iter().map(|&(column, _)| row.cell(column))) {
                    bail!(
                        "its time is in the column {}, where --time-zone cannot reach it. Join the date and the \
                         time in one column or, if the date is your users' own, pass no zone",
                        quote(&ignored[index].1)
                    );
                }
                days.add_day(&user, day, status)
            }
        }
    });
    // This comes first, since the row of a miss may well have no date, or one in the future.
    statuses.finish()?;
    outcome?;
    ids.finish()?;
    if !options.ids.literal_ids {
        days.users.refuse_lookalikes()?;
    }

    let mut notes = Vec::from_iter(table.note_of_total());
    notes.extend(filter.note());
    if is_dry_run {
        notes.extend(Header::note_of_ignored(&ignored));
        notes.extend(dates.note_of_unplaced_times());
    }
    Ok(notes)
}

fn make_up_column(header: &Header, options: &Options) -> Result<Option<usize>> {
    let given = options.make_up_column.as_deref();
    header.optional(&Column::chosen("--make-up-column", given, &["is_backup", "is_make_up", "made_up"]))
}
