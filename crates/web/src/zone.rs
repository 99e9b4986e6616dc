//! Time zones, from the browser's own tables.

use daybit_core::Instant;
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

/// A [`daybit_core::time::ZoneOffset`].
pub fn offset(zone: &str, at: Instant) -> i32 {
    let options = object(&[("timeZone", zone.into()), ("timeZoneName", "longOffset".into())]);
    let text = DateTimeFormat::new("en", &options).map(|format| format.format(at.epoch_ms() as f64));
    text.ok().and_then(|text| final_offset(&text)).unwrap_or(0)
}

fn resolve(zone: JsValue) -> Option<String> {
    let format = DateTimeFormat::new("en", &object(&[("timeZone", zone)])).ok()?;
    text_field(&format.resolved_options(), "timeZone")
}

/// Reads the seconds from a text that ends like `GMT+05:30`.
fn final_offset(text: &str) -> Option<i32> {
    let &[.., sign, h1, h2, b':', m1, m2] = text.as_bytes() else { return None };
    let number = |tens: u8, ones: u8| i32::from(tens & 0xf) * 10 + i32::from(ones & 0xf);
    let seconds = number(h1, h2) * 3600 + number(m1, m2) * 60;
    Some(if sign == b'+' { seconds } else { -seconds })
}

#[cfg(test)]
mod tests {
    use super::final_offset;

    #[test]
    fn reads_offsets_on_both_sides_of_greenwich() {
        assert_eq!(final_offset("6/1/2025, GMT+05:45"), Some(20_700));
        assert_eq!(final_offset("6/1/2025, GMT-02:30"), Some(-9000));
        assert_eq!(final_offset("6/1/2025, GMT"), None);
    }
}
