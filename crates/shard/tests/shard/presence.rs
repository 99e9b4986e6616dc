//! Who is on now: in this slot, or in the one before and not marked off since.

use daybit_core::Instant;
use daybit_shard::calls::shares::SharePage;
use daybit_shard::calls::timelines::{FindOn, MarkSpan};
use daybit_shard::published::PublishMode::Always;

use crate::rig::{Rig, backend, parse};

fn mark(rig: &Rig, user: &str, on: bool, at: Option<Instant>) {
    let span = at.map(|at| (at.epoch_ms(), at.epoch_ms() + 1));
    rig.call(MarkSpan { subject: backend(user), timeline: parse("activity"), span, on });
}

fn on(rig: &Rig, at: Option<Instant>) -> Vec<String> {
    let share = rig.call(FindOn { timeline: parse("activity"), at, page: SharePage { after: 0, limit: 10 } });
    assert_eq!(share.count as usize, share.users.len());
    share.users.iter().map(ToString::to_string).collect()
}

#[test]
fn a_user_lingers_for_one_slot_unless_marked_off() {
    // Within a day, where a byte of slots ends, and at midnight.
    for boundary in ["2025-06-01T12:30:00Z", "2025-06-01T14:00:00Z", "2025-06-02T00:00:00Z"] {
        let (mut rig, boundary): (_, Instant) = (Rig::new(Always), parse(boundary));
        rig.wait_ms(boundary - 1 - rig.now);
        for user in ["quiet", "left", "came and left", "came back", "tidied"] {
            mark(&rig, user, true, None);
        }
        rig.wait_ms(1);
        assert_eq!((on(&rig, None).len(), on(&rig, Some(rig.now)).len()), (5, 0), "{boundary}");

        mark(&rig, "came and left", true, None);
        for user in ["left", "came and left", "came back", "never seen"] {
            mark(&rig, user, false, None);
        }
        mark(&rig, "came back", true, None);
        mark(&rig, "tidied", false, Some(boundary - 3_600_000));
        rig.wait_ms(15 * 60_000 - 1);
        assert_eq!(on(&rig, None), ["quiet", "came back", "tidied"], "{boundary}");
        assert_eq!(on(&rig, Some(boundary - 1)).len(), 5);

        rig.wait_ms(1);
        assert_eq!(on(&rig, None), ["came back"], "{boundary}");
        rig.wait_ms(15 * 60_000);
        assert!(on(&rig, None).is_empty());
    }
}

#[test]
fn marking_off_again_writes_nothing() {
    let mut rig = Rig::new(Always);
    mark(&rig, "ann", true, None);
    rig.wait_ms(15 * 60_000);
    mark(&rig, "ann", false, None);
    let written = rig.sqlite.connection.total_changes();
    mark(&rig, "ann", false, None);
    assert_eq!(rig.sqlite.connection.total_changes(), written);
}
