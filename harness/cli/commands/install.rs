//! `azconform install`: what `run` does on first use, so that later runs need no network.

use azconform_clients::Installed;
use azconform_runner::{BuiltIn, Error, client};
use azconform_sandbox::{Kind, Sandbox};
use azconform_spec::protocol::{Credential, CredentialKind};

#[derive(Debug, Clone)]
pub struct Install {
    pub clients: Vec<String>,
    pub pins: Vec<String>,
    pub sandbox: Option<Kind>,
    pub without_login: bool,
    /// Installs on this machine and prints the result as JSON, for the azconform outside a container.
    pub describe: bool,
}

pub async fn install(install: &Install, built_in: &BuiltIn) -> Result<u8, Error> {
    let clients = client::install::resolve(&install.clients, &install.pins, built_in)?;
    // A machine with no sandbox may still run clients against a real target.
    let sandbox = match install.sandbox {
        _ if install.describe => None,
        Some(kind) => Some(Sandbox::detect(Some(kind)).await?),
        None => Sandbox::detect(None).await.ok(),
    };
    let login = Credential { kind: CredentialKind::AzLogin, ..Credential::default() };
    let needs_login =
        |installed: &Installed| !install.without_login && installed.supports(&login, &[], Default::default()).is_ok();
    for client in clients {
        let installed = client::install::install(&client, &install.pins, sandbox.as_ref(), needs_login).await?;
        if install.describe {
            super::print_unmasked(&serde_json::to_string(&installed).map_err(std::io::Error::from)?)?;
        } else {
            super::print(&format!("{} {} is installed\n", installed.name, installed.version))?;
        }
    }
    Ok(0)
}
