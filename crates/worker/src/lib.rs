//! Daybit's API. A request is checked here, decided in one shard's transaction, and published to KV.
//!
//! The rules are in `daybit-core`, and what is stored in `daybit-shard`. This crate gives them HTTP and a platform.

mod app;
mod auth;
mod badge;
mod catalog;
mod error;
mod http;
mod leaderboard;
mod outside;
mod platform;
mod published;
mod routes;
mod shard;

use js_sys::Object;
use wasm_bindgen::prelude::wasm_bindgen;
use worker::{Context, Env, event};

/// It is faster than Rust's own for Wasm.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// The same object until a panic has the Wasm start afresh. See `entry/panics.ts`.
#[wasm_bindgen]
pub fn memory_identity() -> Object {
    thread_local!(static IDENTITY: Object = Object::new());
    IDENTITY.with(Object::clone)
}

#[event(fetch)]
async fn fetch(request: web_sys::Request, env: Env, _context: Context) -> worker::Result<web_sys::Response> {
    Ok(http::serve(routes::router(), request, app::App::new(env)).await?)
}
