//! Numbers and truth values, as databases and spreadsheets write them.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};

use crate::terminal::quote;

/// How exports write a value that is missing.
pub fn is_null(text: &str) -> bool {
    text.is_empty() || text == "\\N" || text.eq_ignore_ascii_case("null")
}

/// A missing value is false.
pub fn boolean(text: &str) -> Result<bool> {
    // The last forms are those of a MySQL BIT(1).
    match text.to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "是" | "\u{1}" | "b'1'" | "0x01" => Ok(true),
        "false" | "f" | "no" | "n" | "否" | "\0" | "\\0" | "b'0'" | "0x00" => Ok(false),
        _ if is_null(text) => Ok(false),
        _ => match decimal(text) {
            Some(0.0) => Ok(false),
            Some(1.0) => Ok(true),
            _ => bail!("{} is neither true (1, TRUE, yes) nor false (0, FALSE, no)", quote(text)),
        },
    }
}

/// Writes the digits and the decimal mark of other scripts, as a phone in Arabic or Persian has them, in ASCII.
pub fn ascii_digits(text: &str) -> Cow<'_, str> {
    /// Arabic, Persian, Devanagari, Bengali, Thai, Tibetan, Myanmar and full-width.
    const ZEROS: [u32; 8] = [0x660, 0x6F0, 0x966, 0x9E6, 0xE50, 0xF20, 0x1040, 0xFF10];
    if text.is_ascii() {
        return text.into();
    }
    let ascii = |character: char| match character {
        '\u{66b}' => Some('.'),
        '\u{2212}' => Some('-'),
        // Marks of direction stand between the parts of a date.
        '\u{200e}' | '\u{200f}' | '\u{61c}' => None,
        _ => {
            let digit =
                ZEROS.iter().find_map(|&zero| char::from_digit(u32::from(character).checked_sub(zero)?, 10));
            digit.or(Some(character))
        }
    };
    text.chars().filter_map(ascii).collect()
}

/// With a decimal point or a decimal comma.
pub fn decimal(text: &str) -> Option<f64> {
    ascii_digits(text).replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether an amount is above 0, or a truth value is true. Separators cannot change that, so none is ambiguous.
pub fn is_positive(text: &str) -> Result<bool> {
    match decimal(&text.replace(is_separator, "")) {
        Some(number) => Ok(number > 0.0),
        None => boolean(text).or_else(|_| bail!("{} is not a number", quote(text))),
    }
}

/// A whole number in which every digit matters, as in a mask or a balance. `most` is below 2^53.
pub fn exact_number(text: &str, most: i64) -> Result<i64> {
    let shown = || quote(text);
    let digits = split_digits(text).0;
    ensure!(digits.len() < 2 || !digits.starts_with('0'), "{} is not a plain decimal number", shown());
    let number = match ungrouped(text) {
        Some(_) if matches!(&text[digits.len()..], ".000" | ",000") => {
            bail!("{} could be {digits} or {digits}000", shown())
        }
        Some(digits) => decimal(&digits),
        None => decimal(text),
    };
    let Some(number) = number.filter(|number| number.fract() == 0.0 && (0.0..=most as f64).contains(number))
    else {
        bail!("{} is not a whole number from 0 to {most}", shown());
    };
    if let Some((mantissa, _)) = text.split_once(['e', 'E']) {
        let digits_kept = mantissa.bytes().filter(u8::is_ascii_digit).count();
        ensure!(
            digits_kept >= number.to_string().len(),
            "{} was rounded by a spreadsheet. Export it again",
            shown()
        );
    }
    Ok(number as i64)
}

/// The digits of a whole number that is written with thousands separators.
pub fn ungrouped(text: &str) -> Option<String> {
    let (first, rest) = text.split_once(is_separator)?;
    let has_digits = |group: &str, widths: RangeInclusive<usize>| {
        widths.contains(&group.len()) && split_digits(group).1.is_empty()
    };
    let is_grouped = has_digits(first, 1..=3)
        && !first.starts_with('0')
        && rest.split(is_separator).all(|group| has_digits(group, 3..=3));
    is_grouped.then(|| text.replace(is_separator, ""))
}

/// The digits at the start, and the rest.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '.' | '\'' | '’')
}
