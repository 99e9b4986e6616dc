//! Keeping the user's way in, and ending it.

use daybit_api::UserId;
use daybit_web::api::{Api, Failure, Reply, insist};
use daybit_web::browser;
use leptos::prelude::*;

use super::Account;
use crate::session::Farewell;
use crate::{host, pending, push};

/// A request for a new recovery key carries a secret, and gets the same key when it is repeated with it. The
/// secret is kept until the key has arrived, or a lost reply could lock the user out.
const RETRY_SECRET_KEY: &str = "retry-secret";
/// Holds `DELETING` or `REVOKING` after the reply to that request was lost. Either ends the token, so if the token
/// is refused later, the request took effect.
const LEAVING_KEY: &str = "leaving";
const DELETING: &str = "deleting";
const REVOKING: &str = "revoking";

impl Account {
    pub async fn replace_recovery_key(self) -> Reply<String> {
        let retry_secret = self.unfinished_replacement().unwrap_or_else(browser::random_id);
        self.keep(RETRY_SECRET_KEY, Some(&retry_secret));
        insist(async |_| self.send_replacement(&retry_secret).await).await.inspect_err(|_| self.refresh())?;
        Ok(String::new())
    }

    pub fn sign_out(self) {
        self.leave(None);
    }

    pub async fn sign_out_everywhere(self) -> Reply<String> {
        self.end_tokens(REVOKING).await
    }

    pub async fn delete(self) -> Reply<String> {
        self.end_tokens(DELETING).await
    }

    /// Loads again, when the user asks or the connection is back. The card may then ask its host for a token again.
    pub fn retry(self) {
        host::may_ask_again();
        self.refresh();
    }

    /// The server has answered a call with this token.
    pub(super) fn on_accepted(self, token: &str) {
        self.session.accept(token);
        self.keep(LEAVING_KEY, None);
        host::may_ask_again();
    }

    /// Finds this user another token for a refused call. On the page, failing that ends the sign-in.
    pub(super) async fn renew(self, refused: String, refusal: Failure) -> Reply<String> {
        let own_token = || self.session.token().filter(|token| token.user == self.user());
        let is_stuck = || own_token().is_some_and(|token| token.text == refused);
        if is_stuck() && host::is_embedded() {
            _ = host::ask_for_token().await;
        } else if is_stuck() {
            // A new recovery key ends the old tokens. If the reply with one was lost, asking again brings a token.
            if let Some(retry_secret) = self.unfinished_replacement()
                && let Err(failure) = self.send_replacement(&retry_secret).await
                && failure.is_temporary()
            {
                return Err(failure);
            }
            match self.kept(LEAVING_KEY) {
                _ if !is_stuck() => {}
                Some(how) => self.leave(farewell_of(&how)),
                None => self.session.refuse(),
            }
        }
        own_token().map(|token| token.text).filter(|token| *token != refused).ok_or(refusal)
    }

    async fn end_tokens(self, how: &str) -> Reply<String> {
        let user = self.api().user(UserId::ME);
        let send = async |_| {
            let reply = if how == DELETING { user.delete().await } else { user.revoke_tokens().await };
            if reply.as_ref().is_err_and(Failure::leaves_doubt) {
                self.keep(LEAVING_KEY, Some(how));
            }
            reply
        };
        insist(send).await.inspect_err(|_| self.refresh())?;
        self.leave(farewell_of(how));
        Ok(String::new())
    }

    fn leave(self, farewell: Option<Farewell>) {
        pending::forget(&self.user());
        push::forget(&self.token.get_value());
        if self.is_signed_in() {
            self.session.sign_out(farewell);
        }
    }

    fn unfinished_replacement(self) -> Option<String> {
        self.kept(RETRY_SECRET_KEY).filter(|secret| !secret.is_empty())
    }

    async fn send_replacement(self, retry_secret: &str) -> Reply<()> {
        // Only the token of the first attempt gets the same key again, so it is not renewed.
        let user = Api::with_token(self.token.get_value().text).user(UserId::ME);
        let reply = user.new_recovery_key(retry_secret.to_owned()).await;
        if !reply.as_ref().is_err_and(Failure::is_temporary) {
            self.keep(RETRY_SECRET_KEY, None);
        }
        let credentials = reply?;
        if self.is_signed_in() {
            self.prompt.set(None);
            self.session.use_credentials(credentials);
        }
        Ok(())
    }
}

fn farewell_of(leaving: &str) -> Option<Farewell> {
    (leaving == DELETING).then_some(Farewell::Deleted)
}
