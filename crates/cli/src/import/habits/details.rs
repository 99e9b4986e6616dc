//! A habit's notes and amounts, fitted to what Daybit stores.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use daybit_api::UserId;
use daybit_api::imports::ImportDay;
use daybit_api::limits::MAX_NOTE_CHARS;
use daybit_core::rules::MAX_AMOUNT;
use daybit_core::{Date, text};

use super::Entry;
use crate::terminal::count;

/// Amounts are multiplied by `scale`. Gives the days, and notes for the report on what had to change.
pub fn of<'a>(
    entries: impl Iterator<Item = &'a Entry>,
    user: &UserId,
    scale: u32,
) -> Result<(Vec<ImportDay>, Vec<String>)> {
    // HabitBull repeats rows, so a day has the highest of its amounts and each of its notes once.
    let mut by_date: BTreeMap<Date, (f64, Vec<&str>)> = BTreeMap::new();
    for entry in entries {
        let (amount, notes) = by_date.entry(entry.date).or_default();
        *amount = amount.max(scaled(entry.amount.unwrap_or(0.0), scale));
        if !text::is_blank(&entry.note) && !notes.contains(&entry.note.as_str()) {
            notes.push(&entry.note);
        }
    }

    let (mut days, mut rounded, mut too_high, mut cut) = (Vec::new(), 0, 0, 0);
    for (date, (amount, notes)) in by_date {
        let fits = amount <= MAX_AMOUNT.into();
        ensure!(fits || scale == 1, "the amount of {date} would pass {MAX_AMOUNT}. Pass a smaller --scale");
        too_high += u64::from(!fits);
        rounded += u64::from(fits && amount.fract() != 0.0);
        let note = notes.join("\n");
        cut += u64::from(note.chars().count() > MAX_NOTE_CHARS);
        let amount = Some(amount as u32).filter(|&amount| fits && amount > 0);
        let note = (!note.is_empty()).then(|| note.chars().take(MAX_NOTE_CHARS).collect::<String>());
        if amount.is_some() || note.is_some() {
            days.push(ImportDay { user: user.clone(), date, amount, note });
        }
    }
    let changes = [
        (
            rounded,
            format!(
                "Rounded {} down to a whole number. --scale 10, 100 or 1000 keeps decimals.",
                count(rounded, "amount")
            ),
        ),
        (too_high, format!("Left out {} above {MAX_AMOUNT}.", count(too_high, "amount"))),
        (cut, format!("Cut {} to {MAX_NOTE_CHARS} characters.", count(cut, "note"))),
    ];
    Ok((days, changes.into_iter().filter(|&(times, _)| times > 0).map(|(_, note)| note).collect()))
}

/// To a thousandth, so that 1.1 times 100 is 110 and no more.
pub fn scaled(amount: f64, scale: u32) -> f64 {
    (amount * f64::from(scale) * 1000.0).round() / 1000.0
}
