//! The OpenAPI document: what the handlers declare, and what all of them have in common.

use daybit_api::stats::{CohortKind, Ranking};
use daybit_api::{BASE_PATH, Name, Problem, Reference, UserId};
use daybit_core::stats::{DatePair, Unit};
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use super::examples::move_examples;
use crate::auth::Anyone;
use crate::error::Result;
use crate::http::Json;
use crate::platform::now;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Daybit",
        description = "Daily check-ins, streaks and rewards. Dates are `YYYY-MM-DD`, instants are RFC 3339, and \
            ranges of dates include both ends. Errors are RFC 9457 problem documents with a stable `code`.",
    ),
    tags(
        (name = "Check-ins"), (name = "Calendar"), (name = "Pauses"), (name = "Ledger"), (name = "Users"),
        (name = "Programs"), (name = "Events"), (name = "Webhooks"),
        (name = "Statistics"), (name = "Timelines"), (name = "Badges"), (name = "Keys"), (name = "Moving data"),
        (name = "Service"),
    ),
    components(schemas(Problem, Name, UserId, Reference, DatePair, Unit, CohortKind, Ranking)),
)]
struct Outline;

/// Read this document
#[utoipa::path(get, path = "/openapi.json", tag = "Service", responses((status = 200, body = Object)))]
pub async fn read_openapi(_: Anyone) -> Result<Json<Value>> {
    let declared = super::TABLE.iter().fold(OpenApiRouter::new(), |all, routes| all.routes(routes()));
    let mut document = serde_json::to_value(Outline::openapi().merge_from(declared.into_openapi()))?;
    document["servers"] = json!([{ "url": BASE_PATH }]);
    document["security"] = json!([{ "api_key": [] }, { "user_token": [] }]);
    document["components"]["securitySchemes"] = json!({
        "api_key": { "type": "http", "scheme": "bearer", "description": "A key from `POST /keys`, or the secret `API_KEY`, which is an admin." },
        "user_token": {
            "type": "http", "scheme": "bearer", "bearerFormat": "JWT",
            "description": "A user's token. It reaches their own data, as `me`.",
        },
    });
    for (path, methods) in document["paths"].as_object_mut().into_iter().flatten() {
        for (method, operation) in methods.as_object_mut().into_iter().flatten() {
            add_path_parameters(operation, path);
            if ["/programs/{program}", "/timelines/{name}"].contains(&path.as_str()) {
                add_entity_tags(operation, method);
            }
            add_responses(operation, method, path);
        }
    }
    move_examples(&mut document, now().instant.utc_date() - 1);
    Ok(Json(document))
}

fn schema(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

fn add_path_parameters(operation: &mut Value, path: &str) {
    let names = path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
    let in_path = names.map(|name| {
        let (schema, example, description) = match name {
            "program" => (schema("Name"), "daily", "The program's name."),
            "name" if path.starts_with("/webhooks") => (schema("Name"), "shop", "The webhook's name."),
            "name" => (schema("Name"), "activity", "The timeline's name."),
            "user" => {
                (schema("UserId"), "user-42", "The user's id, percent-encoded, or `me` with their token.")
            }
            "id" if path.starts_with("/keys") => {
                (json!({ "type": "string" }), "5f3a9c0d1e7b2468", "The key's `id`.")
            }
            "id" => (schema("Reference"), "order-1001", "Your own id for this action."),
            "date" => (schema("Date"), "2026-09-17", "A date."),
            "month" => (schema("Month"), "2026-09", "A month."),
            _ => (
                json!({ "type": "string" }),
                "0123456789abcdef0123456789abcdef01.svg",
                "From the summary's `badge`.",
            ),
        };
        json!({
            "name": name, "in": "path", "required": true,
            "description": description, "schema": schema, "example": example,
        })
    });
    let in_query = operation["parameters"].as_array().cloned().unwrap_or_default();
    operation["parameters"] = in_path.chain(in_query).collect();
}

fn add_entity_tags(operation: &mut Value, method: &str) {
    let text = json!({ "type": "string" });
    if method != "delete" {
        operation["responses"]["200"]["headers"]["ETag"] =
            json!({ "description": "Names these rules, for `If-Match`.", "schema": text });
    }
    if let Some(parameters) = operation["parameters"].as_array_mut().filter(|_| method != "get") {
        let description = "An `ETag`. The change is made only if the rules are still those.";
        parameters
            .push(json!({ "name": "If-Match", "in": "header", "description": description, "schema": text }));
        describe(&mut operation["responses"]["412"], "`precondition_failed`: the rules have changed since.");
    }
}

fn add_responses(operation: &mut Value, method: &str, path: &str) {
    let has_body = method != "get";
    let has_input = has_body || operation["parameters"].get(0).is_some();
    let takes_token = operation.get("security") != Some(&json!([{}]));
    let names_definition = ["{program}", "{name}", "timeline-queries"].iter().any(|part| path.contains(part));
    let common = [
        (has_body, "400", "`malformed_body`: it is not a JSON object in UTF-8."),
        (takes_token, "401", "`token_missing`, `token_invalid`, `token_expired` or `token_revoked`."),
        (
            takes_token,
            "403",
            "`forbidden`: it is another user's data, the key's role or programs do not allow it, or the token may only read.",
        ),
        (path.starts_with("/webhooks/"), "404", "`unknown_webhook`."),
        (names_definition, "404", "`unknown_program` or `unknown_timeline`."),
        (path.contains('{'), "404", "`not_found`."),
        (has_body, "413", "`body_too_large`."),
        (has_input, "422", "`invalid_input`: `field` names it, and `detail` says what is allowed."),
        (
            has_input || takes_token,
            "429",
            "`rate_limited` or `daily_limit_reached`. Wait for `Retry-After` seconds.",
        ),
        (has_input || takes_token, "503", "`unavailable`, which is safe to retry, or `not_configured`."),
    ];
    let responses = &mut operation["responses"];
    for (_, status, description) in common.into_iter().filter(|&(applies, ..)| applies) {
        describe(&mut responses[status], description);
    }
    for (status, response) in responses.as_object_mut().into_iter().flatten() {
        match status.as_str() {
            "200" => describe(response, "Success."),
            "201" => describe(response, "Created."),
            "204" => describe(response, "Done."),
            _ => response["content"]["application/problem+json"] = json!({ "schema": schema("Problem") }),
        }
    }
}

/// Keeps a description that the handler gave.
fn describe(response: &mut Value, description: &str) {
    if response["description"].as_str().is_none_or(str::is_empty) {
        response["description"] = description.into();
    }
}
