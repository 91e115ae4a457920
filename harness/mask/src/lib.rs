//! Keeps secrets out of azconform's output, by value and by shape, also when they are escaped or cut short.
//!
//! All text for the terminal goes through [`output`]. Text that is about to be cut goes through [`mask`] first.

mod arguments;
mod context;
mod escapes;
mod fields;
mod formats;
mod masker;
mod names;
pub mod output;
mod places;
mod process;
mod text;
mod values;

pub use masker::{Masker, mask, mask_shapes, secrets_in};
pub use names::{credentials_of, is_secret_name, looks_random};
pub use process::{learn, learn_arguments, learn_variable};
pub use values::secret_part;

/// What stands in place of a secret.
pub const MASK: &str = "***";
