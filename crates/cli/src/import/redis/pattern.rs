//! Reads the user and the month out of a key's name.

use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use daybit_api::UserId;
use daybit_core::Month;

use crate::terminal::quote;

/// Narrower than Daybit's years, which leaves fewer ways to read a run of digits.
const YEARS: std::ops::Range<u32> = 1970..2100;

#[derive(Clone)]
pub struct KeyPattern {
    parts: Vec<Part>,
    month_is_padded: bool,
}

#[derive(Clone, PartialEq)]
enum Part {
    Text(String),
    User,
    Year,
    Month,
}

impl FromStr for KeyPattern {
    type Err = Error;

    /// Other braces are text, as in the hash tag of `sign:{{user}}:{yyyy}{MM}`.
    fn from_str(pattern: &str) -> Result<Self> {
        let fields =
            [("{user}", Part::User), ("{yyyy}", Part::Year), ("{MM}", Part::Month), ("{M}", Part::Month)];
        let mut found: Vec<_> = fields
            .iter()
            .flat_map(|(name, part)| pattern.match_indices(name).map(move |(at, name)| (at, name, part)))
            .collect();
        found.sort_by_key(|&(at, ..)| at);
        let is_once = |wanted| found.iter().filter(|&&(.., part)| *part == wanted).count() == 1;
        ensure!(
            [Part::User, Part::Year, Part::Month].into_iter().all(is_once),
            "it must hold {{user}}, {{yyyy}}, and {{MM}} or {{M}}, once each"
        );

        let (mut parts, mut end) = (Vec::new(), 0);
        for (at, name, part) in found {
            parts.extend([Part::Text(pattern[end..at].to_owned()), part.clone()]);
            end = at + name.len();
        }
        parts.push(Part::Text(pattern[end..].to_owned()));
        Ok(Self { parts, month_is_padded: pattern.contains("{MM}") })
    }
}

impl KeyPattern {
    /// For SCAN: every key that holds the pattern's longest text, so that near misses are seen too.
    pub fn glob(&self) -> String {
        let longest = self.texts().rev().max_by_key(|text| text.len()).unwrap_or_default();
        let mut glob = String::from("*");
        for character in longest.chars() {
            if matches!(character, '*' | '?' | '[' | ']' | '\\') {
                glob.push('\\');
            }
            glob.push(character);
        }
        glob + "*"
    }

    /// `None` for a key of another form. Fails for one that can be read in two ways, or whose id is not allowed.
    pub fn read(&self, key: &[u8]) -> Result<Option<(UserId, Month)>> {
        let mut readings = self.readings(key, self.month_is_padded);
        let Some((user, month)) = readings.next() else {
            return Ok(None);
        };
        if let Some((other_user, other_month)) = readings.next() {
            let [user, other_user] = [user, other_user].map(|id| quote(&String::from_utf8_lossy(id)));
            bail!("it is ambiguous: it could be user {user} in {month}, or {other_user} in {other_month}");
        }
        let user = str::from_utf8(user).ok().context("its user id is not UTF-8")?;
        Ok(Some((user.parse().map_err(|expected| anyhow!("its user id {expected}"))?, month)))
    }

    pub fn would_match_with_other_padding(&self, key: &[u8]) -> bool {
        self.readings(key, !self.month_is_padded).next().is_some()
    }

    fn readings<'a>(&self, key: &'a [u8], padded: bool) -> impl Iterator<Item = (&'a [u8], Month)> {
        let month_widths = if padded { 2..=2 } else { 1..=2 };
        month_widths.filter_map(move |width| self.read_with(key, width, padded))
    }

    /// Once the month's width is chosen, the user is whatever the other parts leave.
    fn read_with<'a>(&self, key: &'a [u8], month_width: usize, padded: bool) -> Option<(&'a [u8], Month)> {
        let others_width = self.texts().map(str::len).sum::<usize>() + 4 + month_width;
        let user_width = key.len().checked_sub(others_width).filter(|&width| width > 0)?;
        let (mut rest, mut user, mut year, mut month) = (key, None, None, None);
        for part in &self.parts {
            match part {
                Part::Text(text) => rest = rest.strip_prefix(text.as_bytes())?,
                Part::User => user = rest.split_off(..user_width),
                Part::Year => year = number(rest.split_off(..4)?).filter(|year| YEARS.contains(year)),
                Part::Month if !padded && rest.starts_with(b"0") => return None,
                Part::Month => month = number(rest.split_off(..month_width)?),
            }
        }
        user.zip(Month::new(year? as i32, month?))
    }

    fn texts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }
}

fn number(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |number, &digit| Some(number * 10 + char::from(digit).to_digit(10)?))
}
