//! What only the file as a whole can tell. serde hands a value no context, so the values leave notes here.

use std::cell::RefCell;

use regex::{Regex, RegexBuilder};

use crate::Problem;

const MOST_TEMPLATES: usize = 1000;
/// The library tells only whether a regular expression fits a size, so each counts as the first that it fits.
const REGEX_SIZES: [usize; 2] = [256 << 10, 10 << 20];
const MOST_REGEX_BYTES: usize = 128 << 20;

#[derive(Default)]
struct Notes {
    templates: usize,
    regex_bytes: usize,
}

thread_local!(static NOTES: RefCell<Notes> = RefCell::default());

pub(crate) fn begin() {
    NOTES.take();
}

pub(crate) fn note_text(text: &str) {
    NOTES.with_borrow_mut(|notes| notes.templates += usize::from(text.contains("{{")));
}

pub(crate) fn regex(text: &str) -> Result<Regex, Problem> {
    for size in REGEX_SIZES {
        if NOTES.with_borrow(|notes| notes.regex_bytes) + size > MOST_REGEX_BYTES {
            break;
        }
        match RegexBuilder::new(text).size_limit(size).build() {
            Ok(regex) => {
                NOTES.with_borrow_mut(|notes| notes.regex_bytes += size);
                return Ok(regex);
            }
            Err(regex::Error::CompiledTooBig(_)) => {}
            Err(error) => {
                let cause = error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
                let help = "put it in single quotes, and escape `(`, `[` and `{`";
                return Err(Problem::new(format!("bad regular expression: {cause}"), help));
            }
        }
    }
    let help = "split the file, repeat less, or write `[a-z]` for `\\w`";
    Err(Problem::new("the file's regular expressions are too many or too large", help))
}

pub(crate) fn finish() -> Result<(), Problem> {
    if NOTES.take().templates > MOST_TEMPLATES {
        return Err(Problem::new(format!("the file has more than {MOST_TEMPLATES} templates"), "split it"));
    }
    Ok(())
}
