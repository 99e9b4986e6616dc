//! Dates as people write them. Nothing is guessed: what could be read in two ways is an error.

use anyhow::{Context, Result, bail};
use daybit_core::{Date, Month};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::cells::split_digits;
use super::time_of_day;
use crate::terminal::quote;

const NOT_A_DATE: &str = "it is not a date such as 2025-03-04";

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
    /// And the line that shows it.
    learned_order: Option<(Order, u64)>,
    time_zone: Option<TimeZone>,
}

impl DateReader {
    pub fn new(given_order: Option<Order>, time_zone: Option<TimeZone>) -> Self {
        Self { given_order, learned_order: None, time_zone }
    }

    /// The first date that exists in only one order settles it for all.
    pub fn learn_order(&mut self, text: &str, line: u64) {
        if self.learned_order.is_none()
            && let Some(([first, second, year], _)) = split_fields(text)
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
        self.read(text).with_context(|| format!("date {}", quote(text)))
    }

    /// A month such as `2025-03` or `202503`, or any date in it.
    pub fn month(&self, text: &str) -> Result<Month> {
        month_alone(text).map_or_else(|| Ok(self.date(text)?.month()), Ok)
    }

    fn read(&self, text: &str) -> Result<Date> {
        match split_digits(text) {
            (seconds, "") if seconds.len() == 10 => {
                return self.place(Timestamp::from_second(seconds.parse()?)?);
            }
            (ms, "") if ms.len() == 13 => return self.place(Timestamp::from_millisecond(ms.parse()?)?),
            (serial, rest) if serial.len() == 5 && (rest.is_empty() || rest.starts_with(['.', ','])) => {
                bail!(
                    "it looks like a spreadsheet's serial number. Format the column as dates, and save it again"
                )
            }
            _ => {}
        }
        let (fields, rest) = split_fields(text).context(NOT_A_DATE)?;
        let date = self.arrange(fields)?;
        match time_of_day::read(rest)
            .context("what follows the day is not a time such as 08:30 or 08:30:00+08:00")?
        {
            Some(seconds) => {
                self.place(Timestamp::from_second(i64::from(date.epoch_days()) * 86_400 + seconds)?)
            }
            None => Ok(date),
        }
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

    fn place(&self, instant: Timestamp) -> Result<Date> {
        let zone = self.time_zone.as_ref().context(
            "it is an instant, whose day depends on the zone. Name your users' zone, as in --time-zone Asia/Shanghai",
        )?;
        let local = zone.to_datetime(instant);
        Date::new(local.year().into(), local.month() as u32, local.day() as u32).context(NOT_A_DATE)
    }
}

pub fn looks_like_one(text: &str) -> bool {
    let reads_in = |order| DateReader::new(Some(order), Some(TimeZone::UTC)).month(text).is_ok();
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
