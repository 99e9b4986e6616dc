//! The check-in page and, in embed/, the card that other sites frame.

mod account;
mod card;
mod host;
mod leaders;
mod prompts;
mod recovery_key;
mod route;
mod session;
mod settings;
mod shell;
mod timelines;
mod today;
mod welcome;

use daybit_web::browser;

fn main() {
    browser::mount(|| if host::is_embedded() { card::start() } else { shell::start() });
}
