//! A shard's share of each statistic. It works a chunk at a time, so memory does not grow with users.

use daybit_api::Name;
use daybit_api::limits::LEADERBOARD_SIZE;
use daybit_api::stats::{CohortKind, Dates, Leader, Ranking};
use daybit_core::stats::{Payouts, Query, Series, retention};
use daybit_core::{Bitmap, DateRange, Month};
use serde::{Deserialize, Serialize};

use super::shares::{Share, SharePage};
use super::{Call, Transaction};
use crate::store::{CHUNK_USERS, StandingCounts};
use crate::subject::Intent;
use crate::{Participant, Result};

/// Adds a table of counts to another of the same shape.
pub fn add_counts(sums: &mut Vec<Vec<u32>>, counts: Vec<Vec<u32>>) {
    if sums.is_empty() {
        *sums = counts;
    } else {
        sums.iter_mut().flatten().zip(counts.into_iter().flatten()).for_each(|(sum, count)| *sum += count);
    }
}

/// Gives a row for each date: checked in, new and made up.
#[derive(Serialize, Deserialize)]
pub struct CountDays {
    pub program: Name,
    pub range: DateRange,
}

impl Call for CountDays {
    type Output = Vec<Vec<u32>>;

    fn run(self, tx: &mut Transaction) -> Result<Self::Output> {
        let (program, mut sums) = (tx.program(&self.program)?, Vec::new());
        for chunk in tx.chunks()? {
            let load = |series| tx.day_bitmaps(&program, series, chunk, &[self.range]);
            let series = [load(Series::CheckedIn)?, load(Series::New)?, load(Series::MadeUp)?];
            let row = |date| series.iter().map(|days| days.0.get(&date).map_or(0, Bitmap::count)).collect();
            add_counts(&mut sums, self.range.dates().map(row).collect());
        }
        Ok(sums)
    }
}

#[derive(Serialize, Deserialize)]
pub struct CountActive {
    pub program: Name,
    pub range: DateRange,
}

impl Call for CountActive {
    type Output = u32;

    fn run(self, tx: &mut Transaction) -> Result<u32> {
        let (program, range) = (tx.program(&self.program)?, self.range);
        let count =
            |chunk| Ok(tx.day_bitmaps(&program, Series::CheckedIn, chunk, &[range])?.any(range).count());
        tx.chunks()?.map(count).sum()
    }
}

#[derive(Serialize, Deserialize)]
pub struct CountRetained {
    pub program: Name,
    pub periods: Vec<DateRange>,
    pub cohort: CohortKind,
}

#[derive(Serialize, Deserialize)]
pub struct RetentionShare {
    pub table: Vec<Vec<u32>>,
    /// How many are in the table's cohorts.
    pub users: u32,
    pub dates: Dates,
}

impl Call for CountRetained {
    type Output = RetentionShare;

    fn run(self, tx: &mut Transaction) -> Result<RetentionShare> {
        let program = tx.program(&self.program)?;
        let chunks = tx.chunks()?;
        let mut share = RetentionShare { table: Vec::new(), users: 0, dates: tx.dates_now(&program)? };
        let (Some(first), Some(last)) = (self.periods.first(), self.periods.last()) else { return Ok(share) };
        let range = DateRange::new(first.from, last.to);
        for chunk in chunks {
            let load = |series| tx.day_bitmaps(&program, series, chunk, &[range]);
            let active = load(Series::CheckedIn)?;
            let cohorts = match self.cohort {
                CohortKind::New => &load(Series::New)?,
                CohortKind::Active => &active,
            };
            add_counts(&mut share.table, retention(&self.periods, cohorts, &active));
            share.users += cohorts.any(range).count();
        }
        Ok(share)
    }
}

#[derive(Serialize, Deserialize)]
pub struct CountStandings(pub Name);

impl Call for CountStandings {
    type Output = StandingCounts;

    fn run(self, tx: &mut Transaction) -> Result<StandingCounts> {
        tx.count_standings(&*tx.program(&self.0)?)
    }
}

/// Gives the whole of each month that the range touches.
#[derive(Serialize, Deserialize)]
pub struct SumPayouts {
    pub program: Name,
    pub range: DateRange,
}

impl Call for SumPayouts {
    type Output = Payouts;

    fn run(self, tx: &mut Transaction) -> Result<Payouts> {
        tx.payouts(&*tx.program(&self.program)?, self.range)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadDates(pub Name);

impl Call for ReadDates {
    type Output = Dates;

    fn run(self, tx: &mut Transaction) -> Result<Dates> {
        tx.dates_now(&*tx.program(&self.0)?)
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindSegment {
    pub program: Name,
    pub query: Query,
    pub page: SharePage,
}

impl Call for FindSegment {
    type Output = Share;

    fn run(self, tx: &mut Transaction) -> Result<Share> {
        let (program, undated) =
            (tx.program(&self.program)?, DateRange::new(Series::UNDATED, Series::UNDATED));
        let (chunks, mut share, mut found) = (tx.chunks()?, Share::default(), Vec::new());
        for term in self.query.standing_terms() {
            found.push((term, tx.users_who(&program, term)?));
        }
        for chunk in chunks {
            let standing =
                found.iter_mut().filter_map(|(term, users)| Some((*term, users.remove(&chunk)?))).collect();
            let days = tx.day_bitmaps(&program, Series::CheckedIn, chunk, &self.query.dates_read())?;
            let everyone = tx.day_bitmaps(&program, Series::Everyone, chunk, &[undated])?.any(undated);
            let users = self.query.evaluate(&days, &standing, &everyone);
            share.add(tx, self.page, users.iter().map(|index| chunk * CHUNK_USERS + index))?;
        }
        Ok(share)
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindLeaders {
    pub program: Name,
    pub by: Ranking,
    pub named_only: bool,
    /// Whether ranks past the top are wanted.
    pub with_counts: bool,
}

#[derive(Serialize, Deserialize)]
pub struct BoardShare {
    pub month: Option<Month>,
    pub leaders: Vec<Leader>,
    /// Values, and how many members have each.
    pub counts: Vec<(i64, u32)>,
}

impl Call for FindLeaders {
    type Output = BoardShare;

    fn run(self, tx: &mut Transaction) -> Result<BoardShare> {
        let program = tx.program(&self.program)?;
        let leaders = tx.leaders(&program, self.by, self.named_only)?;
        // A short list has everyone, which saves a second scan.
        let counts = match self.with_counts {
            false => Vec::new(),
            true if leaders.len() < LEADERBOARD_SIZE / 2 => leaders.iter().map(|it| (it.value, 1)).collect(),
            true => tx.count_values(&program, self.by, self.named_only)?,
        };
        Ok(BoardShare { month: tx.board_month(&program, self.by), leaders, counts })
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadStanding {
    pub who: Participant,
    pub by: Ranking,
}

/// A user's own row as it is now, not yet ranked, and which board it belongs on.
#[derive(Serialize, Deserialize)]
pub struct OwnRow {
    pub leader: Leader,
    pub month: Option<Month>,
    /// See [`Edition::born`](crate::definitions::Edition::born).
    pub born: u32,
}

impl Call for ReadStanding {
    type Output = OwnRow;

    fn run(self, tx: &mut Transaction) -> Result<OwnRow> {
        let user = tx.user(&self.who.subject)?;
        let program = tx.program_for(&self.who, Intent::Read)?;
        let (member, month) = (tx.member(&user, &program)?.member, tx.board_month(&program, self.by));
        let value = match self.by {
            Ranking::Streak => member.current_streak(&program.rules.calendar()).into(),
            Ranking::Total => member.history().total().into(),
            Ranking::Points => member.points(),
            Ranking::Month => month.map_or(0, |month| member.history().month(month).mask.count()).into(),
        };
        let leader = Leader {
            rank: 0,
            display_name: user.settings.display_name,
            value,
            user: Some(user.id),
            you: true,
        };
        Ok(OwnRow { leader, month, born: program.born })
    }
}
