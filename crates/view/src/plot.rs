//! A chart's geometry. A day is one unit wide, and y runs downwards from the top of the grid.

use std::fmt::Write;

pub const GRID_STEPS: i64 = 4;
/// With more days than this, the gaps between bars would be thinner than a pixel.
const MOST_DAYS_WITH_GAPS: usize = 120;
/// Heights are scaled to this, since browsers draw very large coordinates wrongly.
const HEIGHT: i64 = 10_000;

pub struct Plot {
    days: usize,
    /// The value at the top of the grid.
    pub top: i64,
}

impl Plot {
    pub fn new(days: usize, highest: i64) -> Self {
        Self { days, top: round_up((highest + GRID_STEPS - 1) / GRID_STEPS) * GRID_STEPS }
    }

    pub fn view_box(&self) -> String {
        format!("0 0 {} {HEIGHT}", self.days)
    }

    pub fn bars(&self, values: &[i64]) -> String {
        let (inset, width) = if self.days > MOST_DAYS_WITH_GAPS { ("0", "1") } else { ("12", ".76") };
        values.iter().enumerate().fold(String::new(), |mut path, (x, &value)| {
            let height = (value as f64 / self.top as f64 * HEIGHT as f64) as i64;
            _ = write!(path, "M{x}.{inset} {HEIGHT}v-{height}h{width}V{HEIGHT}z");
            path
        })
    }

    /// The days that the axis names: evenly spaced back from the last, and at most seven.
    pub fn labelled_days(&self) -> impl Iterator<Item = usize> {
        (0..self.days).rev().step_by(self.days.div_ceil(7).max(1))
    }
}

/// The nearest round number that is no smaller.
fn round_up(least: i64) -> i64 {
    let power = 10_i64.pow(least.max(1).ilog10());
    let round = [2, 3, 4, 5, 6, 8, 10, 12, 16].map(|halves| power * halves / 2);
    round.into_iter().find(|&step| step >= least).unwrap_or(power * 10)
}

#[cfg(test)]
mod tests {
    use super::round_up;

    #[test]
    fn grid_lines_fall_on_round_numbers() {
        assert_eq!([0, 1, 7, 9, 11, 151, 250, 801].map(round_up), [1, 1, 8, 10, 15, 200, 250, 1000]);
    }
}
