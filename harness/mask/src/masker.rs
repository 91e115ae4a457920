//! Puts the mask in place of whatever is found by value or by shape, under any escapes.

use std::borrow::Cow;
use std::ops::Range;

use crate::escapes::each_decoding;
use crate::values::Values;
use crate::{MASK, formats, places, process};

/// Hides the secrets of one case or file, besides all that [`mask`] hides.
#[derive(Debug, Default)]
pub struct Masker(Values);

impl<S: AsRef<str>> FromIterator<S> for Masker {
    fn from_iter<I: IntoIterator<Item = S>>(secrets: I) -> Self {
        let mut values = Values::default();
        secrets.into_iter().for_each(|secret| values.add(secret.as_ref()));
        Self(values)
    }
}

impl Masker {
    /// Where the text shows one of this masker's own secrets, or a piece of one. Shapes and the secrets of the process
    /// play no part, so a rule may blame a client by it.
    pub fn find<'t>(&'t self, text: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
        self.0.find(text)
    }

    pub fn masked<'t>(&self, text: &'t str) -> Cow<'t, str> {
        hide(text, |decoded, found| {
            found.extend(self.find(decoded));
            find_anywhere(decoded, found);
        })
    }

    pub fn mask(&self, text: &mut String) {
        if let Cow::Owned(masked) = self.masked(text) {
            *text = masked;
        }
    }
}

/// Hides the secrets that the process knows, and all that has the shape of one.
pub fn mask(text: &str) -> Cow<'_, str> {
    hide(text, find_anywhere)
}

/// Hides only what has the shape of a secret, which gives the same text in every process.
pub fn mask_shapes(text: &str) -> Cow<'_, str> {
    hide(text, find_shapes)
}

/// What has the shape of a secret in a text, so that it can be known where it comes without that shape.
pub fn secrets_in(text: &str) -> Vec<String> {
    let mut secrets = Vec::new();
    each_decoding(text, |decoded, _| {
        let mut found = Vec::new();
        find_shapes(decoded, &mut found);
        secrets.extend(found.into_iter().map(|range| decoded[range].to_owned()));
    });
    secrets
}

fn find_shapes(text: &str, found: &mut Vec<Range<usize>>) {
    places::find(text, found);
    formats::find(text, found);
}

fn find_anywhere(text: &str, found: &mut Vec<Range<usize>>) {
    process::find(text, found);
    find_shapes(text, found);
}

fn hide(text: &str, find: impl Fn(&str, &mut Vec<Range<usize>>)) -> Cow<'_, str> {
    let mut hidden = Vec::new();
    each_decoding(text, |decoded, locate| {
        let mut found = Vec::new();
        find(decoded, &mut found);
        hidden.extend(found.into_iter().map(locate));
    });
    if hidden.is_empty() {
        return text.into();
    }
    let (mut masked, mut shown_from) = (String::new(), 0);
    for range in merged(text, hidden) {
        masked.extend([&text[shown_from..range.start], MASK]);
        shown_from = range.end;
    }
    (masked + &text[shown_from..]).into()
}

/// The ranges in order, widened to whole characters, and joined where they touch.
pub(crate) fn merged(text: &str, mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges
        .iter_mut()
        .for_each(|range| *range = text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end));
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        last.end = if touches { last.end.max(next.end) } else { last.end };
        touches
    });
    ranges
}
