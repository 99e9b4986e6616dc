//! The operator's console.

mod conflict;
mod deletion;
mod events;
mod fields;
mod keys;
mod leaders;
mod mistake_text;
mod moments;
mod note;
mod operator_api;
mod overview;
mod pauses;
mod programs;
mod prompts;
mod range;
mod reading;
mod remembered;
mod retention;
mod rights;
mod route;
mod saving;
mod scope;
mod segments;
mod selection;
mod session;
mod shell;
mod sign_in;
mod tables;
mod timelines;
mod unsaved;
mod user_list;
mod users;
mod webhooks;

fn main() {
    daybit_web::browser::mount(shell::start);
}
