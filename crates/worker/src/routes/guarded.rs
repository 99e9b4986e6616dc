//! The route table's macro. It takes only handlers that name a permission, and puts that in the OpenAPI document.

use axum::handler::Handler;
use utoipa::openapi::Paths;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::SecurityRequirement;
use utoipa_axum::router::UtoipaMethodRouter;

use crate::auth::Guard;
use crate::auth::permissions::Tokens;
use crate::http::Api;

/// The handlers of one path, with their part of the OpenAPI document.
pub type Routes = UtoipaMethodRouter<Api>;

/// A function that makes the [`Routes`] of these handlers.
macro_rules! routes {
    ($($module:ident::$handler:ident),+) => {{
        fn routes() -> Routes {
            let mut routes = utoipa_axum::routes!($($module::$handler),+);
            $(guarded::document(&mut routes.1, stringify!($handler), $module::$handler);)+
            routes
        }
        routes
    }};
}

pub(super) use routes;

/// A handler's extractors as axum lists them, after a marker of its own.
pub trait Guarded {
    type First: Guard;
}

macro_rules! guarded {
    ($(($($rest:ident)*))+) => {$(
        impl<Marker, First: Guard, $($rest),*> Guarded for (Marker, First, $($rest,)*) {
            type First = First;
        }
    )+};
}

guarded!(() (A) (A B) (A B C) (A B C D) (A B C D E));

/// Adds the roles and the kinds of caller that a handler's guard admits to its operation.
pub fn document<T: Guarded>(paths: &mut Paths, handler: &str, _: impl Handler<T, Api>) {
    let operations = paths
        .paths
        .values_mut()
        .flat_map(|it| [&mut it.get, &mut it.post, &mut it.put, &mut it.patch, &mut it.delete]);
    operations
        .flatten()
        .filter(|it| it.operation_id.as_deref() == Some(handler))
        .for_each(describe::<T::First>);
}

fn describe<G: Guard>(operation: &mut Operation) {
    let stranger = G::TAKES_STRANGERS.then(SecurityRequirement::default);
    let key = G::RULE.map(|_| SecurityRequirement::new("api_key", [""; 0]));
    // The document's own `security` names both a key and a token.
    let takes_tokens = G::RULE.is_some_and(|rule| rule.tokens != Tokens::None);
    operation.security = (!takes_tokens).then(|| stranger.into_iter().chain(key).collect());
    if let Some(rule) = G::RULE {
        let roles: Vec<_> = rule.roles.iter().map(|role| format!("`{role}`")).collect();
        let before = operation.description.take().map(|text| text + "\n\n").unwrap_or_default();
        operation.description = Some(format!("{before}Roles: {}.", roles.join(", ")));
    }
}
