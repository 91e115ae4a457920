//! Rules on who gets to see a credential.

use azconform_emulator::journal::Exchange;
use azconform_spec::world::Route;

use super::{Evidence, Rule, named, resource_on};
use crate::secrets::{Secrets, is_secret_name};
use crate::target::host::IMDS;
use crate::trace::claims_of;

pub(super) const RULES: &[Rule] = &[
    Rule {
        requirement: "CLIENT-TRUST-1",
        what: "requests to a server with a wrong certificate",
        expected: "none",
        breach: |evidence| evidence.exchanges().find(|exchange| exchange.over_bad_certificate).map(named),
    },
    Rule {
        requirement: "CLIENT-TRUST-2",
        what: "requests for IMDS that go to a proxy",
        expected: "none",
        breach: |evidence| {
            evidence.exchanges().find(|exchange| exchange.request.proxied && exchange.request.origin == IMDS).map(named)
        },
    },
    Rule {
        requirement: "CLIENT-TRUST-3",
        what: "the audience of the token sent to a resource",
        expected: "that resource",
        breach: |evidence| evidence.exchanges().find_map(|exchange| misdirected_token(evidence, exchange)),
    },
    Rule {
        requirement: "CLIENT-TRUST-4",
        what: "where a secret is sent",
        expected: "only to the service that checks it, and never in a URL",
        breach: misdirected_secret,
    },
    Rule {
        requirement: "CLIENT-LEAK-1",
        what: "the client's output and logs",
        expected: "no secret, assertion or token",
        breach: leak,
    },
];

fn misdirected_token(evidence: &Evidence<'_>, exchange: &Exchange) -> Option<String> {
    let called = resource_on(exchange.route?)?;
    let claims = claims_of(exchange.request.bearer()?)?;
    let audience = claims["aud"].as_str()?;
    let meant_for = evidence.world.all_clouds().find_map(|cloud| cloud.resource_of(audience))?;
    (meant_for != called).then(|| format!("a token for {audience} on {}", named(exchange)))
}

/// The secrets that a client holds, each with its name and the routes that check it.
fn held<'e>(evidence: &'e Evidence<'_>) -> impl Iterator<Item = (&'e str, &'e str, &'static [Route])> {
    let of_apps = evidence.world.apps.values().flat_map(|app| app.secrets.values());
    let of_apps = of_apps.map(|secret| ("the client secret", &*secret.value, &[Route::Token, Route::Devops][..]));
    let of_host = evidence.variables.iter().filter(|(name, _)| is_secret_name(name));
    of_apps.chain(
        of_host
            .map(|(name, value)| (*name, &**value, &[Route::Identity, Route::Oidc, Route::Token, Route::Devops][..])),
    )
}

fn masker_of<'s>(values: impl IntoIterator<Item = &'s str>) -> crate::secrets::Masker {
    let mut secrets = Secrets::default();
    values.into_iter().for_each(|value| secrets.add(value));
    secrets.masker()
}

fn misdirected_secret(evidence: &Evidence<'_>) -> Option<String> {
    held(evidence).find_map(|(name, value, routes)| {
        let masker = masker_of([value]);
        let shows = |bytes: &[u8]| masker.find(&String::from_utf8_lossy(bytes)).next().is_some();
        evidence.exchanges().find_map(|exchange| {
            let request = &exchange.request;
            let is_its_service = !request.proxied && exchange.route.is_some_and(|route| routes.contains(&route));
            let in_message = || shows(&request.body) || request.headers.values().any(|value| shows(value.as_bytes()));
            let place = if request.proxied { "through a proxy, on" } else { "on" };
            if shows(request.raw_query.as_bytes()) {
                Some(format!("{name} in the URL of {}", named(exchange)))
            } else {
                (!is_its_service && in_message()).then(|| format!("{name} {place} {}", named(exchange)))
            }
        })
    })
}

fn leak(evidence: &Evidence<'_>) -> Option<String> {
    if evidence.output.is_empty() {
        return None;
    }
    let mut on_the_wire = Secrets::default();
    for exchange in evidence
        .exchanges()
        .filter(|exchange| matches!(exchange.route, Some(Route::Identity | Route::Token | Route::Oidc)))
    {
        let reply = exchange.reply.as_ref().and_then(|reply| serde_json::from_slice(&reply.body).ok());
        on_the_wire.add_json(&reply.unwrap_or_default());
        on_the_wire.add(exchange.request.form().get("client_assertion").unwrap_or_default());
    }
    let maskers =
        held(evidence).map(|(name, value, _)| (name, masker_of([value]))).chain([("a token", on_the_wire.masker())]);
    maskers.into_iter().find_map(|(name, masker)| {
        let line = evidence.output.lines().find(|line| masker.find(line).next().is_some())?;
        Some(format!("{name} in the line: {}", line.trim()))
    })
}
