//! A file whose keys can be asked for before its type is chosen.

use serde::de::DeserializeOwned;

use super::node::{Kind, Node};
use super::{Position, Source};
use crate::{BadFile, Problem};

/// It is parsed at its first use, and only once.
pub struct Document {
    pub source: Source,
    tree: Option<Result<Node, BadFile>>,
}

impl From<Source> for Document {
    fn from(source: Source) -> Self {
        Self { source, tree: None }
    }
}

impl Document {
    fn root(&mut self) -> Option<&Node> {
        self.tree.get_or_insert_with(|| self.source.tree()).as_ref().ok()
    }

    /// The keys at the top. A file that is not a map, or not YAML, has none.
    pub fn keys(&mut self) -> Vec<&str> {
        match self.root() {
            Some(Node { kind: Kind::Map(entries), .. }) => entries.iter().filter_map(|(key, _)| key.scalar()).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether these keys lead to an entry. Any item of a list may have the next one.
    pub fn has(&mut self, path: &[&str]) -> bool {
        self.root().and_then(|root| path.iter().try_fold(root, |node, key| Some(&node.entry(key)?.1))).is_some()
    }

    /// The place of a key such as `world.apps.app`, or else that of the nearest key above it.
    pub fn place_of(&mut self, path: &str) -> Position {
        let entries = self.root().into_iter().flat_map(|root| {
            path.split('.').scan(root, |node, name| node.entry(name).inspect(|(_, value)| *node = value))
        });
        entries.last().map_or(Position::START, |(key, _)| key.at)
    }

    /// The first problem that `check` finds in a text that is not a key.
    pub fn check_texts(&mut self, check: impl Fn(&str) -> Result<(), Problem>) -> Result<(), BadFile> {
        let mut visit = |text: &str, at| check(text).map_err(|problem| (at, problem));
        let checked = self.root().map_or(Ok(()), |root| root.each_text(&mut visit));
        checked.map_err(|(at, problem)| self.source.error(at, problem))
    }

    /// Reading rewrites the tree, so it is given up.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<T, BadFile> {
        self.source.read_as(&mut self.tree.take().unwrap_or_else(|| self.source.tree())?)
    }
}
