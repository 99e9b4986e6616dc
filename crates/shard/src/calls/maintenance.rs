//! Calls about the shard itself.

use daybit_api::health::{JobHealth, KvLag};
use daybit_core::Instant;
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::Result;
use crate::definitions::{Definition, Edition};

#[derive(Serialize, Deserialize)]
pub struct Define(pub Vec<(Edition, Definition)>);

impl Call for Define {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        self.0.into_iter().try_for_each(|(edition, definition)| tx.define(edition, definition))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadHealth;

impl Call for ReadHealth {
    type Output = (KvLag, Vec<JobHealth>);

    fn run(self, tx: &mut Transaction) -> Result<Self::Output> {
        Ok((tx.kv_lag()?, tx.job_health()))
    }
}

/// From the catalog, at the time that the shard reported. Gives when to call again, if it came too early.
///
/// Any call has the shard set its alarm for the work that is due.
#[derive(Serialize, Deserialize)]
pub struct Wake;

impl Call for Wake {
    type Output = Option<Instant>;

    fn run(self, tx: &mut Transaction) -> Result<Option<Instant>> {
        Ok(tx.next_wake())
    }
}
