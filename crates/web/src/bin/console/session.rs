//! The key in use. It is kept for the tab only, and never in an address.

use daybit_web::api::{Api, Failure, Reply};
use daybit_web::store::{Lifetime, Store};
use leptos::prelude::*;

use crate::operator_api::OperatorApi;

const STORE_KEY: &str = "key";

#[derive(Clone, Copy)]
pub struct Session {
    key: RwSignal<Option<String>>,
    /// Whether the server ended the last sign-in.
    pub was_refused: RwSignal<bool>,
}

impl Session {
    pub fn of_tab() -> Self {
        Self { key: RwSignal::new(store().text(STORE_KEY)), was_refused: RwSignal::new(false) }
    }

    /// `None` while signed out.
    pub fn api(self) -> Option<Api> {
        let key = self.key.get()?;
        Some(Api::renewing(key.clone(), move |refusal| {
            // A late refusal of an earlier key must not end the sign-in that followed it.
            if self.key.get_untracked().as_ref() == Some(&key) {
                self.sign_out();
                self.was_refused.set(true);
            }
            Box::pin(std::future::ready(Err(refusal)))
        }))
    }

    /// Says whether the server took it as a key.
    pub async fn sign_in(self, key: String) -> Reply<bool> {
        match Api::with_token(key.clone()).own_key().await {
            Err(Failure::Refused(problem)) if matches!(problem.status, 401 | 403) => return Ok(false),
            reply => drop(reply?),
        }
        store().set_text(STORE_KEY, &key);
        self.was_refused.set(false);
        self.key.set(Some(key));
        Ok(true)
    }

    pub fn sign_out(self) {
        store().clear();
        self.key.set(None);
    }
}

fn store() -> Store {
    Store::new(Lifetime::Tab, "console")
}
