//! Who is signed in to this tab or card. It knows nothing of what they see or do.

mod saved;
mod token;

use std::ops::Deref;

use daybit_api::UserId;
use daybit_api::users::Credentials;
use daybit_web::store::Store;
use leptos::prelude::*;

pub use token::{Token, take_link_token};

const RECOVERY_KEY_KEY: &str = "recovery-key";

#[derive(Clone, PartialEq)]
pub enum State {
    SignedOut(Option<Farewell>),
    /// The token was refused, or was no token. The tab waits for another, and turns to nobody else's.
    Refused(Option<Token>),
    SignedIn(Token),
}

/// Why a user was signed out, other than by asking for it in this tab.
#[derive(Clone, Copy, PartialEq)]
pub enum Farewell {
    Elsewhere,
    Deleted,
}

/// There is one for as long as the page is open.
#[derive(Clone, Copy)]
pub struct Session(&'static Signals);

pub struct Signals {
    state: RwSignal<State>,
    /// The card neither reads nor writes the page's sign-ins.
    is_saved: bool,
    device_token: RwSignal<Option<Token>>,
    recovery_key: RwSignal<Option<String>>,
    /// Whether a link has signed in another user than before. It stays set until the notice of that is dismissed.
    pub was_switched: RwSignal<bool>,
}

impl Deref for Session {
    type Target = Signals;

    fn deref(&self) -> &Signals {
        self.0
    }
}

impl Session {
    pub fn of_card() -> Self {
        Self::new(false)
    }

    /// A link's token comes first, then the tab's, and then the device's.
    pub fn of_page() -> Self {
        let session = Self::new(true);
        if let Some(link) = take_link_token() {
            session.open_link(&link);
        } else if let Some(text) = saved::tab_token() {
            session.enter(state_of(&text));
            session.follow_other_tabs();
        } else {
            session.open_device_account();
        }
        session
    }

    fn new(is_saved: bool) -> Self {
        Self(Box::leak(Box::new(Signals {
            state: RwSignal::new(State::SignedOut(None)),
            is_saved,
            device_token: RwSignal::new(None),
            recovery_key: RwSignal::new(None),
            was_switched: RwSignal::new(false),
        })))
    }

    pub fn state(self) -> State {
        self.state.get()
    }

    pub fn token(self) -> Option<Token> {
        if let State::SignedIn(token) = self.state() { Some(token) } else { None }
    }

    /// Where this user's things are kept, for as long as they are signed in.
    pub fn store(self, user: &UserId) -> Option<Store> {
        (self.is_saved && untrack(|| self.token())?.user == *user).then(|| saved::store_of(user))
    }

    /// Whether someone else has a lasting sign-in on this device, which this tab could turn to.
    pub fn is_beside_owner(self) -> bool {
        let user = self.named_token().map(|token| token.user);
        self.device_token.get().is_some_and(|held| held.is_lasting && Some(held.user) != user)
    }

    /// A token from a link or from the card's host, which may be anything.
    pub fn open_link(self, text: &str) {
        let state = state_of(text);
        if self.is_saved {
            let before = saved::tab_token().and_then(|old| Token::read(&old)).or_else(saved::device_token);
            let users = before.zip(Token::read(text)).map(|(old, new)| (old.user, new.user));
            self.was_switched.set(users.is_some_and(|(old, new)| old != new));
            saved::try_token(text);
        }
        self.enter(state);
    }

    /// For a token that is known to be real, and so is saved without waiting for the server to accept it.
    pub fn sign_in(self, text: &str) {
        self.open_link(text);
        self.was_switched.set(false);
        self.accept(text);
    }

    pub fn use_credentials(self, credentials: Credentials) {
        self.sign_in(&credentials.token);
        if let Some(store) = self.store(&credentials.user) {
            store.set_text(RECOVERY_KEY_KEY, &credentials.recovery_key);
        }
        self.recovery_key.set(Some(credentials.recovery_key));
    }

    pub fn open_device_account(self) {
        if let Some(token) = saved::device_token() {
            self.sign_in(&token.text);
        }
    }

    /// The server has answered a call with this token.
    pub fn accept(self, text: &str) {
        if let Some(token) = self.token().filter(|token| self.is_saved && token.text == text) {
            saved::accept(&token);
        }
    }

    /// The server has refused the page's token. Only another of the same user's may take its place.
    pub fn refuse(self) {
        if let Some(token) = self.token().filter(|token| !self.renew_from_device(token)) {
            saved::refuse(&token);
            self.enter(State::Refused(Some(token)));
        }
    }

    pub fn sign_out(self, farewell: Option<Farewell>) {
        match self.named_token() {
            Some(token) => saved::forget(&token.user),
            None => saved::tab().clear(),
        }
        self.enter(State::SignedOut(farewell));
    }

    /// A new recovery key, from when it is made until the user says that they have saved it.
    pub fn unsaved_recovery_key(self) -> Option<String> {
        self.recovery_key.get()
    }

    pub fn confirm_recovery_key(self) {
        if let Some(store) = self.token().and_then(|token| self.store(&token.user)) {
            store.remove(RECOVERY_KEY_KEY);
        }
        self.recovery_key.set(None);
    }

    /// Takes in what other tabs have stored.
    pub fn follow_other_tabs(self) {
        match self.state() {
            State::SignedIn(token) if saved::has_signed_out(&token.user) => {
                saved::tab().clear();
                self.enter(State::SignedOut(Some(Farewell::Elsewhere)));
            }
            State::Refused(Some(token)) if self.renew_from_device(&token) => {}
            state => self.enter(state),
        }
    }

    fn renew_from_device(self, refused: &Token) -> bool {
        let other = saved::device_token().filter(|held| held.user == refused.user && held != refused);
        other.inspect(|token| self.sign_in(&token.text)).is_some()
    }

    /// The token, whether it works or not.
    fn named_token(self) -> Option<Token> {
        match self.state() {
            State::SignedIn(token) | State::Refused(Some(token)) => Some(token),
            _ => None,
        }
    }

    fn enter(self, state: State) {
        if self.state() != state {
            self.state.set(state);
        }
        if self.is_saved {
            self.device_token.set(saved::device_token());
            self.recovery_key
                .set(self.token().and_then(|token| self.store(&token.user)?.text(RECOVERY_KEY_KEY)));
        }
    }
}

fn state_of(text: &str) -> State {
    Token::read(text).map_or(State::Refused(None), State::SignedIn)
}
