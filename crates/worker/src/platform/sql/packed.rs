//! Many values at once, since each that passes alone between Wasm and JavaScript costs several calls.
//!
//! They pass as three lists: a pair of numbers for each value, all texts joined, and all blobs joined. A pair is the
//! value's kind, and then the number itself or the length. A text's length is JavaScript's, in UTF-16.
//!
//! The blobs of rows are not joined, since bitmaps are too large to copy twice. Their pair has an index instead.

use daybit_shard::sql::Value;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::{Cursor, Thrown};

const NULL: f64 = 0.0;
const NUMBER: f64 = 1.0;
const TEXT: f64 = 2.0;
const BLOB: f64 = 3.0;

#[wasm_bindgen(module = "/entry/sql.ts")]
extern "C" {
    fn unpack(pairs: &[f64], texts: &str, blobs: &[u8]) -> Array;

    #[wasm_bindgen(catch)]
    fn pack(cursor: &Cursor) -> Thrown<Packed>;

    fn blob(packed: &Packed, index: f64) -> Vec<u8>;
}

#[wasm_bindgen]
extern "C" {
    type Packed;

    #[wasm_bindgen(method, getter)]
    fn rows(this: &Packed) -> usize;

    #[wasm_bindgen(method, getter)]
    fn pairs(this: &Packed) -> Vec<f64>;

    #[wasm_bindgen(method, getter)]
    fn texts(this: &Packed) -> Vec<u8>;
}

pub fn params(values: &[Value]) -> Array {
    let (mut pairs, mut texts, mut blobs) = (Vec::with_capacity(values.len()), Vec::new(), Vec::new());
    for value in values {
        pairs.push(match value {
            Value::Null => [NULL, 0.0],
            Value::Integer(number) => [NUMBER, *number as f64],
            Value::Text(text) => {
                texts.push(&**text);
                [TEXT, if text.is_ascii() { text.len() } else { text.encode_utf16().count() } as f64]
            }
            Value::Blob(bytes) => {
                blobs.extend_from_slice(bytes);
                [BLOB, bytes.len() as f64]
            }
        });
    }
    unpack(pairs.as_flattened(), &texts.concat(), &blobs)
}

pub fn rows(cursor: &Cursor) -> Thrown<Vec<Vec<Value<'static>>>> {
    let packed = pack(cursor)?;
    let rows = packed.rows();
    if rows == 0 {
        return Ok(Vec::new());
    }
    let (pairs, texts) = (packed.pairs(), packed.texts());
    let (pairs, mut texts) = (pairs.as_chunks().0, str::from_utf8(&texts).map_err(JsError::from)?);
    let mut value = |&[kind, number]: &[f64; 2]| match kind {
        NUMBER => Value::Integer(number as i64),
        TEXT => Value::Text(take_text(&mut texts, number as usize).to_owned().into()),
        BLOB => Value::Blob(blob(&packed, number).into()),
        _ => Value::Null,
    };
    Ok(pairs.chunks(pairs.len() / rows).map(|row| row.iter().map(&mut value).collect()).collect())
}

fn take_text<'a>(texts: &mut &'a str, utf16_length: usize) -> &'a str {
    let mut end = utf16_length;
    if !texts.as_bytes()[..end].is_ascii() {
        let (mut rest, mut left) = (texts.chars(), utf16_length);
        while left > 0 {
            left = left.saturating_sub(rest.next().map_or(left, char::len_utf16));
        }
        end = texts.len() - rest.as_str().len();
    }
    let text;
    (text, *texts) = texts.split_at(end);
    text
}
