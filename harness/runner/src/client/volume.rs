//! Installs clients for the container sandbox, which cannot run what this machine installs.
//!
//! The image's own azconform does the install, in a container that has a network, into a volume.

use std::time::Duration;

use azconform_clients::{Client, Installed};
use azconform_sandbox::{Install, Sandbox, Volume, WORKER};
use azconform_targets::machine;

use crate::Error;

const DEADLINE: Duration = Duration::from_secs(3600);
const LARGEST_DESCRIPTION: usize = 16 << 20;

pub(super) fn cache() -> Volume {
    Volume { name: "azconform-cache".into(), path: "/var/cache/azconform".into() }
}

pub(super) async fn install(
    client: &Client,
    pins: &[String],
    with_login: bool,
    sandbox: &Sandbox,
) -> Result<Installed, Error> {
    client.build().map_or(Ok(()), |build| sandbox.check_program(build))?;
    let label = client.label_with(|path| sandbox.path_inside(path));
    let mut command = [WORKER, "install", "--describe", "--client", &label].map(String::from).to_vec();
    command
        .extend(pins.iter().map(|pin| format!("--pin={pin}")).chain((!with_login).then(|| "--without-login".into())));
    let proxies = machine::environment().filter(|(name, _)| name.to_ascii_lowercase().ends_with("_proxy"));
    let env = proxies.chain([("AZCONFORM_CACHE".into(), cache().path)]).collect();
    let visible = client.own_paths();
    let install =
        Install { volume: cache(), command, env, visible, deadline: DEADLINE, output_bytes: LARGEST_DESCRIPTION };
    let finished = sandbox.install(&install).await?;
    let described = serde_json::from_slice::<Installed>(&finished.stdout.to_bytes());
    let described = described
        .map_err(|_| std::io::Error::other(format!("the install in a container failed:\n{}", finished.stderr)))?;
    // The other paths that it needs are the image's and the volume's, not this machine's.
    Ok(described.seen_from_outside(client))
}
