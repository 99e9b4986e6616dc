//! Where the page keeps a sign-in, with all that was fetched under it.
//!
//! Each tab keeps its own token, so nothing that another tab does can change its user. The device keeps one
//! more, which a new tab starts with. A user's things lie with the device's token if that is theirs, and else
//! with the tab's. `browser/` reads the same keys before the client has arrived.

use daybit_api::UserId;
use daybit_web::store::{Lifetime, Store};

use super::Token;

const TOKEN_KEY: &str = "token";
/// Set in a tab once its token is known to be real.
const ACCEPTED_KEY: &str = "accepted";

pub fn device() -> Store {
    Store::new(Lifetime::Device, "session")
}

pub fn tab() -> Store {
    Store::new(Lifetime::Tab, "session")
}

/// Has a key for each user who is signed in on this device. A tab that slept through a sign-out learns of it by
/// finding the key gone.
fn present() -> Store {
    Store::new(Lifetime::Device, "present")
}

pub fn device_token() -> Option<Token> {
    Token::read(&device().text(TOKEN_KEY)?)
}

/// The text as it was given, which may be no token at all.
pub fn tab_token() -> Option<String> {
    tab().text(TOKEN_KEY)
}

pub fn store_of(user: &UserId) -> Store {
    if is_device_user(user) { device() } else { tab() }
}

pub fn has_signed_out(user: &UserId) -> bool {
    tab().text(ACCEPTED_KEY).is_some() && present().text(user.as_str()).is_none()
}

/// Gives the tab a token that is yet to be tried. The device's stays as it is.
pub fn try_token(text: &str) {
    let user_of = |text: &str| Token::read(text).map(|token| token.user);
    if tab_token().and_then(|old| user_of(&old)) != user_of(text) {
        tab().clear();
    }
    tab().remove(ACCEPTED_KEY);
    tab().set_text(TOKEN_KEY, text);
}

/// The tab's token is real. The device takes it too, unless it would lose a lasting sign-in by that.
pub fn accept(token: &Token) {
    if tab().text(ACCEPTED_KEY).is_some() {
        return;
    }
    let (user, is_same_user) = (token.user.as_str(), is_device_user(&token.user));
    if device_token().is_none_or(|held| !held.is_lasting || (is_same_user && token.is_lasting)) {
        if !is_same_user {
            device().clear();
        }
        device().set_text(TOKEN_KEY, &token.text);
    }
    present().set_text(user, "");
    // A full storage must not pass for a sign-out.
    if present().text(user).is_some() {
        tab().set_text(ACCEPTED_KEY, "");
    }
}

/// Drops all that was fetched with a refused token. An app's token stays on the device, so that a new tab also
/// sends the user back to the app, and offers no sign-up.
pub fn refuse(token: &Token) {
    if device_token().as_ref() == Some(token) {
        device().clear();
        if !token.is_lasting {
            device().set_text(TOKEN_KEY, &token.text);
        }
    }
    tab().clear();
    tab().set_text(TOKEN_KEY, &token.text);
}

/// Signs a user out of the device and all its tabs.
pub fn forget(user: &UserId) {
    if is_device_user(user) {
        device().clear();
    }
    tab().clear();
    present().remove(user.as_str());
}

fn is_device_user(user: &UserId) -> bool {
    device_token().is_some_and(|token| token.user == *user)
}
