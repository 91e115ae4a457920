//! Resources that check tokens.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::HOME;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all(deserialize = "kebab-case"), default)]
pub struct Vault {
    /// Its name in Azure. The default is its name in the world.
    pub name: String,
    pub tenant: String,
    pub secrets: IndexMap<String, String>,
    #[serde(skip_deserializing)]
    pub url: String,
    #[serde(skip_deserializing)]
    pub resource_id: String,
}

impl Default for Vault {
    fn default() -> Self {
        let [name, url, resource_id] = Default::default();
        let secrets = [("greeting".into(), "hello-from-the-vault".into())].into();
        Self { name, tenant: HOME.into(), secrets, url, resource_id }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all(deserialize = "kebab-case"), default)]
pub struct StorageAccount {
    /// Its name in Azure. The default is its name in the world.
    pub name: String,
    pub tenant: String,
    pub containers: Vec<String>,
    /// The Blob endpoint.
    #[serde(skip_deserializing)]
    pub url: String,
    #[serde(skip_deserializing)]
    pub resource_id: String,
}

impl Default for StorageAccount {
    fn default() -> Self {
        let [name, url, resource_id] = Default::default();
        Self { name, tenant: HOME.into(), containers: vec!["tfstate".into()], url, resource_id }
    }
}
