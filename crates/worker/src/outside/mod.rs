//! What is sent to other servers: events to webhooks, and reminders to push services.

pub mod push;
pub mod webhook;

use std::fmt;

use daybit_api::limits::MAX_URL_BYTES;
use daybit_core::Invalid;
use url::Url;

use crate::platform::fetch;

/// Why a request was not taken. It names no address, which may hold a secret.
#[derive(Debug, PartialEq, Eq)]
pub enum Refused {
    Status(u16),
    TimedOut,
    Unreachable,
    NotSent(String),
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status @ 300..400) => write!(f, "answered {status}, and redirects are not followed"),
            Self::Status(status) => write!(f, "answered {status}"),
            Self::TimedOut => write!(f, "did not answer within {} seconds", fetch::TIMEOUT.as_secs()),
            Self::Unreachable => f.write_str("could not be reached"),
            Self::NotSent(reason) => write!(f, "was not called: {reason}"),
        }
    }
}

fn not_sent(reason: impl fmt::Display) -> Refused {
    Refused::NotSent(reason.to_string())
}

async fn post(url: &str, headers: &[(&str, String)], body: &[u8]) -> Result<(), Refused> {
    match fetch::post(url, headers, body).await {
        Ok(Some(200..300)) => Ok(()),
        Ok(Some(status)) => Err(Refused::Status(status)),
        Ok(None) => Err(Refused::TimedOut),
        Err(_) => Err(Refused::Unreachable),
    }
}

/// Refuses one that is too long, or that holds a user name or a password.
fn parse_url(text: &str, field: &str) -> Result<Url, Invalid> {
    Invalid::unless(
        text.len() <= MAX_URL_BYTES,
        field,
        format_args!("must be at most {MAX_URL_BYTES} bytes"),
    )?;
    let url =
        Url::parse(text).map_err(|cause| Invalid::new(field, format_args!("must be a URL: {cause}")))?;
    let has_no_login = url.username().is_empty() && url.password().is_none();
    Invalid::unless(has_no_login, field, "must not hold a user name or a password").map(|()| url)
}
