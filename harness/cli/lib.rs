//! The commands of the `azconform` binary.

pub mod commands;
mod interruption;
mod worker;
mod world_file;

pub use worker::work_if_asked;
