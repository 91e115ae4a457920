//! An Azure Machine Learning compute, which looks like the older App Service but always wants a client id.

use azconform_spec::world::{Route, World};

use super::endpoint::{loopback, plain, secret, text, unless_get};
use super::selection::{self, By, Miss};
use super::{Machine, Variable, cache};
use crate::Reply;
use crate::reply::reason;
use crate::service::{Service, ServiceCall};

const NO_TOKEN: &str = "SSO failure: unable to retrieve a token. Error Token service host. Token not found";

pub(super) struct AzureMl;

impl Machine for AzureMl {
    fn variables(&self, world: &World) -> Vec<(&'static str, Variable)> {
        let mut variables = vec![
            text("MSI_ENDPOINT", "http://127.0.0.1:46808/MSI/auth"),
            text("MSI_SECRET", secret()),
            text("APPSETTING_WEBSITE_SITE_NAME", "host"),
        ];
        let default = selection::system_or_sole(world).ok();
        variables.extend(default.map(|identity| text("DEFAULT_IDENTITY_CLIENT_ID", identity.client_id)));
        variables
    }

    fn services(&self) -> &'static [&'static dyn Service] {
        &[&Self]
    }
}

impl Service for AzureMl {
    fn origins(&self, _world: &World) -> Vec<String> {
        loopback(46808)
    }

    fn routes(&self) -> &'static [Route] {
        &[Route::Identity]
    }

    fn answer(&self, call: &ServiceCall<'_>) -> Reply {
        let request = call.request;
        if let Some(refusal) = unless_get(request, "msi/auth") {
            return refusal;
        }
        if request.header("secret") != Some(&secret()) {
            return plain(401, "The secret header is missing or wrong");
        }
        if request.query.get("api-version") != Some("2017-09-01") {
            return plain(400, "The api-version is not supported").assumed("ML-A1");
        }
        let chosen =
            selection::choose(&call.world, &request.query, &[("clientid", By::Client)], |_| Err(Miss::NoDefault));
        let (Ok(principal), Some(resource)) = (chosen, request.query.get("resource")) else {
            return plain(400, NO_TOKEN);
        };
        let Some(kept) = cache::token(call, principal, resource) else { return plain(400, NO_TOKEN) };
        let times = [("expires_in", kept.seconds_left(call).into()), ("expires_on", kept.token.expires_on.into())];
        Reply::json(200, &kept.body(resource, times)).header("content-type", "application/json")
    }

    fn failure(&self, _call: &ServiceCall<'_>, status: u16) -> Reply {
        plain(status, reason(status))
    }
}
