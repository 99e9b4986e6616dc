use daybit_api::batches::CheckInResult;
use daybit_core::time::DAY_MS;
use daybit_shard::calls::batches::{CheckInMany, Item};
use daybit_shard::calls::check_ins::{AddActivity, CheckIn};
use daybit_shard::published::PublishMode::Always;
use daybit_shard::sql::{Database, NONE};

use crate::rig::{Rig, daily, parse};

fn check_in(user: &str, date: &str) -> CheckIn {
    CheckIn { who: daily(user), date: Some(parse(date)), time_zone: Some("Asia/Tokyo".into()), pay: true }
}

fn send(rig: &Rig, items: impl IntoIterator<Item = Item>) -> Vec<CheckInResult> {
    let results = rig.call(CheckInMany { program: parse("daily"), items: Vec::from_iter(items) });
    results.lines().map(|line| serde_json::from_slice(line).expect("a result")).collect()
}

fn statuses(results: &[CheckInResult]) -> Vec<u16> {
    results.iter().map(|result| result.status).collect()
}

#[test]
fn a_refused_item_changes_nothing_and_the_others_are_as_if_sent_alone() {
    let (mut rig, mut alone) = (Rig::new(Always), Rig::new(Always));
    // This user's refused item has stored a zone for them before its date is looked at.
    for rig in [&rig, &alone] {
        rig.call(CheckIn { time_zone: None, ..check_in("known", "2025-06-01") });
    }
    let (today, past) = ("2025-06-01", "2025-05-01");
    let items = || {
        [("ann", today), ("late", past), ("known", past), ("ann", today), ("bob", today)]
            .map(|(user, date)| Item::CheckIn(check_in(user, date)))
    };
    let results = send(&rig, items());
    assert_eq!(statuses(&results), [201, 409, 409, 200, 201]);
    assert_eq!(statuses(&send(&rig, items())), [200, 409, 409, 200, 200]);

    let reply = ["ann", "bob"].map(|user| alone.call(check_in(user, "2025-06-01")));
    let CheckInResult { points, streak, entries, .. } = &results[0];
    assert_eq!((*points, *streak), (Some(reply[0].summary.points), Some(1)));
    assert_eq!(entries.as_ref().map(Vec::len), Some(reply[0].entries.len()));
    let stored = |rig: &mut Rig| {
        rig.wait_ms(5000);
        let tables = [
            "users",
            "users WHERE number <= 3",
            "users WHERE time_zone IS NULL",
            "members",
            "journal WHERE id <= 3",
            "journal",
        ];
        (tables.map(|table| rig.sqlite.count(table)), rig.kv.len())
    };
    assert_eq!(stored(&mut rig), stored(&mut alone));
}

#[test]
fn one_users_activities_add_up_in_their_order() {
    let mut rig = Rig::new(Always);
    rig.define_program("daily", r#"{"goal": {"amount": 3, "unit": "lessons"}}"#);
    let items = [("a", 2), ("a", 1), ("b", 1)].map(|(id, amount)| {
        Item::Activity(AddActivity {
            check_in: check_in("ann", "2025-06-01"),
            id: parse(id),
            amount,
            at: None,
        })
    });
    let results = send(&rig, items);
    assert_eq!(statuses(&results), [201, 409, 201]);
    assert_eq!(Vec::from_iter(results.iter().map(|result| result.done)), [Some(false), None, Some(true)]);
}

#[test]
fn a_returning_user_who_is_twice_in_a_batch_is_paid_once_even_after_a_refusal() {
    for refused in [None, Some(("late", "2025-05-01"))] {
        let (mut rig, mut alone) = (Rig::new(Always), Rig::new(Always));
        for rig in [&mut rig, &mut alone] {
            rig.call(check_in("ann", "2025-06-01"));
            rig.call(check_in("bob", "2025-06-01"));
            rig.wait_ms(DAY_MS);
        }
        let ann = Some(("ann", "2025-06-02"));
        let items = [ann, refused, ann, Some(("bob", "2025-06-02"))].into_iter().flatten();
        let mut results = send(&rig, items.map(|(user, date)| Item::CheckIn(check_in(user, date))));
        results.retain(|result| result.status != 409);
        assert_eq!(statuses(&results), [201, 200, 201]);
        let points = alone.call(check_in("ann", "2025-06-02")).summary.points;
        assert!(results.iter().all(|result| (result.points, result.streak) == (Some(points), Some(2))));
    }
}

#[test]
fn returning_users_on_several_clocks_are_stored_as_if_sent_alone() {
    let zones = ["Asia/Tokyo", "Europe/Berlin", "America/Lima"];
    let check_in = |user: usize| CheckIn {
        who: daily(&format!("user-{user}")),
        date: None,
        time_zone: Some(zones[user % zones.len()].into()),
        pay: true,
    };
    let (mut rig, mut alone) = (Rig::new(Always), Rig::new(Always));
    for day in 0..3 {
        let users = || (0..60).filter(|user| user % 4 != day);
        send(&rig, users().map(|user| Item::CheckIn(check_in(user))));
        users().for_each(|user| drop(alone.call(check_in(user))));
        [&mut rig, &mut alone].into_iter().for_each(|rig| rig.wait_ms(DAY_MS));
    }
    let rows = |rig: &Rig| {
        let query = "SELECT json_array(id, points, total, streak, streak_ends_at, at_risk_from, at_risk_until, last_done,
                     done_until, clock, due_at, revision, month_revision, past_revision, hex(months)) FROM members";
        Database::new(rig.sqlite.clone()).column::<String>(query, NONE).expect("rows")
    };
    assert_eq!(rows(&rig).len(), 60);
    assert_eq!(rows(&rig), rows(&alone));
}

#[test]
fn new_users_keep_their_zones_and_are_written_several_to_a_statement() {
    let (rig, zones) = (Rig::new(Always), ["Asia/Tokyo", "Europe/Berlin"]);
    let item = |user: usize| {
        let time_zone = Some(zones[user % 2].into());
        Item::CheckIn(CheckIn { time_zone, ..check_in(&format!("user-{user}"), "2025-06-01") })
    };
    send(&rig, [item(100)]);
    let before = rig.sqlite.statements_left.get();
    assert_eq!(statuses(&send(&rig, (0..100).map(item))), [201; 100]);
    let statements = before - rig.sqlite.statements_left.get();
    assert!(statements < 30, "{statements} statements");
    let joined = "users JOIN members ON members.id & 0xffffffff = number";
    let in_berlin = format!("{joined} WHERE time_zone = 'Europe/Berlin' AND clock = 'Europe/Berlin 00:00'");
    assert_eq!(rig.sqlite.count(&in_berlin), 50);
}
