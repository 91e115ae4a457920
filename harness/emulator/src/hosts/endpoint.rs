//! What the hosts' identity endpoints have in common.

use azconform_spec::world::id_of;
use http::Method;

use super::Variable;
use crate::{Reply, Request};

pub(crate) const IMDS_ORIGIN: &str = "http://169.254.169.254";
pub(crate) const IMDS_TOKEN_PATH: &str = "/metadata/identity/oauth2/token";

/// The value by which a program proves that it runs on the host.
pub(super) fn secret() -> String {
    id_of("host", "secret")
}

pub(super) fn text(name: &'static str, value: impl Into<String>) -> (&'static str, Variable) {
    (name, Variable::Text(value.into()))
}

/// Clients spell the loopback address both ways.
pub(super) fn loopback(port: u16) -> Vec<String> {
    ["localhost", "127.0.0.1"].map(|host| format!("http://{host}:{port}")).into()
}

/// Microsoft's own samples send both `true` and `True`.
pub(super) fn has_metadata_header(request: &Request) -> bool {
    request.header("metadata").is_some_and(|value| value.eq_ignore_ascii_case("true"))
}

/// The refusal of anything but a GET of this path.
pub(super) fn unless_get(request: &Request, path: &str) -> Option<Reply> {
    if !request.path_is(path) {
        return Some(Reply::empty(404));
    }
    (request.method != Method::GET).then(|| Reply::empty(405).header("allow", "GET"))
}

pub(super) fn plain(status: u16, message: impl Into<String>) -> Reply {
    Reply::content(status, "text/plain; charset=utf-8", message.into())
}
