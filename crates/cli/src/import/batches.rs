//! Sends many things in requests of a size that the deployment can handle.

use std::collections::VecDeque;

use anyhow::Result;
use daybit_api::limits::MAX_IMPORT_BYTES;
use serde::Serialize;

use crate::server::{OutOfCpu, Size};
use crate::terminal::warn;

/// A weight that keeps a batch within both `MAX_IMPORT_BYTES` and `most_items`.
pub fn json_weight(item: &impl Serialize, most_items: usize) -> usize {
    // The rest is for the comma, and for what stands around the list.
    let bytes = serde_json::to_vec(item).map_or(0, |json| json.len()) + 64;
    bytes.max(MAX_IMPORT_BYTES / most_items)
}

/// Calls `send` with runs of `items` that weigh at most `most`, or with one item that weighs more. When a batch
/// runs out of CPU time, it and all later ones are halved.
pub fn send<T>(
    mut items: impl Iterator<Item = T>,
    weight: impl Fn(&T) -> usize,
    mut most: usize,
    mut send: impl FnMut(&[T], Size) -> Result<()>,
) -> Result<()> {
    let mut waiting = VecDeque::new();
    loop {
        let (mut length, mut total) = (0, 0);
        loop {
            if length == waiting.len() {
                waiting.extend(items.next());
            }
            match waiting.get(length).map(&weight) {
                Some(next) if length == 0 || total + next <= most => {
                    (length, total) = (length + 1, total + next)
                }
                _ => break,
            }
        }
        if length == 0 {
            return Ok(());
        }
        let size = if length > 1 { Size::CanShrink } else { Size::Fixed };
        match send(&waiting.make_contiguous()[..length], size) {
            Ok(()) => _ = waiting.drain(..length),
            Err(error) if size == Size::CanShrink && error.is::<OutOfCpu>() => {
                most = total / 2;
                warn(&format!("{OutOfCpu}; going on with batches of half the size"));
            }
            Err(error) => return Err(error),
        }
    }
}
