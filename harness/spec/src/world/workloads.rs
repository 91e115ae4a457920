//! The pipelines and clusters that issue tokens of their own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::id_of;
use crate::Period;

/// The Azure DevOps organization, and the job that is running.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all(deserialize = "kebab-case"), default)]
pub struct Devops {
    pub organization: String,
    pub organization_id: String,
    pub project: String,
    pub project_id: String,
    pub pipeline: String,
    pub personal_access_token: String,
    /// The service connection of the running task, if it has one.
    pub connection: Option<String>,
}

impl Default for Devops {
    fn default() -> Self {
        Self {
            organization: "contoso".into(),
            organization_id: id_of("devops", "organization"),
            project: "platform".into(),
            project_id: id_of("devops", "project"),
            pipeline: "deploy".into(),
            personal_access_token: id_of("devops", "personal-access-token").replace('-', ""),
            connection: Some("connection".into()),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all(deserialize = "kebab-case"), default)]
pub struct ServiceConnection {
    pub id: String,
    /// The name of the app or identity that it signs in as.
    pub principal: String,
    pub issuer: DevopsIssuer,
    /// The name of the app's secret. Without one, the connection is federated.
    pub secret: Option<String>,
}

impl Default for ServiceConnection {
    fn default() -> Self {
        Self { id: String::new(), principal: "app".into(), issuer: DevopsIssuer::Entra, secret: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DevopsIssuer {
    Entra,
    /// The older issuer, `vstoken.dev.azure.com`.
    Vstoken,
}

/// The GitHub Actions job that is running.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all(deserialize = "kebab-case"), default)]
pub struct Github {
    pub owner: String,
    pub repository: String,
    pub git_ref: String,
    pub environment: Option<String>,
    pub pull_request: bool,
    /// Whether the subject carries the ids of owner and repository, as for newer repositories.
    pub immutable_subject: bool,
}

impl Default for Github {
    fn default() -> Self {
        Self {
            owner: "contoso".into(),
            repository: "platform".into(),
            git_ref: "refs/heads/main".into(),
            environment: None,
            pull_request: false,
            immutable_subject: false,
        }
    }
}

/// The pod that is running.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all(deserialize = "kebab-case"), default)]
pub struct Aks {
    pub namespace: String,
    pub service_account: String,
    /// The name of the app or identity that the service account is annotated with.
    pub principal: String,
    /// The life of the token in the projected file.
    pub token_life: Period,
}

impl Default for Aks {
    fn default() -> Self {
        Self {
            namespace: "default".into(),
            service_account: "workload".into(),
            principal: "app".into(),
            token_life: Period::seconds(3600),
        }
    }
}

/// An OpenID issuer whose key scenarios can sign with, so that they can state any claim.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct TestIssuer {
    pub url: String,
    pub subject: String,
}

impl Default for TestIssuer {
    fn default() -> Self {
        Self { url: "https://issuer.azconform.test".into(), subject: "workload".into() }
    }
}
