//! Monthly bitmaps in Redis. Every command sent only reads.

pub mod layout;
mod left_out;
pub mod pattern;

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use daybit_api::UserId;
use daybit_core::{Month, MonthMasks};
use redis::{Client, Connection, RedisResult, Value};

use super::days::Days;
use crate::terminal::{progress, quote};
use layout::{Bitmap, Layout};
use left_out::LeftOut;
use pattern::KeyPattern;

const TIMEOUT: Duration = Duration::from_secs(30);
const KEYS_PER_SCAN: u32 = 1000;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// redis://[user:password@]host[:port][/database], or rediss:// for TLS
    #[arg(value_name = "URL", env = "DAYBIT_REDIS_URL", hide_env_values = true)]
    redis_url: String,
    /// The form of a key: {user}, {yyyy}, and {MM} or an unpadded {M}, as in 'sign:{user}:{yyyy}{MM}'
    #[arg(long, value_name = "PATTERN")]
    keys: KeyPattern,
    /// Which bit is which day. A wrong choice shifts every date, so look at the code that calls SETBIT
    #[arg(long)]
    layout: Layout,
    /// Import only the keys that this node of a Redis Cluster holds
    #[arg(long)]
    one_node: bool,
}

struct Key {
    name: Vec<u8>,
    user: UserId,
    month: Month,
}

/// Gives notes for the report.
pub fn read(options: &Options, days: &mut Days) -> Result<Vec<String>> {
    let mut redis = connect(&options.redis_url)?;
    ensure!(
        options.one_node || !is_in_cluster(&mut redis),
        "this is a node of a Redis Cluster, and holds only some keys. Import each primary with --one-node"
    );

    let bar = progress("Keys read:", None);
    let glob = options.keys.glob();
    let mut left_out = LeftOut::default();
    let mut nested_user = None;
    let mut cursor = 0;
    loop {
        let mut scan = redis::cmd("SCAN");
        scan.arg(cursor).arg("MATCH").arg(&glob).arg("COUNT").arg(KEYS_PER_SCAN);
        let (next, names): (u64, Vec<Vec<u8>>) = scan.query(&mut redis).context("Redis refused SCAN")?;
        let mut keys = Vec::new();
        for name in names {
            match options.keys.read(&name).with_context(|| describe(&name))? {
                Some((user, month)) => keys.push(Key { name, user, month }),
                None => left_out.add(&name, &options.keys),
            }
        }
        add_keys(&mut redis, &keys, options.layout, days)?;
        nested_user = nested_user.or(keys
            .iter()
            .map(|key| &key.user)
            .find(|user| user.as_str().contains(':'))
            .cloned());
        bar.inc(keys.len() as u64);
        cursor = next;
        if cursor == 0 {
            break;
        }
    }
    let mut notes = left_out.notes();
    notes.extend(nested_user.map(|user| format!("Some ids hold a colon, such as {}.", quote(user.as_str()))));
    ensure!(bar.position() > 0, "no key in this database matches --keys. {}", notes.join(" "));
    Ok(notes)
}

/// Errors name the host and never the URL, which may hold a password.
fn connect(url: &str) -> Result<Connection> {
    let client = Client::open(url).ok().context(
        "the Redis URL must look like redis://user:password@host:6379/0, \
         with any / ? # or @ in the password percent-encoded",
    )?;
    let connection = client.get_connection_with_timeout(TIMEOUT);
    let address = client.get_connection_info().addr();
    let connection = connection.map_err(|error| anyhow!("cannot connect to Redis at {address}: {error}"))?;
    connection.set_read_timeout(Some(TIMEOUT))?;
    Ok(connection)
}

fn is_in_cluster(redis: &mut Connection) -> bool {
    // Every account may send HELLO, but a server before Redis 6.2 does not answer it.
    match redis::cmd("HELLO").query::<HashMap<String, Value>>(redis) {
        Ok(server) => server.get("mode") == Some(&Value::BulkString(b"cluster".to_vec())),
        Err(_) => redis::cmd("CLUSTER").arg("INFO").exec(redis).is_ok(),
    }
}

fn add_keys(redis: &mut Connection, keys: &[Key], layout: Layout, days: &mut Days) -> Result<()> {
    if keys.is_empty() {
        return Ok(());
    }
    // GET would fetch up to 512 MB from a key that is no month.
    let mut pipeline = redis::pipe();
    for key in keys {
        pipeline.cmd("GETRANGE").arg(&key.name).arg(0).arg(3);
        pipeline.cmd("BITCOUNT").arg(&key.name).arg(4).arg(-1);
    }
    let replies: Vec<(RedisResult<Vec<u8>>, RedisResult<u64>)> =
        pipeline.ignore_errors().query(redis).context("cannot read from Redis")?;

    keys.iter().zip(replies).try_for_each(|(key, (start, later_bits))| {
        add_key(key, start, later_bits, layout, days).with_context(|| describe(&key.name))
    })
}

fn add_key(
    key: &Key,
    start: RedisResult<Vec<u8>>,
    later_bits: RedisResult<u64>,
    layout: Layout,
    days: &mut Days,
) -> Result<()> {
    if start.as_ref().is_err_and(|error| error.code() == Some("WRONGTYPE")) {
        bail!("it is not a bitmap, but another type of value, such as a hash or a set");
    }
    let mask = layout.days(Bitmap::new(&start?, later_bits?), key.month)?;
    days.add_month(&key.user, key.month, MonthMasks { mask, ..MonthMasks::default() })
}

fn describe(key: &[u8]) -> String {
    format!("key {}", quote(&String::from_utf8_lossy(key)))
}
