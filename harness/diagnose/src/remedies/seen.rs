//! One exchange, read for what it says about sign-in.

use std::sync::LazyLock;

use azconform_report::{Event, EventDetail, Exchange};
use regex::Regex;
use serde_json::Value;
use url::Url;

pub struct Seen<'t> {
    pub exchange: &'t Exchange,
    pub url: Url,
    /// From the query and the form.
    fields: Vec<(String, String)>,
}

impl<'t> Seen<'t> {
    pub fn new(event: &'t Event) -> Option<Self> {
        let EventDetail::Exchange(exchange) = &event.detail else { return None };
        let url = Url::parse(&exchange.url).ok()?;
        let form = url::form_urlencoded::parse(exchange.request_body.as_bytes());
        Some(Self { exchange, fields: url.query_pairs().into_owned().chain(form.into_owned()).collect(), url })
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        value_of(&self.fields, name)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        value_of(&self.exchange.request_headers, name)
    }

    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    pub fn path_has(&self, part: &str) -> bool {
        self.url.path().to_ascii_lowercase().contains(part)
    }

    pub fn says(&self, text: &str) -> bool {
        self.exchange.response_body.contains(text)
    }

    pub fn has_status(&self, status: u16) -> bool {
        self.exchange.status == Some(status)
    }

    /// The number in Entra's refusal, which Azure DevOps and the identity endpoints pass on.
    pub fn entra_code(&self) -> Option<u32> {
        static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new("AADSTS([0-9]+)").expect("a valid regex"));
        let may_refuse = !self.has_status(200) || self.path_has("/endpointproxy");
        CODE.captures(&self.exchange.response_body).filter(|_| may_refuse)?[1].parse().ok()
    }

    /// Azure DevOps sends its sign-in page with 203.
    pub fn succeeded(&self) -> bool {
        matches!(self.exchange.status, Some(200..=202 | 204..300)) && self.entra_code().is_none()
    }

    /// What a token was asked for, in any dialect, without a trailing slash.
    pub fn resource(&self) -> Option<&str> {
        let scope = self.field("scope").and_then(|scopes| scopes.split(' ').find(|scope| scope.contains('/')));
        let resource = self.field("resource").or(scope)?;
        Some(resource.strip_suffix("/.default").unwrap_or(resource).trim_end_matches('/'))
    }

    /// Whether it asks a host for a managed identity's token.
    pub fn is_for_host(&self) -> bool {
        self.field("resource").is_some() && self.field("grant_type").is_none()
    }

    /// The claims of the token in a field or header of this name.
    pub fn claims(&self, name: &str) -> Option<&'t Value> {
        self.exchange.tokens.iter().find(|token| token.name.eq_ignore_ascii_case(name)).map(|token| &token.claims)
    }

    /// Which program tried to get what. A token is the same from any source.
    pub fn aim(&self) -> [&str; 3] {
        let program = self.header("user-agent").and_then(|agent| agent.split('/').next()).unwrap_or_default();
        self.resource().map_or([program, &self.exchange.method, &self.exchange.url], |resource| [program, "", resource])
    }

    /// The client id, and the secret that was sent for it.
    pub fn secret(&self) -> Option<(&str, &str)> {
        self.field("client_id").zip(self.field("client_secret"))
    }
}

fn value_of<'p>(pairs: &'p [(String, String)], name: &str) -> Option<&'p str> {
    pairs.iter().find(|(sent, _)| sent.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}
