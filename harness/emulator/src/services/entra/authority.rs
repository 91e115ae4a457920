//! Which cloud, tenant and endpoint a URL of Entra names.

use azconform_spec::world::{Cloud, CloudKind, HOME, Tenant, World};
use uuid::Uuid;

use super::refusal::Refusal;
use crate::service::ServiceCall;

/// What ADFS has in place of a tenant.
const ADFS: &str = "adfs";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    V1,
    V2,
}

pub(super) enum Endpoint {
    Token(Version),
    Configuration(Version),
    Keys(Version),
    Instance,
    /// Part of a flow in which a person signs in.
    ForUsers,
}

pub(super) struct Authority<'w> {
    /// The cloud whose host was asked, which need not be the tenant's.
    pub cloud: &'w Cloud,
    /// The tenant as the path spells it.
    pub segment: String,
}

impl<'w> Authority<'w> {
    pub fn addressed_by(call: &'w ServiceCall<'_>) -> Option<(Self, Endpoint)> {
        let cloud = call.world.all_clouds().find(|cloud| cloud.signs_in_at(call.request.host()))?;
        let segments = call.request.segments();
        let (first, rest) = segments.split_first()?;
        let mut authority = Self { cloud, segment: first.to_string() };
        if !authority.is_adfs() {
            return Some((authority, endpoint_at(&rest.join("/"))?));
        }
        // The issuer of ADFS is `adfs/TENANT/`, and some clients add their tenant to the login endpoint too.
        let endpoint = endpoint_at(&rest.join("/")).or_else(|| {
            let (tenant, rest) = rest.split_first()?;
            authority.segment = tenant.to_string();
            endpoint_at(&rest.join("/"))
        });
        let is_served = first.eq_ignore_ascii_case(ADFS) && !rest.iter().any(|segment| segment == "v2.0");
        Some((authority, endpoint.filter(|_| is_served)?))
    }

    pub fn is_adfs(&self) -> bool {
        self.cloud.kind == CloudKind::AzureStackAdfs
    }

    /// The tenant and its name in the world, or none for a segment such as `common`.
    pub fn tenant(&self, world: &'w World) -> Result<Option<(&'w str, &'w Tenant)>, Refusal> {
        let segment = &self.segment;
        if let Some(tenant) = self.tenant_named(world, segment) {
            Ok(Some(tenant))
        } else if ["common", "organizations"].contains(&segment.to_ascii_lowercase().as_str()) {
            Ok(None)
        } else if Uuid::try_parse(segment).is_ok() || segment.contains('.') {
            Err(Refusal::unknown_tenant(segment))
        } else {
            Err(Refusal::malformed_tenant(segment))
        }
    }

    pub fn tenant_named(&self, world: &'w World, segment: &str) -> Option<(&'w str, &'w Tenant)> {
        let is_adfs_itself = self.is_adfs() && segment.eq_ignore_ascii_case(ADFS);
        if is_adfs_itself { Some((HOME, world.home())) } else { world.find_tenant(segment) }
    }
}

fn endpoint_at(path: &str) -> Option<Endpoint> {
    Some(match path.to_ascii_lowercase().as_str() {
        "oauth2/token" => Endpoint::Token(Version::V1),
        "oauth2/v2.0/token" => Endpoint::Token(Version::V2),
        ".well-known/openid-configuration" => Endpoint::Configuration(Version::V1),
        "v2.0/.well-known/openid-configuration" => Endpoint::Configuration(Version::V2),
        "discovery/keys" => Endpoint::Keys(Version::V1),
        "discovery/v2.0/keys" => Endpoint::Keys(Version::V2),
        "discovery/instance" => Endpoint::Instance,
        "oauth2/authorize" | "oauth2/v2.0/authorize" | "oauth2/devicecode" | "oauth2/v2.0/devicecode" => {
            Endpoint::ForUsers
        }
        _ => return None,
    })
}
