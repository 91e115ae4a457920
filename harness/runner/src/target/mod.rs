//! What endpoint scenarios run against.

mod emulated;
pub mod host;
pub mod network;
mod outside;
pub(crate) mod requests;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use azconform_emulator::keys::{Certificate, Keyring, Role, TEST_ISSUER};
use azconform_report::Subject;
use azconform_spec::library::Entry;
use azconform_spec::scenario::endpoint::{NoReply, Sign, SigningKey};
use azconform_spec::world::{Fault, World, WorldChange};
pub use emulated::Emulated;
pub use outside::{Opening, Outside, Visit, check, checks_a_must, is_observable};

use crate::record::Unjudged;
use crate::secrets::Secrets;
use crate::trace::{Incoming, Outgoing};

#[async_trait]
pub trait Target: Send + Sync {
    fn subject(&self) -> Subject;

    /// Sets the target up for one case.
    async fn stage(&self, entry: &Entry) -> Result<Arc<dyn Stage>, Unjudged>;

    /// Whether the case is about the host and cloud that this target is.
    fn is_meant_for(&self, _entry: &Entry) -> bool {
        true
    }

    /// Undoes what the run did to it, also after an interruption. Gives what could not be undone.
    async fn close(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A target as one case sees it.
#[async_trait]
pub trait Stage: Send + Sync {
    /// The names and ids that templates use.
    fn world(&self) -> Arc<World>;

    /// The variables that the host gives to programs.
    fn variables(&self) -> Vec<(String, String)>;

    fn read_file(&self, path: &str) -> Option<String>;

    /// In seconds since 1970.
    fn now(&self) -> i64;

    async fn wait(&self, time: Duration);

    fn change(&self, change: &WorldChange) -> Result<(), Unjudged>;

    fn inject(&self, fault: &Fault) -> Result<(), Unjudged>;

    /// The certificate that a `sign` step's templates see.
    fn certificate(&self, sign: &Sign) -> Certificate;

    fn sign(&self, sign: &Sign, header: serde_json::Value, claims: &serde_json::Value) -> String;

    async fn send(&self, request: &Outgoing, options: &SendOptions) -> Result<Incoming, SendError>;

    /// Whether `assumed` blocks are binding, as they are for the emulator alone.
    fn is_bound_by_assumptions(&self) -> bool;

    /// Why a reply that is not as expected says nothing about the target, as a proxy's block page does not.
    fn excuse(&self, _url: &str, _reply: &Incoming) -> Option<String> {
        None
    }

    /// Whether a case that went wrong may go right when it is run again.
    fn met_passing_trouble(&self) -> bool {
        false
    }

    /// Undoes what the case did, and adds the secrets that only the target knows.
    async fn leave(&self, _secrets: &mut Secrets) -> Result<(), Unjudged> {
        Ok(())
    }
}

/// Signs with one of the keys that azconform made.
fn sign_with(keys: &Keyring, sign: &Sign, header: serde_json::Value, claims: &serde_json::Value) -> String {
    match sign.key {
        SigningKey::Certificate => keys.rsa(Role::App).sign(&header, claims),
        SigningKey::TestIssuer => keys.sign_as_issuer(TEST_ISSUER, header, claims),
        SigningKey::Stranger => keys.rsa(Role::Stranger).sign(&header, claims),
    }
}

#[derive(Debug, Clone)]
pub struct SendOptions {
    pub timeout: Duration,
    /// The SHA-1 thumbprint, in hex, of the only certificate to trust.
    pub pin: Option<String>,
}

impl Default for SendOptions {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(30), pin: None }
    }
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct SendError {
    /// None for a failure that no scenario can expect, such as a body that is too large.
    pub kind: Option<NoReply>,
    pub message: String,
    /// The request was not sent, because that would not be safe.
    pub is_withheld: bool,
}
