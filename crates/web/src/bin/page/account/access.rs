//! Signing up, in and out.

use daybit_api::Code;
use daybit_api::UserId;
use daybit_api::users::Credentials;
use daybit_web::api::{Api, Reply};
use daybit_web::zone;
use leptos::prelude::*;

use super::Account;
use crate::host;
use crate::route::Route;
use crate::session::Farewell;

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
        self.replacing_key.set(true);
        let reply = self.api().user(UserId::ME).new_recovery_key().await;
        self.replacing_key.set(false);
        Ok(self.use_credentials(reply.inspect_err(|_| self.refresh())?))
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
        if !host::is_embedded() {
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
