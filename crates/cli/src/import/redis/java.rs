//! Spring's default `RedisTemplate` writes each key as a serialized Java string.

use std::borrow::Cow;

pub const MAGIC: &[u8] = b"\xac\xed\x00\x05";

/// The key as the app's code spells it. Any other key is given back as it is.
pub fn unwrap(key: &[u8]) -> Cow<'_, [u8]> {
    let Some([b't', high, low, text @ ..]) = key.strip_prefix(MAGIC) else {
        return key.into();
    };
    if usize::from(u16::from_be_bytes([*high, *low])) != text.len() {
        return key.into();
    }
    // Java's own form of UTF-8 writes an emoji as two characters.
    cesu8::from_java_cesu8(text).map_or(text.into(), |text| text.into_owned().into_bytes().into())
}
