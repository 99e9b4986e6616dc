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

use worker::{Context, Env, event};

#[event(fetch)]
async fn fetch(request: web_sys::Request, env: Env, _context: Context) -> worker::Result<web_sys::Response> {
    Ok(http::serve(routes::router(), request, app::App::new(env)).await?)
}
