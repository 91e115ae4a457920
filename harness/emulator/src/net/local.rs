//! The emulator for clients outside a sandbox.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpListener;

use super::Server;
use super::edge::Edge;
use crate::azure::Azure;
use crate::hosts::{self, IMDS_ORIGIN, IMDS_TOKEN_PATH};

/// One port that answers under a local name, under Azure's real names, and as an HTTPS proxy for those.
/// It listens until it is dropped.
pub struct Local {
    azure: Arc<Azure>,
    edge: Arc<Edge>,
    server: Server,
}

impl Local {
    pub(crate) fn new(azure: Arc<Azure>, listener: TcpListener, name: &str) -> io::Result<Self> {
        let edge = Arc::new(Edge::new(name, listener.local_addr()?.port()));
        let mut server = Server::new();
        server.add(azure.clone(), Some(edge.clone()), listener)?;
        server.keep_files(azure.clone());
        Ok(Self { azure, edge, server })
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address()
    }

    /// The URL that stands for one of Azure's, such as `https://login.microsoftonline.com`.
    pub fn url_for(&self, real: &str) -> String {
        self.edge.local_url(&self.azure.site(), real)
    }

    /// The URL of the proxy, which leads to the world's hosts and nowhere else.
    pub fn proxy(&self) -> String {
        format!("http://{}", self.edge.host())
    }

    /// The certificate that a client must trust, in PEM.
    pub fn authority_pem(&self) -> &str {
        &self.azure.keys.authority().certificate.pem
    }

    /// The host's variables with local URLs and paths, and those that point clients here.
    pub fn variables(&self) -> Vec<(&'static str, String)> {
        let site = self.azure.site();
        let mut variables = hosts::variables(&self.azure.scene());
        for (_, value) in &mut variables {
            *value = match self.azure.files.read(value).and(self.azure.files.on_disk(value)) {
                Some(path) => path.display().to_string(),
                None => self.url_for(value),
            };
        }
        variables.retain(|(name, _)| *name != "AZURE_AUTHORITY_HOST");
        variables.push(("AZURE_AUTHORITY_HOST", self.url_for(&site.world.cloud.login)));
        variables.push(("ARM_METADATA_HOSTNAME", self.edge.host()));
        if site.services.iter().any(|(origin, _)| origin == IMDS_ORIGIN) {
            let imds = self.url_for(IMDS_ORIGIN);
            variables.push(("ARM_MSI_ENDPOINT", format!("{imds}{IMDS_TOKEN_PATH}")));
            variables.push(("AZURE_POD_IDENTITY_AUTHORITY_HOST", imds));
        }
        // Where both spellings are set, tools differ on which one wins.
        variables.extend(["HTTPS_PROXY", "https_proxy"].map(|name| (name, self.proxy())));
        let mut direct = vec![self.edge.name(), "127.0.0.1", "localhost"];
        direct.dedup();
        variables.extend(["NO_PROXY", "no_proxy"].map(|name| (name, direct.join(","))));
        variables
    }
}
