//! A KV namespace. It is bound here because workers-rs takes longer to prepare a read than the read takes.

use js_sys::Promise;
use js_sys::futures::JsFuture;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Kv;

    #[wasm_bindgen(method, catch, js_name = get)]
    fn start_get(this: &Kv, key: &str) -> Result<Promise, JsValue>;

    #[wasm_bindgen(method, catch, js_name = put)]
    fn start_put(this: &Kv, key: &str, value: &str) -> Result<Promise, JsValue>;

    #[wasm_bindgen(method, catch, js_name = delete)]
    fn start_delete(this: &Kv, key: &str) -> Result<Promise, JsValue>;
}

/// An error is its cause, for the log.
impl Kv {
    pub async fn get(&self, key: &str) -> Result<Option<String>, String> {
        Ok(settled(self.start_get(key)).await?.as_string())
    }

    /// Without a value, it deletes the key.
    pub async fn set(&self, key: &str, value: Option<&str>) -> Result<(), String> {
        settled(value.map_or_else(|| self.start_delete(key), |value| self.start_put(key, value)))
            .await
            .map(drop)
    }
}

async fn settled(started: Result<Promise, JsValue>) -> Result<JsValue, String> {
    async { JsFuture::from(started?).await }.await.map_err(|thrown| worker::Error::from(thrown).to_string())
}
