//! The job that is running, and the endpoint at which it gets OIDC tokens.

use azconform_spec::world::{Devops, ServiceConnection, World, id_of};
use serde_json::json;

use super::{ORIGIN, no_such_connection};
use crate::Reply;
use crate::service::ServiceCall;
use crate::services::issuers::devops::{connection_token, pipeline_token};

pub(crate) fn id() -> String {
    id_of("devops", "job")
}

pub(crate) fn plan_id() -> String {
    id_of("devops", "plan")
}

pub(crate) fn access_token() -> String {
    id_of("devops", "job-access-token").replace('-', "")
}

fn oidc_path() -> String {
    format!("distributedtask/hubs/build/plans/{}/jobs/{}/oidctoken", plan_id(), id())
}

pub(crate) fn oidc_url(devops: &Devops) -> String {
    format!("{ORIGIN}/{}/{}/_apis/{}", devops.organization, devops.project_id, oidc_path())
}

/// The service connection that its task refers to, and that connection's name.
pub(crate) fn connection(world: &World) -> Option<(&String, &ServiceConnection)> {
    world.service_connections.get_key_value(world.devops.connection.as_ref()?)
}

pub(super) fn answer(call: &ServiceCall<'_>, path: &[&str]) -> Reply {
    if path.join("/") != oidc_path() {
        return Reply::empty(404).assumed("ADO-A2");
    }
    let method = &call.request.method;
    if method != http::Method::POST {
        let message = format!("The requested resource does not support http method '{method}'.");
        return Reply::json(405, &json!({ "count": 1, "value": { "Message": message } })).header("allow", "POST");
    }
    let token = match (call.request.query.get("serviceConnectionId"), connection(&call.world)) {
        (None, _) => pipeline_token(call),
        (Some(id), Some((name, connection)))
            if connection.id.eq_ignore_ascii_case(id) && connection.secret.is_none() =>
        {
            connection_token(call, name, connection)
        }
        (Some(id), _) => return no_such_connection(id),
    };
    Reply::json(200, &json!({ "oidcToken": token }))
}
