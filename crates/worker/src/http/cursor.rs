//! Opaque cursors. One only says where to go on, so a forged one gives its maker nothing new.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

pub fn encode<T: Serialize>(position: Option<T>) -> Result<Option<String>> {
    position.map(|position| Ok(URL_SAFE_NO_PAD.encode(serde_json::to_vec(&position)?))).transpose()
}

pub fn decode<T: DeserializeOwned>(cursor: Option<&str>) -> Result<Option<T>> {
    let read = |cursor| serde_json::from_slice(&URL_SAFE_NO_PAD.decode(cursor).ok()?).ok();
    let foreign = || Error::invalid("cursor", "must be a `next_cursor` that this route gave");
    cursor.map(|cursor| read(cursor).ok_or_else(foreign)).transpose()
}
