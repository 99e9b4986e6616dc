//! Stores the rules of a program or a timeline without undoing what a colleague has saved meanwhile.

use daybit_api::Code;
use daybit_api::merge_patch::{self, Clash};
use daybit_web::api::{Api, Failure, Method, Reply};
use daybit_web::tr;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// A further try is needed only if someone saves between the read and the write.
const TRIES: u32 = 3;

pub trait Definition: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Definition for T {}

pub struct Stored<T> {
    /// With what others changed too.
    pub rules: T,
    /// Whether every shard is known to have them.
    pub is_live: bool,
}

impl<T> Stored<T> {
    /// `success` is for rules that are live.
    pub fn message(&self, success: String) -> String {
        if self.is_live { success } else { tr!("console-saving-not-live") }
    }
}

/// Nothing was saved, since a colleague has changed some of the same fields.
#[derive(Clone)]
pub struct Conflict<T> {
    pub clashes: Vec<Clash>,
    /// What is stored now.
    pub theirs: T,
}

/// Sends only what was edited since `base`, so the fields of a later release survive too.
pub async fn change<T: Definition>(
    api: &Api,
    path: &str,
    base: &T,
    edited: &T,
) -> Reply<Result<Stored<T>, Conflict<T>>> {
    let mut tries_left = TRIES;
    loop {
        tries_left -= 1;
        let (theirs, if_unchanged) = api.get_to_change::<T>(path).await?;
        let (wanted, clashes) = merge_patch::join(&json!(base), &json!(edited), &json!(theirs));
        if !clashes.is_empty() {
            return Ok(Err(Conflict { clashes, theirs }));
        }
        let patch = merge_patch::between(&json!(theirs), &wanted);
        match if_unchanged.send(Method::PATCH, path, &patch).await {
            Err(failure) if failure.code() == Some(Code::PreconditionFailed) && tries_left > 0 => {}
            reply => return outcome(api, path, &wanted, reply).await.map(Ok),
        }
    }
}

/// `None` if the name is taken. If what has the name has exactly these rules, it is taken to be from an earlier
/// try whose reply was lost.
pub async fn create<T: Definition>(api: &Api, path: &str, rules: &T) -> Reply<Option<Stored<T>>> {
    match api.get::<T>(path).await {
        Ok(existing) if existing != *rules => return Ok(None),
        Err(failure) if !is_missing(&failure) => return Err(failure),
        _ => {}
    }
    outcome(api, path, &json!(rules), api.send(Method::PUT, path, rules).await).await.map(Some)
}

/// A write that failed may have been stored all the same, and have reached some of the shards.
async fn outcome<T: Definition>(api: &Api, path: &str, wanted: &Value, reply: Reply<T>) -> Reply<Stored<T>> {
    match reply {
        Ok(rules) => Ok(Stored { rules, is_live: true }),
        Err(failure) if failure.leaves_doubt() => match api.get::<T>(path).await {
            Ok(rules) if json!(rules) == *wanted => Ok(Stored { rules, is_live: false }),
            Err(unread) if !is_missing(&unread) => Err(Failure::InDoubt),
            _ => Err(failure),
        },
        Err(refusal) => Err(refusal),
    }
}

fn is_missing(failure: &Failure) -> bool {
    matches!(failure.code(), Some(Code::UnknownProgram | Code::UnknownTimeline))
}
