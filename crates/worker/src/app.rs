//! The deployment's secrets, variables and bindings.

use axum::http::HeaderName;
use daybit_api::Code;
use daybit_api::limits::MIN_SECRET_CHARS;
use daybit_shard::published::PublishMode;
use wasm_bindgen::{JsCast, JsValue};
use worker::{Env, ObjectNamespace, RateLimiter, Stub};

use crate::error::{Error, Result};
use crate::platform::constant;
use crate::platform::kv::Kv;

const SECRETS: [&str; 2] = ["API_KEY", "SIGNING_KEY"];
const OBJECTS: [&str; 3] = ["SHARDS", "CATALOG", "LEADERBOARDS"];
const RATE_LIMITS: [&str; 2] = ["ADDRESS_LIMIT", "USER_LIMIT"];

#[derive(Clone)]
pub struct App(Env);

pub struct Secrets {
    pub api_key: String,
    pub signing_key: String,
}

/// The Durable Objects of one class.
pub struct Objects {
    namespace: ObjectNamespace,
    /// Cloudflare heeds it when it creates an object, which then never moves.
    location_hint: Option<String>,
}

impl Objects {
    pub fn get_by_name(&self, name: &str) -> worker::Result<Stub> {
        match &self.location_hint {
            Some(hint) => self.namespace.get_by_name_with_location_hint(name, hint),
            None => self.namespace.get_by_name(name),
        }
    }

    pub fn get_by_id(&self, id: &str) -> worker::Result<Stub> {
        self.namespace.id_from_string(id)?.get_stub()
    }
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
        self.is_on("OPEN_SIGNUP")
    }

    pub fn allows_private_webhooks(&self) -> bool {
        self.is_on("ALLOW_PRIVATE_WEBHOOKS")
    }

    /// `None` for the usual ones.
    pub fn push_hosts(&self) -> Option<String> {
        self.text("PUSH_HOSTS")
    }

    /// Any other value is in [`Self::missing`], and counts as the mode that loses nothing.
    pub fn publish_mode(&self) -> PublishMode {
        if self.value("KV_PUBLISH") == "on-demand" { PublishMode::OnDemand } else { PublishMode::Always }
    }

    /// The header in which the operator's own proxy sends the client's address.
    pub fn trusted_proxy_header(&self) -> Option<String> {
        self.text("TRUSTED_PROXY_HEADER")
    }

    /// A sentence for each secret, variable or binding that fails when it is used as a request would use it.
    pub async fn missing(&self) -> Vec<String> {
        let mut faults: Vec<_> = SECRETS.into_iter().filter_map(|name| self.secret(name).err()).collect();
        let mode = self.value("KV_PUBLISH");
        if !(mode.is_undefined() || mode == "always" || mode == "on-demand") {
            faults.push("The variable KV_PUBLISH must be always or on-demand.".to_owned());
        }
        if self.trusted_proxy_header().is_some_and(|name| name.parse::<HeaderName>().is_err()) {
            faults.push("The variable TRUSTED_PROXY_HEADER must be the name of a header.".to_owned());
        }
        let mut check =
            |binding: &str, works: bool| faults.extend((!works).then(|| missing_binding(binding)));
        // Requests outlive an outage of KV, so it is not called here. The shards report how their writes go.
        check(
            "MASKS",
            js_sys::Reflect::get(&self.value("MASKS"), &"put".into()).is_ok_and(|put| put.is_function()),
        );
        for binding in OBJECTS {
            check(binding, self.objects(binding).is_ok_and(|objects| objects.get_by_name("health").is_ok()));
        }
        for binding in RATE_LIMITS {
            check(binding, self.within_limit(binding, "health".to_owned()).await.is_ok());
        }
        faults
    }

    pub fn masks(&self) -> Result<Kv> {
        Some(self.value("MASKS"))
            .filter(JsValue::is_object)
            .map(JsCast::unchecked_into)
            .ok_or_else(|| not_bound("MASKS"))
    }

    pub fn objects(&self, binding: &str) -> Result<Objects> {
        let namespace = self.0.durable_object(binding).map_err(|_| not_bound(binding))?;
        Ok(Objects { namespace, location_hint: self.text("LOCATION_HINT") })
    }

    /// Counts one call against a rate limit.
    pub async fn within_limit(&self, binding: &str, key: String) -> Result<bool> {
        let limiter =
            Some(self.value(binding)).filter(JsValue::is_object).ok_or_else(|| not_bound(binding))?;
        // workers-rs checks the binding's class, which is another on plain workerd than on Cloudflare.
        Ok(limiter.unchecked_into::<RateLimiter>().limit(key).await?.success)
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

    fn is_on(&self, name: &str) -> bool {
        // In wrangler.toml it may be written with or without quotes.
        let value = self.value(name);
        value == "true" || value == true
    }

    fn text(&self, name: &str) -> Option<String> {
        self.value(name).as_string().filter(|text| !text.is_empty())
    }

    fn value(&self, name: &str) -> JsValue {
        js_sys::Reflect::get(&self.0, &constant(name)).unwrap_or_default()
    }
}

fn missing_binding(name: &str) -> String {
    format!("The binding {name} is missing from wrangler.toml, or does not work.")
}

fn not_bound(name: &str) -> Error {
    Error::new(Code::NotConfigured, missing_binding(name))
}
