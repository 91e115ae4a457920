//! `/metadata/endpoints`, at which a cloud describes itself. Each range of versions has its own shape.

mod description;

use azconform_spec::world::{Cloud, World};
use serde_json::{Value, json};

use self::description::{Description, MICROSOFT};
use crate::Reply;
use crate::service::ServiceCall;

pub(super) const PATH: &str = "metadata/endpoints";

/// None if the version is neither `1.0` nor a date.
pub(super) fn answer(call: &ServiceCall<'_>, cloud: &Cloud) -> Option<Reply> {
    let version = match call.request.query.get("api-version")? {
        "1.0" => "2015-01-01",
        date => date.parse::<jiff::civil::Date>().ok().map(|_| date)?,
    };
    let world = &*call.world;
    let description = Description::of(world, cloud);
    let body = if version >= "2022-09-01" {
        description.finished(own_cloud(&description))
    } else if version >= "2019-05-01" {
        description.listing(world).iter().map(|listed| listed.finished(listed.entry.clone())).collect()
    } else if version >= "2018-01-01" {
        description.finished(with_regions(&description))
    } else {
        description.finished(first_shape(&description.entry))
    };
    Some(Reply::json(200, &body))
}

/// The regions of a cloud. The first holds the world's resources.
pub(super) fn locations(world: &World, cloud: &Cloud) -> Vec<String> {
    Description::of(world, cloud).locations
}

fn first_shape(entry: &Value) -> Value {
    let slashed = |url: &Value| format!("{}/", url.as_str().unwrap_or_default().trim_end_matches('/'));
    let authentication = &entry["authentication"];
    json!({
        "galleryEndpoint": slashed(&entry["gallery"]),
        "graphEndpoint": slashed(&entry["graph"]),
        "portalEndpoint": slashed(&entry["portal"]),
        "authentication": {
            "loginEndpoint": authentication["loginEndpoint"],
            "audiences": authentication["audiences"],
        },
    })
}

fn with_regions(description: &Description) -> Value {
    let mut body = first_shape(&description.entry);
    for field in ["graphAudience", "authentication"] {
        body[field] = description.entry[field].clone();
    }
    let regions = MICROSOFT.iter().filter(|_| description.is_microsofts()).map(|cloud| {
        let arm = azconform_spec::world::host_of(cloud.entry["resourceManager"].as_str().unwrap_or_default());
        (cloud.key.clone(), json!({ "endpoint": arm, "locations": cloud.locations }))
    });
    body["cloudEndpoint"] = regions.collect();
    body
}

fn own_cloud(description: &Description) -> Value {
    let mut body = description.entry.clone();
    for (path, value) in &description.since_2022 {
        *path.split('.').fold(&mut body, |parent, field| &mut parent[field]) = value.clone();
    }
    description::remove(&mut body, "gallery");
    body
}
