//! User ids in a table. They stay text, and those that a spreadsheet has damaged are refused, since their days
//! would go to the wrong user.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow, bail};
use daybit_api::UserId;

use super::Column;
use super::cells::{is_null, split_digits, ungrouped};
use crate::terminal::quote;

/// A spreadsheet keeps this many digits of a number, and turns the rest into zeros.
pub(super) const DIGITS_KEPT: usize = 15;
const ADVICE: &str = "Export the ids as text or, if they really look like this, pass --literal-ids";

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// [default: user, user_id or uid]
    #[arg(long, value_name = "NAME")]
    user_column: Option<String>,
    /// Accept ids that look damaged, such as 1.23E+11, '007 or NULL, and ids that differ only in case
    #[arg(long)]
    pub literal_ids: bool,
}

impl Options {
    pub fn column(&self) -> Column {
        Column::chosen("--user-column", self.user_column.as_deref(), &["user", "user_id", "uid"])
    }
}

#[derive(Default)]
pub struct IdReader {
    literal: bool,
    /// The first id that has only zeros past the digits kept, and its line.
    rounded: Option<(UserId, u64)>,
    /// One long id with all its digits shows that the zeros in the others are chance.
    saw_unrounded: bool,
}

impl IdReader {
    pub fn new(options: &Options) -> Self {
        Self { literal: options.literal_ids, ..Self::default() }
    }

    pub fn read(&mut self, text: &str, line: u64) -> Result<UserId> {
        if text.is_empty() {
            bail!("the user id is empty");
        }
        let user: UserId =
            text.parse().map_err(|expected| anyhow!("the user id {} {expected}", quote(text)))?;
        if self.literal {
            return Ok(user);
        }
        if let Some(damage) = damage(text) {
            bail!("the user id {} {damage}. {ADVICE}", quote(text));
        }
        if let (digits, "") = split_digits(text)
            && digits.len() > DIGITS_KEPT
        {
            if digits[DIGITS_KEPT..].bytes().any(|digit| digit != b'0') {
                self.saw_unrounded = true;
            } else if digits.len() > DIGITS_KEPT + 1 && self.rounded.is_none() {
                self.rounded = Some((user.clone(), line));
            }
        }
        Ok(user)
    }

    /// Fails for what only all the ids together can show.
    pub fn finish(self) -> Result<()> {
        match self.rounded {
            Some((user, line)) if !self.saw_unrounded => bail!(
                "row {line}: the user id \"{user}\", like every long one, has only zeros after digit \
                 {DIGITS_KEPT}, as when a spreadsheet has rounded it. {ADVICE}"
            ),
            _ => Ok(()),
        }
    }
}

fn damage(id: &str) -> Option<&'static str> {
    if is_null(id) || matches!(id, "NaN" | "#N/A" | "#REF!" | "#VALUE!" | "#NAME?" | "#DIV/0!" | "#NUM!") {
        Some("stands for a missing value")
    } else if id.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        Some("holds a control character or one that was lost in a conversion")
    } else if id.chars().all(|c| ('０'..='９').contains(&c)) {
        Some("is a number in full-width digits")
    } else if has_added_apostrophe(id) {
        Some("has an apostrophe that a spreadsheet or a dump put on it")
    } else if is_written_as_float(id) || has_thousands_separators(id) {
        Some("looks like a number that a spreadsheet has reformatted")
    } else {
        None
    }
}

/// `'007`, `'007'`, `007'`, Python's `b'007'` or SQL Server's `N'007'`, but not `o'brien` or `james'`.
fn has_added_apostrophe(id: &str) -> bool {
    const APOSTROPHES: [char; 4] = ['\'', '‘', '’', '`'];
    let is_closed = |start: &str| {
        split_digits(start).1.is_empty() || ["b'", "u'", "N'"].iter().any(|open| start.starts_with(open))
    };
    id.starts_with(APOSTROPHES) || id.strip_suffix(APOSTROPHES).is_some_and(is_closed)
}

/// `1.23E+11`, `1E+11` or `122101.0`, but not the hexadecimal `12e45`.
fn is_written_as_float(id: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && split_digits(text).1.is_empty();
    let (whole, rest) = split_digits(id);
    let (fraction, after) = rest.strip_prefix(['.', ',']).map_or(("", rest), split_digits);
    let has_exponent =
        after.strip_prefix(['e', 'E']).is_some_and(|exponent| match exponent.strip_prefix('+') {
            Some(digits) => is_digits(digits),
            None => !fraction.is_empty() && is_digits(exponent),
        });
    let has_zero_fraction =
        after.is_empty() && !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
    !whole.is_empty() && (has_exponent || has_zero_fraction)
}

/// `122,101` or `1.001`, but not the address `192.168.100.101`.
fn has_thousands_separators(id: &str) -> bool {
    ungrouped(id).is_some() && id.parse::<Ipv4Addr>().is_err()
}
