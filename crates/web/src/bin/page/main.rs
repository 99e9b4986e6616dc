//! The check-in page and, in embed/, the card that other sites frame.

mod account;
mod card;
mod host;
mod leaders;
mod overview;
mod pending;
mod prompts;
mod push;
mod recovery_key;
mod route;
mod session;
mod settings;
mod shell;
mod timelines;
mod today;
mod welcome;
mod whose;

use daybit_web::browser;

fn main() {
    pending::gather();
    browser::mount(|| if host::is_embedded() { card::start() } else { shell::start() });
}
