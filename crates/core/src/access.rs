//! What a user's own token may do with a program or a timeline.

use serde::{Deserialize, Serialize};

/// What a user's own token may do. The API key may always do everything.
///
/// With `read`, a write is a 403. With `none`, it is not listed, and every route is a 404.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum UserAccess {
    None,
    Write,
    // A client that is shown a level which it does not know can at least read.
    #[cfg_attr(not(feature = "strict"), serde(other))]
    Read,
}

impl UserAccess {
    pub fn can_read(self) -> bool {
        self != Self::None
    }

    pub fn can_write(self) -> bool {
        self == Self::Write
    }
}
