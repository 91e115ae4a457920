//! A file as a tree, in which each value keeps its place and the text that was typed.

use std::fmt;
use std::ops::Range;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Number, Value};
use serde_saphyr::Spanned;

use super::Position;

#[derive(Debug)]
pub(super) struct Node {
    pub at: Position,
    pub kind: Kind,
    /// Whether it stands for the options that a bare name left out.
    pub is_implied: bool,
    bytes: Range<usize>,
}

#[derive(Debug)]
pub(super) enum Kind {
    Null,
    /// The text as it was typed, and what YAML takes it for.
    Scalar(String, Guess),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

#[derive(Debug)]
pub(super) enum Guess {
    Text,
    Switch(bool),
    /// None if it is too large for JSON.
    Number(Option<Number>),
}

impl Node {
    pub fn new(at: Position, kind: Kind) -> Self {
        Self { at, kind, is_implied: false, bytes: 0..0 }
    }

    pub fn implied_options(at: Position) -> Self {
        Self { is_implied: true, ..Self::new(at, Kind::Map(Vec::new())) }
    }

    /// The parser gives only the value of a number or a switch, so their text comes from the source.
    pub fn restore_text(&mut self, source: &str) {
        match &mut self.kind {
            Kind::Null | Kind::Scalar(_, Guess::Text) => {}
            Kind::Scalar(text, _) => source.get(self.bytes.clone()).unwrap_or_default().clone_into(text),
            Kind::List(items) => items.iter_mut().for_each(|item| item.restore_text(source)),
            Kind::Map(entries) => {
                entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(|node| node.restore_text(source));
            }
        }
    }

    pub fn into_json(self) -> Value {
        match self.kind {
            Kind::Null => Value::Null,
            Kind::Scalar(_, Guess::Switch(switch)) => switch.into(),
            Kind::Scalar(_, Guess::Number(Some(number))) => number.into(),
            Kind::Scalar(text, _) => text.into(),
            Kind::List(items) => items.into_iter().map(Self::into_json).collect(),
            Kind::Map(entries) => entries
                .into_iter()
                .map(|(key, value)| (key.scalar().unwrap_or_default().to_owned(), value.into_json()))
                .collect(),
        }
    }

    /// The key and the value of an entry in this map, or in any map of this list.
    pub fn entry(&self, name: &str) -> Option<&(Node, Node)> {
        match &self.kind {
            Kind::Map(entries) => entries.iter().find(|(key, _)| key.scalar() == Some(name)),
            Kind::List(items) => items.iter().find_map(|item| item.entry(name)),
            _ => None,
        }
    }

    /// Calls `visit` with every text that is not a key.
    pub fn each_text<E>(&self, visit: &mut dyn FnMut(&str, Position) -> Result<(), E>) -> Result<(), E> {
        match &self.kind {
            Kind::Null => Ok(()),
            Kind::Scalar(text, _) => visit(text, self.at),
            Kind::List(items) => items.iter().try_for_each(|item| item.each_text(visit)),
            Kind::Map(entries) => entries.iter().try_for_each(|(_, value)| value.each_text(visit)),
        }
    }

    pub fn scalar(&self) -> Option<&str> {
        if let Kind::Scalar(text, _) = &self.kind { Some(text) } else { None }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Spanned { value: kind, referenced, defined } = Spanned::deserialize(deserializer)?;
        let [start, length] =
            [defined.span().byte_offset(), defined.span().byte_len()].map(|bytes| bytes.unwrap_or_default() as usize);
        Ok(Self { at: referenced.into(), kind, is_implied: false, bytes: start..start + length })
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(KindVisitor)
    }
}

struct KindVisitor;

macro_rules! visit_guesses {
    ($($visit:ident($value:ident: $kind:ty) => $guess:expr;)*) => {$(
        fn $visit<E>(self, $value: $kind) -> Result<Kind, E> {
            Ok(Kind::Scalar(String::new(), $guess))
        }
    )*};
}

impl<'de> Visitor<'de> for KindVisitor {
    type Value = Kind;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, a list or a map")
    }

    visit_guesses! {
        visit_bool(value: bool) => Guess::Switch(value);
        visit_i64(value: i64) => Guess::Number(Some(value.into()));
        visit_u64(value: u64) => Guess::Number(Some(value.into()));
        visit_i128(value: i128) => Guess::Number(Number::from_f64(value as f64));
        visit_u128(value: u128) => Guess::Number(Number::from_f64(value as f64));
        visit_f64(value: f64) => Guess::Number(Number::from_f64(value));
    }

    fn visit_str<E>(self, text: &str) -> Result<Kind, E> {
        Ok(Kind::Scalar(text.to_owned(), Guess::Text))
    }

    fn visit_unit<E>(self) -> Result<Kind, E> {
        Ok(Kind::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Kind, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Kind::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Kind, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Kind::Map)
    }
}
