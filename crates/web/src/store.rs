//! What the browser keeps between visits. Where storage is blocked or full, nothing is kept.

use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

use crate::browser::deployment_url;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lifetime {
    Device,
    Tab,
}

/// A group of keys that are cleared together.
#[derive(Clone)]
pub struct Store {
    lifetime: Lifetime,
    prefix: String,
}

impl Store {
    /// The keys hold the API's address, so that a token is never read back for another API.
    pub fn new(lifetime: Lifetime, group: &str) -> Self {
        Self { lifetime, prefix: format!("daybit {} {group} ", deployment_url()) }
    }

    /// Choices that belong to the device, whoever is signed in.
    pub fn preferences() -> Self {
        Self::new(Lifetime::Device, "preferences")
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.storage()?.get_item(&self.full_key(key)).ok()?
    }

    pub fn set_text(&self, key: &str, text: &str) {
        if let Some(storage) = self.storage() {
            _ = storage.set_item(&self.full_key(key), text);
        }
    }

    pub fn remove(&self, key: &str) {
        if let Some(storage) = self.storage() {
            _ = storage.remove_item(&self.full_key(key));
        }
    }

    /// `None` also for a value that another release wrote in another shape.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        crate::json::parse(&self.text(key)?)
    }

    pub fn set<T: Serialize>(&self, key: &str, value: &T) {
        self.set_text(key, &serde_json::to_string(value).unwrap_or_default());
    }

    pub fn clear(&self) {
        let Some(storage) = self.storage() else { return };
        let keys = js_sys::Object::keys(&storage).into_iter().filter_map(|key| key.as_string());
        for key in keys.filter(|key| key.starts_with(&self.prefix)) {
            _ = storage.remove_item(&key);
        }
    }

    fn full_key(&self, key: &str) -> String {
        format!("{}{key}", self.prefix)
    }

    fn storage(&self) -> Option<Storage> {
        match self.lifetime {
            Lifetime::Device => window().local_storage().ok()?,
            Lifetime::Tab => window().session_storage().ok()?,
        }
    }
}
