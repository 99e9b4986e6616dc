//! The operator's console.

mod conflict;
mod events;
mod fields;
mod moments;
mod prompts;
mod selection;
mod webhooks;
mod leaders;
mod mistake;
mod operator_api;
mod overview;
mod programs;
mod range;
mod reading;
mod remembered;
mod retention;
mod route;
mod saving;
mod scope;
mod segments;
mod session;
mod shell;
mod sign_in;
mod tables;
mod timelines;
mod unsaved;
mod user_list;
mod users;

fn main() {
    daybit_web::browser::mount(shell::start);
}
