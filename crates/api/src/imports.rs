//! Days that were done elsewhere.

use daybit_core::{Mask, Month, MonthMasks};
use serde::{Deserialize, Serialize};

use crate::UserId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// At most 5,000. A user's month may come more than once.
    pub months: Vec<ImportMonth>,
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
        MonthMasks { mask: self.mask, made_up_mask: self.made_up_mask, excused_mask: self.excused_mask }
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
}

impl std::ops::AddAssign for ImportReply {
    fn add_assign(&mut self, other: Self) {
        self.days_added += other.days_added;
        self.days_present += other.days_present;
        self.users_added += other.users_added;
        self.users_present += other.users_present;
    }
}
