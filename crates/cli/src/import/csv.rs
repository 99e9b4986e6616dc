//! A table with a row for each day, or with a mask for each month or week.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use daybit_api::UserId;
use daybit_core::{Date, DayStatus, Mask, Weekday};

use super::days::Days;
use crate::table::dates::DateReader;
use crate::table::ids::IdReader;
use crate::table::{self, Column, Header, Table, cells};
use crate::terminal::{progress, quote};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// A file with a header row, separated by commas, semicolons or tabs
    file: PathBuf,
    /// Each row holds an integer mask of this period, and a date within it
    #[arg(long, value_name = "PERIOD")]
    masks: Option<Period>,
    /// [default: user, user_id or uid]
    #[arg(long, value_name = "NAME")]
    user_column: Option<String>,
    /// [default: date; with --masks, ctime or date]
    #[arg(long, value_name = "NAME")]
    date_column: Option<String>,
    /// The column that is true for a make-up [default: is_backup, if there is one]
    #[arg(long, value_name = "NAME")]
    make_up_column: Option<String>,
    /// [default: flag or mask]
    #[arg(long, value_name = "NAME", requires = "masks")]
    mask_column: Option<String>,
    /// Accept ids that look damaged, such as 1.23E+11 or NULL
    #[arg(long)]
    literal_ids: bool,
    #[command(flatten)]
    table: table::Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Period {
    /// Day d of the month is 1 << (d-1)
    Month,
    /// Monday is 1, and Sunday is 1 << 6
    Week,
}

pub fn read(options: &Options, days: &mut Days) -> Result<()> {
    read_table(options, days).with_context(|| options.file.display().to_string())
}

fn read_table(options: &Options, days: &mut Days) -> Result<()> {
    let (date_option, date_names): (_, &[&str]) = match options.masks {
        Some(_) => ("--date-column", &["ctime", "date"]),
        None => ("--date-column, or pass --masks if the rows are masks", &["date"]),
    };
    let user = Column::chosen("--user-column", options.user_column.as_deref(), &["user", "user_id", "uid"]);
    let date = Column::chosen(date_option, options.date_column.as_deref(), date_names);
    let mask = Column::chosen("--mask-column", options.mask_column.as_deref(), &["flag", "mask"]);

    let mut table = Table::open(&options.file, options.table.encoding, &[&user, &date])?;
    let (user, date) = (table.header.require(&user)?, table.header.require(&date)?);
    let make_up = make_up_column(&table.header, options)?;
    let mask = match options.masks {
        Some(_) => Some(table.header.require(&mask)?),
        None => table.header.find(&mask)?.filter(|&mask| Some(mask) != make_up),
    };

    let dates = table.date_reader(date, &options.table)?;
    let mut ids = IdReader::new(options.literal_ids);
    let bar = progress("Rows read:", None);
    table.for_each_row(|row| {
        bar.inc(1);
        let user = ids.read(row.cell(user), row.line)?;
        let is_make_up = make_up.map_or(Ok(false), |column| cells::boolean(row.cell(column)));
        let status = if is_make_up.context("make-up")? { DayStatus::MadeUp } else { DayStatus::CheckedIn };
        match (options.masks, mask.map(|column| row.cell(column))) {
            (Some(period), Some(mask)) => add_mask(days, &user, period.dates(&dates, row.cell(date))?, mask, status),
            (None, Some(mask)) if !matches!(cells::boolean(mask), Ok(true)) => bail!(
                "it has the flag or mask {}. Pass --masks month or --masks week, or rename a column that is no mask",
                quote(mask)
            ),
            _ => days.add_day(&user, dates.date(row.cell(date))?, status),
        }
    })?;
    ids.finish()
}

fn make_up_column(header: &Header, options: &Options) -> Result<Option<usize>> {
    let given = options.make_up_column.as_deref();
    let column = Column::chosen("--make-up-column", given, &["is_backup", "is_make_up", "made_up"]);
    if given.is_some() { header.require(&column).map(Some) } else { header.find(&column) }
}

impl Period {
    /// The first date and the length of the period that `text` is in.
    fn dates(self, reader: &DateReader, text: &str) -> Result<(Date, u32)> {
        match self {
            Self::Month => reader.month(text).map(|month| (month.first(), month.day_count())),
            Self::Week => reader.date(text).map(|date| (date.week_start(Weekday::Monday), 7)),
        }
    }
}

fn add_mask(
    days: &mut Days,
    user: &UserId,
    period: (Date, u32),
    text: &str,
    status: DayStatus,
) -> Result<()> {
    let (first, length) = period;
    let mask = Mask(cells::exact_integer(text).context("mask")?);
    let last = mask.last().unwrap_or(0);
    ensure!(last <= length, "mask {} sets day {last}, but the period from {first} has {length} days", mask.0);
    mask.days().try_for_each(|day| days.add_day(user, first + (day as i32 - 1), status))
}
