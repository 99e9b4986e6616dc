//! What signing out, a new key or deleting the account brings about.

use daybit_web::tr;

use super::Question;

pub fn new_recovery_key() -> Question {
    Question {
        title: tr!("Make a new recovery key?", "生成新的恢复密钥？"),
        sentences: vec![tr!(
            "The old key stops working, and your other devices are signed out.",
            "旧密钥将失效，你的其他设备会退出登录。"
        )],
        confirm: Some(tr!("Make a new key", "生成新密钥")),
    }
}

pub fn sign_out(signed_up: bool) -> Question {
    let effect = tr!(
        "This device forgets your calendar, and any check-in that is still pending.",
        "此设备会清除你的日历，以及尚未发送的签到。"
    );
    Question {
        title: tr!("Sign out?", "退出登录？"),
        sentences: vec![effect, way_back(signed_up)],
        confirm: Some(tr!("Sign out", "退出登录")),
    }
}

pub fn sign_out_everywhere(signed_up: bool) -> Question {
    Question {
        title: tr!("Sign out everywhere?", "在所有设备上退出？"),
        sentences: vec![
            tr!("Every device is signed out, this one too.", "所有设备都会退出登录，包括此设备。"),
            way_back(signed_up),
        ],
        confirm: Some(tr!("Sign out everywhere", "全部退出")),
    }
}

pub fn delete_account() -> Question {
    Question {
        title: tr!("Delete your account?", "删除账号？"),
        sentences: vec![tr!(
            "Your check-ins, points and timelines are deleted for good. This cannot be undone.",
            "你的签到、积分和时间线将被永久删除，无法恢复。"
        )],
        confirm: Some(tr!("Delete for good", "永久删除")),
    }
}

fn way_back(signed_up: bool) -> String {
    if signed_up {
        tr!("Only your recovery key can sign you in again.", "之后只能用恢复密钥重新登录。")
    } else {
        tr!("To come back, open this page from your app.", "之后请从你的应用重新打开此页面。")
    }
}
