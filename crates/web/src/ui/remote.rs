//! Data that a view loads for itself, with its loading and error states.

use std::pin::Pin;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Button, empty_state, live, spinner};
use crate::api::{Failure, Reply};
use crate::language::translated;
use crate::tr;

type Draw = Arc<dyn Fn() -> AnyView + Send + Sync>;
type Load = Arc<dyn Fn() -> Pin<Box<dyn Future<Output = Reply<Draw>>>> + Send + Sync>;

/// Loads once, and again on request after a failure. To load something else, make a new one.
pub fn remote<T: Send + Sync + 'static>(
    load: impl AsyncFn() -> Reply<T> + Send + Sync + 'static,
    draw: impl Fn(&T) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let steps = Arc::new((load, draw));
    erased(Arc::new(move || {
        let steps = steps.clone();
        Box::pin(async move {
            let value = steps.0().await?;
            Ok(Arc::new(move || steps.1(&value)) as Draw)
        })
    }))
}

fn erased(load: Load) -> AnyView {
    let state = RwSignal::new(None);
    let start = move || {
        let loading = load();
        spawn_local(async move { state.set(Some(loading.await)) });
    };
    start();
    live(move || match state.get() {
        None => spinner(),
        Some(Ok(draw)) => untrack(&*draw),
        Some(Err(failure)) => {
            let start = start.clone();
            let retry = move || {
                state.set(None);
                start();
            };
            translated(move || failed(&failure, retry.clone()))
        }
    })
}

/// Stands in for what could not be loaded.
pub fn failed(failure: &Failure, retry: impl Fn() + 'static) -> AnyView {
    let icon = if *failure == Failure::Unreachable { "offline" } else { "alert" };
    empty_state(icon, failure.message(), vec![Button::new(tr!("common-try-again")).on_press(retry)])
}
