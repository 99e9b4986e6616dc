//! Signing and sending an event, to the Standard Webhooks specification.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use daybit_core::Invalid;
use daybit_shard::definitions::Endpoint;
use daybit_shard::jobs::Letter;
use hmac::Mac;

use super::{Refused, not_sent, parse_url, post};
use crate::app::App;
use crate::auth::keyed_hash;
use crate::platform::{now, random};

const SECRET_PREFIX: &str = "whsec_";

/// Names that are reserved for private networks, or widely used on them.
const PRIVATE_ENDINGS: [&str; 13] = [
    "arpa",
    "corp",
    "example",
    "home",
    "internal",
    "intranet",
    "invalid",
    "lan",
    "local",
    "localdomain",
    "localhost",
    "private",
    "test",
];

pub fn new_secret() -> String {
    format!("{SECRET_PREFIX}{}", STANDARD.encode(random::bytes::<32>()))
}

impl App {
    /// A public name can still lead to a private address. The runtime refuses to connect to that.
    pub fn check_webhook_url(&self, text: &str) -> Result<(), Invalid> {
        let url = parse_url(text, "url")?;
        if self.allows_private_webhooks() {
            return Invalid::unless(
                ["http", "https"].contains(&url.scheme()),
                "url",
                "must begin with https:// or http://",
            );
        }
        let ending = url.domain().and_then(|name| name.trim_end_matches('.').rsplit_once('.'));
        let is_public = ending.is_some_and(|(_, ending)| !PRIVATE_ENDINGS.contains(&ending));
        let reason =
            "must be https at a public host name, unless the variable ALLOW_PRIVATE_WEBHOOKS is true";
        Invalid::unless(url.scheme() == "https" && is_public, "url", reason)
    }

    pub async fn deliver(&self, endpoint: &Endpoint, Letter { id, body }: &Letter) -> Result<(), Refused> {
        // The variable may have changed since the webhook was defined.
        self.check_webhook_url(&endpoint.url).map_err(not_sent)?;
        let now = now().instant;
        let timestamp = now.epoch_ms() / 1000;
        let signed = format!("{id}.{timestamp}.{body}");
        let old_secrets =
            endpoint.old_secrets.iter().filter(|(_, until)| now < *until).map(|(secret, _)| secret);
        let signatures = [&endpoint.secret].into_iter().chain(old_secrets).map(|secret| {
            let key = STANDARD.decode(secret.trim_start_matches(SECRET_PREFIX)).map_err(not_sent)?;
            Ok(format!("v1,{}", STANDARD.encode(keyed_hash(key, signed.as_bytes()).finalize().into_bytes())))
        });
        let headers = [
            ("content-type", "application/json".to_owned()),
            ("user-agent", concat!("Daybit/", env!("CARGO_PKG_VERSION")).to_owned()),
            ("webhook-id", id.clone()),
            ("webhook-timestamp", timestamp.to_string()),
            ("webhook-signature", signatures.collect::<Result<Vec<_>, _>>()?.join(" ")),
        ];
        post(&endpoint.url, &headers, body.as_bytes()).await
    }
}
