//! Calls about the shard itself.

use daybit_api::health::KvLag;
use serde::{Deserialize, Serialize};

use super::{Call, Transaction};
use crate::catalog::Definition;
use crate::error::Result;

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
pub struct ReadKvLag;

impl Call for ReadKvLag {
    type Output = KvLag;

    fn run(self, tx: &mut Transaction) -> Result<KvLag> {
        tx.kv_lag()
    }
}
