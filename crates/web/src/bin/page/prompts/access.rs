//! What signing out, a new key or deleting the account brings about.

use daybit_web::tr;

use super::Question;

pub fn new_recovery_key() -> Question {
    Question {
        title: tr!("prompts-make-new-recovery-key"),
        sentences: vec![tr!("prompts-old-key-stops-working")],
        confirm: Some(tr!("prompts-make-a-new-key")),
    }
}

pub fn sign_out(signed_up: bool) -> Question {
    let effect = tr!("prompts-device-forgets-calendar-any");
    Question {
        title: tr!("prompts-sign-out"),
        sentences: vec![effect, way_back(signed_up)],
        confirm: Some(tr!("common-sign-out")),
    }
}

pub fn sign_out_everywhere(signed_up: bool) -> Question {
    Question {
        title: tr!("prompts-sign-out-everywhere"),
        sentences: vec![tr!("prompts-every-device-signed-out"), way_back(signed_up)],
        confirm: Some(tr!("prompts-sign-out-everywhere-2")),
    }
}

pub fn delete_account() -> Question {
    Question {
        title: tr!("prompts-delete-your-account"),
        sentences: vec![tr!("prompts-check-ins-points-timelines")],
        confirm: Some(tr!("common-delete-for-good")),
    }
}

fn way_back(signed_up: bool) -> String {
    if signed_up { tr!("prompts-only-recovery-key-can") } else { tr!("prompts-come-back-open-page") }
}
