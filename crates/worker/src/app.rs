//! The deployment's secrets, variables and bindings.

use daybit_api::Code;
use daybit_shard::published::PublishMode;
use wasm_bindgen::{JsCast, JsValue};
use worker::{Env, ObjectNamespace, RateLimiter};

use crate::error::{Error, Result};
use crate::platform::kv::Kv;

const MIN_SECRET_CHARS: usize = 32;
const SECRETS: [&str; 2] = ["API_KEY", "SIGNING_KEY"];
const BINDINGS: [&str; 6] = ["MASKS", "SHARDS", "CATALOG", "LEADERBOARDS", "ADDRESS_LIMIT", "USER_LIMIT"];

#[derive(Clone)]
pub struct App(Env);

pub struct Secrets {
    pub api_key: String,
    pub signing_key: String,
}

impl App {
    pub fn new(env: Env) -> Self {
        Self(env)
    }

    /// Fails unless both are set, since there is no default secret.
    pub fn secrets(&self) -> Result<Secrets> {
        match SECRETS.map(|name| self.secret(name)) {
            [Ok(api_key), Ok(signing_key)] => Ok(Secrets { api_key, signing_key }),
            secrets => {
                let faults: Vec<_> = secrets.into_iter().filter_map(|secret| secret.err()).collect();
                Err(Error::new(Code::NotConfigured, faults.join(" ")))
            }
        }
    }

    pub fn open_signup(&self) -> bool {
        // In wrangler.toml it may be written with or without quotes.
        let value = self.value("OPEN_SIGNUP");
        value == "true" || value == true
    }

    /// Any other value is in [`Self::missing`], and counts as the mode that loses nothing.
    pub fn publish_mode(&self) -> PublishMode {
        if self.value("KV_PUBLISH") == "on-demand" { PublishMode::OnDemand } else { PublishMode::Always }
    }

    /// A sentence for each secret or binding that is missing, and each variable that is wrong.
    pub fn missing(&self) -> Vec<String> {
        let secrets = SECRETS.into_iter().filter_map(|name| self.secret(name).err());
        let bindings = BINDINGS.into_iter().filter(|name| self.value(name).is_undefined());
        let mode = self.value("KV_PUBLISH");
        let is_a_mode = mode.is_undefined() || mode == "always" || mode == "on-demand";
        let variables =
            (!is_a_mode).then(|| "The variable KV_PUBLISH must be always or on-demand.".to_owned());
        secrets.chain(bindings.map(missing_binding)).chain(variables).collect()
    }

    pub fn masks(&self) -> Result<Kv> {
        Some(self.value("MASKS"))
            .filter(JsValue::is_object)
            .map(JsCast::unchecked_into)
            .ok_or_else(|| not_bound("MASKS"))
    }

    pub fn objects(&self, binding: &str) -> Result<ObjectNamespace> {
        self.0.durable_object(binding).map_err(|_| not_bound(binding))
    }

    pub fn rate_limiter(&self, binding: &str) -> Result<RateLimiter> {
        self.0.rate_limiter(binding).map_err(|_| not_bound(binding))
    }

    fn secret(&self, name: &str) -> std::result::Result<String, String> {
        match self.value(name).as_string() {
            Some(secret) if secret.chars().count() >= MIN_SECRET_CHARS => Ok(secret),
            Some(_) => {
                Err(format!("The secret {name} is too short: it needs {MIN_SECRET_CHARS} characters."))
            }
            None => Err(format!("The secret {name} is not set.")),
        }
    }

    fn value(&self, name: &str) -> JsValue {
        js_sys::Reflect::get(&self.0, &name.into()).unwrap_or_default()
    }
}

fn missing_binding(name: &str) -> String {
    format!("The binding {name} is missing from wrangler.toml.")
}

fn not_bound(name: &str) -> Error {
    Error::new(Code::NotConfigured, missing_binding(name))
}
