//! Days that were done elsewhere, and what users held there.

use daybit_core::{Date, Items, Mask, Month, MonthMasks};
use serde::{Deserialize, Serialize};

use crate::UserId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// At most 5,000. A user's month may come more than once.
    #[serde(default)]
    pub months: Vec<ImportMonth>,
    /// At most 5,000. They mark no day as done: `months` does that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub days: Vec<ImportDay>,
    /// At most 5,000, and one for each user. Only the first that a user ever gets counts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub balances: Vec<ImportBalance>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ImportDay {
    pub user: UserId,
    pub date: Date,
    /// The day keeps its own if that is higher.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<u32>,
    /// At most 500 characters. A day that has a note keeps it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// What a user held in another system. It is added to what they hold here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ImportBalance {
    pub user: UserId,
    /// 0 by default.
    #[serde(default)]
    pub points: i64,
    /// 0 by default, and at most 366. The program's `max_held` does not apply.
    #[serde(default)]
    pub freezes: u32,
    #[serde(default, skip_serializing_if = "Items::is_empty")]
    pub items: Items,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ImportMonth {
    pub user: UserId,
    pub month: Month,
    /// Done days.
    pub mask: Mask,
    /// Days that were made up. They are done, whether or not `mask` has them.
    #[serde(default, skip_serializing_if = "Mask::is_empty")]
    pub made_up_mask: Mask,
    #[serde(default, skip_serializing_if = "Mask::is_empty")]
    pub excused_mask: Mask,
}

impl ImportMonth {
    pub fn masks(&self) -> MonthMasks {
        let Self { mask, made_up_mask, excused_mask, .. } = *self;
        MonthMasks { mask, made_up_mask, excused_mask, ..MonthMasks::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ImportReply {
    /// Days whose status changed, excused ones included.
    pub days_added: u32,
    /// Days of the import that changed nothing.
    pub days_present: u32,
    /// Users who had no day in this program before, and now have.
    pub users_added: u32,
    /// Users who had one already.
    pub users_present: u32,
    /// If `balances` were sent: those that were added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub balances_added: Option<u32>,
    /// If `balances` were sent: those of users who had got one before, which changed nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub balances_present: Option<u32>,
}

impl std::ops::AddAssign for ImportReply {
    fn add_assign(&mut self, other: Self) {
        self.days_added += other.days_added;
        self.days_present += other.days_present;
        self.users_added += other.users_added;
        self.users_present += other.users_present;
        let sum = |ours: Option<u32>, theirs| ours.into_iter().chain(theirs).reduce(|a, b| a + b);
        self.balances_added = sum(self.balances_added, other.balances_added);
        self.balances_present = sum(self.balances_present, other.balances_present);
    }
}
