//! The chart's geometry. A day is one unit wide and a user one unit high, and y runs downwards from `top`.

use std::fmt::Write;

use daybit_api::stats::DayStats;

pub const GRID_STEPS: u32 = 4;
/// With more days than this, the gaps between bars would be thinner than a pixel.
const MOST_DAYS_WITH_GAPS: usize = 120;

pub struct Plot<'a> {
    days: &'a [DayStats],
    pub top: u32,
}

impl<'a> Plot<'a> {
    pub fn new(days: &'a [DayStats]) -> Self {
        let highest = days.iter().map(|day| day.count + day.made_up).max().unwrap_or(0);
        Self { days, top: round_up(highest.div_ceil(GRID_STEPS)) * GRID_STEPS }
    }

    pub fn view_box(&self) -> String {
        format!("0 0 {} {}", self.days.len(), self.top)
    }

    pub fn bars(&self, height: fn(&DayStats) -> u32) -> String {
        let (inset, width) = if self.days.len() > MOST_DAYS_WITH_GAPS { ("0", "1") } else { ("12", ".76") };
        self.days.iter().enumerate().fold(String::new(), |mut path, (x, day)| {
            _ = write!(path, "M{x}.{inset} {}v-{}h{width}V{0}z", self.top, height(day));
            path
        })
    }

    /// The days that the axis names: evenly spaced back from the last, and at most seven.
    pub fn labelled_days(&self) -> impl Iterator<Item = (usize, &DayStats)> {
        self.days.iter().enumerate().rev().step_by(self.days.len().div_ceil(7).max(1))
    }
}

/// The nearest round number that is no smaller.
fn round_up(least: u32) -> u32 {
    let power = 10_u32.pow(least.max(1).ilog10());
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
