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
use utoipa_axum::router::OpenApiRouter;

use self::guarded::routes;
use crate::error::Error;
use crate::http::{Api, log_failures, refuse_query_on_writes};

fn table() -> OpenApiRouter<Api> {
    OpenApiRouter::new()
        .routes(routes!(check_ins::read_summary))
        .routes(routes!(check_ins::check_in))
        .routes(routes!(check_ins::add_activity))
        .routes(routes!(batches::check_in_many))
        .routes(routes!(batches::read_summaries))
        .routes(routes!(check_ins::make_up))
        .routes(routes!(check_ins::buy_freeze))
        .routes(routes!(calendar::read_day, check_ins::repair_day, check_ins::undo_day))
        .routes(routes!(days::read_days))
        .routes(routes!(days::write_note, days::remove_note))
        .routes(routes!(calendar::read_week))
        .routes(routes!(calendar::read_month))
        .routes(routes!(calendar::read_history))
        .routes(routes!(pauses::list_pauses))
        .routes(routes!(pauses::pause, pauses::end_pause))
        .routes(routes!(pauses::list_program_pauses))
        .routes(routes!(pauses::pause_program, pauses::end_program_pause))
        .routes(routes!(ledger::read_ledger))
        .routes(routes!(ledger::adjust_points))
        .routes(routes!(badges::show_badge, badges::hide_badge))
        .routes(routes!(badges::draw_badge))
        .routes(routes!(tokens::sign_up))
        .routes(routes!(tokens::sign_in))
        .routes(routes!(tokens::issue_token, tokens::revoke_tokens))
        .routes(routes!(tokens::replace_recovery_key))
        .routes(routes!(users::read_user, users::change_user, users::delete_user))
        .routes(routes!(users::export_user))
        .routes(routes!(search::search_users))
        .routes(routes!(push::read_push_key))
        .routes(routes!(push::subscribe, push::unsubscribe))
        .routes(routes!(events::read_events))
        .routes(routes!(webhooks::list_webhooks))
        .routes(routes!(webhooks::read_webhook, webhooks::define_webhook, webhooks::delete_webhook))
        .routes(routes!(webhooks::test_webhook))
        .routes(routes!(webhooks::change_webhook_secret))
        .routes(routes!(webhooks::list_failed_events))
        .routes(routes!(webhooks::retry_events))
        .routes(routes!(definitions::list_programs))
        .routes(routes!(
            definitions::read_program,
            definitions::define_program,
            definitions::change_program,
            definitions::delete_program
        ))
        .routes(routes!(stats::count_standings))
        .routes(routes!(stats::read_dates))
        .routes(routes!(stats::count_days))
        .routes(routes!(stats::count_active))
        .routes(routes!(stats::sum_payouts))
        .routes(routes!(stats::count_retained))
        .routes(routes!(stats::read_leaderboard))
        .routes(routes!(segments::find_segment))
        .routes(routes!(definitions::list_timelines))
        .routes(routes!(
            definitions::read_timeline,
            definitions::define_timeline,
            definitions::change_timeline,
            definitions::delete_timeline
        ))
        .routes(routes!(timelines::mark))
        .routes(routes!(timelines::read_timeline_days))
        .routes(routes!(timelines::read_timeline_day))
        .routes(routes!(timelines::combine_timelines))
        .routes(routes!(timelines::count_on))
        .routes(routes!(timelines::list_on))
        .routes(routes!(keys::list_keys, keys::create_key))
        .routes(routes!(keys::read_own_key))
        .routes(routes!(keys::delete_key))
        .routes(routes!(keys::read_audit))
        .routes(routes!(imports::import))
        .routes(routes!(backup::back_up))
        .routes(routes!(service::read_deployment))
        .routes(routes!(service::check_health))
        .routes(routes!(openapi::read_openapi))
        .route_layer(middleware::from_fn(refuse_query_on_writes))
        // The one write that has a query string.
        .routes(routes!(restore::restore))
}

pub fn router() -> Router {
    static ROUTER: LazyLock<Router> = LazyLock::new(|| {
        let api = Router::from(table())
            .method_not_allowed_fallback(async || {
                Error::new(Code::MethodNotAllowed, "This route has no such method.")
            })
            .route_layer(middleware::from_fn(log_failures));
        let not_found = async || {
            Error::new(Code::NotFound, format!("There is no such route. See {BASE_PATH}/openapi.json."))
        };
        // Without `with_state`, axum would prepare the handler again for each request.
        let config = get(service::read_config);
        Router::new().nest(BASE_PATH, api).route("/config.json", config).fallback(not_found).with_state(Api)
    });
    ROUTER.clone()
}
