//! Sends a request until it is answered. Every retry that the command makes is made here.

use std::cell::Cell;
use std::fmt;
use std::io::ErrorKind;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};
use daybit_api::limits::MAX_RESTORE_BYTES;
use daybit_api::{BASE_PATH, Code, Problem};
use ureq::http::header::{AUTHORIZATION, RETRY_AFTER};
use ureq::http::{HeaderValue, Response};
use ureq::{Agent, Proxy};

use super::address::Address;
use super::backoff;
use crate::terminal;

pub struct Connection {
    agent: Agent,
    root: String,
    authorization: HeaderValue,
    retries: u32,
    /// Before the first answer, a failure to connect is not retried: a mistyped address is likelier than an outage.
    has_answered: Cell<bool>,
}

/// Whether the caller can send a request's content in smaller parts.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Fixed,
    CanShrink,
}

/// Cloudflare's error 1102, with which it ends a request that has passed its plan's limit.
#[derive(Debug)]
pub struct OutOfCpu;

impl fmt::Display for OutOfCpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the request took more CPU time than the Worker is allowed")
    }
}

impl std::error::Error for OutOfCpu {}

/// Whether trying again could help.
enum Failure {
    Lasting(Error),
    Passing { error: Error, retry_after: Duration },
}

impl Connection {
    pub fn new(address: Address, api_key: &str, retries: u32) -> Result<Self> {
        let mut authorization = HeaderValue::try_from(format!("Bearer {api_key}"))
            .context("DAYBIT_API_KEY holds a control character")?;
        authorization.set_sensitive(true);
        let agent = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(Proxy::try_from_env().filter(|_| !address.is_loopback))
            .user_agent(concat!("daybit/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_global(Some(Duration::from_secs(180)))
            .build()
            .new_agent();
        Ok(Self { agent, root: address.root, authorization, retries, has_answered: Cell::new(false) })
    }

    /// A `POST` if there is a body, else a `GET`. If the server refuses, the error holds its [`Problem`].
    pub fn send(&self, path: &str, body: Option<&[u8]>) -> Result<Vec<u8>> {
        self.send_sized(path, body, Size::Fixed)
    }

    /// A request that can shrink is not repeated after [`OutOfCpu`].
    pub fn send_sized(&self, path: &str, body: Option<&[u8]>, size: Size) -> Result<Vec<u8>> {
        let mut tries = 1;
        loop {
            let (error, retry_after) = match self.try_once(path, body) {
                Ok(reply) => return Ok(reply),
                Err(Failure::Lasting(error)) => return Err(error),
                Err(Failure::Passing { error, retry_after }) => (error, retry_after),
            };
            if size == Size::CanShrink && error.is::<OutOfCpu>() {
                return Err(error);
            }
            if tries > self.retries {
                return Err(error.context(format!("gave up after try {tries}")));
            }
            let wait = backoff::delay(tries, retry_after);
            terminal::warn(&format!("{error}; trying again in {wait:?}"));
            std::thread::sleep(wait);
            tries += 1;
        }
    }

    fn try_once(&self, path: &str, body: Option<&[u8]>) -> Result<Vec<u8>, Failure> {
        let reply = self.exchange(path, body).map_err(|error| self.connection_failure(error))?;
        self.has_answered.set(true);
        if reply.status().is_success() { Ok(reply.into_body()) } else { Err(self.refusal(&reply)) }
    }

    fn exchange(&self, path: &str, body: Option<&[u8]>) -> Result<Response<Vec<u8>>, ureq::Error> {
        let url = format!("{}{BASE_PATH}{path}", self.root);
        let reply = match body {
            None => self.agent.get(url).header(AUTHORIZATION, &self.authorization).call(),
            Some(body) => {
                let request = self.agent.post(url).header(AUTHORIZATION, &self.authorization);
                request.content_type("application/json").send(body)
            }
        };
        let (head, body) = reply?.into_parts();
        // A user's export can be larger than a page of a backup.
        let body = body.into_with_config().limit(8 * MAX_RESTORE_BYTES as u64).read_to_vec()?;
        Ok(Response::from_parts(head, body))
    }

    fn connection_failure(&self, cause: ureq::Error) -> Failure {
        let was_cut = matches!(&cause, ureq::Error::Io(error) if matches!(
            error.kind(),
            ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted | ErrorKind::UnexpectedEof
        ));
        let error = Error::new(cause).context(format!("no reply from {}", self.root));
        if was_cut || self.has_answered.get() {
            Failure::Passing { error, retry_after: Duration::ZERO }
        } else {
            Failure::Lasting(error)
        }
    }

    fn refusal(&self, reply: &Response<Vec<u8>>) -> Failure {
        let status = reply.status();
        let problem = serde_json::from_slice::<Problem>(reply.body()).ok();
        let will_pass = (status == 429 || status.is_server_error())
            && problem.as_ref().is_none_or(|problem| problem.code != Code::NotConfigured);
        let answered = format!("{} answered {status}", self.root);
        let error = match problem {
            Some(problem) if matches!(problem.status, 401 | 403) => {
                Error::new(problem).context(format!("{} does not accept DAYBIT_API_KEY", self.root))
            }
            Some(problem) => Error::new(problem).context(answered),
            None if will_pass && names_error_1102(reply.body()) => Error::new(OutOfCpu).context(answered),
            None if will_pass => anyhow!(answered),
            None => anyhow!("{answered}, and not as Daybit does. Check DAYBIT_URL"),
        };
        if !will_pass {
            return Failure::Lasting(error);
        }
        let seconds = reply.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        Failure::Passing { error, retry_after: Duration::from_secs(seconds.unwrap_or(0)) }
    }
}

/// Cloudflare answers in text, HTML or JSON, and each has the number as a word of its own.
fn names_error_1102(body: &[u8]) -> bool {
    body.split(|byte| !byte.is_ascii_alphanumeric()).any(|word| word == b"1102")
}
