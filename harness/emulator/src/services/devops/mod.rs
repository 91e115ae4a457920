//! Azure DevOps: a job's OIDC token, service endpoints, and the variable groups that read a vault through them.

mod access;
mod endpoints;
pub(crate) mod job;
mod locations;
mod proxy;
mod store;
mod variable_groups;

use azconform_spec::world::{Route, ServiceConnection, World};
use serde_json::{Value, json};

pub(crate) use self::access::SignInPage;
use crate::Reply;
use crate::service::{Service, ServiceCall};

pub(crate) const ORIGIN: &str = "https://dev.azure.com";

pub(crate) struct Devops;

impl Service for Devops {
    fn origins(&self, _: &World) -> Vec<String> {
        vec![ORIGIN.to_owned()]
    }

    fn routes(&self) -> &'static [Route] {
        &[Route::Devops, Route::Oidc]
    }

    fn route(&self, call: &ServiceCall<'_>) -> Route {
        if call.request.path.to_ascii_lowercase().contains("/oidctoken") { Route::Oidc } else { Route::Devops }
    }

    fn answer(&self, call: &ServiceCall<'_>) -> Reply {
        let for_job = self.route(call) == Route::Oidc;
        if !access::is_granted(call, for_job) {
            return access::refusal(call);
        }
        let segments: Vec<_> = call.request.segments().iter().map(|segment| segment.to_lowercase()).collect();
        let segments: Vec<_> = segments.iter().map(String::as_str).collect();
        let Some(apis) = segments.iter().position(|segment| *segment == "_apis") else {
            return Reply::not_emulated(call.request);
        };
        if !is_in_world(&call.world, &segments[..apis]) {
            let message = "TF200016: The following project does not exist.";
            return error(404, "ProjectDoesNotExistException", message);
        }
        match (call.request.method.as_str(), &segments[apis + 1..]) {
            ("OPTIONS", []) => list(locations::all()),
            ("GET", ["resourceareas"]) => list([]),
            (method, _) if method != "GET" && !names_version(call) => no_version(method),
            (_, path) if for_job => job::answer(call, path),
            ("POST", ["serviceendpoint", "endpointproxy"]) => proxy::answer(call),
            (method, ["serviceendpoint", "endpoints", id @ ..]) => endpoints::answer(call, method, id),
            (method, ["distributedtask", "variablegroups", id @ ..]) => variable_groups::answer(call, method, id),
            (method, ["build", "authorizedresources"]) => variable_groups::authorizations(call, method),
            _ => Reply::not_emulated(call.request),
        }
    }

    fn failure(&self, _: &ServiceCall<'_>, status: u16) -> Reply {
        error(status, "VssServiceException", "The request could not be completed.")
    }
}

/// The secret with which a connection signs in, unless it is federated.
pub(crate) fn secret_of<'w>(world: &'w World, connection: &ServiceConnection) -> Option<&'w str> {
    let app = world.apps.get(&connection.principal)?;
    Some(&app.secrets.get(connection.secret.as_ref()?)?.value)
}

/// Whether what comes before `_apis` names the organization, and at most its project.
fn is_in_world(world: &World, scope: &[&str]) -> bool {
    let devops = &world.devops;
    let names_project =
        |segment: &str| [&devops.project, &devops.project_id].iter().any(|name| name.to_lowercase() == segment);
    match scope {
        [organization] => *organization == devops.organization.to_lowercase(),
        [organization, project] => is_in_world(world, &[organization]) && names_project(project),
        _ => false,
    }
}

fn names_version(call: &ServiceCall<'_>) -> bool {
    let in_header = |name| call.request.header(name).is_some_and(|value| value.contains("api-version="));
    call.request.query.get("api-version").is_some() || ["accept", "content-type"].into_iter().any(in_header)
}

fn no_version(method: &str) -> Reply {
    let advice = "The version must be supplied either as part of the Accept header (e.g. \"application/json; \
                  api-version=1.0\") or as a query parameter (e.g. \"?api-version=1.0\").";
    let message = format!("No api-version was supplied for the \"{method}\" request. {advice}");
    error(400, "VssVersionNotSpecifiedException", &message)
}

fn list(items: impl IntoIterator<Item = Value>) -> Reply {
    let items: Vec<_> = items.into_iter().collect();
    Reply::json(200, &json!({ "count": items.len(), "value": items }))
}

fn error(status: u16, kind: &str, message: &str) -> Reply {
    let body = json!({
        "$id": "1",
        "innerException": null,
        "message": message,
        "typeName": format!("Microsoft.VisualStudio.Services.WebApi.{kind}, Microsoft.VisualStudio.Services.WebApi"),
        "typeKey": kind,
        "errorCode": 0,
        "eventId": 3000,
    });
    Reply::json(status, &body)
}

fn bad_body() -> Reply {
    error(400, "ArgumentNullException", "Value cannot be null.")
}

fn no_such_connection(id: &str) -> Reply {
    error(404, "EndpointNotFoundException", &format!("No service connection found with identifier {id}."))
}
