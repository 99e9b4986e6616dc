//! Prizes and costs in words, with the labels of the program on screen.

use daybit_core::rules::Boost;
use daybit_core::{Items, Prize, Rules};
use leptos::prelude::*;

use crate::{format, points, tr};

thread_local! {
    static ITEM_LABELS: ArcRwSignal<Vec<(String, String)>> = ArcRwSignal::new(Vec::new());
}

/// Takes what the program that is being shown calls its points and its items.
pub fn use_labels_of(rules: &Rules) {
    points::set_label(rules.points_label.clone());
    let labels: Vec<_> = rules.items.iter().map(|(name, item)| (name.clone(), item.label.clone())).collect();
    ITEM_LABELS.with(|current| {
        if *current.read_untracked() != labels {
            current.set(labels);
        }
    });
}

/// An item that the rules no longer have goes by its name.
pub fn label(item: &str) -> String {
    let find = |all: &ArcRwSignal<Vec<(String, String)>>| {
        all.read().iter().find(|(name, _)| name == item).map(|(_, label)| label.clone())
    };
    ITEM_LABELS.with(find).unwrap_or_else(|| item.to_owned())
}

/// "¥5 coupon ×2"
pub fn item(name: &str, count: i64) -> String {
    tr!("prize-item", label = label(name), count)
}

/// "20 points + ¥5 coupon ×2"
pub fn amount(Prize { points, items }: &Prize) -> String {
    in_words((*points != 0 || items.is_empty()).then_some(*points), &mut items.iter())
}

pub fn items(items: &Items) -> String {
    in_words(None, &mut items.iter())
}

/// How much a user holds of each thing that the cost is in.
pub fn held_towards(cost: &Prize, points: i64, held: &Items) -> String {
    let items = &mut cost.items.iter().map(|(name, _)| (name, held.count(name)));
    in_words((cost.points != 0).then_some(points), items)
}

/// "×1.5"
pub fn factor(boost: &Boost) -> String {
    tr!("prize-factor", factor = f64::from(boost.percent) / 100.0)
}

fn in_words(points: Option<i64>, items: &mut dyn Iterator<Item = (&str, i64)>) -> String {
    let mut parts = Vec::from_iter(points.map(format::points));
    for (name, count) in items {
        parts.push(item(name, count));
    }
    parts.join(" + ")
}
