//! Delivering events to receivers that are well, down, or choosy.

use daybit_api::events::{Event, EventType};
use daybit_api::webhooks::WebhookStatus;
use daybit_core::time::{HOUR_MS, MINUTE_MS};
use daybit_shard::calls::users::Delete;
use daybit_shard::calls::webhooks::{ReadFailures, ReadStatus, SendAgain};
use daybit_shard::definitions::{Definition, Endpoint, EventFilter, Kind};
use daybit_shard::jobs::Job;
use daybit_shard::published::PublishMode::Always;

use crate::events::feed;
use crate::rig::{Rig, backend, daily, member_of, parse};

pub fn add_webhook(rig: &mut Rig, name: &str, filter: EventFilter) {
    let endpoint =
        Endpoint { url: String::new(), filter, secret: String::new(), old_secrets: vec![], disabled: false };
    rig.define(Definition::Webhook(parse(name), Box::new(endpoint)));
}

fn with_webhook() -> Rig {
    let mut rig = Rig::new(Always);
    add_webhook(&mut rig, "shop", EventFilter::default());
    rig
}

pub fn got(rig: &Rig, webhook: &str) -> Vec<Event> {
    rig.delivered.iter().filter(|(name, _)| name == webhook).map(|(_, event)| event.clone()).collect()
}

/// Keeps each user's order.
fn by_user(mut events: Vec<Event>) -> Vec<Event> {
    events.sort_by(|a, b| a.data.user.cmp(&b.data.user));
    events
}

fn status(rig: &Rig) -> WebhookStatus {
    rig.call(ReadStatus(parse("shop")))
}

fn grants_13(_: &str, event: &Event) -> bool {
    event.data.entries.iter().any(|entry| entry.points == 13)
}

#[test]
fn a_webhook_gets_what_it_asked_for_from_when_it_was_made() {
    let mut rig = Rig::new(Always);
    rig.define_program("other", "{}");
    rig.check_in(daily("early"));
    add_webhook(&mut rig, "shop", EventFilter::default());
    add_webhook(
        &mut rig,
        "few",
        EventFilter { types: Some(vec![EventType::DayCheckedIn]), programs: Some(vec![parse("other")]) },
    );
    for user in 0..60 {
        rig.grant(daily(&format!("user-{}", user % 7)), &user.to_string(), 1);
    }
    rig.check_in(daily("ann"));
    rig.check_in(member_of("other", backend("ann")));
    rig.restart();
    rig.wait_ms(2000);
    let all = feed(&rig);
    assert_eq!(by_user(got(&rig, "shop")), by_user(all[1..].to_vec()));
    assert_eq!((got(&rig, "few"), status(&rig)), (all[62..].to_vec(), WebhookStatus::default()));
    assert_eq!(rig.sqlite.count("deliveries"), 0);
}

#[test]
fn a_receiver_that_is_down_for_a_day_loses_nothing_and_catches_up_within_minutes() {
    let mut rig = with_webhook();
    rig.receiver_refuses = |_, _| true;
    for hour in 0..24 {
        (0..5)
            .for_each(|user| drop(rig.grant(daily(&format!("user-{}", user + hour)), &hour.to_string(), 1)));
        rig.wait_ms(HOUR_MS);
        rig.restart();
    }
    let down = status(&rig);
    assert_eq!((down.pending, down.behind_ms, down.failed), (120, 24 * HOUR_MS, 0));
    assert_eq!(down.last_failure.unwrap().cause, "answered 500");
    assert!(rig.requests_made < 700, "{} requests", rig.requests_made);

    rig.receiver_refuses = |_, _| false;
    rig.wait_ms(11 * MINUTE_MS);
    assert_eq!((by_user(got(&rig, "shop")), status(&rig)), (by_user(feed(&rig)), WebhookStatus::default()));
}

#[test]
fn an_event_that_is_always_refused_holds_up_only_its_user_and_is_kept_when_given_up_on() {
    let mut rig = with_webhook();
    rig.receiver_refuses = grants_13;
    for (id, points) in [("a", 1), ("b", 13), ("c", 2)] {
        rig.grant(daily("ann"), id, points);
    }
    for hour in 0..75 {
        rig.wait_ms(HOUR_MS - 1000);
        rig.grant(daily("bob"), &hour.to_string(), 1);
        rig.wait_ms(1000);
        assert_eq!(rig.delivered.len(), hour + 2);
    }
    rig.wait_ms(HOUR_MS);
    let (last, failures) = (got(&rig, "shop").pop().unwrap(), rig.call(ReadFailures(parse("shop"))));
    assert_eq!(
        (last.data.points, failures.len(), status(&rig).failed, status(&rig).pending),
        (Some(16), 1, 1, 0)
    );
    let requests = rig.requests_made;
    rig.wait_days(1);
    assert_eq!((rig.requests_made, rig.next_alarm()), (requests, None));

    rig.receiver_refuses = |_, _| false;
    let send_again = |event: &str| SendAgain { webhook: parse("shop"), event: Some(event.to_owned()) };
    assert_eq!(["evt_other", &failures[0].event.id].map(|id| rig.call(send_again(id))), [0, 1]);
    rig.wait_ms(1000);
    assert_eq!(
        (got(&rig, "shop").pop(), status(&rig)),
        (Some(failures[0].event.clone()), WebhookStatus::default())
    );
}

#[test]
fn a_step_that_hangs_delays_no_other_job_and_is_not_begun_twice() {
    let mut rig = with_webhook();
    add_webhook(&mut rig, "quick", EventFilter::default());
    rig.wait_ms(1000);
    rig.check_in(daily("ann"));
    let hanging = rig.shard.start(Job::Webhook(0), 40, rig.now).unwrap().unwrap();
    rig.check_in(daily("bob"));
    rig.wait_ms(2000);
    assert_eq!((got(&rig, "shop").len(), got(&rig, "quick").len(), rig.kv.len()), (0, 2, 2));

    let outcomes = rig.run_errands(&hanging);
    rig.shard.finish(hanging, &outcomes, rig.now).unwrap();
    rig.wait_ms(1000);
    assert_eq!(got(&rig, "shop"), feed(&rig));
}

#[test]
fn all_jobs_together_keep_within_the_free_plans_requests() {
    let mut rig = Rig::new(Always);
    (0..10).for_each(|number| add_webhook(&mut rig, &format!("hook-{number}"), EventFilter::default()));
    (0..90).for_each(|user| drop(rig.check_in(daily(&user.to_string()))));
    rig.now = rig.now + 1000;
    rig.ring();
    assert!((1..=50).contains(&rig.requests_made));
    rig.wait_ms(1000);
    assert_eq!(rig.delivered.len(), 900);
}

#[test]
fn nothing_waits_for_a_deleted_user_or_for_the_namesake_of_a_deleted_webhook() {
    let mut rig = with_webhook();
    rig.receiver_refuses = grants_13;
    ["ann", "bob"].into_iter().for_each(|user| drop(rig.grant(daily(user), "gift", 13)));
    rig.wait_ms(1000);
    rig.call(Delete(backend("ann")));
    rig.wait_ms(1000);
    assert_eq!((got(&rig, "shop")[0].kind, status(&rig).pending), (EventType::UserDeleted, 1));

    rig.define(Definition::Removed(Kind::Webhook, parse("shop")));
    rig.check_in(daily("cy"));
    add_webhook(&mut rig, "shop", EventFilter::default());
    rig.receiver_refuses = |_, _| false;
    rig.wait_ms(HOUR_MS);
    assert_eq!((rig.delivered.len(), rig.sqlite.count("deliveries")), (1, 0));
}
