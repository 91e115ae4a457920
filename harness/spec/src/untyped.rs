//! Reads the values that may have any type, such as patterns and JSON bodies.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::{reading, yaml};

pub(crate) trait Untyped: Sized {
    fn scalar(value: Value) -> Self;
    fn list<'de, A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error>;
    fn map<'de, A: MapAccess<'de>>(map: A) -> Result<Self, A::Error>;
}

pub(crate) fn read<'de, T: Untyped, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_newtype_struct(yaml::UNTYPED, UntypedVisitor(PhantomData))
}

struct UntypedVisitor<T>(PhantomData<T>);

macro_rules! visit_scalars {
    ($($visit:ident: $kind:ty),*) => {$(
        fn $visit<E>(self, value: $kind) -> Result<T, E> {
            Ok(T::scalar(value.into()))
        }
    )*};
}

impl<'de, T: Untyped> Visitor<'de> for UntypedVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, a list or a map")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);

    fn visit_str<E>(self, text: &str) -> Result<T, E> {
        reading::note_text(text);
        Ok(T::scalar(text.into()))
    }

    fn visit_unit<E>(self) -> Result<T, E> {
        Ok(T::scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
        T::list(items)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::map(map)
    }
}
