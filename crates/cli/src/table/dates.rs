//! Dates as people write them. Nothing is guessed: what could be read in two ways is an error.

use std::cell::Cell;

use anyhow::{Context, Result, bail};
use daybit_core::{Date, Month};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::cells::{ascii_digits, decimal, split_digits};
use super::time_of_day;
use super::zones::Zones;
use crate::terminal::quote;

const NOT_A_DATE: &str = "it is not a date such as 2025-03-04";

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The order in dates such as 3/4/2025, if no row settles it
    #[arg(long, value_name = "ORDER")]
    pub date_order: Option<Order>,
    #[command(flatten)]
    pub zones: Zones,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Order {
    /// Day, month, year
    Dmy,
    /// Month, day, year
    Mdy,
    /// Year, month, day, with a year of two digits
    Ymd,
}

pub struct DateReader {
    given_order: Option<Order>,
    /// The order that a date in the table has settled, and the line of that date.
    learned_order: Option<(Order, u64)>,
    zones: Zones,
    saw_unplaced_time: Cell<bool>,
    saw_date_alone: Cell<bool>,
}

impl DateReader {
    pub fn new(given_order: Option<Order>, zones: Zones) -> Self {
        Self {
            given_order,
            learned_order: None,
            zones,
            saw_unplaced_time: Cell::new(false),
            saw_date_alone: Cell::new(false),
        }
    }

    /// The first date that exists in only one order settles it for all.
    pub fn learn_order(&mut self, text: &str, line: u64) {
        if self.learned_order.is_none()
            && let Some(([first, second, year], _)) = split_fields(&ascii_digits(text))
            && year.len() == 4
            && number(first).and(number(second)).is_some()
        {
            self.learned_order = match (date_of(year, second, first), date_of(year, first, second)) {
                (Some(_), None) => Some((Order::Dmy, line)),
                (None, Some(_)) => Some((Order::Mdy, line)),
                _ => None,
            };
        }
    }

    pub fn date(&self, text: &str) -> Result<Date> {
        self.read(&ascii_digits(text)).with_context(|| format!("date {}", quote(text)))
    }

    /// A month such as `2025-03` or `202503`, or any date in it.
    pub fn month(&self, text: &str) -> Result<Month> {
        month_alone(&ascii_digits(text)).map_or_else(|| Ok(self.date(text)?.month()), Ok)
    }

    /// From two cells. The month is its number or name, or a month of that year in full.
    pub fn month_in_year(&self, year: &str, month: &str) -> Result<Month> {
        let plain = |text: &str, unit| {
            decimal(text.trim_end_matches(unit)).map_or(text.to_owned(), |number| number.to_string())
        };
        let year_digits = Some(plain(year, '年')).filter(|year| year.len() == 4);
        let found = year_digits.and_then(|year| {
            let in_full = || self.month(month).ok().filter(|month| month.year().to_string() == year);
            date_of(&year, &plain(month, '月'), "1").map(Date::month).or_else(in_full)
        });
        found.with_context(|| {
            format!("year {} and month {} are no month such as 2025 and 3", quote(year), quote(month))
        })
    }

    /// For a dry run, after the dates have been read.
    pub fn note_of_unplaced_times(&self) -> Option<String> {
        let note = "Times without an offset were taken to be on your users' clock. If they are in UTC, pass \
                    --stored-in UTC and --time-zone.";
        self.saw_unplaced_time.get().then(|| note.to_owned())
    }

    /// Finds a time of day among a row's other cells, if `--time-zone` was given and the date just read had no time.
    /// The zone cannot be applied to a time that is in a column of its own.
    pub fn misses_time_in<'a>(&self, mut cells: impl Iterator<Item = &'a str>) -> Option<usize> {
        let is_time = |cell: &str| cell.contains(':') && time_of_day::read(cell).is_ok();
        (self.saw_date_alone.take() && self.zones.time_zone.is_some()).then(|| cells.position(is_time))?
    }

    fn read(&self, text: &str) -> Result<Date> {
        let (whole, rest) = split_digits(text);
        let is_number =
            rest.strip_prefix(['.', ',']).map_or(rest, |fraction| split_digits(fraction).1).is_empty();
        match whole.len() {
            10 if is_number => return self.zones.day_of_instant(Timestamp::from_second(whole.parse()?)?),
            13 if is_number => {
                return self.zones.day_of_instant(Timestamp::from_millisecond(whole.parse()?)?);
            }
            5 if is_number => bail!(
                "it looks like a spreadsheet's serial number. Format the column as dates, and save it again"
            ),
            _ => {}
        }
        let (fields, rest) = split_fields(text).context(NOT_A_DATE)?;
        let date = self.arrange(fields)?;
        let time = time_of_day::read(rest)
            .context("what follows the day is not a time such as 08:30 or 08:30:00+08:00")?;
        let Some(time) = time else {
            self.saw_date_alone.set(true);
            return Ok(date);
        };
        if self.zones.time_zone.is_none() && time.seconds > 0 {
            self.saw_unplaced_time.set(true);
        }
        self.zones.day_of(date, time)
    }

    fn arrange(&self, [a, b, c]: [&str; 3]) -> Result<Date> {
        let in_order = |order| match order {
            Order::Dmy => date_of(c, b, a),
            Order::Mdy => date_of(c, a, b),
            Order::Ymd => date_of(a, b, c),
        };
        let real = |order| in_order(order).context("there is no such day");
        if number(a).is_none() && c.len() == 4 {
            return real(Order::Mdy);
        } else if a.len() == 4 {
            return real(Order::Ymd);
        } else if number(b).is_none() && c.len() == 4 {
            return real(Order::Dmy);
        }
        match (self.given_order, self.learned_order) {
            (Some(order), _) => in_order(order).context("there is no such day in the order of --date-order"),
            _ if c.len() != 4 => bail!("it has no four-digit year. Pass --date-order dmy, mdy or ymd"),
            (None, Some((order, line))) => in_order(order).with_context(|| {
                format!("there is no such day in the order that row {line} has. --date-order sets one for all rows")
            }),
            (None, None) if in_order(Order::Dmy) == in_order(Order::Mdy) => real(Order::Dmy),
            (None, None) => bail!("day and month could be swapped. Pass --date-order dmy or --date-order mdy"),
        }
    }
}

/// Whether the text could be a date or a month.
pub fn looks_like_one(text: &str) -> bool {
    let zones = Zones { time_zone: Some(TimeZone::UTC), stored_in: Some(TimeZone::UTC) };
    let reads_in = |order| DateReader::new(Some(order), zones.clone()).month(text).is_ok();
    [Order::Dmy, Order::Mdy].into_iter().any(reads_in)
}

/// The three fields of a date as they stand, and what follows them.
fn split_fields(text: &str) -> Option<([&str; 3], &str)> {
    if matches!(split_digits(text).0.len(), 8 | 14) {
        return Some(([&text[..4], &text[4..6], &text[6..8]], &text[8..]));
    }
    let (mut fields, mut rest) = ([""; 3], text);
    for (index, field) in fields.iter_mut().enumerate() {
        if index > 0 {
            rest = rest.trim_start_matches(['-', '/', '.', ',', ' ', '年', '月', '년', '월']);
        }
        (*field, rest) = match split_digits(rest) {
            ("", _) => rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count()),
            digits => digits,
        };
    }
    let is_field = |field: &&str| number(field).is_some() || month_number(field).is_some();
    // In `2025-03 08:30`, the third field is the hour.
    let is_date = fields.iter().all(is_field) && !rest.starts_with(':');
    is_date.then(|| (fields, rest.trim_start_matches(['日', '号', '일', '.', ','])))
}

fn month_alone(text: &str) -> Option<Month> {
    let (year, month) = match split_digits(text) {
        (digits, "") if digits.len() == 6 => digits.split_at(4),
        (year, rest) if year.len() == 4 => {
            (year, rest.strip_prefix(['-', '/', '年'])?.trim_end_matches('月'))
        }
        _ => return None,
    };
    date_of(year, month, "1").map(Date::month)
}

fn date_of(year: &str, month: &str, day: &str) -> Option<Date> {
    let year = match year.len() {
        4 => number(year)?,
        2 => 2000 + number(year)?,
        _ => return None,
    };
    Date::new(year as i32, month_number(month)?, number(day).filter(|_| day.len() <= 2)?)
}

fn month_number(field: &str) -> Option<u32> {
    if field.len() <= 2 { number(field) } else { Month::number_named(field) }
}

fn number(field: &str) -> Option<u32> {
    field.parse().ok()
}
