//! JSON Merge Patch (RFC 7396), from the side of a client.

use serde_json::{Map, Value};

/// The patch that turns `old` into `new`.
///
/// It names only what changed, so it leaves alone the fields that the client does not know, and what someone else
/// has changed meanwhile.
///
/// ```
/// use serde_json::json;
///
/// let old = json!({ "name": "Gym", "freezes": { "max_held": 2 }, "rewards": { "daily": [1], "total": { "9": 5 } } });
/// let new = json!({ "name": "Gym", "rewards": { "daily": [1, 2], "total": { "10": 5 } } });
/// let patch = json!({ "freezes": null, "rewards": { "daily": [1, 2], "total": { "9": null, "10": 5 } } });
/// assert_eq!(daybit_api::merge_patch::between(&old, &new), patch);
/// ```
pub fn between(old: &Value, new: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (old, new) else { return new.clone() };
    let mut patch = Map::new();
    for name in old.keys().chain(new.keys()) {
        let [before, after] = [old, new].map(|fields| fields.get(name).unwrap_or(&Value::Null));
        if before != after {
            patch.insert(name.clone(), between(before, after));
        }
    }
    Value::Object(patch)
}
