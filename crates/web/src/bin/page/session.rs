//! Which token the page uses, and where it and everything fetched with it are kept.

use daybit_web::store::{Lifetime, Store};
use daybit_web::tr;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use crate::account::TAPS_KEY;

const TOKEN_KEY: &str = "token";
/// Present while the token is one that only the recovery key could bring back.
const SIGNED_UP_KEY: &str = "signed-up";

#[derive(Clone)]
pub struct Session {
    pub store: Store,
    pub token: Option<String>,
}

impl Session {
    /// A link's token replaces an earlier link's. Beside a signed-up user's, it lasts for this tab only.
    pub fn of_page() -> Self {
        let [device, tab] = [Lifetime::Device, Lifetime::Tab].map(|lifetime| Store::new(lifetime, "session"));
        let Some(token) = take_link_token() else {
            let store = if tab.text(TOKEN_KEY).is_some() { tab } else { device };
            return Self { token: store.text(TOKEN_KEY), store };
        };
        tab.clear();
        let store = if device.text(SIGNED_UP_KEY).is_some() { tab } else { device };
        // Each tap names its user, and is sent only if the new token is theirs.
        let taps = store.text(TAPS_KEY).unwrap_or_default();
        store.clear();
        store.set_text(TAPS_KEY, &taps);
        store.set_text(TOKEN_KEY, &token);
        Self { store, token: Some(token) }
    }

    /// The card neither reads nor writes what the page keeps.
    pub fn of_card() -> Self {
        Self { store: Store::new(Lifetime::Page, "card"), token: take_link_token() }
    }

    pub fn with_token(self, token: String) -> Self {
        self.store.set_text(SIGNED_UP_KEY, "");
        self.store.set_text(TOKEN_KEY, &token);
        Self { token: Some(token), ..self }
    }

    pub fn is_visit(&self) -> bool {
        self.store.lifetime == Lifetime::Tab
    }

    /// False once this tab or another has signed out or taken a new token.
    pub fn owns_store(&self) -> bool {
        self.store.text(TOKEN_KEY) == self.token
    }

    /// Loads the page afresh, so that nothing of the user stays in memory either.
    pub fn end(&self, farewell: Option<Farewell>) {
        if self.owns_store() {
            self.store.clear();
            if let Some(farewell) = farewell {
                Farewell::store().set_text(farewell.key(), "");
            }
        }
        drop_fragment();
        reload();
    }
}

/// Why a session ended, other than by signing out. It is kept across the reload.
#[derive(Clone, Copy)]
pub enum Farewell {
    Refused,
    Deleted,
}

impl Farewell {
    pub fn take() -> Option<Self> {
        let store = Self::store();
        let found =
            [Self::Refused, Self::Deleted].into_iter().find(|farewell| store.text(farewell.key()).is_some());
        store.clear();
        found
    }

    pub fn message(self) -> String {
        match self {
            Self::Refused => tr!("That sign-in has expired or was ended.", "该登录已过期或已被终止。"),
            Self::Deleted => tr!("Your account and its data are deleted.", "你的账号和数据已删除。"),
        }
    }

    fn store() -> Store {
        Store::new(Lifetime::Tab, "farewell")
    }

    fn key(self) -> &'static str {
        match self {
            Self::Refused => "refused",
            Self::Deleted => "deleted",
        }
    }
}

pub fn link_token() -> Option<String> {
    let fragment = window().location().hash().ok()?;
    UrlSearchParams::new_with_str(fragment.strip_prefix('#')?)
        .ok()?
        .get("token")
        .filter(|token| !token.is_empty())
}

pub fn reload() {
    _ = window().location().reload();
}

/// It leaves the address bar and the history, so that it is not shared or bookmarked by accident.
fn take_link_token() -> Option<String> {
    link_token().inspect(|_| drop_fragment())
}

fn drop_fragment() {
    let address = window().location().href().unwrap_or_default();
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&JsValue::NULL, "", address.split('#').next());
    }
}
