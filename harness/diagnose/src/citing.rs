//! How a finding names its requirement.

use azconform_report as report;
use azconform_spec::requirement::{Level, Requirement};

pub fn cite(requirement: &Requirement) -> report::Requirement {
    let Requirement { id, text, grade, source, breaks, .. } = requirement.clone();
    report::Requirement { id, text, grade: grade.to_string(), source: Some(source), breaks }
}

/// A check is a `must` only if both its block and its requirement are.
pub fn level_of(block: Level, requirement: &Requirement) -> report::Level {
    if block == Level::Must && requirement.level == Level::Must { report::Level::Must } else { report::Level::Should }
}
