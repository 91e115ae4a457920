//! Where the emulator's keys are kept.

use std::sync::Arc;

use azconform_clients::Cache;
use azconform_emulator::keys::Keyring;

/// The emulator's keys, kept beside the installed clients where the user has a cache.
pub fn keyring() -> Arc<Keyring> {
    Arc::new(Cache::of_user().map(|cache| Keyring::cached_in(cache.folder().join("keys"))).unwrap_or_default())
}
