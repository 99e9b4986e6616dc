//! How long the server's objects wait before they try something again. Only a webhook's events have a schedule of
//! their own, which Standard Webhooks sets.

const FIRST_MS: i64 = 2000;
/// KV may be out of its daily allowance, and retries must not use up the objects' own.
pub const LONGEST_MS: i64 = 600_000;

/// The wait after this many failures in a row. It doubles, less up to a quarter by chance, so that shards which
/// failed together do not all come back together.
pub fn delay_ms(failures: u32, random: u64) -> i64 {
    let full = LONGEST_MS.min(FIRST_MS << failures.saturating_sub(1).min(16));
    full - (random % (full / 4) as u64) as i64
}
