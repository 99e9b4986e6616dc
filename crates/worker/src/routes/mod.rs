//! The route table. The OpenAPI document comes from the same handlers.

mod backup;
mod badges;
mod batches;
mod calendar;
mod check_ins;
mod days;
mod definitions;
mod events;
mod examples;
mod guarded;
mod imports;
mod keys;
mod ledger;
mod openapi;
mod pauses;
mod push;
mod restore;
mod search;
mod segments;
mod service;
mod stats;
mod timelines;
mod tokens;
mod user_pages;
mod users;
mod webhooks;

use std::sync::LazyLock;

use axum::routing::get;
use axum::{Router, middleware};
use daybit_api::{BASE_PATH, Code};
use utoipa::openapi::PathItem;

use self::guarded::{Routes, routes};
use crate::error::Error;
use crate::http::{Api, log_failures, refuse_query_on_writes};

const TABLE: &[fn() -> Routes] = &[
    routes!(check_ins::read_summary),
    routes!(check_ins::check_in),
    routes!(check_ins::add_activity),
    routes!(batches::check_in_many),
    routes!(batches::read_summaries),
    routes!(check_ins::make_up),
    routes!(check_ins::buy_freeze),
    routes!(calendar::read_day, check_ins::repair_day, check_ins::undo_day),
    routes!(days::read_days),
    routes!(days::write_note, days::remove_note),
    routes!(calendar::read_week),
    routes!(calendar::read_month),
    routes!(calendar::read_history),
    routes!(pauses::list_pauses),
    routes!(pauses::pause, pauses::end_pause),
    routes!(pauses::list_program_pauses),
    routes!(pauses::pause_program, pauses::end_program_pause),
    routes!(ledger::read_ledger),
    routes!(ledger::adjust_points),
    routes!(badges::show_badge, badges::hide_badge),
    routes!(badges::draw_badge),
    routes!(tokens::sign_up),
    routes!(tokens::sign_in),
    routes!(tokens::issue_token, tokens::revoke_tokens),
    routes!(tokens::replace_recovery_key),
    routes!(users::read_user, users::change_user, users::delete_user),
    routes!(users::export_user),
    routes!(search::search_users),
    routes!(push::read_push_key),
    routes!(push::subscribe, push::unsubscribe),
    routes!(events::read_events),
    routes!(webhooks::list_webhooks),
    routes!(webhooks::read_webhook, webhooks::define_webhook, webhooks::delete_webhook),
    routes!(webhooks::test_webhook),
    routes!(webhooks::change_webhook_secret),
    routes!(webhooks::list_failed_events),
    routes!(webhooks::retry_events),
    routes!(definitions::list_programs),
    routes!(
        definitions::read_program,
        definitions::define_program,
        definitions::change_program,
        definitions::delete_program
    ),
    routes!(stats::count_standings),
    routes!(stats::read_dates),
    routes!(stats::count_days),
    routes!(stats::count_active),
    routes!(stats::sum_payouts),
    routes!(stats::count_retained),
    routes!(stats::read_leaderboard),
    routes!(segments::find_segment),
    routes!(definitions::list_timelines),
    routes!(
        definitions::read_timeline,
        definitions::define_timeline,
        definitions::change_timeline,
        definitions::delete_timeline
    ),
    routes!(timelines::mark),
    routes!(timelines::read_timeline_days),
    routes!(timelines::read_timeline_day),
    routes!(timelines::combine_timelines),
    routes!(timelines::count_on),
    routes!(timelines::list_on),
    routes!(keys::list_keys, keys::create_key),
    routes!(keys::read_own_key),
    routes!(keys::delete_key),
    routes!(keys::read_audit),
    routes!(imports::import),
    routes!(backup::back_up),
    routes!(service::read_deployment),
    routes!(service::check_health),
    routes!(openapi::read_openapi),
    routes!(restore::restore),
];

pub fn router() -> Router {
    static ROUTER: LazyLock<Router> = LazyLock::new(|| {
        let not_allowed = async || Error::new(Code::MethodNotAllowed, "This route has no such method.");
        let not_found = async || {
            Error::new(Code::NotFound, format!("There is no such route. See {BASE_PATH}/openapi.json."))
        };
        TABLE
            .iter()
            .fold(Router::new(), |router, routes| add(router, routes()))
            .method_not_allowed_fallback(not_allowed)
            .route_layer(middleware::from_fn(log_failures))
            .route("/config.json", get(service::read_config))
            .fallback(not_found)
            // Without this, axum would prepare the handler again for each request.
            .with_state(Api)
    });
    ROUTER.clone()
}

/// Each layer slows a request, and `nest` adds two. So a route has its whole path, and only the layers that it needs.
fn add(router: Router<Api>, (_, paths, handlers): Routes) -> Router<Api> {
    paths.paths.iter().fold(router, |router, (path, item)| {
        let mut handlers = handlers.clone();
        if has_write_without_query(item) {
            handlers = handlers.route_layer(middleware::from_fn(refuse_query_on_writes));
        }
        router.route(&format!("{BASE_PATH}{path}"), handlers)
    })
}

fn has_write_without_query(item: &PathItem) -> bool {
    // The only parameters that a handler declares are those of its query string.
    let mut writes = [&item.post, &item.put, &item.patch, &item.delete].into_iter().flatten();
    writes.any(|write| write.parameters.as_ref().is_none_or(Vec::is_empty))
}
