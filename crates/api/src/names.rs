//! Identifiers that are valid by construction.

use std::fmt;
use std::str::FromStr;

use daybit_core::json_string;
use daybit_core::text::Expected;

use crate::limits::MAX_ID_BYTES;

macro_rules! identifier {
    ($(#[$doc:meta])* $type:ident, $is_valid:expr, $expected:literal, $pattern:literal, $example:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(String);

        json_string!($type, concat!("Must be ", $expected, "."), $pattern, $example);

        impl $type {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }

        impl FromStr for $type {
            type Err = Expected;

            fn from_str(text: &str) -> Result<Self, Expected> {
                if $is_valid(text) { Ok(Self(text.to_owned())) } else { Err(Expected($expected)) }
            }
        }
    };
}

/// URL parsers drop `.` and `..` from a path, so no route could name them.
fn fits_in_path(text: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&text.len()) && !matches!(text, "." | "..")
}

identifier!(
    /// An app's id for a user, or one that sign-up made. It is text: `007` is not `7`.
    UserId,
    |text| fits_in_path(text) && text != UserId::ME,
    "1 to 128 bytes of UTF-8, and not `me`, `.` or `..`",
    r"^[\s\S]{1,128}$",
    "user-42"
);

identifier!(
    /// The name of a program, a timeline or a webhook.
    Name,
    daybit_core::text::is_name,
    "1 to 64 of the characters a-z, 0-9 and -",
    "^[a-z0-9-]{1,64}$",
    "daily"
);

identifier!(
    /// A caller's id for an action such as a grant, an activity or a pause, which makes it safe to retry.
    Reference,
    fits_in_path,
    "1 to 128 bytes of UTF-8, and not `.` or `..`",
    r"^[\s\S]{1,128}$",
    "order-1001"
);

impl UserId {
    /// In a path, the user whose token it is.
    pub const ME: &str = "me";
    pub const SIGN_UP_PREFIX: char = '~';

    pub fn from_sign_up(random: u64) -> Self {
        Self(format!("{}{random:016x}", Self::SIGN_UP_PREFIX))
    }

    /// Whether the user signed up on the page, and so belongs to no app.
    pub fn signed_up(&self) -> bool {
        self.0.starts_with(Self::SIGN_UP_PREFIX)
    }
}

impl Name {
    /// The program that exists from the start.
    pub fn daily() -> Self {
        Self("daily".to_owned())
    }

    /// The timeline that exists from the start.
    pub fn activity() -> Self {
        Self("activity".to_owned())
    }
}
