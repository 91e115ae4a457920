//! Reads what a client sent for the rules that it breaks, and for the cause of a failure and its remedy.

mod citing;
mod exchange;
pub mod remedies;
pub mod rules;

pub use citing::{cite, level_of};
pub use exchange::{entra_code, named, succeeded};
