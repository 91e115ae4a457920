//! Finds known secrets by their value.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};

use crate::escapes::each_decoding;

/// Any run of this many bytes of a secret is hidden, so that a piece of one is hidden too.
pub(crate) const PIECE: usize = 12;
/// Shorter values would hide ordinary words. They are still hidden in the fields that carry them.
const SHORTEST: usize = 6;

/// What to look for of a secret, if it is long enough to know by its value.
pub fn secret_part(secret: &str) -> Option<&str> {
    // Of a JWT, only the signature is secret. The rest would hide the base64 of any id.
    let part = if secret.starts_with("eyJ") { secret.rsplit('.').next()? } else { secret };
    (part.len() >= SHORTEST).then_some(part)
}

#[derive(Debug, Default)]
pub(crate) struct Values {
    pieces: HashSet<[u8; PIECE], foldhash::fast::RandomState>,
    short: BTreeSet<String>,
}

impl Values {
    pub fn add(&mut self, secret: &str) {
        for spelling in secret_part(secret).into_iter().flat_map(spellings) {
            if spelling.len() < PIECE {
                self.short.insert(spelling);
            } else {
                self.pieces.extend(spelling.as_bytes().array_windows::<PIECE>());
            }
        }
    }

    /// Where the text shows a secret, or a piece of one.
    pub fn find<'t>(&'t self, text: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
        let searched = if self.pieces.is_empty() { "" } else { text };
        let windows = searched.as_bytes().array_windows::<PIECE>().enumerate();
        let pieces = windows.filter(|(_, window)| self.pieces.contains(*window)).map(|(start, _)| start..start + PIECE);
        // `contains` is several times as quick as a search that gives the place.
        let present = self.short.iter().filter(|secret| text.contains(secret.as_str()));
        let short = present.flat_map(|secret| text.match_indices(secret.as_str()));
        pieces.chain(short.map(|(start, secret)| start..start + secret.len()))
    }
}

/// The forms in which a secret travels.
fn spellings(secret: &str) -> Vec<String> {
    let form: String = form_urlencoded::byte_serialize(secret.as_bytes()).collect();
    let json = serde_json::Value::from(secret).to_string();
    let mut spellings = vec![secret.replace(' ', "+"), json[1..json.len() - 1].to_owned(), form.replace('+', "%20")];
    spellings.extend([
        form.replace("%7E", "~"),
        form.replace("%7E", "~").replace('+', "%20").replace('*', "%2A"),
        form,
    ]);
    // Decoding a text also decodes what only looks like an escape in the secret itself.
    each_decoding(secret, |decoded, _| spellings.push(decoded.to_owned()));
    spellings.extend([hex::encode(secret), hex::encode_upper(secret)]);
    // In base64 a secret reads differently at each offset within a group of three bytes.
    for offset in 0..3 {
        let Some(rest) = secret.as_bytes().get(offset..) else { continue };
        let whole_groups = &rest[..rest.len() / 3 * 3];
        spellings.extend([STANDARD_NO_PAD.encode(whole_groups), URL_SAFE_NO_PAD.encode(whole_groups)]);
    }
    spellings.retain(|spelling| spelling.len() >= SHORTEST);
    spellings.sort_unstable();
    spellings.dedup();
    spellings
}
