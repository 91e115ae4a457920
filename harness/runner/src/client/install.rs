//! From the clients that the user names to clients that can run.

use std::io;
use std::path::PathBuf;
use std::process::Output;
use std::sync::OnceLock;

use azconform_clients::{Cache, Client, Installed, Installer, Job, Pins, ThisMachine};
use azconform_sandbox::{Kind, Layout, Sandbox};
use azconform_spec::Problem;
use azconform_spec::world::World;

use super::volume;
use crate::{BuiltIn, Error, sealed};

pub fn resolve(labels: &[String], pins: &[String], built_in: &BuiltIn) -> Result<Vec<Client>, Error> {
    let pin = |text: &String| {
        let (package, version) = text.split_once('=').ok_or_else(|| {
            Problem::new(format!("the pin `{text}` has no version"), "write it like `--pin msal=1.32.2`")
        })?;
        Ok::<_, Problem>((package.to_owned(), version.trim_start_matches('=').to_owned()))
    };
    let pins: Pins = pins.iter().map(pin).collect::<Result<_, _>>()?;
    let files = built_in.clients();
    let mut clients: Vec<Client> = Vec::new();
    for label in labels {
        if clients.iter().all(|client| client.label != *label) {
            clients.push(Client::resolve(label, &pins, &files)?);
        }
    }
    Client::check_pins(&clients, &pins)?;
    Ok(clients)
}

/// The pins that a client takes, as they were typed.
pub fn pins_of(client: &Client, pins: &[String]) -> Vec<String> {
    pins.iter().filter(|pin| pin.split('=').next().is_some_and(|package| client.takes_pin(package))).cloned().collect()
}

/// Installs what the cache lacks, where the sandbox can run it. `needs_login` says whether the client that makes an
/// `az login` is needed too.
pub async fn install(
    client: &Client,
    pins: &[String],
    sandbox: Option<&Sandbox>,
    needs_login: impl FnOnce(&Installed) -> bool,
) -> Result<Installed, Error> {
    if let Some(sandbox) = sandbox.filter(|sandbox| sandbox.kind() == Kind::Container) {
        let pins = pins_of(client, pins);
        let installed = volume::install(client, &pins, false, sandbox).await?;
        return if needs_login(&installed) {
            volume::install(client, &pins, true, sandbox).await
        } else {
            Ok(installed)
        };
    }
    let cache = Cache::of_user()?;
    tokio::task::block_in_place(|| {
        let mut installed = client.install(&cache, &Announcing::default())?;
        if needs_login(&installed) {
            // The failure is kept, and becomes the error of just the cases that need the login.
            let _ = client.install_companion(&mut installed, &cache, &Announcing::default());
        }
        Ok(installed)
    })
}

/// The sandbox's files for a client in a world.
pub(super) fn layout(installed: &Installed, world: &World, sandbox: &Sandbox) -> Layout {
    let mut layout = sealed::layout(world);
    layout.visible.extend_from_slice(&installed.visible);
    layout.volumes.extend((sandbox.kind() == Kind::Container).then(volume::cache));
    layout
}

/// Says why nothing seems to happen, but only if something really is installed.
#[derive(Default)]
struct Announcing(OnceLock<()>);

impl Installer for Announcing {
    fn locate(&self, program: &str) -> Option<PathBuf> {
        ThisMachine.locate(program)
    }

    fn run(&self, job: &Job<'_>) -> io::Result<Output> {
        self.0.get_or_init(|| azconform_mask::output::note(&format!("Installing {}\n", job.client.escape_debug())));
        ThisMachine.run(job)
    }
}
