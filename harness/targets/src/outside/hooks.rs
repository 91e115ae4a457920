//! A vendor's commands that put the product in the world of one case, and back.

use std::time::Duration;

use azconform_emulator::keys::Keyring;
use azconform_spec::library::Case;
use azconform_spec::scenario::Scenario;
use azconform_spec::scenario::endpoint::Step;
use azconform_spec::world::World;
use azconform_wire::Secrets;
use serde::Deserialize;
use serde_json::{Map, json};
use tokio::io::AsyncWriteExt;

use super::file::Program;
use super::launch::{output_of, spawn};
use crate::machine::Variables;

const DEADLINE: Duration = Duration::from_secs(120);

pub struct Hooks {
    pub set_up: Program,
    pub reset: Option<Program>,
}

#[derive(Default, Deserialize)]
struct Printed {
    env: Option<Variables>,
}

impl Hooks {
    /// Gives the host's variables in that world, if the command printed them.
    pub async fn set_up(&self, case: &Case, world: &World, keys: &Keyring) -> Result<Option<Variables>, String> {
        let certificates =
            world.apps.iter().flat_map(|(app, has)| has.certificates.keys().map(move |name| (app, name)));
        let certificates =
            certificates.map(|(app, name)| (format!("{app}/{name}"), keys.app_certificate(app, name).pem.into()));
        let written = case.scenario.source.expanded::<Scenario<Step>>().unwrap_or_default()["world"].take();
        let input = json!({
            "format": 1,
            "case": case.id,
            "platform": case.platform,
            "world": world,
            "differences": if written.is_null() { json!({}) } else { written },
            "certificates": certificates.collect::<Map<_, _>>(),
        });
        // Either command may echo what `set-up` reads or prints.
        let mut secrets = Secrets::default();
        secrets.add_world(world);
        secrets.mask_everywhere();
        let output = run("set-up", &self.set_up, &format!("{input}\n")).await?;
        if !output.trim_ascii_start().starts_with(b"{") {
            return Ok(None);
        }
        let printed = serde_json::from_slice::<Printed>(&output);
        let variables = printed.map_err(|error| format!("`set-up` printed bad JSON, at line {}", error.line()))?.env;
        variables.iter().flatten().for_each(|(name, value)| azconform_mask::learn_variable(name, value));
        Ok(variables)
    }

    pub async fn reset(&self) -> Result<(), String> {
        match &self.reset {
            Some(reset) => run("reset", reset, "").await.map(drop),
            None => Ok(()),
        }
    }
}

async fn run(key: &str, program: &Program, input: &str) -> Result<Vec<u8>, String> {
    let broken = |error| format!("cannot run the target's `{key}` command `{}`: {error}", program.name());
    let (process, mut stdin) = spawn(program.command()).map_err(broken)?;
    // A command need not read its input.
    let feeding = async move { stdin.write_all(input.as_bytes()).await.ok() };
    let finished = tokio::join!(feeding, process.finish(DEADLINE)).1.map_err(broken)?;
    if !finished.succeeded() {
        let how = finished.status.map_or("did not end in time".into(), |status| format!("failed ({status})"));
        return Err(format!("the target's `{key}` command {how}: {}", output_of(&finished)));
    }
    Ok(finished.stdout.to_bytes())
}
