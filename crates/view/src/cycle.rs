//! Which days of a reward cycle the page shows.

/// The most days of a cycle that fit in a row.
const ROW_DAYS: u32 = 7;

/// A whole round of a short cycle, or a week of a flat or long one.
pub fn row_around(day: u32, cycle_days: u32) -> std::ops::Range<u32> {
    let round = if cycle_days <= 1 { ROW_DAYS } else { cycle_days };
    let (length, into_round) = (round.min(ROW_DAYS), day.saturating_sub(1) % round);
    let first = day - into_round + (into_round / length * length).min(round - length);
    first..first + length
}

#[cfg(test)]
mod tests {
    use super::row_around;

    #[test]
    fn the_row_holds_today_and_stays_in_one_round() {
        for (day, cycle_days, row) in
            [(1, 1, 1..8), (8, 1, 8..15), (5, 3, 4..7), (7, 7, 1..8), (30, 30, 24..31), (39, 30, 38..45)]
        {
            assert_eq!(row_around(day, cycle_days), row, "day {day} of a cycle of {cycle_days}");
        }
    }
}
