//! Calls about the shard itself.

use daybit_api::health::{JobHealth, KvLag};
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::Result;
use crate::definitions::Definition;

/// Definitions, each with its version.
#[derive(Serialize, Deserialize)]
pub struct Define(pub Vec<(u32, Definition)>);

impl Call for Define {
    type Output = ();

    fn run(self, tx: &mut Transaction) -> Result<()> {
        self.0.into_iter().try_for_each(|(version, definition)| tx.define(version, definition))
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
