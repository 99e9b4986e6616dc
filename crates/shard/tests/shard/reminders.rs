//! Reminders, in the feed and as pushes.

use daybit_api::events::EventType;
use daybit_core::time::{HOUR_MS, MINUTE_MS};
use daybit_shard::calls::users::{Delete, Revoke, Subscribe, Subscriber, Unsubscribe};
use daybit_shard::jobs::Failure;
use daybit_shard::published::PublishMode::Always;

use crate::events::feed;
use crate::rig::{Rig, backend, daily, json, member_of, parse};

/// Each as `user time`.
fn reminders(rig: &Rig) -> Vec<String> {
    let due = feed(rig).into_iter().filter(|event| event.kind == EventType::ReminderDue);
    due.filter_map(|event| Some(format!("{} {}", event.data.user?, &event.timestamp.to_string()[8..16])))
        .collect()
}

fn subscribe(rig: &Rig, id: &str, endpoint: &str) {
    let subscription = json(&format!(
        r#"{{"endpoint": "{endpoint}", "keys": {{"p256dh": "", "auth": ""}}, "language": "zh-CN"}}"#
    ));
    rig.call(Subscribe {
        subject: backend("ann"),
        id: parse(id),
        subscriber: Subscriber { subscription, origin: String::new() },
    });
}

/// Ann came on 1 June, and wants a push at 20:00.
fn subscribed() -> Rig {
    let rig = Rig::new(Always);
    rig.check_in(daily("ann"));
    rig.patch(backend("ann"), r#"{"remind_at": "20:00"}"#);
    subscribe(&rig, "phone", "a");
    rig
}

#[test]
fn a_programs_new_time_reaches_those_who_are_due_once_each_on_their_own_clock() {
    let mut rig = Rig::new(Always);
    rig.move_to("kenji", "Asia/Tokyo");
    rig.patch(backend("quiet"), r#"{"remind_at": "off"}"#);
    rig.patch(backend("early"), r#"{"remind_at": "07:00"}"#);
    ["ann", "done", "early", "kenji", "quiet"].into_iter().for_each(|user| drop(rig.check_in(daily(user))));
    rig.define_program("daily", r#"{"reminders": {"at": "20:00"}}"#);
    rig.go_to("2025-06-02T19:59:00Z");
    rig.check_in(daily("done"));
    let revision = rig.summary(daily("ann")).revision;
    rig.go_to("2025-06-02T20:01:00Z");
    assert_eq!(rig.summary(daily("ann")).revision, revision);

    rig.patch(backend("ann"), r#"{"remind_at": "22:00"}"#);
    rig.restart();
    rig.go_to("2025-06-02T23:59:00Z");
    assert_eq!(reminders(&rig), ["early 02T07:00", "kenji 02T11:00", "ann 02T20:00"]);
    assert_eq!(rig.ledger(daily("ann")).len(), 2);
}

#[test]
fn a_shard_that_slept_through_a_day_does_not_remind_of_it() {
    let mut rig = subscribed();
    rig.now = parse("2025-06-03T01:00:00Z");
    rig.wait_ms(MINUTE_MS);
    assert_eq!((reminders(&rig).len(), rig.pushed.len()), (0, 0));
}

#[test]
fn a_reminder_does_not_keep_the_change_before_it_from_kv() {
    let mut rig = subscribed();
    rig.kv_refuses = Some("");
    rig.go_to("2025-06-02T21:00:00Z");
    rig.kv_refuses = None;
    rig.wait_ms(HOUR_MS);
    assert_eq!((reminders(&rig).len(), rig.kv.len()), (1, 1));
}

#[test]
fn each_browser_gets_one_push_for_each_program_that_the_user_sees() {
    let mut rig = subscribed();
    rig.define_program("hidden", r#"{"user_access": "none"}"#);
    rig.check_in(member_of("hidden", backend("ann")));
    subscribe(&rig, "laptop", "b");
    subscribe(&rig, "same laptop", "b");
    rig.go_to("2025-06-02T20:00:05Z");
    let push = &rig.pushed[0];
    assert_eq!((rig.pushed.len(), push.expires_at), (2, parse("2025-06-03T00:00:00Z")));
    assert_eq!(
        (push.message.streak, push.message.would_break, push.message.language.as_deref()),
        (1, true, Some("zh-CN"))
    );
    (0..20).for_each(|number| subscribe(&rig, &number.to_string(), &number.to_string()));
    assert_eq!(rig.sqlite.count("push_subscriptions"), 10);
}

#[test]
fn a_push_that_failed_is_sent_again_unless_the_user_has_come_since() {
    for (checks_in, pushed) in [(false, 1), (true, 0)] {
        let mut rig = subscribed();
        rig.push_failure = Some("answered 503".to_owned().into());
        rig.go_to("2025-06-02T20:01:00Z");
        checks_in.then(|| rig.check_in(daily("ann")));
        rig.push_failure = None;
        rig.wait_ms(HOUR_MS);
        assert_eq!((rig.pushed.len(), rig.sqlite.count("pushes")), (pushed, 0));
    }
}

#[test]
fn a_subscription_ends_with_its_service_a_sign_out_a_revocation_or_its_user() {
    let endings: [fn(&mut Rig); 4] = [
        |rig| rig.push_failure = Some(Failure { is_gone: true, .."answered 410".to_owned().into() }),
        |rig| rig.call(Unsubscribe { subject: backend("ann"), id: parse("phone") }),
        |rig| rig.call(Revoke(backend("ann"))),
        |rig| rig.call(Delete(backend("ann"))),
    ];
    for end in endings {
        let mut rig = subscribed();
        end(&mut rig);
        rig.wait_days(2);
        assert_eq!(
            (rig.pushed.len(), rig.sqlite.count("push_subscriptions"), rig.sqlite.count("pushes")),
            (0, 0, 0)
        );
    }
}
