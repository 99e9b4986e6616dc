//! Reads JSON through the browser's own parser.
//!
//! `serde_json` adds a parser, a second reader for each struct and the text of every error, which is a tenth of
//! the page. `serde-wasm-bindgen` keeps that text too. Here an error says nothing, since no user is shown it.

use std::fmt;

use js_sys::{Array, JSON, Object, Reflect};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use wasm_bindgen::prelude::*;

/// `None` if the text is not JSON, or not of this shape.
pub fn parse<T: DeserializeOwned>(text: &str) -> Option<T> {
    T::deserialize(Value(JSON::parse(text).ok()?)).ok()
}

#[derive(Debug)]
struct Mismatch;

type Read<T> = Result<T, Mismatch>;

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("unexpected JSON")
    }
}

impl std::error::Error for Mismatch {}

struct Value(JsValue);

// These are not generic, and so are compiled once however many types are read.
impl Value {
    #[inline(never)]
    fn text(self) -> Read<String> {
        self.0.as_string().ok_or(Mismatch)
    }

    /// A map's key is a number in quotes.
    #[inline(never)]
    fn integer(self) -> Read<i64> {
        match self.0.as_f64() {
            Some(number) => Some(number as i64).filter(|&whole| whole as f64 == number).ok_or(Mismatch),
            None => self.text()?.parse().map_err(|_| Mismatch),
        }
    }

    #[inline(never)]
    fn items(self) -> Read<Items> {
        Ok(Items { all: self.0.dyn_into().map_err(|_| Mismatch)?, next: 0 })
    }

    /// An object's names and values, in turn.
    #[inline(never)]
    fn fields(self) -> Read<Items> {
        Ok(Items { all: Object::entries(self.object()?).flat(1), next: 0 })
    }

    /// A struct's fields in order, and `undefined` for each that is left out. Derived code reads them so in half the
    /// bytes that it takes to read them by name. It rules out `#[serde(alias)]`, which adds names.
    #[inline(never)]
    fn fields_named(self, names: &[&str]) -> Read<Items> {
        let object = self.object()?;
        let field = |name: &&str| Reflect::get(object, &JsValue::from_str(name)).unwrap_or_default();
        Ok(Items { all: names.iter().map(field).collect(), next: 0 })
    }

    fn object(&self) -> Read<&Object> {
        self.0.dyn_ref().filter(|_| !self.0.is_array()).ok_or(Mismatch)
    }
}

macro_rules! read_as {
    ($read:ident, $visit:ident: $($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )+};
}

impl<'de> de::Deserializer<'de> for Value {
    type Error = Mismatch;

    read_as!(integer, visit_i64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    read_as!(integer, visit_i64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    read_as!(text, visit_string: deserialize_str deserialize_string deserialize_identifier);
    read_as!(items, visit_seq: deserialize_seq);
    read_as!(fields, visit_map: deserialize_map);

    serde::forward_to_deserialize_any! { f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.0.as_f64() {
            Some(number) if number.fract() != 0.0 => visitor.visit_f64(number),
            Some(_) => self.deserialize_i64(visitor),
            None if self.0.is_null() => visitor.visit_unit(),
            None if self.0.is_string() => self.deserialize_string(visitor),
            None if self.0.is_array() => self.deserialize_seq(visitor),
            None if self.0.is_object() => self.deserialize_map(visitor),
            None => self.deserialize_bool(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.0.as_bool().ok_or(Mismatch)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: &[&str], visitor: V) -> Read<V::Value> {
        visitor.visit_seq(self.fields_named(names)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        if self.0.is_string() {
            visitor.visit_enum(self.text()?.into_deserializer())
        } else {
            visitor.visit_enum(MapAccessDeserializer::new(self.fields()?))
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }
}

struct Items {
    all: Array,
    next: u32,
}

impl Items {
    #[inline(never)]
    fn take(&mut self) -> Option<Value> {
        self.next += 1;
        (self.next <= self.all.length()).then(|| Value(self.all.get(self.next - 1)))
    }
}

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Mismatch;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        let Some(item) = self.take() else { return Ok(None) };
        // A field that is left out is `None` if it can be, and else gets its default, if it has one.
        let is_left_out = item.0.is_undefined();
        match seed.deserialize(item) {
            Err(Mismatch) if is_left_out => Ok(None),
            read => read.map(Some),
        }
    }
}

impl<'de> de::MapAccess<'de> for Items {
    type Error = Mismatch;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Read<V::Value> {
        seed.deserialize(self.take().ok_or(Mismatch)?)
    }
}
