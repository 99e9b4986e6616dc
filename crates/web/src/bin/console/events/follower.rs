//! Follows the feed from the present on, while the view is being looked at.

use daybit_api::events::{Event, EventPage, EventType};
use daybit_web::api::{Api, Failure, encode};
use daybit_web::browser::every;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::scope::Scope;

pub const SHOWN: usize = 100;
/// It is long, since each call asks every shard.
const INTERVAL_MS: i32 = 5000;
const PAGE_SIZE: u32 = 1000;
const NOW: &str = "now";

#[derive(Clone, Copy)]
pub struct Follower {
    /// Newest first.
    pub events: RwSignal<Vec<Event>>,
    pub has_begun: RwSignal<bool>,
    /// Whether it has left events out, to stay in the present.
    pub has_skipped: RwSignal<bool>,
    /// Why the latest call failed, if it did.
    pub failure: RwSignal<Option<Failure>>,
    /// Where the next call starts. It is `None` while a call is under way, so that no two overlap.
    place: StoredValue<Option<Place>>,
}

struct Place {
    cursor: String,
    is_behind: bool,
}

impl Follower {
    pub fn start(scope: &Scope, kind: Option<EventType>, is_held: Signal<bool>) -> Self {
        let follower = Self {
            events: RwSignal::new(Vec::new()),
            has_begun: RwSignal::new(false),
            has_skipped: RwSignal::new(false),
            failure: RwSignal::new(None),
            place: StoredValue::new(Some(Place { cursor: NOW.to_owned(), is_behind: false })),
        };
        let types = kind.map(|kind| format!("&types={kind}")).unwrap_or_default();
        let (api, path) =
            (scope.api.clone(), format!("/events?limit={PAGE_SIZE}&program={}{types}", scope.program));
        let ask = move || spawn_local(follower.ask(api.clone(), path.clone()));
        ask();
        every(INTERVAL_MS, move || {
            if !document().hidden() && is_held.try_get_untracked() == Some(false) {
                ask();
            }
        });
        follower
    }

    async fn ask(self, api: Api, path: String) {
        let Some(place) = self.place.try_update_value(Option::take).flatten() else { return };
        let reply = api.get(&format!("{path}&cursor={}", encode(&place.cursor))).await;
        self.failure.set(reply.as_ref().err().cloned());
        let place = match reply {
            Ok(page) => self.take(page, place.is_behind),
            Err(_) => place,
        };
        self.place.try_set_value(Some(place));
    }

    /// Shows a page of events, and gives where to go on. If two pages in a row have more behind them, the view
    /// cannot keep up, and skips to the present.
    fn take(self, EventPage { events, next_cursor, has_more }: EventPage, was_behind: bool) -> Place {
        self.has_begun.set(true);
        self.events.update(|shown| {
            shown.splice(..0, events.into_iter().rev());
            shown.truncate(SHOWN);
        });
        if has_more && was_behind {
            self.has_skipped.set(true);
            return Place { cursor: NOW.to_owned(), is_behind: false };
        }
        Place { cursor: next_cursor, is_behind: has_more }
    }
}
