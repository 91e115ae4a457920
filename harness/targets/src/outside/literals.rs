//! The text that a scenario spells out, and whether a made-up name is in it.

/// The text outside the expressions of a scenario's templates, a line for each piece.
#[derive(Debug, Default)]
pub struct Literals {
    pub sent: String,
    pub expected: String,
}

/// Text that Azure puts right beside one kind of name, in lower case.
#[derive(Debug, Clone, Copy)]
pub enum Context {
    After(&'static str),
    Before(&'static str),
}

impl Literals {
    pub fn add(&mut self, text: &str, is_sent: bool) {
        if is_sent { &mut self.sent } else { &mut self.expected }.extend([text, "\n"]);
    }

    /// Whether the scenario spells out a name.
    ///
    /// An ordinary word, such as `state`, may be there by chance. It counts only in a context of its kind, or if the
    /// scenario expects it without having sent it, so that it can only come from the target.
    pub fn spell_out(&self, name: &str, contexts: &[Context]) -> bool {
        let texts = [&self.sent, &self.expected];
        if !name.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return texts.iter().any(|text| text.contains(name));
        }
        let is_part_of = |text: &str| text.split(['/', ':', '\n']).any(|part| part == name);
        texts.iter().any(|text| is_in_context(text, name, contexts))
            || (is_part_of(&self.expected) && !is_part_of(&self.sent))
    }
}

fn is_in_context(text: &str, word: &str, contexts: &[Context]) -> bool {
    let continues_name = |character: char| character.is_alphanumeric() || "-_".contains(character);
    text.match_indices(word).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        let fits = |context: &Context| match context {
            Context::After(lead) => before.to_ascii_lowercase().ends_with(lead),
            Context::Before(tail) => after.to_ascii_lowercase().starts_with(tail),
        };
        !before.ends_with(continues_name) && !after.starts_with(continues_name) && contexts.iter().any(fits)
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("/container/state", "", false)]
    #[case("state", "state", false)]
    #[case("/storageAccounts/state-2", "", false)]
    #[case("/storageAccounts/state?api-version=1", "", true)]
    #[case("https://state.blob.core.windows.net", "", true)]
    #[case("", "state", true)]
    fn a_word_counts_only_as_a_name(#[case] sent: &str, #[case] expected: &str, #[case] counts: bool) {
        let literals = Literals { sent: sent.into(), expected: expected.into() };
        let contexts = [Context::After("storageaccounts/"), Context::Before(".blob.")];
        assert_eq!(literals.spell_out("state", &contexts), counts);
    }
}
