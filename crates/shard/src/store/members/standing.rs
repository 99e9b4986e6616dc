//! What is derived from a member's state, and stored beside it, for the work that reads all members at once.

use daybit_core::{Date, Instant, Now};

use super::StoredMember;
use crate::Result;
use crate::sql::{ToValue, Value};
use crate::store::clocks::MemberClock;
use crate::store::leaders::recent_days;
use crate::store::{Transaction, User};

macro_rules! standing {
    ($($(#[$doc:meta])* $field:ident: $type:ty),+ $(,)?) => {
        /// Each field is a column of `members`. All hold until `due_at`, or until the member changes.
        pub struct Standing {
            $($(#[$doc])* pub $field: $type,)+
        }

        impl Standing {
            pub const COLUMNS: &str = stringify!($($field),+);

            /// A `?` for each column.
            pub fn marks() -> String {
                vec!["?"; Self::COLUMNS.split(',').count()].join(", ")
            }

            pub fn values(&self) -> Vec<Value<'_>> {
                vec![$(self.$field.to_value()),+]
            }
        }
    };
}

standing! {
    points: i64,
    total: u32,
    /// See [`recent_days`].
    recent_days: i64,
    /// It is 0 from `streak_ends_at` on.
    streak: u32,
    streak_ends_at: Option<Instant>,
    /// When the next day begins that the streak needs, and that is not done.
    at_risk_from: Option<Instant>,
    /// When that day ends. If the streak outlives it, both are out of date from then.
    at_risk_until: Option<Instant>,
    last_done: Option<Date>,
    /// When the last done day ends or ended.
    done_until: Option<Instant>,
    /// A [`MemberClock`].
    clock: String,
    /// When time next makes an event: that day's end, or a reminder.
    due_at: Option<Instant>,
}

impl Standing {
    pub fn of(user: &User, stored: &StoredMember, now @ Now { zone_offset, .. }: Now) -> Self {
        let (member, calendar) = (&stored.member, stored.program.rules.calendar());
        let forecast = member.forecast(&calendar, zone_offset);
        let (at_risk_from, decided_at) = forecast.at_risk.unzip();
        let remind_at = member.remind_at(&calendar, user.reminder_settings(), zone_offset);
        Self {
            points: member.points(),
            total: member.history().total(),
            recent_days: recent_days(member.history()),
            streak: member.current_streak(&calendar),
            streak_ends_at: forecast.streak_ends_at,
            at_risk_from,
            at_risk_until: decided_at,
            last_done: member.history().last_done(),
            done_until: member.done_until(zone_offset),
            clock: MemberClock::of(member, now).to_string(),
            due_at: decided_at.into_iter().chain(remind_at).min(),
        }
    }
}

impl Transaction<'_> {
    /// For a member whose state need not be stored. It writes no row if nothing differs.
    pub(crate) fn update_standing(&mut self, user: &User, stored: &StoredMember) -> Result<()> {
        let (standing, columns, marks) =
            (Standing::of(user, stored, self.now), Standing::COLUMNS, Standing::marks());
        let update = format!(
            "UPDATE members SET ({columns}) = ({marks}) WHERE ({columns}) IS NOT ({marks}) AND id = ?"
        );
        self.db.run(&update, [standing.values(), standing.values(), vec![stored.id.to_value()]].concat())?;
        self.expect_due(standing.due_at);
        stored.id.into_iter().for_each(|id| self.note_clock(id, &standing.clock));
        Ok(())
    }
}
