//! Signing up, in and out.

use daybit_api::users::Credentials;
use daybit_api::{Code, UserId};
use daybit_web::api::{Api, Failure, Reply};
use daybit_web::{browser, zone};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Account;
use crate::host;
use crate::route::Route;
use crate::session::Farewell;

/// Kept until the new recovery key has arrived, since without it the user could be locked out.
const RETRY_SECRET_KEY: &str = "retry-secret";

impl Account {
    pub async fn sign_up(self) -> Reply<String> {
        let api = Api::anonymous();
        let mut reply = api.sign_up(zone::of_device()).await;
        // The device may name a zone that is too new for the server.
        if reply.as_ref().is_err_and(|failure| failure.code() == Some(Code::InvalidInput)) {
            reply = api.sign_up(None).await;
        }
        let credentials = reply?;
        Route::Today.open();
        Ok(self.use_credentials(credentials))
    }

    pub async fn sign_in(self, recovery_key: String) -> Reply<String> {
        self.use_token(Api::anonymous().sign_in(recovery_key).await?.token);
        Ok(String::new())
    }

    pub fn use_token(self, token: String) {
        self.session.set(self.session().with_token(token));
        self.refresh();
    }

    pub async fn replace_recovery_key(self) -> Reply<String> {
        let retry_secret = self.unfinished_replacement().unwrap_or_else(browser::random_id);
        self.keep(|store| store.set_text(RETRY_SECRET_KEY, &retry_secret));
        self.send_replacement(retry_secret).await.inspect_err(|_| self.refresh())
    }

    fn unfinished_replacement(self) -> Option<String> {
        self.session().store.text(RETRY_SECRET_KEY).filter(|secret| !secret.is_empty())
    }

    async fn send_replacement(self, retry_secret: String) -> Reply<String> {
        self.replacing_key.set(true);
        let reply = self.api().user(UserId::ME).new_recovery_key(retry_secret).await;
        self.replacing_key.set(false);
        if reply.as_ref().map_or_else(Failure::is_unauthorized, |_| true) {
            self.keep(|store| store.set_text(RETRY_SECRET_KEY, ""));
        }
        Ok(self.use_credentials(reply?))
    }

    pub fn sign_out(self) {
        self.session().end(None);
    }

    pub async fn sign_out_everywhere(self) -> Reply<String> {
        self.api().user(UserId::ME).revoke_tokens().await?;
        self.sign_out();
        Ok(String::new())
    }

    pub async fn delete(self) -> Reply<String> {
        self.api().user(UserId::ME).delete().await?;
        self.session().end(Some(Farewell::Deleted));
        Ok(String::new())
    }

    /// At the user's request, so the card may ask its host once more.
    pub fn retry(self) {
        self.asked_for_token.set(false);
        self.refresh();
    }

    pub(super) fn on_refused(self, token: &str) {
        if self.replacing_key.get() || self.session().token.as_deref() != Some(token) {
            return;
        }
        if let Some(retry_secret) = self.unfinished_replacement() {
            // The token may have been ended by a replacement whose reply was lost.
            self.replacing_key.set(true);
            spawn_local(async move {
                if self.send_replacement(retry_secret).await.is_err_and(|failure| failure.is_unauthorized()) {
                    self.session().end(Some(Farewell::Refused));
                }
            });
        } else if !host::is_embedded() {
            self.session().end(Some(Farewell::Refused));
        } else if !self.asked_for_token.get() {
            // Only once, or a host that hands out bad tokens would be asked in a loop.
            self.asked_for_token.set(true);
            host::ask_for_token();
        }
    }

    fn use_credentials(self, credentials: Credentials) -> String {
        self.recovery_key.set(Some(credentials.recovery_key));
        self.use_token(credentials.token);
        String::new()
    }
}
