//! `azconform schema`: the JSON Schema of each format, for editors and for the authors of drivers.

use azconform_report::Baseline;
use azconform_runner::Error;
use azconform_spec::client_file::ClientFile;
use azconform_spec::requirement::RequirementsFile;
use azconform_spec::scenario::{Scenario, client, endpoint};
use azconform_spec::suite::Suite;
use azconform_spec::target_file::TargetFile;
use azconform_spec::world::WorldChange;
use azconform_spec::yaml::accept_short_forms;
use azconform_spec::{Problem, protocol};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, schema_for};

/// A scenario file holds either kind.
#[derive(JsonSchema)]
#[serde(untagged, rename = "Scenario")]
#[expect(dead_code, reason = "only its schema is used")]
enum AnyScenario {
    Endpoint(Scenario<endpoint::Step>),
    Client(Scenario<client::Step>),
}

type MakeSchema = fn() -> Schema;

pub const SCHEMAS: &[(&str, MakeSchema)] = &[
    ("scenario", of_file::<AnyScenario>),
    ("requirements", of_file::<RequirementsFile>),
    ("world", of_file::<WorldChange>),
    ("suite", of_file::<Suite>),
    ("target", of_file::<TargetFile>),
    ("client", of_file::<ClientFile>),
    ("baseline", of_file::<Baseline>),
    ("results", azconform_report::results_schema),
    ("driver-command", || {
        SchemaSettings::default().for_serialize().into_generator().into_root_schema_for::<protocol::Command<'_>>()
    }),
    ("driver-reply", || schema_for!(protocol::Reply)),
];

fn of_file<T: JsonSchema>() -> Schema {
    accept_short_forms(schema_for!(T))
}

pub fn schema(format: &str) -> Result<u8, Error> {
    let found = SCHEMAS.iter().find(|(name, _)| *name == format);
    let (_, make) = found.ok_or_else(|| Problem::unknown("format", format, SCHEMAS.iter().map(|(name, _)| name)))?;
    super::print_unmasked(&format!("{:#}\n", make().as_value()))?;
    Ok(0)
}
