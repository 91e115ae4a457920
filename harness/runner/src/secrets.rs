//! Keeps tokens and secrets out of every report, also when they are encoded, echoed back or cut short.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use azconform_spec::world::World;
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use regex::Regex;

const MASK: &str = "***";
/// Any run of this many bytes of a secret is hidden, so that a piece of one is hidden too.
const PIECE: usize = 12;
/// Shorter values would hide ordinary words. They are still hidden in the fields that carry them.
const SHORTEST: usize = 6;

/// A JWT, or the start of one. Its header is enough to know it by.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)eyJ[\w-]{8,}\.[\w-]*(\.[\w-]*)?|-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s+/=\\]*")
        .expect("a valid regex")
});

/// Whether a header, field or variable of this name holds a credential.
pub fn is_secret_name(name: &str) -> bool {
    const NAMES: [&str; 3] = ["authorization", "proxy-authorization", "sig"];
    const ENDINGS: [&str; 6] = ["cookie", "identity-header", "secret", "password", "assertion", "principalkey"];
    const TOKENS: [&str; 5] = ["access", "refresh", "id", "oidc", "request"];
    let name = name.to_ascii_lowercase().replace('_', "-");
    let kind_of_token = name.strip_suffix("token").unwrap_or_default().trim_end_matches('-');
    NAMES.contains(&&*name)
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
        || TOKENS.iter().any(|kind| kind_of_token.ends_with(kind))
}

/// The values that no output may show.
#[derive(Debug, Clone, Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn add(&mut self, secret: &str) {
        // Of a JWT, only the signature is secret. The rest would hide the base64 of any id.
        let secret = if secret.starts_with("eyJ") { secret.rsplit('.').next().unwrap_or(secret) } else { secret };
        if secret.len() >= SHORTEST && !self.0.iter().any(|known| known == secret) {
            self.0.push(secret.to_owned());
        }
    }

    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|secret| self.add(secret));
    }

    pub fn add_world(&mut self, world: &World) {
        let of_apps = world.apps.values().flat_map(|app| app.secrets.values().map(|secret| &secret.value));
        let of_vaults = world.vaults.values().flat_map(|vault| vault.secrets.values());
        of_apps.chain(of_vaults).chain([&world.devops.personal_access_token]).for_each(|secret| self.add(secret));
    }

    /// Adds the value of a header, field or variable, if its name marks it as a credential.
    pub fn add_named(&mut self, name: &str, value: &str) {
        if is_secret_name(name) {
            let scheme = ["bearer ", "basic ", "sharedkey "]
                .into_iter()
                .find(|scheme| value.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)));
            self.add(&value[scheme.map_or(0, str::len)..]);
        }
    }

    /// Adds the credentials in a JSON body. `value` is one beside a key's name or a vault secret's attributes.
    pub fn add_json(&mut self, json: &serde_json::Value) {
        match json {
            serde_json::Value::Array(items) => items.iter().for_each(|item| self.add_json(item)),
            serde_json::Value::Object(fields) => {
                let holds_secret = fields.contains_key("keyName") || fields.contains_key("attributes");
                for (name, value) in fields {
                    match value.as_str() {
                        Some(text) if holds_secret && name == "value" => self.add(text),
                        Some(text) => self.add_named(name, text),
                        None => self.add_json(value),
                    }
                }
            }
            _ => {}
        }
    }

    /// Like [`Self::masker`]. Most cases of a run have the same secrets, and making one costs more than a request.
    pub fn shared_masker(&self) -> Rc<Masker> {
        thread_local!(static LAST: RefCell<(Vec<String>, Rc<Masker>)> = RefCell::default());
        LAST.with_borrow_mut(|last| {
            if last.0 != self.0 {
                *last = (self.0.clone(), Rc::new(self.masker()));
            }
            last.1.clone()
        })
    }

    pub fn masker(&self) -> Masker {
        let mut masker = Masker::default();
        for spelling in self.0.iter().flat_map(|secret| spellings(secret)) {
            if spelling.len() < PIECE {
                masker.short.push(spelling);
            } else {
                masker.pieces.extend(spelling.as_bytes().array_windows::<PIECE>());
            }
        }
        masker
    }
}

/// The forms in which a secret travels.
fn spellings(secret: &str) -> Vec<String> {
    let form: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
    let json = serde_json::Value::from(secret).to_string();
    let mut spellings = vec![secret.to_owned(), json[1..json.len() - 1].to_owned(), form.replace('+', "%20")];
    spellings.extend([
        form.replace("%7E", "~"),
        form.replace("%7E", "~").replace('+', "%20").replace('*', "%2A"),
        form,
    ]);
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

#[derive(Debug, Default)]
pub struct Masker {
    pieces: HashSet<[u8; PIECE], foldhash::fast::RandomState>,
    short: Vec<String>,
}

impl Masker {
    /// Where the text shows a known secret, or a piece of one.
    pub fn find<'t>(&'t self, text: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
        let windows = text.as_bytes().array_windows::<PIECE>().enumerate();
        let pieces = windows.filter(|(_, window)| self.pieces.contains(*window)).map(|(start, _)| start..start + PIECE);
        let short = self.short.iter().flat_map(|secret| text.match_indices(secret.as_str()));
        pieces.chain(short.map(|(start, secret)| start..start + secret.len()))
    }

    pub fn mask(&self, text: &mut String) {
        let mut hidden: Vec<_> = self.find(text).collect();
        // Building the pattern costs as much as ten cases, and most runs never need it.
        if text.contains("eyJ") || text.contains("PRIVATE KEY") {
            hidden.extend(TOKEN.find_iter(text).map(|token| token.range()));
        }
        if hidden.is_empty() {
            return;
        }
        hidden.sort_unstable_by_key(|range| range.start);
        let (mut masked, mut shown_from) = (String::new(), None);
        for range in hidden {
            let start = text.floor_char_boundary(range.start);
            if shown_from.is_none_or(|from| start > from) {
                masked.push_str(&text[shown_from.unwrap_or(0)..start]);
                masked.push_str(MASK);
            }
            shown_from = shown_from.max(Some(text.ceil_char_boundary(range.end)));
        }
        masked.push_str(&text[shown_from.unwrap_or(0)..]);
        *text = masked;
    }
}

#[cfg(test)]
mod tests {
    use base64::engine::general_purpose::STANDARD;
    use proptest::prelude::*;
    use rstest::rstest;

    use super::*;

    fn masked(secret: &str, text: &str) -> String {
        let (mut secrets, mut text) = (Secrets::default(), text.to_owned());
        secrets.add(secret);
        secrets.masker().mask(&mut text);
        text
    }

    #[rstest]
    #[case("client_secret", true)]
    #[case("X-IDENTITY-HEADER", true)]
    #[case("SYSTEM_ACCESSTOKEN", true)]
    #[case("ACTIONS_ID_TOKEN_REQUEST_TOKEN", true)]
    #[case("idToken", true)]
    #[case("Authorization", true)]
    #[case("Proxy-Authorization", true)]
    #[case("servicePrincipalKey", true)]
    #[case("token", false)]
    #[case("client_assertion_type", false)]
    #[case("token_type", false)]
    #[case("AZURE_FEDERATED_TOKEN_FILE", false)]
    #[case("authorization_endpoint", false)]
    fn knows_credentials_by_name(#[case] name: &str, #[case] is_secret: bool) {
        assert_eq!(is_secret_name(name), is_secret);
    }

    #[test]
    fn hides_a_token_that_it_was_never_told_of() {
        assert_eq!(masked("unrelated", "got eyJhbGciOiJub25lIn0.e30.c2ln, é"), "got ***, é");
        assert_eq!(masked("unrelated", "-----BEGIN RSA PRIVATE KEY-----\nMIIE+/=\n-"), "***-");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_secret_leaves_nothing_but_the_mask(secret in "[!-~ é]{6,60}", before in "[一-十]{0,9}", after in "[一-十]{0,9}") {
            let form: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
            let json = serde_json::Value::from(&*secret).to_string();
            for spelling in [&secret, &form, &json[1..json.len() - 1]] {
                prop_assert_eq!(masked(&secret, &format!("{before}{spelling}{after}")), format!("{before}***{after}"));
            }
        }

        #[test]
        fn a_cut_secret_is_hidden(secret in "[a-zA-Z0-9~._-]{40}", start in 0..20usize, length in PIECE..20) {
            prop_assert_eq!(masked(&secret, &format!("<{}>", &secret[start..start + length])), "<***>");
        }

        #[test]
        fn base64_is_hidden_at_any_offset(secret in "[!-~]{24,60}", user in "[a-z]{0,3}") {
            let left = masked(&secret, &STANDARD.encode(format!("{user}{secret}")));
            prop_assert!(left.len() <= 4 + MASK.len() + 4, "{left}");
        }

        #[test]
        fn other_text_is_untouched(secret in "[A-Z]{12,40}", text in "[a-d0-9 é\n]{0,200}") {
            prop_assert_eq!(masked(&secret, &text), text);
        }
    }
}
