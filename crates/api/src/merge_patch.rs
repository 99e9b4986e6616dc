//! JSON Merge Patch (RFC 7396), from the side of a client.

use std::collections::BTreeSet;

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

/// A field that two people changed, each in their own way. `null` stands for one that is absent.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    /// A path such as `make_ups.cost`.
    pub field: String,
    pub ours: Value,
    pub theirs: Value,
}

/// Joins two edits of `base`. Where they clash, the result has ours.
///
/// ```
/// use serde_json::json;
///
/// let base = json!({ "name": "Gym", "make_ups": { "cost": 1, "per_month": 3 }, "freezes": { "max_held": 2 } });
/// let ours = json!({ "name": "Pool", "make_ups": { "cost": 5, "per_month": 3 }, "freezes": { "max_held": 4 } });
/// let theirs = json!({ "name": "Pool", "make_ups": { "cost": 9, "per_month": 1 } });
/// let (joined, clashes) = daybit_api::merge_patch::join(&base, &ours, &theirs);
/// assert_eq!(joined["make_ups"], json!({ "cost": 5, "per_month": 1 }));
/// assert_eq!(clashes.iter().map(|clash| &clash.field).collect::<Vec<_>>(), ["freezes", "make_ups.cost"]);
/// ```
pub fn join(base: &Value, ours: &Value, theirs: &Value) -> (Value, Vec<Clash>) {
    let mut clashes = Vec::new();
    (join_at("", [base, ours, theirs], &mut clashes), clashes)
}

fn join_at(path: &str, [base, ours, theirs]: [&Value; 3], clashes: &mut Vec<Clash>) -> Value {
    if ours == base {
        return theirs.clone();
    } else if theirs == base || theirs == ours {
        return ours.clone();
    }
    let (Value::Object(our_fields), Value::Object(their_fields)) = (ours, theirs) else {
        clashes.push(Clash { field: path.to_owned(), ours: ours.clone(), theirs: theirs.clone() });
        return ours.clone();
    };
    let names: BTreeSet<_> = our_fields.keys().chain(their_fields.keys()).collect();
    let field = |name: &String| {
        let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
        (name.clone(), join_at(&path, [&base[name], &ours[name], &theirs[name]], clashes))
    };
    Value::Object(names.into_iter().map(field).filter(|(_, value)| !value.is_null()).collect())
}
