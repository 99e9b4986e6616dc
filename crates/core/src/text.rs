//! Text: values that are strings in JSON, and characters that are not safe to show.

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
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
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

/// Whether a character acts on the text around it, as a control or a change of direction does.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
