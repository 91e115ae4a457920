//! Reads a tree as the type that is asked for, and rewrites each short form into the full one on the way.
//!
//! | The type wants | A file may also have |
//! |---|---|
//! | a list | one item, or no value |
//! | a map | no value |
//! | a map of named things | a name or a list of names, each with no options, unless they are secrets |
//! | a name with options | the bare name |

use std::mem;

use serde::de::{DeserializeSeed, EnumAccess, IntoDeserializer, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use uuid::Uuid;

use super::mistake::Mistake;
use super::node::{Guess, Kind, Node};
use crate::{Problem, suggest};

/// A newtype of this name is given as a sequence of its line, its column and its value.
pub(super) const LOCATED: &str = "azconform::Located";
/// A newtype of this name takes any type, so YAML's guess at one must not change what was typed.
pub(crate) const UNTYPED: &str = "azconform::Untyped";
/// A struct whose first key is this may be written as that key's value alone.
pub(super) const NAME: &str = "name";
/// A struct with this key is a secret, which may not be written as a bare name: that would be the value, as a rule.
pub(super) const VALUE: &str = "value";

type Result<T> = std::result::Result<T, Mistake>;

impl Node {
    pub(super) fn read<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let at = self.at;
        seed.deserialize(self).map_err(|mistake| mistake.or_at(at))
    }

    fn text(&mut self) -> Result<&str> {
        // YAML takes a GUID in braces for a map.
        if let Kind::Map(entries) = &self.kind
            && let [(key, Node { kind: Kind::Null, .. })] = &entries[..]
            && let Some(guid) = key.scalar().filter(|key| Uuid::try_parse(key).is_ok())
        {
            self.kind = Kind::Scalar(format!("{{{guid}}}"), Guess::Text);
        }
        match &mut self.kind {
            Kind::Scalar(_, guess) => *guess = Guess::Text,
            _ => {
                return Err(Mistake::wrong_type("text", self, "write one value, in quotes if it has `{`, `[` or `: `"));
            }
        }
        Ok(self.scalar().unwrap_or_default())
    }

    fn take_items(&mut self) -> Vec<Node> {
        match mem::replace(&mut self.kind, Kind::Null) {
            Kind::List(items) => items,
            Kind::Null => Vec::new(),
            one => vec![Node::new(self.at, one)],
        }
    }

    fn list(&mut self) -> Result<&mut Vec<Node>> {
        // Such text may be a command line or several names, and neither is one item.
        if self.scalar().is_some_and(has_separator) {
            let help = "write it like `[first, second]`, with quotes around an item that has a space or a comma";
            return Err(Mistake::new("expected a list, found text with a space or a comma", help));
        }
        self.kind = Kind::List(self.take_items());
        let Kind::List(items) = &mut self.kind else { unreachable!("it was just made one") };
        Ok(items)
    }

    /// The entries that a name, or a list of names, stands for. None has options.
    fn names_as_entries(&mut self) -> Option<Vec<(Node, Node)>> {
        let entry = |name: Node| {
            let options = Node::implied_options(name.at);
            name.scalar().is_some().then_some((name, options))
        };
        self.take_items().into_iter().map(entry).collect()
    }

    fn whole_number(&mut self, most: u64) -> Result<u64> {
        let help = || format!("write one from 0 to {most}");
        let Kind::Scalar(text, guess) = &mut self.kind else {
            return Err(Mistake::wrong_type("a whole number", self, help()));
        };
        let guessed = if let Guess::Number(Some(number)) = guess { number.as_u64() } else { None };
        let number = text.trim().parse().ok().or(guessed).filter(|number| *number <= most);
        let number = number.ok_or_else(|| Mistake::new("this is not a whole number that fits here", help()))?;
        *guess = Guess::Number(Some(number.into()));
        Ok(number)
    }

    fn refuse_changed_guess(&self) -> Result<()> {
        let (typed, read) = match &self.kind {
            Kind::Scalar(typed, Guess::Switch(switch)) => (typed, switch.to_string()),
            Kind::Scalar(typed, Guess::Number(Some(number))) => (typed, number.to_string()),
            _ => return Ok(()),
        };
        if *typed == read {
            return Ok(());
        }
        let help = format!("write `\"{typed}\"` for the text, or `{read}` if that is meant");
        Err(Mistake::new(format!("YAML reads `{typed}` as {read}"), help))
    }
}

fn bare_secret() -> Problem {
    Problem::new("a secret needs a name, with its value under that", "write `secrets: {current: {value: …}}`")
}

/// Those within braces belong to a template or a glob.
fn has_separator(text: &str) -> bool {
    let mut depth = 0_usize;
    text.trim().chars().any(|character| {
        depth = (depth + usize::from(character == '{')).saturating_sub(usize::from(character == '}'));
        depth == 0 && (character == ',' || character.is_whitespace())
    })
}

/// Whether a bare name is rather an id, a domain, a file or a template. Taken for a name, it would give a thing whose
/// own id is made up.
fn is_a_value(name: &str) -> bool {
    let has_suffix = name.rsplit_once('.').is_some_and(|(_, suffix)| suffix.starts_with(char::is_alphabetic));
    has_suffix || Uuid::try_parse(name).is_ok() || name.starts_with('/') || name.contains("://") || name.contains("{{")
}

macro_rules! whole_numbers {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.visit_u64(self.whole_number(<$kind>::MAX.into())?)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Node {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match &mut self.kind {
            Kind::Null => visitor.visit_unit(),
            Kind::Scalar(text, Guess::Text) => visitor.visit_str(text),
            Kind::Scalar(_, Guess::Switch(switch)) => visitor.visit_bool(*switch),
            Kind::Scalar(_, Guess::Number(Some(number))) => {
                number.clone().deserialize_any(visitor).map_err(serde::de::Error::custom)
            }
            Kind::Scalar(typed, Guess::Number(None)) => Err(Mistake::new(
                format!("YAML reads `{typed}` as a number"),
                format!("write `\"{typed}\"` for the text"),
            )),
            Kind::List(items) => visitor.visit_seq(Items(items.iter_mut())),
            Kind::Map(entries) => visitor.visit_map(Entries::new(entries, None)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        const HELP: &str = "write `true` or `false`";
        let Kind::Scalar(text, guess) = &mut self.kind else { return Err(Mistake::wrong_type("a switch", self, HELP)) };
        let switch = text.to_ascii_lowercase().parse().map_err(|_| Mistake::new("this is not a switch", HELP))?;
        *guess = Guess::Switch(switch);
        visitor.visit_bool(switch)
    }

    whole_numbers!(deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32, deserialize_u64: u64);

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if matches!(self.kind, Kind::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        match name {
            LOCATED => visitor.visit_seq(Place { numbers: [self.at.line, self.at.column].into_iter(), node: self }),
            UNTYPED => self.refuse_changed_guess().and_then(|()| self.deserialize_any(visitor)),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(Items(self.list()?.iter_mut()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let (expected, help) = (format!("a list of {length}"), format!("write {length} values between `[` and `]`"));
        match &self.kind {
            Kind::List(items) if items.len() == length => self.deserialize_any(visitor),
            Kind::List(items) => Err(Mistake::new(format!("expected {expected}, found one of {}", items.len()), help)),
            _ => Err(Mistake::wrong_type(&expected, self, help)),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if matches!(self.kind, Kind::Map(_)) {
            return self.deserialize_any(visitor);
        }
        let not_a_map = Mistake::wrong_type("a map", self, "write it like `{ NAME: VALUE }`").or_at(self.at);
        let mut entries = self.names_as_entries().ok_or_else(|| not_a_map.clone())?;
        let read = visitor.visit_map(Entries::new(&mut entries, Some(not_a_map.clone())))?;
        for (name, at) in entries.iter().filter_map(|(name, _)| Some((name.scalar()?, name.at))) {
            if has_separator(name) {
                return Err(not_a_map);
            } else if is_a_value(name) {
                let help = "write it like `{ NAME: { KEY: VALUE } }`";
                return Err(Mistake::new("this is an id, an address or a file, not a name", help).or_at(at));
            }
        }
        self.kind = Kind::Map(entries);
        Ok(read)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.kind {
            Kind::Null => self.kind = Kind::Map(Vec::new()),
            Kind::Map(_) if self.is_implied && keys.contains(&VALUE) => return Err(bare_secret().into()),
            Kind::Map(_) => {}
            Kind::Scalar(..) if keys.first() == Some(&NAME) => {
                let key = Node::new(self.at, Kind::Scalar(NAME.into(), Guess::Text));
                let name = Node::new(self.at, mem::replace(&mut self.kind, Kind::Null));
                self.kind = Kind::Map(vec![(key, name)]);
            }
            _ => {
                return Err(Mistake::wrong_type(
                    "a map",
                    self,
                    format!("write `KEY: VALUE`, and {}", suggest("", keys)),
                ));
            }
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let mut nothing = Node::new(self.at, Kind::Null);
        if matches!(self.kind, Kind::Null) && names.contains(&"null") {
            self.kind = Kind::Scalar("null".into(), Guess::Text);
        }
        match &mut self.kind {
            Kind::Scalar(..) => visitor.visit_enum(Variant { name: self, options: &mut nothing }),
            Kind::Map(entries) => match &mut entries[..] {
                [(name, options)] => visitor.visit_enum(Variant { name, options }),
                _ => Err(Mistake::new(
                    format!("expected one name, found a map of {}", entries.len()),
                    suggest("", names),
                )),
            },
            _ => Err(Mistake::wrong_type("one name", self, suggest("", names))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any!(i8 i16 i32 i64 f32 f64 char bytes byte_buf unit unit_struct tuple_struct);
}

struct Items<'n>(std::slice::IterMut<'n, Node>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| item.read(seed)).transpose()
    }
}

struct Entries<'n> {
    rest: std::slice::IterMut<'n, (Node, Node)>,
    value: Option<&'n mut Node>,
    /// Where the file has only names, this says better what is wrong than a mistake in a value that it never had.
    if_values_are_needed: Option<Mistake>,
}

impl<'n> Entries<'n> {
    fn new(entries: &'n mut [(Node, Node)], if_values_are_needed: Option<Mistake>) -> Self {
        Self { rest: entries.iter_mut(), value: None, if_values_are_needed }
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.value = Some(value);
        key.read(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let read = self.value.take().expect("serde asks for a key first").read(seed);
        read.map_err(|mistake| {
            self.if_values_are_needed.take().filter(|_| mistake.problem != bare_secret()).unwrap_or(mistake)
        })
    }
}

struct Place<'n> {
    numbers: std::array::IntoIter<u32, 2>,
    node: &'n mut Node,
}

impl<'de> SeqAccess<'de> for Place<'_> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        match self.numbers.next() {
            Some(number) => seed.deserialize(number.into_deserializer()).map(Some),
            None => self.node.read(seed).map(Some),
        }
    }
}

struct Variant<'n> {
    name: &'n mut Node,
    options: &'n mut Node,
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Mistake;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((self.name.read(seed)?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Mistake;

    fn unit_variant(self) -> Result<()> {
        match &self.options.kind {
            Kind::Null => Ok(()),
            Kind::Map(entries) if entries.is_empty() => Ok(()),
            _ => Err(Mistake::wrong_type("no value", self.options, format!("write only `{}`", self.name.text()?))),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        let is_bare = matches!(self.options.kind, Kind::Null);
        self.options.read(seed).map_err(|mistake| match self.name.scalar().filter(|_| is_bare) {
            Some(name) => Mistake::new(format!("`{name}` needs a value"), format!("write `{{ {name}: VALUE }}`")),
            None => mistake,
        })
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.options.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, keys: &'static [&'static str], visitor: V) -> Result<V::Value> {
        self.options.deserialize_struct("", keys, visitor)
    }
}
