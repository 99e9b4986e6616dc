//! A shard on real SQLite, with a KV and a catalog that are plain maps.

mod allowance;
mod backup;
mod batches;
mod days;
mod days_off;
mod endings;
mod events;
mod leaders;
mod ledger;
mod payouts;
mod presence;
mod publishing;
mod purges;
mod random_calls;
mod reminders;
mod rewards;
mod rig;
mod sqlite;
mod standings;
mod timelines;
mod upgrade;
mod webhooks;
mod writes;
