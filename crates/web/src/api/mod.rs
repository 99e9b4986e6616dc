//! The HTTP client.

mod call;
mod failure;
mod request;
mod routes;

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

use daybit_api::BASE_PATH;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use call::{Call, insist};
pub use failure::Failure;
pub use request::Method;
pub use routes::{MemberApi, TimelineApi, UserApi};

use self::request::Request;
use crate::browser::deployment_url;

pub type Reply<T> = Result<T, Failure>;

/// A future that gives a reply's body, or a sentence for the user. It is boxed to keep the Wasm small.
pub type Work = Pin<Box<dyn Future<Output = Reply<String>>>>;

/// Another token to send a refused call with, or else why that call fails.
pub type Renewal = Work;

#[derive(Clone)]
pub struct Api {
    url: String,
    bearer: Option<Arc<Bearer>>,
    if_match: Option<String>,
}

struct Bearer {
    token: String,
    renew: Box<dyn Fn(Failure) -> Renewal + Send + Sync>,
}

impl Api {
    pub fn anonymous() -> Self {
        Self { url: deployment_url() + BASE_PATH, bearer: None, if_match: None }
    }

    /// A call that ends in a 401 fails, and no other token is tried.
    pub fn with_token(token: String) -> Self {
        Self::renewing(token, |refusal| Box::pin(std::future::ready(Err(refusal))))
    }

    /// A call that ends in a 401 is sent once more, if `renew` finds another token.
    pub fn renewing(token: String, renew: impl Fn(Failure) -> Renewal + Send + Sync + 'static) -> Self {
        let bearer = Bearer { token, renew: Box::new(renew) };
        Self { bearer: Some(Arc::new(bearer)), ..Self::anonymous() }
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Call<T> {
        self.call(Method::GET, path)
    }

    /// Also gives the client with which to change only what was read, as `If-Match` ensures.
    pub async fn get_to_change<T: DeserializeOwned>(&self, path: &str) -> Reply<(T, Self)> {
        let request = self.request(Method::GET, path, None);
        let read = Call::new(request.clone()).await?;
        Ok((read, Self { if_match: request.reply_header("etag"), ..self.clone() }))
    }

    /// A request without a body.
    pub fn call<T: DeserializeOwned>(&self, method: Method, path: &str) -> Call<T> {
        Call::new(self.request(method, path, None))
    }

    pub fn send<T: DeserializeOwned>(&self, method: Method, path: &str, body: &impl Serialize) -> Call<T> {
        Call::new(self.request(method, path, serde_json::to_string(body).ok()))
    }

    /// The reply's body as it came, which is empty for a 204.
    pub fn text(&self, method: Method, path: &str, json: Option<String>) -> Work {
        self.request(method, path, json).send()
    }

    #[inline(never)]
    fn request(&self, method: Method, path: &str, json: Option<String>) -> Rc<Request> {
        Rc::new(Request { method, api: self.under(path), json, response: RefCell::default() })
    }

    #[inline(never)]
    fn under(&self, path: &str) -> Self {
        Self { url: format!("{}{path}", self.url), ..self.clone() }
    }
}

/// Percent-encodes a part of a path or a query.
pub fn encode(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

/// The query that asks for one page of a list. Without a cursor it is the first.
pub fn page_query(limit: u32, cursor: Option<&str>) -> String {
    let cursor = cursor.map(|cursor| format!("&cursor={}", encode(cursor))).unwrap_or_default();
    format!("limit={limit}{cursor}")
}
