//! The runtime's secure random numbers.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn get_random_values(bytes: &mut [u8]);
}

/// Bytes are fetched ahead, since each call to the runtime is slow however few it asks for.
const BYTES_AT_ONCE: usize = 1024;

pub fn fill(bytes: &mut [u8]) {
    thread_local!(static UNUSED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
    UNUSED.with_borrow_mut(|unused| {
        if unused.len() < bytes.len() {
            unused.resize(bytes.len().max(BYTES_AT_ONCE), 0);
            get_random_values(unused);
        }
        let left = unused.len() - bytes.len();
        bytes.copy_from_slice(&unused[left..]);
        unused.truncate(left);
    });
}

pub fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    fill(&mut bytes);
    bytes
}

pub fn number() -> u64 {
    u64::from_le_bytes(bytes())
}
