//! A body that is kept as text, since what it means depends on what is stored.

use axum::extract::{FromRequest, Request};
use daybit_api::input::{parse_object, refuse_unknown_field};
use daybit_api::limits::MAX_BODY_BYTES;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::body::read;
use crate::error::{Error, Result};

/// A JSON object. It is required, so that a forgotten body does not pass for `{}`.
#[derive(Serialize, Deserialize)]
pub struct JsonText(String);

impl<S: Sync> FromRequest<S> for JsonText {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read(request, MAX_BODY_BYTES).await?;
        parse_object::<IgnoredAny>(&bytes)?;
        Ok(Self(String::from_utf8_lossy(&bytes).into_owned()))
    }
}

impl JsonText {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(parse_object(self.0.as_bytes())?)
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.parse::<Value>().is_ok_and(|object| object.get(name).is_some())
    }

    /// What `target` becomes with this as its JSON Merge Patch (RFC 7396).
    pub fn merged_into<T: DeserializeOwned>(&self, target: &impl Serialize) -> Result<T> {
        let (patch, mut merged) = (self.parse()?, serde_json::to_value(target)?);
        json_patch::merge(&mut merged, &patch);
        let merged = parse_object(&serde_json::to_vec(&merged)?)?;
        // The merge drops each `null`, so a misspelt `"make_up": null` would pass, and turn nothing off.
        removals(&patch).into_iter().try_for_each(refuse_unknown_field::<T>)?;
        Ok(merged)
    }
}

/// Each `null` of a patch, as a patch of its own.
fn removals(patch: &Value) -> Vec<Value> {
    match patch {
        Value::Null => vec![Value::Null],
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, value)| {
                removals(value).into_iter().map(move |removal| json!({ name: removal }))
            })
            .collect(),
        _ => Vec::new(),
    }
}
