//! What the rules, the remedies and the client judge all ask of an exchange.

use std::sync::LazyLock;

use azconform_emulator::journal::Exchange;
use regex::bytes::Regex;

/// Azure DevOps sends its sign-in page with 203.
pub fn succeeded(exchange: &Exchange) -> bool {
    matches!(exchange.status(), Some(200..=202 | 204..300)) && entra_code(exchange).is_none()
}

/// The number in Entra's refusal, which the identity endpoints pass on. Azure DevOps passes it on with 200.
pub fn entra_code(exchange: &Exchange) -> Option<u32> {
    static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new("AADSTS([0-9]+)").expect("a valid regex"));
    let is_relayed = || exchange.request.path.to_ascii_lowercase().contains("/endpointproxy");
    let refusal = exchange.reply.as_ref().filter(|reply| !reply.status.is_success() || is_relayed())?;
    str::from_utf8(&CODE.captures(&refusal.body)?[1]).ok()?.parse().ok()
}

/// A request without its query, which may hold a secret.
pub fn named(exchange: &Exchange) -> String {
    let request = &exchange.request;
    format!("{} {}{}", request.method, request.origin, request.path)
}
