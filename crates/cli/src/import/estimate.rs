//! About how many rows an import writes in the deployment, which is what Cloudflare counts and bills.

use indicatif::HumanCount;

const FREE_ROWS_A_DAY: u64 = 100_000;
/// As many as the Worker has.
const SHARDS: u64 = 64;
/// One each for the user, the index of users' ids, the member, and the entry in their ledger.
const ROWS_A_USER: u64 = 4;
/// What a shard writes to keep track of its jobs.
const ROWS_A_SHARD: u64 = 9;
/// A shard writes its statistics again after this many users.
const USERS_A_FOLD: u64 = 256;

/// What an import holds. All its users are taken to be new.
#[derive(Default)]
pub struct Contents {
    pub users: u64,
    /// The months in which anyone has a day.
    pub months: u64,
    pub user_months: u64,
    /// Days with a note or an amount, which are a row each.
    pub details: u64,
}

impl Contents {
    fn rows(&self) -> u64 {
        let shards = self.users.min(SHARDS);
        // A month of statistics is a row and an entry in an index.
        let statistics = 2 * self.user_months.min(shards * self.months)
            + self.user_months.min(self.users / USERS_A_FOLD * self.months);
        ROWS_A_USER * self.users + ROWS_A_SHARD * shards + statistics + self.details
    }

    pub fn describe(&self) -> Vec<String> {
        let rows = self.rows();
        let mut lines = vec![format!("The import would write about {} rows.", HumanCount(rows))];
        if rows > FREE_ROWS_A_DAY {
            lines.push(format!(
                "Warning: Cloudflare's free plan allows {} a day, and past that all check-ins fail until \
                 00:00 UTC. Split the input over {} days or more, or use the paid plan.",
                HumanCount(FREE_ROWS_A_DAY),
                rows.div_ceil(FREE_ROWS_A_DAY)
            ));
        }
        lines
    }
}
