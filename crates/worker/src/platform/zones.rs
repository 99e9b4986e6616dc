//! Time zones, from the runtime's `Intl`. Its rules update with the runtime, without a redeploy.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use daybit_core::time::long_offset;
use daybit_core::{Date, Instant, Invalid};
use serde::Serialize;
use wasm_bindgen::prelude::*;

const DAYS_KEPT: usize = 4096;
const MAX_NAME_BYTES: usize = 64;
/// `Intl` knows others from ICU, which mislead: its CST is Chicago, and its BST is Dhaka.
const THREE_LETTER_NAMES: [&str; 13] =
    ["CET", "EET", "EST", "GMT", "HST", "MET", "MST", "PRC", "ROC", "ROK", "UCT", "UTC", "WET"];

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(js_namespace = Intl)]
    type DateTimeFormat;

    #[wasm_bindgen(constructor, catch, js_namespace = Intl)]
    fn new(locale: &str, options: JsValue) -> Result<DateTimeFormat, JsValue>;

    #[wasm_bindgen(method)]
    fn format(this: &DateTimeFormat, epoch_ms: f64) -> String;

    #[wasm_bindgen(method, js_name = resolvedOptions)]
    fn resolved_options(this: &DateTimeFormat) -> ResolvedOptions;

    type ResolvedOptions;

    #[wasm_bindgen(method, getter, js_name = timeZone)]
    fn time_zone(this: &ResolvedOptions) -> String;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Options<'a> {
    time_zone: &'a str,
    time_zone_name: &'a str,
}

thread_local! {
    /// By name in lower case, so that there is at most one for each zone. Making one is slow.
    static FORMATTERS: RefCell<HashMap<String, DateTimeFormat>> = RefCell::default();
    /// The runtime's own name for each of those. A batch may ask a thousand times.
    static NAMES: RefCell<HashMap<String, String>> = RefCell::default();
    /// Each zone's offset through a day of UTC, unless it changes then. A check-in needs several, and asking is slow.
    static DAYS: RefCell<BTreeMap<String, BTreeMap<Date, Option<i32>>>> = RefCell::default();
}

fn formatter(zone: &str) -> Option<DateTimeFormat> {
    let key = zone.to_ascii_lowercase();
    FORMATTERS.with_borrow_mut(|formatters| {
        if !formatters.contains_key(&key) {
            let options = Options { time_zone: zone, time_zone_name: "longOffset" };
            let made = DateTimeFormat::new("en-US", serde_wasm_bindgen::to_value(&options).ok()?).ok()?;
            formatters.insert(key.clone(), made);
        }
        formatters.get(&key).cloned()
    })
}

/// Checks an IANA name and corrects its case. An old name, such as `Asia/Calcutta`, stays as it is.
pub fn validate(name: &str, field: &str) -> Result<String, Invalid> {
    // `Intl` also takes an offset such as +08:00, which would miss daylight saving.
    let is_a_name =
        name.len() <= MAX_NAME_BYTES && name.starts_with(|first: char| first.is_ascii_alphabetic());
    let is_abbreviation = name.len() == 3 && !THREE_LETTER_NAMES.contains(&&*name.to_ascii_uppercase());
    let known = (is_a_name && !is_abbreviation).then(|| formatter(name)).flatten();
    let known =
        known.ok_or_else(|| Invalid::new(field, "must be an IANA time zone, such as Asia/Shanghai"))?;
    let canonical = NAMES.with_borrow_mut(|names| {
        names.entry(name.to_ascii_lowercase()).or_insert_with(|| known.resolved_options().time_zone()).clone()
    });
    Ok(if canonical.eq_ignore_ascii_case(name) { canonical } else { name.to_owned() })
}

/// A [`daybit_core::time::ZoneOffset`], for zones that have passed [`validate`].
pub fn offset(zone: &str, at: Instant) -> i32 {
    if zone == "UTC" {
        return 0;
    }
    let date = at.utc_date();
    let known = DAYS.with_borrow(|zones| zones.get(zone)?.get(&date).copied());
    let all_day = known.unwrap_or_else(|| learn_day(zone, date));
    all_day.unwrap_or_else(|| ask(zone, at))
}

fn learn_day(zone: &str, date: Date) -> Option<i32> {
    // No zone changes its offset twice in a day.
    let [first, last] = [date, date + 1].map(|date| ask(zone, Instant::utc_midnight(date)));
    let all_day = (first == last).then_some(first);
    DAYS.with_borrow_mut(|zones| {
        if zones.values().map(BTreeMap::len).sum::<usize>() >= DAYS_KEPT {
            zones.clear();
        }
        zones.entry(zone.to_owned()).or_default().insert(date, all_day);
    });
    all_day
}

fn ask(zone: &str, at: Instant) -> i32 {
    let text = formatter(zone).map(|formatter| formatter.format(at.epoch_ms() as f64));
    text.as_deref().and_then(long_offset).expect("the runtime knows each zone that it once accepted")
}
