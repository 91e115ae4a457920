use std::error::Error;
use std::path::Path;

use azconform_spec::protocol::{Certificate, CertificateFiles};
use azconform_spec::{Access, replace_file_as};
use p12_keystore::{EncryptionAlgorithm, KeyStore, KeyStoreEntry, MacAlgorithm, PrivateKey, PrivateKeyChain};

const PASSWORD: &str = "azconform-pkcs12";

pub(super) fn write(certificate: &Certificate, folder: &Path) -> Result<CertificateFiles, Box<dyn Error>> {
    let Certificate { key_pem, certificate_pem } = certificate;
    let key = PrivateKey::from_der(pem::parse(key_pem)?.contents())?;
    let chain = [p12_keystore::Certificate::from_der(pem::parse(certificate_pem)?.contents())?];
    let mut store = KeyStore::new();
    store.add_entry("client", KeyStoreEntry::PrivateKeyChain(PrivateKeyChain::new("client", key, chain)));
    // Older Go programs read only these algorithms. The key is a throwaway, so one round will do.
    let writer = store
        .writer(PASSWORD)
        .encryption_algorithm(EncryptionAlgorithm::PbeWithShaAnd3KeyTripleDesCbc)
        .mac_algorithm(MacAlgorithm::HmacSha1)
        .encryption_iterations(1)
        .mac_iterations(1);

    let files = CertificateFiles {
        pem: folder.join("certificate.pem"),
        pkcs12: folder.join("certificate.pfx"),
        pkcs12_password: PASSWORD.into(),
    };
    // On a real host this is the key of a real app.
    let pkcs12 = writer.write()?;
    replace_file_as(&files.pem, Access::Owner, |file| write!(file, "{}\n{certificate_pem}", key_pem.trim_end()))?;
    replace_file_as(&files.pkcs12, Access::Owner, |file| file.write_all(&pkcs12))?;
    Ok(files)
}
