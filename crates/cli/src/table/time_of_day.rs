//! What may follow a date.

use anyhow::{Context, Result, ensure};

use super::cells::split_digits;

#[derive(Clone, Copy)]
pub struct TimeOfDay {
    /// Since midnight.
    pub seconds: i64,
    /// In seconds east of UTC.
    pub offset: Option<i64>,
}

/// `None` if nothing follows the date.
pub fn read(text: &str) -> Result<Option<TimeOfDay>> {
    if text.is_empty() {
        return Ok(None);
    }
    let text = text.trim_start().to_ascii_uppercase();
    let (mut half, rest) = split_half_of_day(text.strip_prefix('T').unwrap_or(&text));
    let ([mut hour, minute, second], mut rest) = split_clock(rest).context("it has no hour and minute")?;
    if let Some(fraction) = rest.strip_prefix(['.', ',']) {
        rest = split_digits(fraction).1;
    }
    if half.is_none() {
        (half, rest) = split_half_of_day(rest.trim_start());
    }
    if let Some(first_hour) = half {
        ensure!(hour <= 12, "the hour is past 12");
        hour = hour % 12 + first_hour;
    }
    ensure!(hour < 24 && minute < 60 && second <= 60, "no clock shows it");
    let offset = match rest.trim_start() {
        "" => None,
        offset => Some(offset_seconds(offset).context("its offset must be Z, UTC or a number")?),
    };
    // A leap second belongs to the day that it ends.
    Ok(Some(TimeOfDay { seconds: hour * 3600 + minute * 60 + second.min(59), offset }))
}

/// Takes AM or PM off the start of the text, and gives 0 or 12 for it.
fn split_half_of_day(text: &str) -> (Option<i64>, &str) {
    let halves = [("AM", 0), ("PM", 12), ("上午", 0), ("下午", 12)];
    let named =
        halves.into_iter().find_map(|(name, hour)| Some((Some(hour), text.strip_prefix(name)?.trim_start())));
    named.unwrap_or((None, text))
}

/// `8:30`, `08:30:00`, `083000` or `8时30分`.
fn split_clock(text: &str) -> Option<([i64; 3], &str)> {
    let (digits, rest) = split_digits(text);
    if digits.len() == 6 {
        let number: i64 = digits.parse().ok()?;
        return Some(([number / 10_000, number / 100 % 100, number % 100], rest));
    }
    let (minute, rest) = split_digits(rest.strip_prefix([':', '时', '時', '点'])?);
    let (second, rest) = match rest.strip_prefix([':', '分']).map(split_digits) {
        Some(("", rest)) => ("0", rest),
        Some((second, rest)) => (second, rest.trim_start_matches('秒')),
        None => ("0", rest),
    };
    let number = |digits: &str| digits.parse::<u8>().ok().map(i64::from);
    Some(([number(digits)?, number(minute)?, number(second)?], rest))
}

/// `Z`, `UTC`, `+08`, `+0800`, `+08:00` or `GMT+8`. A name such as CST stands for several offsets.
pub fn offset_seconds(text: &str) -> Option<i64> {
    if matches!(text, "Z" | "UTC" | "GMT") {
        return Some(0);
    }
    let signed = text.strip_prefix("UTC").or(text.strip_prefix("GMT")).unwrap_or(text);
    let (hours, minutes) = match split_digits(signed.strip_prefix(['+', '-'])?) {
        (digits, "") if digits.len() == 4 => digits.split_at(2),
        (hours, "") => (hours, "0"),
        (hours, rest) => (hours, rest.strip_prefix(':')?),
    };
    let below =
        |digits: &str, limit: u8| digits.parse().ok().filter(|&number: &u8| number < limit).map(i64::from);
    let seconds = below(hours, 24)? * 3600 + below(minutes, 60)? * 60;
    Some(if signed.starts_with('-') { -seconds } else { seconds })
}
