//! What signing out, a new key or deleting the account brings about.

use daybit_web::tr;

use super::Question;

pub fn new_recovery_key() -> Question {
    Question {
        title: tr!("prompts-new-key-title"),
        sentences: vec![tr!("prompts-new-key-effect")],
        confirm: Some(tr!("prompts-new-key")),
        fields: Vec::new(),
    }
}

pub fn sign_out(signed_up: bool) -> Question {
    let effect = tr!("prompts-sign-out-effect");
    Question {
        title: tr!("prompts-sign-out-title"),
        sentences: vec![effect, way_back(signed_up)],
        confirm: Some(tr!("common-sign-out")),
        fields: Vec::new(),
    }
}

pub fn sign_out_everywhere(signed_up: bool) -> Question {
    Question {
        title: tr!("prompts-everywhere-title"),
        sentences: vec![tr!("prompts-everywhere-effect"), way_back(signed_up)],
        confirm: Some(tr!("prompts-everywhere")),
        fields: Vec::new(),
    }
}

pub fn delete_account() -> Question {
    Question {
        title: tr!("prompts-delete-title"),
        sentences: vec![tr!("prompts-delete-effect")],
        confirm: Some(tr!("common-delete-for-good")),
        fields: Vec::new(),
    }
}

fn way_back(signed_up: bool) -> String {
    if signed_up { tr!("prompts-return-by-key") } else { tr!("prompts-return-by-app") }
}
