//! How Rust's types are stored. Dates are `YYYY-MM-DD`, and instants are milliseconds since 1970.

use std::borrow::Cow;
use std::vec::IntoIter;

use daybit_api::{Name, Reference, UserId};
use daybit_core::member::RemindAt;
use daybit_core::{Date, DayStart, Instant, Month};

use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Null,
    Integer(i64),
    Text(Cow<'a, str>),
    Blob(Cow<'a, [u8]>),
}

impl Value<'_> {
    pub(super) fn into_owned(self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Integer(number) => Value::Integer(number),
            Self::Text(text) => Value::Text(text.into_owned().into()),
            Self::Blob(bytes) => Value::Blob(bytes.into_owned().into()),
        }
    }

    fn borrowed(&self) -> Value<'_> {
        match self {
            Self::Text(text) => Value::Text(Cow::Borrowed(text)),
            Self::Blob(bytes) => Value::Blob(Cow::Borrowed(bytes)),
            number => number.clone(),
        }
    }
}

pub trait ToValue {
    fn to_value(&self) -> Value<'_>;
}

pub trait FromValue: Sized {
    /// `None` for a value of another type.
    fn from_value(value: Value<'static>) -> Option<Self>;

    fn next_of(row: &mut IntoIter<Value<'static>>) -> Result<Self> {
        let not_this = || Error::failed(format_args!("a column holds no {}", std::any::type_name::<Self>()));
        row.next().and_then(Self::from_value).ok_or_else(not_this)
    }
}

/// A statement's parameters: a tuple, or a list of values.
pub trait Params {
    fn values(&self) -> Vec<Value<'_>>;
}

pub trait Row: Sized {
    fn read(values: &mut IntoIter<Value<'static>>) -> Result<Self>;
}

macro_rules! stored_as {
    ($variant:ident: $($type:ty),+ => $to:expr, $from:expr) => {$(
        impl ToValue for $type {
            fn to_value(&self) -> Value<'_> {
                let to: for<'a> fn(&'a Self) -> Value<'a> = $to;
                to(self)
            }
        }

        impl FromValue for $type {
            fn from_value(value: Value<'static>) -> Option<Self> {
                if let Value::$variant(stored) = value { $from(stored) } else { None }
            }
        }
    )+};
}

stored_as!(Integer: i64 => |&number| Value::Integer(number), Some);
stored_as!(Integer: u8, u32, usize => |&number| Value::Integer(number as i64), |number: i64| number.try_into().ok());
stored_as!(Integer: bool => |&flag| Value::Integer(flag.into()), |number| Some(number != 0));
stored_as!(Integer: Instant => |at| Value::Integer(at.epoch_ms()), |ms| Some(Instant::from_epoch_ms(ms)));
stored_as!(Text: String => |text| Value::Text(text.into()), |text: Cow<str>| Some(text.into_owned()));
stored_as!(
    Text: Name, UserId, Reference, Date, Month, DayStart, RemindAt
    => |value| Value::Text(value.to_string().into()), |text: Cow<str>| text.parse().ok()
);
stored_as!(Blob: Vec<u8> => |bytes| Value::Blob(bytes.into()), |bytes: Cow<[u8]>| Some(bytes.into_owned()));

/// A small blob, selected with `hex()`. A Durable Object allocates a buffer for each blob that it gives, and none for a text.
pub struct Hex(pub Vec<u8>);

impl FromValue for Hex {
    fn from_value(value: Value<'static>) -> Option<Self> {
        hex::decode(String::from_value(value)?).ok().map(Self)
    }
}

impl ToValue for str {
    fn to_value(&self) -> Value<'_> {
        Value::Text(self.into())
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value<'_> {
        T::to_value(self)
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::Null, T::to_value)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value<'static>) -> Option<Self> {
        if matches!(value, Value::Null) { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl Params for Vec<Value<'_>> {
    fn values(&self) -> Vec<Value<'_>> {
        self.iter().map(Value::borrowed).collect()
    }
}

impl Params for () {
    fn values(&self) -> Vec<Value<'_>> {
        Vec::new()
    }
}

/// For tuples of this length, and of each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: ToValue, $($rest: ToValue),*> Params for ($first, $($rest,)*) {
            #[allow(non_snake_case)]
            fn values(&self) -> Vec<Value<'_>> {
                let ($first, $($rest,)*) = self;
                vec![$first.to_value(), $($rest.to_value()),*]
            }
        }

        impl<$first: FromValue, $($rest: FromValue),*> Row for ($first, $($rest,)*) {
            fn read(values: &mut IntoIter<Value<'static>>) -> Result<Self> {
                Ok(($first::next_of(values)?, $($rest::next_of(values)?,)*))
            }
        }

        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L M N O P);
