//! What a tab shows while nobody is signed in to it.

use daybit_api::Code;
use daybit_web::api::{Api, Reply};
use daybit_web::language::translated;
use daybit_web::ui::{
    Button, Task, card, field, form, group, hint, icon, live, nothing, notice, paragraph, remote, tag,
};
use daybit_web::{format, tr, zone};
use leptos::prelude::*;

use crate::route::Route;
use crate::session::{Farewell, Session, State, Token};
use crate::whose::back_to_owner;
use crate::{pending, push};

pub fn welcome(session: Session) -> AnyView {
    let key = RwSignal::new(String::new());
    let open_signup =
        move |open| translated(move || vec![pitch(session, open), sign_in(session, key)].into_any());
    let content = translated(move || {
        live(move || match session.state() {
            State::Refused(token) => refused(session, token.as_ref(), key),
            // Another sign-up here would be a second account beside the one that the device has.
            State::SignedOut(farewell) if session.is_beside_owner() => {
                let held = hint(tr!("welcome-browser-has-account"));
                let title = tr!("welcome-signed-out");
                vec![say(farewell), card(title, vec![held, back_to_owner(session)])].into_any()
            }
            State::SignedOut(farewell) => {
                let choices = remote(
                    async || Api::anonymous().deployment().await,
                    move |it| open_signup(it.open_signup),
                );
                vec![say(farewell), choices].into_any()
            }
            State::SignedIn(_) => nothing(),
        })
    });
    group("welcome", vec![content])
}

fn say(farewell: Option<Farewell>) -> AnyView {
    let message = match farewell {
        None => return nothing(),
        Some(Farewell::Elsewhere) => tr!("welcome-signed-out-elsewhere"),
        Some(Farewell::Deleted) => tr!("welcome-deleted"),
    };
    notice("alert", message, Vec::new())
}

/// Shown when the token was refused. It offers the way back to the same account, and no sign-up.
fn refused(session: Session, token: Option<&Token>, key: RwSignal<String>) -> AnyView {
    let has_key = token.is_some_and(|token| token.is_lasting);
    let way_back = if has_key { tr!("welcome-return-by-key") } else { tr!("welcome-return-by-app") };
    let mut parts = vec![paragraph("", way_back)];
    if let Some(tap) = token.and_then(|token| pending::of(&token.user).into_iter().rfind(|tap| !tap.late)) {
        let day = format::date(tap.date);
        parts.push(hint(tr!("welcome-tap-kept", day)));
    }
    if has_key {
        parts.push(key_form(session, key));
    }
    let other = if session.is_beside_owner() {
        back_to_owner(session)
    } else {
        let label = tr!("welcome-use-another-account");
        let token = token.cloned();
        Button::new(label).class("quiet").on_press(move || {
            token.iter().for_each(push::forget);
            session.sign_out(None);
        })
    };
    vec![card(tr!("welcome-expired"), parts), other].into_any()
}

fn pitch(session: Session, open_signup: bool) -> AnyView {
    let sample_day = |look| {
        group(look, vec![group("mark", (look == "checked-in").then(|| icon("check")).into_iter().collect())])
    };
    let week = ["checked-in", "checked-in", "checked-in", "checked-in", "checked-in", "open", "missed"];
    let lead = tr!("welcome-lead");
    let mut parts = vec![
        group("sample-week", week.map(sample_day).into()),
        tag("h2").saying(tr!("welcome-title")),
        paragraph("lead", lead),
    ];
    if open_signup {
        let task = Task::default();
        parts.extend([
            Button::primary(tr!("welcome-get-started")).on_press(move || task.run(sign_up(session))),
            task.status(),
            hint(tr!("welcome-sign-up-hint")),
        ]);
    } else {
        parts.push(hint(tr!("welcome-sign-up-closed")));
    }
    group("pitch", parts)
}

async fn sign_up(session: Session) -> Reply<String> {
    let api = Api::anonymous();
    let mut reply = api.sign_up(zone::of_device()).await;
    // The device may name a zone that is too new for the server.
    if reply.as_ref().is_err_and(|failure| failure.code() == Some(Code::InvalidInput)) {
        reply = api.sign_up(None).await;
    }
    session.use_credentials(reply?);
    Route::Today.open();
    Ok(String::new())
}

fn sign_in(session: Session, key: RwSignal<String>) -> AnyView {
    card(tr!("welcome-been-here-before"), vec![key_form(session, key)])
}

fn key_form(session: Session, key: RwSignal<String>) -> AnyView {
    let task = Task::default();
    let fields = vec![
        field(tr!("welcome-recovery-key"), "text", key),
        Button::new(tr!("common-sign-in")).submit(),
        task.status(),
    ];
    form(fields, move || match key.get().trim().to_owned() {
        key if key.is_empty() => task.refuse(tr!("welcome-no-key")),
        key => task.run(async move {
            session.sign_in(&Api::anonymous().sign_in(key).await?.token);
            Ok(String::new())
        }),
    })
}
