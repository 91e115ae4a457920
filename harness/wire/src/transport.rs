//! Sends one request, and says in a scenario's terms why no reply came.

use std::error::Error;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use aws_lc_rs::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use azconform_spec::scenario::endpoint::NoReply;
use http::header::HOST;
use reqwest::dns::{Name, Resolve, Resolving};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use url::{Position, Url};

use crate::{Incoming, Outgoing};

const LARGEST_BODY: usize = 4 << 20;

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

pub fn unexpected(cause: impl ToString) -> SendError {
    SendError { kind: None, message: cause.to_string(), is_withheld: false }
}

pub fn withheld(reason: String) -> SendError {
    SendError { is_withheld: true, ..unexpected(reason) }
}

fn tls() -> rustls::ConfigBuilder<ClientConfig, rustls::WantsVerifier> {
    let builder = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()));
    builder.with_safe_default_protocol_versions().expect("the default provider has the default versions")
}

pub fn trusting(authority: &[u8]) -> ClientConfig {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates([CertificateDer::from(authority)]);
    tls().with_root_certificates(roots).with_no_client_auth()
}

pub fn pinned_to(thumbprint: &str) -> ClientConfig {
    let builder = tls();
    let verifier = Pinned { thumbprint: thumbprint.to_owned(), provider: builder.crypto_provider().clone() };
    builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth()
}

/// A client that sends each request once, as it is, and follows no redirect.
pub fn client() -> reqwest::ClientBuilder {
    reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).retry(reqwest::retry::never()).http1_only()
}

/// A client that can reach nothing but loopback, given requests from [`at_address`].
pub fn loopback_client(tls: ClientConfig) -> Result<reqwest::Client, SendError> {
    let builder = client().tls_backend_preconfigured(tls).no_proxy();
    builder.dns_resolver(EveryNameAt(Ipv4Addr::LOCALHOST.into())).build().map_err(unexpected)
}

pub struct EveryNameAt(pub IpAddr);

impl Resolve for EveryNameAt {
    fn resolve(&self, _: Name) -> Resolving {
        let address = SocketAddr::new(self.0, 0);
        Box::pin(async move { Ok(Box::new(std::iter::once(address)) as _) })
    }
}

/// The request, aimed at an address, with the original one in its `Host` header.
pub fn at_address(request: &Outgoing, mut url: Url, address: SocketAddr) -> Result<reqwest::Request, SendError> {
    let host = url[Position::BeforeHost..Position::AfterPort].parse().map_err(unexpected)?;
    // An IP address would bypass the resolver.
    let moved = if url.domain().is_none() { url.set_ip_host(address.ip()) } else { Ok(()) };
    moved.and_then(|()| url.set_port(Some(address.port()))).map_err(|()| unexpected("the URL has no host"))?;
    let mut sent = at_url(request, url);
    sent.headers_mut().entry(HOST).or_insert(host);
    Ok(sent)
}

pub fn at_url(request: &Outgoing, url: Url) -> reqwest::Request {
    let mut sent = reqwest::Request::new(request.method.clone(), url);
    *sent.headers_mut() = request.headers.clone();
    *sent.body_mut() = (!request.body.is_empty()).then(|| request.body.clone().into());
    sent
}

pub async fn execute(client: &reqwest::Client, request: reqwest::Request) -> Result<Incoming, SendError> {
    let mut response = client.execute(request).await.map_err(|error| classify(&error, NoReply::Refused))?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| classify(&error, NoReply::Cut))? {
        if body.len() + chunk.len() > LARGEST_BODY {
            return Err(unexpected(format!("the reply is larger than {} MiB", LARGEST_BODY >> 20)));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Incoming {
        status: response.status().as_u16(),
        headers: std::mem::take(response.headers_mut()),
        body: body.into(),
    })
}

fn classify(error: &reqwest::Error, otherwise: NoReply) -> SendError {
    // `io::Error::source` skips the error that it wraps.
    fn inner<'e>(error: &&'e (dyn Error + 'static)) -> Option<&'e (dyn Error + 'static)> {
        let wrapped = error.downcast_ref::<std::io::Error>().and_then(std::io::Error::get_ref);
        wrapped.map(|wrapped| wrapped as _).or_else(|| (*error).source())
    }
    let causes = || std::iter::successors(Some(error as &(dyn Error + 'static)), inner);
    let root = causes().last().unwrap_or(error);
    // hyper-util does not export the type of this error.
    if causes().any(|cause| cause.to_string().starts_with("tunnel error")) {
        return unexpected(format!("the proxy did not let the request through: {root}"));
    }
    let kind = match root.downcast_ref() {
        _ if error.is_timeout() => NoReply::Timeout,
        Some(rustls::Error::InvalidCertificate(_)) => NoReply::Untrusted,
        _ => otherwise,
    };
    SendError { kind: Some(kind), message: root.to_string(), is_withheld: false }
}

#[derive(Debug)]
struct Pinned {
    thumbprint: String,
    provider: Arc<CryptoProvider>,
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let shown = hex::encode(digest(&SHA1_FOR_LEGACY_USE_ONLY, certificate));
        let is_pinned = shown.eq_ignore_ascii_case(&self.thumbprint);
        is_pinned.then(ServerCertVerified::assertion).ok_or(CertificateError::ApplicationVerificationFailure.into())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls12_signature(
            message,
            certificate,
            signature,
            &self.provider.signature_verification_algorithms,
        )
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls13_signature(
            message,
            certificate,
            signature,
            &self.provider.signature_verification_algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
