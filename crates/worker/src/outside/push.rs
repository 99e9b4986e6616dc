//! Web Push: a message is encrypted for its browser (RFC 8291), and signed for its push service (RFC 8292).

use std::cell::RefCell;
use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use daybit_api::push::{PushKeys, PushSubscription};
use daybit_core::time::HOUR_MS;
use daybit_core::{Instant, Invalid};
use daybit_shard::jobs::Push;
use hmac::Mac;
use p256::PublicKey;
use p256::ecdsa::signature::Signer;
use p256::ecdsa::{Signature, SigningKey};
use serde_json::json;
use url::Url;
use web_push_native::Auth;

use super::{Refused, not_sent, parse_url, post};
use crate::app::App;
use crate::auth::keyed_hash;
use crate::error::Error;
use crate::platform::now;

/// Those of Chrome, Firefox, Safari and Edge.
const USUAL_HOSTS: &str =
    "fcm.googleapis.com, *.push.services.mozilla.com, *.push.apple.com, *.notify.windows.com";
const TOKEN_LASTS_MS: i64 = 12 * HOUR_MS;
const TOKENS_KEPT: usize = 100;

thread_local! {
    /// By the claims that they sign, with when each was made. Signing takes longer than all else in a push.
    static TOKENS: RefCell<HashMap<(String, String), (String, Instant)>> = RefCell::default();
}

impl App {
    /// The public half of the key that signs pushes.
    pub fn push_key(&self) -> Result<String, Error> {
        Ok(public_half(&self.push_signer()?))
    }

    /// A subscription is a user's own input, so it could name any address.
    pub fn check_subscription(&self, subscription: &PushSubscription) -> Result<(), Invalid> {
        self.push_service(&subscription.endpoint)?;
        browser_keys(&subscription.keys)?;
        let is_tag = |tag: &str| {
            tag.len() <= 35 && tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        };
        Invalid::unless(
            subscription.language.as_deref().is_none_or(is_tag),
            "language",
            "must be a tag such as zh-CN",
        )
    }

    pub async fn push(&self, Push { subscriber, message, expires_at }: &Push) -> Result<(), Refused> {
        // The list of hosts may have changed since.
        let url = self.push_service(&subscriber.subscription.endpoint).map_err(not_sent)?;
        let (public_key, auth) = browser_keys(&subscriber.subscription.keys).map_err(not_sent)?;
        let plain = serde_json::to_vec(message).map_err(not_sent)?;
        let body = web_push_native::encrypt(plain, &public_key, &auth).map_err(not_sent)?;
        let authorization = self.authorization(url.origin().ascii_serialization(), subscriber.origin.clone());
        let headers = [
            ("authorization", authorization.map_err(|error| not_sent(error.0))?),
            ("content-encoding", "aes128gcm".to_owned()),
            ("content-type", "application/octet-stream".to_owned()),
            ("ttl", ((*expires_at - now().instant).max(0) / 1000).to_string()),
        ];
        post(url.as_str(), &headers, &body).await
    }

    /// An entry of the list is a host, `*.` and a domain, or a whole origin such as `https://push.example.com:8443`.
    fn push_service(&self, endpoint: &str) -> Result<Url, Invalid> {
        let (url, hosts) = (parse_url(endpoint, "endpoint")?, self.push_hosts());
        let name = url.domain().filter(|_| url.scheme() == "https" && url.port().is_none());
        let is_it = |entry: &str| match entry.strip_prefix('*') {
            Some(domain) => domain.starts_with('.') && name.is_some_and(|name| name.ends_with(domain)),
            None => {
                name == Some(entry) || url.origin().is_tuple() && url.origin().ascii_serialization() == entry
            }
        };
        let is_listed =
            hosts.as_deref().unwrap_or(USUAL_HOSTS).to_ascii_lowercase().split(',').map(str::trim).any(is_it);
        Invalid::unless(
            is_listed,
            "endpoint",
            "must be https at a push service that the variable PUSH_HOSTS allows",
        )?;
        Ok(url)
    }

    /// It follows from `SIGNING_KEY`, so the operator has nothing more to make or keep.
    fn push_signer(&self) -> Result<SigningKey, Error> {
        let scalar = keyed_hash(self.secrets()?.signing_key, b"web push").finalize().into_bytes();
        SigningKey::from_bytes(&scalar).map_err(Error::unavailable)
    }

    fn authorization(&self, audience: String, contact: String) -> Result<String, Error> {
        let (now, claimed) = (now().instant, (audience, contact));
        let kept = TOKENS.with_borrow(|tokens| tokens.get(&claimed).cloned());
        if let Some((header, _)) =
            kept.filter(|&(_, made_at)| (0..TOKEN_LASTS_MS / 2).contains(&(now - made_at)))
        {
            return Ok(header);
        }
        let claims =
            json!({ "aud": claimed.0, "sub": claimed.1, "exp": (now + TOKEN_LASTS_MS).epoch_ms() / 1000 });
        let signed = [json!({ "typ": "JWT", "alg": "ES256" }), claims]
            .map(|it| URL_SAFE_NO_PAD.encode(it.to_string()))
            .join(".");
        let signer = self.push_signer()?;
        let signature: Signature = signer.sign(signed.as_bytes());
        let header = format!(
            "vapid t={signed}.{}, k={}",
            URL_SAFE_NO_PAD.encode(signature.to_bytes()),
            public_half(&signer)
        );
        TOKENS.with_borrow_mut(|tokens| {
            if tokens.len() >= TOKENS_KEPT {
                tokens.clear();
            }
            tokens.insert(claimed, (header.clone(), now));
        });
        Ok(header)
    }
}

fn public_half(signer: &SigningKey) -> String {
    URL_SAFE_NO_PAD.encode(signer.verifying_key().to_encoded_point(false))
}

fn browser_keys(PushKeys { p256dh, auth }: &PushKeys) -> Result<(PublicKey, Auth), Invalid> {
    let decode = |text: &str| URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).ok();
    let public_key = decode(p256dh).and_then(|bytes| PublicKey::from_sec1_bytes(&bytes).ok());
    let auth = decode(auth).and_then(|bytes| <[u8; 16]>::try_from(bytes).ok());
    Ok((
        public_key
            .ok_or_else(|| Invalid::new("keys.p256dh", "must be a public key on P-256, in base64url"))?,
        auth.ok_or_else(|| Invalid::new("keys.auth", "must be 16 bytes, in base64url"))?.into(),
    ))
}
