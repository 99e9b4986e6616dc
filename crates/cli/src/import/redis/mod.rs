//! Bitmaps in Redis: one for each user and month or year, or one for each day.

mod connection;
mod digits;
pub mod java;
pub mod layout;
mod left_out;
pub mod pattern;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use daybit_core::DayStatus;

use super::days::Days;
use crate::terminal::{progress, quote};
use connection::Redis;
use digits::Digits;
use layout::{Layout, Stored};
use left_out::LeftOut;
use pattern::{Form, KeyPattern, Reading};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// redis://[user:password@]host[:port][/database], or rediss:// for TLS
    #[arg(value_name = "URL", env = "DAYBIT_REDIS_URL", hide_env_values = true)]
    redis_url: String,
    /// The form of a key, as in 'sign:{user}:{yyyy}{MM}', 'sign:{user}:{yyyy}' or 'login:{yyyy}{MM}{dd}'
    #[arg(long, value_name = "PATTERN")]
    keys: KeyPattern,
    /// Which bit is which day, for keys with {user}. A wrong choice shifts every date, so look at the code that
    /// calls SETBIT
    #[arg(long)]
    layout: Option<Layout>,
    /// The certificate authority to trust for rediss://, in PEM [default: those of the system]
    #[arg(long, value_name = "FILE")]
    redis_ca: Option<PathBuf>,
    /// Import only the keys that this node of a Redis Cluster holds
    #[arg(long)]
    one_node: bool,
    /// Accept ids that hold the pattern's separator, and ids that differ only in case
    #[arg(long)]
    literal_ids: bool,
    /// Leave out keys in which {user} would hold the pattern's separator, such as sign:count:42:202503
    #[arg(long)]
    skip_nested: bool,
    /// Read values as bitmaps even if most of them look like decimal text
    #[arg(long)]
    really_bitmaps: bool,
}

/// Gives notes for the report.
pub fn read(options: &Options, days: &mut Days) -> Result<Vec<String>> {
    check_layout(options.keys.form, options.layout)?;
    let mut redis = Redis::connect(&options.redis_url, options.redis_ca.as_deref())?;
    ensure!(
        options.one_node || !redis.is_in_cluster(),
        "this is a node of a Redis Cluster, and holds only some keys. Import each primary with --one-node"
    );

    let bar = progress("Keys read:", None);
    let glob = options.keys.glob();
    let (mut left_out, mut digits) = (LeftOut::default(), Digits::default());
    // The scan goes on after a bad value, since all the values together may show the cause.
    let mut outcome = Ok(());
    let mut cursor = 0;
    loop {
        let (next, names) = redis.scan(cursor, &glob)?;
        let mut keys = Vec::new();
        for name in names {
            match read_name(&java::unwrap(&name), options).with_context(|| describe(&name))? {
                Some(reading) => keys.push((name, reading)),
                None => left_out.add(&java::unwrap(&name), &options.keys),
            }
        }
        let values = redis.starts(keys.iter().map(|(name, _)| name.as_slice()))?;
        for ((name, reading), stored) in keys.iter().zip(values) {
            if let Ok(stored) = &stored {
                digits.note(stored, || describe(name));
            }
            outcome = outcome.and_then(|()| {
                let added = stored
                    .and_then(|stored| add_key(&mut redis, name, reading, &stored, options.layout, days));
                added.with_context(|| describe(name))
            });
            bar.inc(1);
        }
        cursor = next;
        if cursor == 0 {
            break;
        }
    }

    let mut notes = left_out.notes();
    ensure!(bar.position() > 0, "no key in this database matches --keys. {}", notes.join(" "));
    if options.layout != Some(Layout::Integer) && !options.really_bitmaps {
        notes.extend(digits.judge(options.keys.form)?);
    }
    outcome?;
    if !options.literal_ids {
        days.users.refuse_lookalikes()?;
    }
    Ok(notes)
}

fn check_layout(form: Form, layout: Option<Layout>) -> Result<()> {
    match (form, layout) {
        (Form::Day, Some(_)) => bail!("in the key of a day, each offset is a user's id. Leave --layout out"),
        (Form::UserYear, Some(Layout::Integer)) => bail!("--layout integer is for keys with a month"),
        (Form::UserMonth | Form::UserYear, None) => bail!(
            "pass --layout redis-0 if your code calls SETBIT key (day - 1) 1, or --layout redis-1 if it calls \
             SETBIT key day 1. For a number that is stored as text, pass --layout integer"
        ),
        _ => Ok(()),
    }
}

fn read_name(name: &[u8], options: &Options) -> Result<Option<Reading>> {
    let reading = options.keys.read(name)?;
    if let Some(user) = reading.as_ref().and_then(|reading| reading.user.as_ref())
        && let Some(separator) = options.keys.separator_in(user)
    {
        if options.skip_nested {
            return Ok(None);
        }
        ensure!(
            options.literal_ids,
            "its user would be {}, with the pattern's \"{separator}\" in it, so it may be another kind of key. \
             Pass --skip-nested to leave such keys out, or --literal-ids if your ids look like this",
            quote(user.as_str())
        );
    }
    Ok(reading)
}

fn add_key(
    redis: &mut Redis,
    name: &[u8],
    reading: &Reading,
    stored: &Stored,
    layout: Option<Layout>,
    days: &mut Days,
) -> Result<()> {
    let Some((user, layout)) = reading.user.as_ref().zip(layout) else {
        // It is the key of a day, in which each offset is a user's id.
        return redis.for_each_chunk(name, |first_offset, chunk| {
            layout::offsets(chunk).try_for_each(|offset| {
                days.add_day(
                    &(first_offset + offset).to_string().parse()?,
                    reading.period.from,
                    DayStatus::CheckedIn,
                )
            })
        });
    };
    days.add_dates(user, &layout.dates(stored, reading.period)?)
}

fn describe(key: &[u8]) -> String {
    format!("key {}", quote(&String::from_utf8_lossy(&java::unwrap(key))))
}
