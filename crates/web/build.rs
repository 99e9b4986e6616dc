//! Makes the downloaded Wasm smaller.

use std::env;

fn main() {
    let is = |name, value: &str| env::var(name).is_ok_and(|set| set == value);
    // The constants lie behind the stack. With half of the usual 1 MiB, each address in the code is a byte shorter.
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") && is("OPT_LEVEL", "z") {
        println!("cargo::rustc-link-arg-bins=-zstack-size=524288");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
