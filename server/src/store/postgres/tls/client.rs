//! Sets rustls up from the settings' files, and puts its failures into an operator's words.

use std::error::Error as _;
use std::io;
use std::path::Path;
use std::sync::Arc;

use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_rustls::rustls::crypto::{self, CryptoProvider};
use tokio_rustls::rustls::pki_types::pem::{self, PemObject};
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_rustls::rustls::{AlertDescription, CertificateError, ClientConfig, Error, InconsistentKeys};

use super::settings::{Authorities, Identity, TlsSettings, Trust};
use super::verifier::Verifier;

/// What starts TLS on a connection, or why one of the settings' files cannot be used.
pub(in crate::store::postgres) fn client(settings: &TlsSettings) -> Result<MakeRustlsConnect, String> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with only a C compiler")]
    let provider = Arc::new(crypto::ring::default_provider());
    let algorithms = provider.signature_verification_algorithms;
    let verifier = match &settings.trust {
        Trust::Anybody => Verifier::of_nothing(algorithms),
        Trust::Issuer(authorities) => Verifier::of_issuer(algorithms, roots(authorities)?),
        Trust::IssuerAndName(authorities) => Verifier::of_issuer(algorithms, roots(authorities)?).and_name(),
    };
    let builder = ClientConfig::builder_with_provider(Arc::clone(&provider)).with_safe_default_protocol_versions();
    let builder = builder.map_err(|error| error.to_string())?;
    let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
    let mut config = match &settings.identity {
        Some(identity) => builder.with_client_cert_resolver(Arc::new(own_certificate(identity, &provider)?)),
        None => builder.with_no_client_auth(),
    };
    // PostgreSQL accepts `sslnegotiation=direct` only with this name for its protocol.
    config.alpn_protocols = vec![b"postgresql".to_vec()];
    Ok(MakeRustlsConnect::new(config))
}

/// Reads the root certificates, and fails if there are none.
fn roots(authorities: &Authorities) -> Result<Vec<CertificateDer<'static>>, String> {
    match authorities {
        Authorities::File(path) => {
            read_certificates(path).map_err(|cause| format!("{cause}. Name a PEM file with sslrootcert"))
        }
        Authorities::System => match rustls_native_certs::load_native_certs().certs {
            none if none.is_empty() => {
                Err("this system has no root certificates. Install them, or name a PEM file with sslrootcert".into())
            }
            roots => Ok(roots),
        },
    }
}

/// Reads this node's certificate and its key.
fn own_certificate(identity: &Identity, provider: &CryptoProvider) -> Result<SingleCertAndKey, String> {
    let chain = read_certificates(&identity.certificate);
    let chain = chain.map_err(|cause| format!("{cause}. Name a PEM file with sslcert"))?;
    let unusable = |cause| format!("{cause}. Name a PEM file with sslkey, whose key has no passphrase");
    let key =
        PrivateKeyDer::from_pem_file(&identity.key).map_err(|error| unusable(unread(&identity.key, "key", error)))?;
    let key = provider.key_provider.load_private_key(key);
    let key = key.map_err(|_| format!("the key in {} is not {}", identity.key.display(), Verifier::KEY_KINDS))?;
    let certified = CertifiedKey::new(chain, key);
    // Any other failure means that rustls cannot read the certificate, as one of version 1. The database still may.
    if certified.keys_match() == Err(InconsistentKeys::KeyMismatch.into()) {
        return Err(format!("{} is not the key of {}", identity.key.display(), identity.certificate.display()));
    }
    Ok(certified.into())
}

/// The certificates in a PEM file, of which there is at least one.
fn read_certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    let read: Result<Vec<_>, _> = CertificateDer::pem_file_iter(path).and_then(Iterator::collect);
    let read = read.and_then(|found| if found.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(found) });
    read.map_err(|error| unread(path, "certificate", error))
}

/// Says why a PEM file did not yield the `wanted` thing.
fn unread(path: &Path, wanted: &str, error: pem::Error) -> String {
    match error {
        pem::Error::Io(error) => format!("{}: {error}", path.display()),
        _ => format!("{} holds no {wanted} that can be read", path.display()),
    }
}

/// Why TLS failed, or `None` if the error is of another kind.
pub(in crate::store::postgres) fn handshake_failure(error: &tokio_postgres::Error) -> Option<String> {
    let error = error.source()?.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref::<Error>()?;
    Some(match error {
        Error::InvalidCertificate(CertificateError::Other(defect)) => defect.to_string(),
        Error::PeerIncompatible(_)
        | Error::AlertReceived(AlertDescription::HandshakeFailure | AlertDescription::ProtocolVersion) => format!(
            "it shares no TLS version or algorithm with this program, which needs TLS 1.2 or later and a key that is {}",
            Verifier::KEY_KINDS
        ),
        Error::AlertReceived(
            alert @ (AlertDescription::UnknownCA
            | AlertDescription::BadCertificate
            | AlertDescription::CertificateExpired
            | AlertDescription::CertificateRequired),
        ) => format!("it does not accept this node's certificate: {alert:?}"),
        other => other.to_string(),
    })
}
