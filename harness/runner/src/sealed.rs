//! Azure inside a sandbox: the files that it needs there, and the emulator on Azure's real addresses.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use azconform_emulator::keys::{ExportedKeys, Keyring};
use azconform_emulator::{Emulator, Options, Server};
use azconform_sandbox::Layout;
use azconform_spec::world::{Fault, World};

/// Where a worker puts the certificate of its throwaway authority.
const AUTHORITY_FOLDER: &str = "/run/azconform";
/// Each language's TLS library has its own name for the file of trusted authorities.
pub const TRUST_VARIABLES: [&str; 4] = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"];

/// The folders that the world's host writes to, with the user's own Azure login out of sight.
pub fn layout(world: &World) -> Layout {
    let scratch = azconform_emulator::folders(world).iter().chain([&AUTHORITY_FOLDER]).map(PathBuf::from).collect();
    let home = std::env::home_dir().unwrap_or_default();
    let logins =
        [".azure", ".Azure", ".azd", ".kube/cache/kubelogin", ".IdentityService", ".local/share/.IdentityService"]
            .map(|login| home.join(login));
    let hidden = logins.into_iter().chain(std::env::var_os("AZURE_CONFIG_DIR").map(PathBuf::from)).collect();
    Layout { scratch, hidden, ..Layout::default() }
}

/// Serves until it is dropped. Only a worker may start one.
pub struct SealedAzure {
    pub emulator: Emulator,
    authority_file: PathBuf,
    _server: Server,
}

impl SealedAzure {
    pub async fn start(world: Arc<World>, faults: &[Fault], keys: ExportedKeys) -> io::Result<Self> {
        let keys = Arc::new(Keyring::import(keys));
        let authority_file = Path::new(AUTHORITY_FOLDER).join("authority.pem");
        std::fs::write(&authority_file, &keys.authority().certificate.pem)?;
        let emulator = Emulator::new(world, Options { keys, files_root: Some("/".into()), ..Options::default() });
        faults.iter().for_each(|fault| emulator.inject(fault));
        let server = emulator.impersonate().await?;
        emulator.take_file_error().map_or(Ok(Self { emulator, authority_file, _server: server }), Err)
    }

    /// The host's variables, and those that make a program trust the emulator.
    pub fn variables(&self) -> BTreeMap<String, String> {
        let trust = TRUST_VARIABLES.map(|name| (name, self.authority_file.display().to_string()));
        self.emulator.variables().into_iter().chain(trust).map(|(name, value)| (name.to_owned(), value)).collect()
    }
}
