//! The public picture of a streak.

use daybit_web::browser::deployment_url;
use daybit_web::tr;
use daybit_web::ui::{Button, Task, card, copy_field, group, hint, live, nothing};
use leptos::prelude::*;

use crate::account::Account;

pub fn badge(account: Account) -> AnyView {
    let task = Task::default();
    let switch = live(move || {
        let Some(snapshot) = account.snapshot() else { return nothing() };
        let is_on = snapshot.summary.badge.is_some();
        let label = if is_on {
            tr!("Turn the badge off", "关闭徽章")
        } else {
            tr!("Turn the badge on", "开启徽章")
        };
        Button::new(label).on_press(move || task.run(account.set_badge(!is_on)))
    });
    let links = live(move || {
        let Some(path) = account.snapshot().and_then(|snapshot| snapshot.summary.badge.clone()) else {
            return nothing();
        };
        let (link, name) = (deployment_url() + &path, tr!("My streak", "我的连续签到"));
        let markdown = copy_field("Markdown".to_owned(), format!("![{name}]({link})"));
        let picture = view! { <img class="badge-preview" src=link.clone() alt=name /> }.into_any();
        vec![picture, copy_field(tr!("Link", "链接"), link), markdown].into_any()
    });
    let what = tr!(
        "A picture of your streak and your year, for a profile or a README. Anyone with its link can see it, and nothing else about you. Turning it off ends that link.",
        "一张展示连续天数和全年记录的图片，可放进个人主页或 README。有链接的人只能看到这张图。关闭后链接即失效。"
    );
    card(
        tr!("Streak badge", "签到徽章"),
        vec![hint(what), group("actions", vec![switch, task.status()]), links],
    )
}
