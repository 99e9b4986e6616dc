//! How long the command waits before it sends a request again.
//!
//! A shard's jobs wait longer, and add a random part, since 64 shards can fail together and go on trying for good. The
//! command sends one request at a time, and someone is waiting for it to finish.

use std::time::Duration;

const FIRST: Duration = Duration::from_millis(250);
const LONGEST: Duration = Duration::from_secs(30);
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(300);

/// The wait after this many failures in a row. It doubles each time, unless the server's `Retry-After` is longer.
pub fn delay(failures: u32, retry_after: Duration) -> Duration {
    let doubled = FIRST * 2_u32.saturating_pow(failures.saturating_sub(1));
    doubled.min(LONGEST).max(retry_after.min(LONGEST_RETRY_AFTER))
}

#[cfg(test)]
mod tests {
    use super::{Duration, delay};

    #[test]
    fn doubles_up_to_a_limit_or_follows_the_server() {
        let ms = |failures, retry_after| delay(failures, Duration::from_secs(retry_after)).as_millis();
        assert_eq!(
            [1, 2, 7, 8, u32::MAX].map(|failures| ms(failures, 0)),
            [250, 500, 16_000, 30_000, 30_000]
        );
        assert_eq!([ms(1, 5), ms(8, 5), ms(1, 86_400)], [5000, 30_000, 300_000]);
    }
}
