//! Numbers and truth values, as databases and spreadsheets write them.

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

/// With a decimal point or a decimal comma.
pub fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether an amount is above 0, or a truth value is true. Separators cannot change that, so none is ambiguous.
pub fn is_positive(text: &str) -> Result<bool> {
    match decimal(&text.replace(is_separator, "")) {
        Some(number) => Ok(number > 0.0),
        None => boolean(text).or_else(|_| bail!("{} is not a number", quote(text))),
    }
}

/// A whole number in which every digit matters, as in a mask.
pub fn exact_integer(text: &str) -> Result<u32> {
    let shown = || quote(text);
    let groups: Vec<&str> = text.split(is_separator).collect();
    let is_digits = |group: &&str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    ensure!(groups[0].len() < 2 || !groups[0].starts_with('0'), "{} is not a plain decimal number", shown());

    let is_grouped =
        groups.len() > 1 && groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let number = if is_grouped && groups.iter().all(is_digits) && groups[0] != "0" {
        ensure!(groups[1..] != ["000"], "{} could be {1} or {1}000", shown(), groups[0]);
        decimal(&groups.concat())
    } else {
        decimal(text)
    };
    let Some(number) =
        number.filter(|number| number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(number))
    else {
        bail!("{} is not a whole number from 0 to {}", shown(), u32::MAX);
    };
    if let Some((mantissa, _)) = text.split_once(['e', 'E']) {
        let digits_kept = mantissa.bytes().filter(u8::is_ascii_digit).count();
        ensure!(
            digits_kept >= number.to_string().len(),
            "{} was rounded by a spreadsheet. Export it again",
            shown()
        );
    }
    Ok(number as u32)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '.' | '\'' | '’')
}
