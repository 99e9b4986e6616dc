//! Reads the user and the dates out of a key's name.

use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use daybit_api::UserId;
use daybit_core::{Date, DateRange, Month};

use crate::terminal::quote;

/// Narrower than Daybit's years, which leaves fewer ways to read a run of digits.
const YEARS: std::ops::Range<u32> = 1970..2100;
const FIELDS: [(&str, Part); 6] = [
    ("{user}", Part::User),
    ("{yyyy}", Part::Year),
    ("{MM}", Part::Month),
    ("{M}", Part::Month),
    ("{dd}", Part::Day),
    ("{d}", Part::Day),
];
const MISSPELT_FIELDS: [&str; 4] = ["{mm}", "{m}", "{DD}", "{D}"];

#[derive(Clone)]
pub struct KeyPattern {
    parts: Vec<Part>,
    pub form: Form,
    month_is_padded: bool,
    day_is_padded: bool,
}

/// What one key holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    UserMonth,
    UserYear,
    /// Everyone's day, with a user's number as their offset.
    Day,
}

#[derive(Clone, PartialEq)]
enum Part {
    Text(String),
    User,
    Year,
    Month,
    Day,
}

pub struct Reading {
    /// `None` in the key of a day.
    pub user: Option<UserId>,
    pub period: DateRange,
}

impl FromStr for KeyPattern {
    type Err = Error;

    /// Other braces are text, as in the hash tag of `sign:{{user}}:{yyyy}{MM}`.
    fn from_str(pattern: &str) -> Result<Self> {
        let mut found: Vec<_> = FIELDS
            .into_iter()
            .flat_map(|(name, part)| {
                pattern.match_indices(name).map(move |(at, name)| (at, name, part.clone()))
            })
            .collect();
        found.sort_by_key(|&(at, ..)| at);
        let times = |wanted| found.iter().filter(|(.., part)| *part == wanted).count();
        let form = match [Part::User, Part::Year, Part::Month, Part::Day].map(times) {
            _ if MISSPELT_FIELDS.iter().any(|field| pattern.contains(field)) => None,
            [1, 1, 1, 0] => Some(Form::UserMonth),
            [1, 1, 0, 0] => Some(Form::UserYear),
            [0, 1, 1, 1] => Some(Form::Day),
            _ => None,
        };
        let form = form.context(
            "it must hold, once each: {user}, {yyyy} and {MM}; or {user} and {yyyy}; or {yyyy}, {MM} and {dd}. \
             {M} and {d} are the forms without a leading zero",
        )?;

        let (mut parts, mut end) = (Vec::new(), 0);
        for (at, name, part) in found {
            parts.extend([Part::Text(pattern[end..at].to_owned()), part]);
            end = at + name.len();
        }
        parts.push(Part::Text(pattern[end..].to_owned()));
        Ok(Self {
            parts,
            form,
            month_is_padded: pattern.contains("{MM}"),
            day_is_padded: pattern.contains("{dd}"),
        })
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
    pub fn read(&self, key: &[u8]) -> Result<Option<Reading>> {
        let mut readings = self.readings(key, self.month_is_padded, self.day_is_padded);
        let Some((user, period)) = readings.next() else {
            return Ok(None);
        };
        if let Some((other_user, other)) = readings.next() {
            ensure!(self.form != Form::Day, "it is ambiguous: it could be {} or {}", period.from, other.from);
            let [user, other_user] = [user, other_user].map(|id| quote(&String::from_utf8_lossy(id)));
            let (month, other_month) = (period.from.month(), other.from.month());
            bail!("it is ambiguous: it could be user {user} in {month}, or {other_user} in {other_month}");
        }
        if self.form == Form::Day {
            return Ok(Some(Reading { user: None, period }));
        }
        let user = str::from_utf8(user).ok().context("its user id is not UTF-8")?;
        Ok(Some(Reading {
            user: Some(user.parse().map_err(|expected| anyhow!("its user id {expected}"))?),
            period,
        }))
    }

    pub fn needs_other_padding(&self, key: &[u8]) -> bool {
        let matches = |(month, day)| self.readings(key, month, day).next().is_some();
        !matches((self.month_is_padded, self.day_is_padded))
            && [(true, true), (true, false), (false, true), (false, false)].into_iter().any(matches)
    }

    /// The punctuation beside `{user}`, if the id holds it too. So `sign:count:42:202503` may be no user's key.
    pub fn separator_in(&self, user: &UserId) -> Option<char> {
        let at = self.parts.iter().position(|part| *part == Part::User)?;
        let [Part::Text(before), _, Part::Text(after)] = &self.parts[at - 1..=at + 1] else { return None };
        let beside =
            [before.trim_end_matches('{').chars().last(), after.trim_start_matches('}').chars().next()];
        beside.into_iter().flatten().find(|&c| c.is_ascii_punctuation() && user.as_str().contains(c))
    }

    fn readings<'a>(
        &self,
        key: &'a [u8],
        month_is_padded: bool,
        day_is_padded: bool,
    ) -> impl Iterator<Item = (&'a [u8], DateRange)> {
        let widths = |part, is_padded| match (self.parts.contains(&part), is_padded) {
            (false, _) => 0..=0,
            (true, true) => 2..=2,
            (true, false) => 1..=2,
        };
        let day_widths = widths(Part::Day, day_is_padded);
        widths(Part::Month, month_is_padded).flat_map(move |month| {
            day_widths
                .clone()
                .filter_map(move |day| self.read_with(key, (month, month_is_padded), (day, day_is_padded)))
        })
    }

    /// Once the widths of the month and the day are chosen, the user is whatever the other parts leave.
    fn read_with<'a>(
        &self,
        key: &'a [u8],
        month: (usize, bool),
        day: (usize, bool),
    ) -> Option<(&'a [u8], DateRange)> {
        let others_width = self.texts().map(str::len).sum::<usize>() + 4 + month.0 + day.0;
        let user_width =
            key.len().checked_sub(others_width).filter(|&width| (width == 0) == (self.form == Form::Day))?;
        let (mut rest, mut user) = (key, &key[..0]);
        let (mut year, mut month_number, mut day_number) = (0, 1, 1);
        for part in &self.parts {
            match part {
                Part::Text(text) => rest = rest.strip_prefix(text.as_bytes())?,
                Part::User => user = rest.split_off(..user_width)?,
                Part::Year => {
                    year = take_number(&mut rest, (4, true)).filter(|year| YEARS.contains(year))? as i32
                }
                Part::Month => month_number = take_number(&mut rest, month)?,
                Part::Day => day_number = take_number(&mut rest, day)?,
            }
        }
        let first = Date::new(year, month_number, day_number)?;
        let last = match self.form {
            Form::UserMonth => first.month().last(),
            Form::UserYear => Month::new(year, 12)?.last(),
            Form::Day => first,
        };
        Some((user, DateRange::new(first, last)))
    }

    fn texts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }
}

fn take_number(rest: &mut &[u8], (width, is_padded): (usize, bool)) -> Option<u32> {
    let digits = rest.split_off(..width).filter(|digits| is_padded || !digits.starts_with(b"0"))?;
    digits.iter().try_fold(0, |number, &digit| Some(number * 10 + char::from(digit).to_digit(10)?))
}
