//! Undoes escapes one layer at a time, and keeps track of where each byte came from.
//!
//! Libraries decode one syntax and give no offsets. Here a text may mix JSON, URL and HTML escapes in any order.

use std::ops::Range;

use html_escape::NAMED_ENTITIES;

/// Enough for JSON inside JSON inside a URL inside HTML, quoted once more by a finding.
const MOST_LAYERS: usize = 6;
const LONGEST_SEQUENCE: usize = 32;

/// A text with one layer of escapes undone.
struct Layer {
    text: String,
    /// Where each escape is in this text, and where it was in the text before.
    escapes: Vec<(Range<usize>, Range<usize>)>,
}

impl Layer {
    fn beneath(text: &str) -> Option<Self> {
        let (mut layer, mut copied) = (Self { text: String::new(), escapes: Vec::new() }, 0);
        let starts = text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'\\' | b'%' | b'&' | 0 | 0x1b));
        for (start, _) in starts {
            let Some((length, meaning)) = (start >= copied).then(|| escape(&text[start..])).flatten() else { continue };
            layer.text.push_str(&text[copied..start]);
            let at = layer.text.len();
            layer.text.extend(meaning);
            copied = start + length;
            layer.escapes.push((at..layer.text.len(), start..copied));
        }
        (copied > 0).then(|| Self { text: layer.text + &text[copied..], ..layer })
    }

    /// The bytes of the text before that gave this byte.
    fn source_of(&self, byte: usize) -> Range<usize> {
        let at = match self.escapes[..self.escapes.partition_point(|(here, _)| here.start <= byte)].last() {
            Some((here, before)) if here.contains(&byte) => return before.clone(),
            Some((here, before)) => before.end + byte - here.end,
            None => byte,
        };
        at..at + 1
    }
}

/// Visits a text and each of its decodings. The second argument turns a range of that decoding, which must not be
/// empty, into one of the text.
pub(crate) fn each_decoding(text: &str, mut visit: impl FnMut(&str, &dyn Fn(Range<usize>) -> Range<usize>)) {
    let mut layers: Vec<Layer> = Vec::new();
    loop {
        let decoded = layers.last().map_or(text, |layer| &layer.text);
        visit(decoded, &|range| {
            let outwards = layers.iter().rev();
            outwards.fold(range, |range, layer| layer.source_of(range.start).start..layer.source_of(range.end - 1).end)
        });
        match Layer::beneath(decoded).filter(|_| layers.len() < MOST_LAYERS) {
            Some(layer) => layers.push(layer),
            None => return,
        }
    }
}

/// The length of the escape that starts the text, and the character that it stands for, if any.
fn escape(text: &str) -> Option<(usize, Option<char>)> {
    let (length, meaning) = match text.as_bytes() {
        // UTF-16 that was read as UTF-8 has a zero beside each letter.
        [0, ..] => return Some((1, None)),
        [0x1b, b'[', ..] => return Some((until(text, |c| c.is_ascii_alphabetic())? + 1, None)),
        [b'%', ..] => utf8(text, "%")?,
        [b'&', ..] => entity(text)?,
        [b'\\', b'x', ..] => utf8(text, "\\x")?,
        [b'\\', b'u', b'{', ..] => {
            let end = until(text, |c| c == '}')?;
            (end + 1, char::from_u32(u32::from_str_radix(&text[3..end], 16).ok()?)?)
        }
        [b'\\', b'u', ..] => {
            let units = [0, 6].into_iter().map_while(|at| hex(text.get(at..)?.strip_prefix("\\u")?.get(..4)?));
            let meaning = char::decode_utf16(units).next()?.ok()?;
            (meaning.len_utf16() * 6, meaning)
        }
        [b'\\', b'n', ..] => (2, '\n'),
        [b'\\', b'r', ..] => (2, '\r'),
        [b'\\', b't', ..] => (2, '\t'),
        [b'\\', b'0', ..] => (2, '\0'),
        [b'\\', byte, ..] if byte.is_ascii_punctuation() || *byte == b' ' => (2, char::from(*byte)),
        _ => return None,
    };
    Some((length, Some(meaning)))
}

fn until(text: &str, is_end: impl Fn(char) -> bool) -> Option<usize> {
    text[..text.floor_char_boundary(LONGEST_SEQUENCE)].find(is_end)
}

fn hex(digits: &str) -> Option<u16> {
    u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// One character, whose bytes are each written as the prefix and two hex digits.
fn utf8(text: &str, prefix: &str) -> Option<(usize, char)> {
    let width = prefix.len() + 2;
    let byte = |index: usize| Some(hex(text.get(index * width..)?.strip_prefix(prefix)?.get(..2)?)? as u8);
    let bytes: Vec<_> = (0..4).map_while(byte).collect();
    let meaning = bytes.utf8_chunks().next()?.valid().chars().next()?;
    Some((meaning.len_utf8() * width, meaning))
}

fn entity(text: &str) -> Option<(usize, char)> {
    let end = until(text, |c| c == ';')?;
    let name = &text[1..end];
    let meaning = match name.as_bytes() {
        [b'#', b'x' | b'X', ..] => char::from_u32(u32::from_str_radix(&name[2..], 16).ok()?)?,
        [b'#', ..] => char::from_u32(name[1..].parse().ok()?)?,
        name => {
            let index = NAMED_ENTITIES.binary_search_by_key(&name, |(name, _)| name).ok()?;
            NAMED_ENTITIES[index].1.chars().next()?
        }
    };
    Some((end + 1, meaning))
}
