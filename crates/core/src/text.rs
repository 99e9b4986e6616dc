//! Text: values that are strings in JSON, and characters that are not safe to show.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{Deserializer, Error, Visitor};

/// A string that is not in the expected form. It reads "must be …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be {0}")]
pub struct Expected(pub &'static str);

/// Gives a type with `Display` and `FromStr` its serde and OpenAPI forms.
///
/// The calling crate needs an `openapi` feature.
#[macro_export]
macro_rules! json_string {
    ($type:ty, $description:expr, $pattern:expr, $example:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::text::deserialize(deserializer)
            }
        }

        #[cfg(feature = "openapi")]
        impl utoipa::PartialSchema for $type {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                utoipa::openapi::ObjectBuilder::new()
                    .schema_type(utoipa::openapi::Type::String)
                    .description(Some($description))
                    .pattern(Some($pattern))
                    .examples([$example])
                    .into()
            }
        }

        #[cfg(feature = "openapi")]
        impl utoipa::ToSchema for $type {}
    };
}

/// Parses a string without copying it first, since a history has one to parse for each month.
#[doc(hidden)]
pub fn deserialize<'de, T: FromStr<Err = Expected>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    struct Parser<T>(PhantomData<T>);

    impl<T: FromStr<Err = Expected>> Visitor<'_> for Parser<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(E::custom)
        }
    }
    from.deserialize_str(Parser(PhantomData))
}

/// Writes a number into each run of zeros in `pattern`, such as `0000-00`.
///
/// It makes one write where `{:04}` makes several, and a history has a name to write for each month.
pub(crate) fn write_digit_groups<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    mut pattern: [u8; N],
    numbers: &[u32],
) -> fmt::Result {
    for (group, &(mut number)) in pattern.split_mut(|&byte| byte != b'0').zip(numbers) {
        for digit in group.iter_mut().rev() {
            *digit += (number % 10) as u8;
            number /= 10;
        }
    }
    f.write_str(str::from_utf8(&pattern).map_err(|_| fmt::Error)?)
}

/// Reads groups of digits with exactly these widths, such as `[4, 2]` for `2025-09`.
pub(crate) fn digit_groups<const N: usize>(
    text: &str,
    separator: char,
    widths: [usize; N],
) -> Option<[u32; N]> {
    let mut groups = text.split(separator);
    let mut numbers = [0; N];
    for (number, width) in numbers.iter_mut().zip(widths) {
        let group = groups.next().filter(|group| group.len() == width)?;
        *number = group.chars().try_fold(0, |sum, digit| Some(sum * 10 + digit.to_digit(10)?))?;
    }
    groups.next().is_none().then_some(numbers)
}

pub const NAME_FORM: &str = "1 to 64 of the characters a-z, 0-9 and -";

/// Whether it has the [form](NAME_FORM) of the name of a program, a timeline, a webhook or an item.
pub fn is_name(text: &str) -> bool {
    (1..=64).contains(&text.len())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// Whether a character acts on the text around it, as a control or a change of direction does.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether the text shows nothing, as one of only spaces and zero-width characters does.
///
/// ```
/// use daybit_core::text::is_blank;
///
/// assert!(is_blank("") && is_blank(" \u{200b}\u{3164}\u{2800}\u{fe0f}"));
/// assert!(!is_blank("\u{200b}早") && !is_blank("👩\u{200d}💻"));
/// ```
pub fn is_blank(text: &str) -> bool {
    text.chars().all(|character| character.is_whitespace() || is_control(character) || has_no_ink(character))
}

/// Unicode's `Default_Ignorable_Code_Point`, with the annotation marks, the empty Braille cell and the null notehead.
fn has_no_ink(character: char) -> bool {
    matches!(
        u32::from(character),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
            | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfffb
            | 0x1bca0..=0x1bca3 | 0x1d159 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}
