//! The assertion that an app signs with its certificate.

use azconform_emulator::keys::{Certificate, RsaKey};
use p12_keystore::{KeyStore, Pkcs12ImportPolicy};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};
use serde_json::json;

const LIFE_SECONDS: u64 = 300;

/// `bytes` are PEM or PKCS #12.
pub fn assertion(bytes: &[u8], password: &str, client: &str, token_url: &str) -> Result<String, String> {
    let (certificate, key) = match CertificateDer::from_pem_slice(bytes) {
        Ok(certificate) => (certificate.to_vec(), PrivatePkcs8KeyDer::from_pem_slice(bytes).ok()),
        Err(_) => {
            let store = KeyStore::from_pkcs12(bytes, password, Pkcs12ImportPolicy::Strict);
            let store = store
                .map_err(|error| format!("the certificate is not PEM, nor PKCS #12 with this password: {error}"))?;
            let pair = store.private_key_chain().and_then(|(_, chain)| Some((chain.certs().first()?, chain.key())));
            let (certificate, key) = pair.ok_or("the PKCS #12 file holds no certificate with its key")?;
            (certificate.as_der().to_vec(), Some(key.as_der().to_vec().into()))
        }
    };
    let key = key.as_ref().and_then(RsaKey::from_der);
    let key =
        key.ok_or("the certificate's file holds no unencrypted RSA key in PKCS #8, which is all that doctor reads")?;
    let now = jsonwebtoken::get_current_timestamp();
    let header =
        json!({ "alg": "RS256", "typ": "JWT", "x5t": Certificate::from_parts(certificate, String::new()).x5t() });
    let id = uuid::Uuid::new_v4().to_string();
    Ok(key.sign(
        &header,
        &json!({ "aud": token_url, "iss": client, "sub": client, "jti": id, "nbf": now, "exp": now + LIFE_SECONDS }),
    ))
}
