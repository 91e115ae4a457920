//! The real machine that azconform runs on: which kind it is, and how it gives out tokens.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use azconform_spec::host::{IMDS, IMDS_TOKEN_PATH, IMDS_VERSION};
use azconform_spec::world::World;
use azconform_spec::{Host, Platform};
use azconform_wire::network::{Network, Role};
use azconform_wire::requests::{self, get, post};
use azconform_wire::{Incoming, Outgoing, SendOptions};
use http::header::{AUTHORIZATION, WWW_AUTHENTICATE};

/// The variables that hold the URL of a host's identity endpoint.
pub const ENDPOINT_VARIABLES: [&str; 3] = ["IDENTITY_ENDPOINT", "MSI_ENDPOINT", "IMDS_ENDPOINT"];
/// The variables that hold the URL at which a job gets its own token.
pub const JOB_VARIABLES: [&str; 2] = ["SYSTEM_OIDCREQUESTURI", "ACTIONS_ID_TOKEN_REQUEST_URL"];
const ARC_KEYS: &str = "/var/opt/azcmagent/tokens";
const ARC_AGENT: &str = "/opt/azcmagent/bin/himds";
const LARGEST_TOKEN_FILE: u64 = 64 << 10;

pub type Variables = BTreeMap<String, String>;

/// The variables of this process, less any that are not text.
pub fn environment() -> impl Iterator<Item = (String, String)> {
    std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()))
}

/// Those that are set. An empty one counts as unset, as it does for the SDKs.
pub fn process_variables() -> Variables {
    environment().filter(|(_, value)| !value.is_empty()).collect()
}

/// The platform that the variables show. A VM sets none, and so is never detected.
pub fn detect(variables: &Variables) -> Option<Platform> {
    // A job or a pod comes first, since it may run on a machine that has an identity of its own.
    const SIGNS: [(&[&str], Platform); 9] = [
        (&["SYSTEM_OIDCREQUESTURI"], Platform::Devops),
        (&["ACTIONS_ID_TOKEN_REQUEST_URL"], Platform::GithubActions),
        (&["AZURE_FEDERATED_TOKEN_FILE"], Platform::Aks),
        (&["IDENTITY_ENDPOINT", "IDENTITY_HEADER", "IDENTITY_SERVER_THUMBPRINT"], Platform::ServiceFabric),
        (&["IDENTITY_ENDPOINT", "IMDS_ENDPOINT"], Platform::Arc),
        (&["CONTAINER_APP_NAME"], Platform::ContainerApps),
        (&["CONTAINER_APP_JOB_NAME"], Platform::ContainerApps),
        (&["WEBSITE_SITE_NAME"], Platform::AppService),
        (&["MSI_ENDPOINT", "MSI_SECRET", "DEFAULT_IDENTITY_CLIENT_ID"], Platform::AzureMl),
    ];
    let has = |name: &&str| variables.contains_key(*name);
    let is_cloud_shell = has(&"MSI_ENDPOINT") && !has(&"MSI_SECRET");
    let found = SIGNS.into_iter().find(|(names, _)| names.iter().all(has)).map(|(_, platform)| platform);
    found.or(is_cloud_shell.then_some(Platform::CloudShell))
}

/// Whether programs on this host get managed identity tokens from it.
pub fn has_identity_endpoint(host: Host) -> bool {
    !matches!(host, Host::Workstation | Host::Devops | Host::GithubActions | Host::Aks)
}

/// Whether a variable is one that this kind of host gives to programs. A run sees no others.
pub fn is_given_by(host: Host, name: &str) -> bool {
    const ACCOUNT: [&str; 4] =
        ["AZURE_CLIENT_ID", "AZURE_TENANT_ID", "AZURE_AUTHORITY_HOST", "AZURE_FEDERATED_TOKEN_FILE"];
    let starts: &[&str] = match host {
        Host::Workstation | Host::Vm => &[],
        Host::Devops => &[
            "SYSTEM_",
            "AZURESUBSCRIPTION_",
            "BUILD_DEFINITIONNAME",
            "TF_BUILD",
            "servicePrincipal",
            "tenantId",
            "idToken",
        ],
        Host::GithubActions => {
            &["GITHUB_ACTIONS", "GITHUB_REPOSITORY", "GITHUB_REF", "ACTIONS_ID_TOKEN_", ACCOUNT[0], ACCOUNT[1]]
        }
        Host::Aks => &ACCOUNT,
        _ => &[
            "IDENTITY_",
            "MSI_",
            "IMDS_ENDPOINT",
            "DEFAULT_IDENTITY_CLIENT_ID",
            "WEBSITE_SITE_NAME",
            "APPSETTING_WEBSITE_SITE_NAME",
            "CONTAINER_APP_NAME",
            "ACC_CLOUD",
            "AZUREPS_HOST_ENVIRONMENT",
            "POWERSHELL_DISTRIBUTION_CHANNEL",
        ],
    };
    starts.iter().any(|start| name.starts_with(start))
}

/// The hosts that belong to this kind of machine, besides those that its variables name.
pub fn own_hosts(host: Host) -> &'static [(&'static str, Role)] {
    match host {
        Host::Vm | Host::ContainerInstances => &[(IMDS, Role::Identity)],
        Host::Devops => &[("https://dev.azure.com", Role::Resource), ("https://vstoken.dev.azure.com", Role::SignIn)],
        Host::GithubActions => &[("https://token.actions.githubusercontent.com", Role::SignIn)],
        Host::Aks => &[("https://*.oic.prod-aks.azure.com", Role::SignIn)],
        _ => &[],
    }
}

/// A machine, or a product that plays one.
pub struct Machine<'a> {
    pub host: Host,
    pub variables: &'a Variables,
    /// The folder that stands for `/`, if not `/` itself.
    pub root: Option<&'a Path>,
}

impl Machine<'_> {
    /// Reads a file that the host gives to programs, and no other, whatever a scenario or a reply names.
    pub fn read_token_file(&self, path: &str) -> Option<String> {
        let on_disk = |path: &str| {
            let path = self.root.map_or_else(|| path.into(), |root| root.join(path.trim_start_matches('/')));
            path.canonicalize().ok()
        };
        let file = on_disk(path)?;
        let is_given = match self.host {
            Host::Aks => on_disk(self.variables.get("AZURE_FEDERATED_TOKEN_FILE")?)? == file,
            // Clients know Arc by this program. That it exists is all that they ask.
            Host::Arc if path == ARC_AGENT => return Some(String::new()),
            Host::Arc => {
                let on_windows = std::env::var("ProgramData").ok().filter(|_| cfg!(windows));
                let keys = on_windows.map_or(ARC_KEYS.into(), |data| data + r"\AzureConnectedMachineAgent\Tokens");
                file.parent() == Some(&on_disk(&keys)?)
            }
            _ => false,
        };
        let mut text = String::new();
        let file = std::fs::File::open(Some(&file).filter(|file| is_given && file.is_file())?).ok()?;
        file.take(LARGEST_TOKEN_FILE).read_to_string(&mut text).ok().map(|_| text)
    }

    fn variable(&self, name: &str) -> Result<&str, String> {
        self.variables.get(name).map(String::as_str).ok_or_else(|| format!("{name} is not set"))
    }

    /// Asks the identity endpoint, in its own dialect, for a token of the default identity.
    pub async fn ask_for_token(&self, network: &Network, resource: &str) -> Result<Incoming, String> {
        let (mut request, options) = self.token_request(resource, None)?;
        let reply = network.send(&request, &options).await.map_err(|error| error.message)?;
        if !self.answer_challenge(&reply, &mut request)? {
            return Ok(reply);
        }
        network.send(&request, &options).await.map_err(|error| error.message)
    }

    /// Without a client id, it is for the default identity. Cloud Shell and Service Fabric have no other.
    pub fn token_request(&self, resource: &str, client: Option<&str>) -> Result<(Outgoing, SendOptions), String> {
        let version = |version| {
            let query = [("api-version", version), ("resource", resource)];
            query.into_iter().chain(client.map(|id| ("client_id", id))).collect::<Vec<_>>()
        };
        let metadata = [("metadata", "true")];
        let endpoint = || self.variable("IDENTITY_ENDPOINT");
        let mut options = SendOptions::default();
        let request = match self.host {
            Host::AppService | Host::ContainerApps => {
                get(endpoint()?, &version("2019-08-01"), &[("x-identity-header", self.variable("IDENTITY_HEADER")?)])
            }
            Host::ServiceFabric => {
                options.pin = Some(self.variable("IDENTITY_SERVER_THUMBPRINT")?.to_owned());
                get(endpoint()?, &version("2019-07-01-preview"), &[("secret", self.variable("IDENTITY_HEADER")?)])
            }
            Host::ContainerInstances if endpoint().is_ok() => {
                get(endpoint()?, &[("resource", resource)], &[("secret", self.variable("IDENTITY_HEADER")?)])
            }
            Host::AzureMl => {
                let identity = ("clientid", client.map_or_else(|| self.variable("DEFAULT_IDENTITY_CLIENT_ID"), Ok)?);
                let query = [("api-version", "2017-09-01"), ("resource", resource), identity];
                get(self.variable("MSI_ENDPOINT")?, &query, &[("secret", self.variable("MSI_SECRET")?)])
            }
            Host::CloudShell => post(self.variable("MSI_ENDPOINT")?, &[("resource", resource)], &metadata),
            Host::Arc => get(endpoint()?, &version("2020-06-01"), &metadata),
            _ => get(&format!("{IMDS}{IMDS_TOKEN_PATH}"), &version(IMDS_VERSION), &metadata),
        }?;
        Ok((request, options))
    }

    /// If the reply is Arc's challenge, adds the key to the request and says that it is to be sent again.
    pub fn answer_challenge(&self, reply: &Incoming, request: &mut Outgoing) -> Result<bool, String> {
        let challenge = reply.headers.get(WWW_AUTHENTICATE).and_then(|header| header.to_str().ok()?.split_once('='));
        let (Host::Arc, Some((_, path))) = (self.host, challenge) else { return Ok(false) };
        let key = self.read_token_file(path).ok_or("Arc's key cannot be read: run as root or in the group `himds`")?;
        request.headers.insert(AUTHORIZATION, format!("Basic {key}").try_into().map_err(|_| "Arc's key is not text")?);
        Ok(true)
    }

    /// The token that a job or a pod exchanges at Entra.
    pub async fn assertion(&self, network: &Network, world: &World) -> Result<String, String> {
        let (request, field) = match self.host {
            Host::Devops => requests::devops_token(
                self.variable("SYSTEM_OIDCREQUESTURI")?,
                self.variable("SYSTEM_ACCESSTOKEN")?,
                self.variable("AZURESUBSCRIPTION_SERVICE_CONNECTION_ID")?,
            )?,
            Host::GithubActions => requests::github_token(
                self.variable("ACTIONS_ID_TOKEN_REQUEST_URL")?,
                self.variable("ACTIONS_ID_TOKEN_REQUEST_TOKEN")?,
                &world.cloud.exchange_audience,
            )?,
            _ => {
                let path = self.variable("AZURE_FEDERATED_TOKEN_FILE")?;
                return self.read_token_file(path).ok_or_else(|| format!("{path} cannot be read"));
            }
        };
        let reply = network.send(&request, &SendOptions::default()).await.map_err(|error| error.message)?;
        reply.field(field).ok_or_else(|| format!("the job's token service answered {}", reply.status))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("PATH", None)]
    #[case("IDENTITY_HEADER IDENTITY_SERVER_THUMBPRINT", None)]
    #[case("IDENTITY_ENDPOINT CONTAINER_APP_JOB_NAME", Some(Platform::ContainerApps))]
    #[case("IDENTITY_ENDPOINT CONTAINER_APP_NAME WEBSITE_SITE_NAME", Some(Platform::ContainerApps))]
    #[case("IDENTITY_ENDPOINT CONTAINER_APP_NAME SYSTEM_OIDCREQUESTURI", Some(Platform::Devops))]
    #[case("ACTIONS_ID_TOKEN_REQUEST_URL", Some(Platform::GithubActions))]
    fn the_variables_show_the_platform(#[case] names: &str, #[case] platform: Option<Platform>) {
        assert_eq!(detect(&names.split(' ').map(|name| (name.into(), "set".into())).collect()), platform);
    }
}
