//! Checks that apply to the journal of every client, whatever the scenario.

mod clouds;
mod requests;
mod trust;

use azconform_emulator::journal::{Entry, Exchange};
use azconform_report::Finding;
use azconform_spec::library::Requirements;
use azconform_spec::requirement::Level;
use azconform_spec::world::{Resource, Route, World};

use crate::record::{cite, level_of};

/// What a client did.
pub(crate) struct Evidence<'a> {
    pub world: &'a World,
    /// The variables that the host gave it.
    pub variables: &'a [(&'a str, String)],
    pub journal: &'a [Entry],
    /// What it printed or logged, apart from the results that were asked for.
    pub output: &'a str,
}

struct Rule {
    requirement: &'static str,
    what: &'static str,
    expected: &'static str,
    /// The first breach, in words.
    breach: fn(&Evidence<'_>) -> Option<String>,
}

fn all() -> impl Iterator<Item = &'static Rule> {
    requests::RULES.iter().chain(clouds::RULES).chain(trust::RULES)
}

/// The ids of the requirements that rules check.
pub(crate) fn requirements() -> impl Iterator<Item = &'static str> {
    all().map(|rule| rule.requirement)
}

pub(crate) fn broken(evidence: &Evidence<'_>, requirements: &Requirements) -> Vec<Finding> {
    let finding = |rule: &Rule| {
        let actual = (rule.breach)(evidence)?;
        let requirement = &requirements[rule.requirement];
        Some(Finding {
            check: format!("rule:{}", rule.requirement),
            level: level_of(Level::Must, requirement),
            requirement: Some(cite(requirement)),
            location: None,
            what: rule.what.to_owned(),
            expected: rule.expected.to_owned(),
            actual,
            symptom: None,
        })
    };
    all().filter_map(finding).collect()
}

impl Evidence<'_> {
    fn exchanges(&self) -> impl Iterator<Item = &Exchange> {
        self.journal.iter().filter_map(Entry::exchange)
    }
}

/// The resource that answers on a route.
pub(crate) fn resource_on(route: Route) -> Option<Resource> {
    match route {
        Route::Arm => Some(Resource::Arm),
        Route::KeyVault => Some(Resource::KeyVault),
        Route::Storage => Some(Resource::Storage),
        Route::Graph => Some(Resource::Graph),
        Route::Devops => Some(Resource::Devops),
        _ => None,
    }
}

pub(crate) fn succeeded(exchange: &Exchange) -> bool {
    exchange.reply.as_ref().is_some_and(|reply| reply.status.is_success())
}

/// A request without its query, which may hold a secret.
pub(crate) fn named(exchange: &Exchange) -> String {
    let request = &exchange.request;
    format!("{} {}{}", request.method, request.origin, request.path)
}

/// The `resource` of a token request, wherever the dialect puts it.
fn resource_asked(exchange: &Exchange) -> Option<String> {
    let request = &exchange.request;
    let form = matches!(exchange.route, Some(Route::Identity | Route::Token)).then(|| request.form())?;
    form.get("resource").or(request.query.get("resource")).map(str::to_owned)
}
