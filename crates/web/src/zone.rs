//! Time zones, from the browser's own tables.

use daybit_core::Instant;
use daybit_core::time::long_offset;
use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

use crate::browser::{object, text_field};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Intl)]
    pub(crate) type DateTimeFormat;

    // Unlike the constructor in js-sys, this one survives a zone that the browser does not know.
    #[wasm_bindgen(constructor, js_namespace = Intl, catch)]
    pub(crate) fn new(locale: &str, options: &Object) -> Result<DateTimeFormat, JsValue>;

    #[wasm_bindgen(method)]
    pub(crate) fn format(this: &DateTimeFormat, epoch_ms: f64) -> String;

    #[wasm_bindgen(method, js_name = resolvedOptions)]
    fn resolved_options(this: &DateTimeFormat) -> JsValue;

    #[wasm_bindgen(js_namespace = Intl, js_name = supportedValuesOf)]
    fn supported_values_of(key: &str) -> Array;
}

pub fn of_device() -> Option<String> {
    resolve(JsValue::UNDEFINED).filter(|zone| zone != "Etc/Unknown")
}

/// `Asia/Calcutta` and `Asia/Kolkata` are the same.
pub fn same(one: &str, other: &str) -> bool {
    resolve(one.into()) == resolve(other.into())
}

pub fn names() -> Vec<String> {
    let listed = supported_values_of("timeZone").into_iter().filter_map(|name| name.as_string());
    std::iter::once("UTC".to_owned()).chain(listed.filter(|name| name != "UTC")).collect()
}

/// How many seconds the zone is ahead of UTC at that instant. The core takes this as its `ZoneOffset`.
pub fn offset(zone: &str, at: Instant) -> i32 {
    let options = object(&[("timeZone", zone.into()), ("timeZoneName", "longOffset".into())]);
    let text = DateTimeFormat::new("en", &options).map(|format| format.format(at.epoch_ms() as f64));
    text.ok().and_then(|text| long_offset(&text)).unwrap_or(0)
}

fn resolve(zone: JsValue) -> Option<String> {
    let format = DateTimeFormat::new("en", &object(&[("timeZone", zone)])).ok()?;
    text_field(&format.resolved_options(), "timeZone")
}
