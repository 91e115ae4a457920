//! The requests that name an account or a container.

use azconform_spec::world::StorageAccount;
use serde_json::json;

use super::blobs::{self, Blobs};
use super::error::Error;
use super::{http_date, xml};
use crate::Reply;
use crate::service::ServiceCall;

pub(super) fn answer(call: &ServiceCall<'_>, account: &StorageAccount) -> Result<Reply, Error> {
    let request = call.request;
    let segments = request.segments();
    let operation = (request.method.as_str(), request.query.get("restype"), request.query.get("comp"));
    let prefix = request.query.get("prefix").unwrap_or_default();
    let folder = |container: &str| {
        let exists = account.containers.iter().any(|name| name == container);
        let missing = || Error::new(404, "ContainerNotFound", "The specified container does not exist.");
        exists.then(|| format!("{}/{container}/", account.name)).ok_or_else(missing)
    };
    let listing = |kind: &str, items: serde_json::Value| {
        let body = json!({ "@ServiceEndpoint": format!("{}/", account.url), kind: items, "NextMarker": "" });
        xml(200, "EnumerationResults", &body)
    };
    match (segments.as_slice(), operation) {
        ([], ("GET", None, Some("list"))) => {
            let names = account.containers.iter().filter(|name| name.starts_with(prefix));
            let properties = json!({ "Last-Modified": http_date(call.now), "Etag": "0x1" });
            let containers: Vec<_> = names.map(|name| json!({ "Name": name, "Properties": properties })).collect();
            Ok(listing("Containers", json!({ "Container": containers })))
        }
        ([container], ("GET" | "HEAD", Some("container"), None)) => folder(container).map(|_| Reply::empty(200)),
        ([container], ("GET", Some("container"), Some("list"))) => {
            let blobs = call.memory::<Blobs>().lock().listed(&folder(container)?, prefix);
            Ok(listing("Blobs", json!({ "Blob": blobs })))
        }
        ([container, name @ ..], _) if !name.is_empty() => blobs::answer(call, folder(container)? + &name.join("/")),
        _ => Ok(Reply::not_emulated(request)),
    }
}
