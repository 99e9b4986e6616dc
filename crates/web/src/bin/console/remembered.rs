//! What a screen keeps in its entry of the browser's history, so that Back, Refresh and a reload bring it back.

use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn remember(state: &impl Serialize) {
    if let (Ok(history), Ok(json)) = (window().history(), serde_json::to_string(state)) {
        _ = history.replace_state(&json.into(), "");
    }
}

pub fn recall<T: DeserializeOwned>() -> Option<T> {
    daybit_web::json::parse(&window().history().ok()?.state().ok()?.as_string()?)
}
