//! Decides whether to accept the database's side of a handshake.
//!
//! rustls checks certificates by the rules of the web. Those refuse what the recipes in PostgreSQL's manual make: a
//! certificate of version 1, one that is its own authority, and one whose only name is its common name. So a certificate
//! that rustls refuses is judged again by libpq's rules, which also give the reason for a refusal.

use std::sync::Arc;

use tokio_rustls::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use tokio_rustls::rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use tokio_rustls::rustls::crypto::{self, WebPkiSupportedAlgorithms};
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::{
    CertificateError, DigitallySignedStruct, Error, OtherError, RootCertStore, SignatureScheme,
};

use super::certificate::{Certificate, Defect};
use super::chain;

/// Checks that the database holds its certificate's key, and as much of the certificate as was asked for.
#[derive(Debug)]
pub(super) struct Verifier {
    algorithms: WebPkiSupportedAlgorithms,
    /// `None` if any certificate will do.
    roots: Option<Roots>,
    checks_name: bool,
}

/// The same root certificates, as each set of rules reads them.
#[derive(Debug)]
struct Roots {
    for_web: RootCertStore,
    for_libpq: Vec<Certificate>,
}

impl Verifier {
    /// The keys that ring can use, as the end of a sentence.
    pub(super) const KEY_KINDS: &str = "RSA of 2,048 bits or more, P-256, P-384 or Ed25519";

    /// Accepts any certificate.
    pub(super) fn of_nothing(algorithms: WebPkiSupportedAlgorithms) -> Self {
        Self { algorithms, roots: None, checks_name: false }
    }

    /// Accepts a certificate for any name, if it leads to one of the roots.
    pub(super) fn of_issuer(algorithms: WebPkiSupportedAlgorithms, roots: Vec<CertificateDer<'static>>) -> Self {
        let for_libpq = roots.iter().filter_map(|root| Certificate::parse(root).ok()).collect();
        let mut for_web = RootCertStore::empty();
        for_web.add_parsable_certificates(roots);
        Self { algorithms, roots: Some(Roots { for_web, for_libpq }), checks_name: false }
    }

    /// Also demands that the certificate is for the host's name.
    pub(super) fn and_name(self) -> Self {
        Self { checks_name: true, ..self }
    }

    /// Checks a handshake's signature with the key alone, for a certificate that rustls cannot read. Only the first
    /// `choices` of the algorithms that the signature's scheme may stand for are tried.
    fn verify_with_key(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
        choices: usize,
    ) -> Result<HandshakeSignatureValid, Error> {
        let of_scheme = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let algorithms = of_scheme.flat_map(|(_, algorithms)| algorithms.iter().copied()).take(choices);
        Certificate::parse(certificate)?.verify_signature(algorithms, message, signed.signature())?;
        Ok(HandshakeSignatureValid::assertion())
    }
}

impl ServerCertVerifier for Verifier {
    /// Accepts a certificate that passes either set of rules as a whole.
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(roots) = &self.roots else { return Ok(ServerCertVerified::assertion()) };
        let by_web_rules = ParsedCertificate::try_from(leaf).and_then(|leaf| {
            verify_server_cert_signed_by_trust_anchor(&leaf, &roots.for_web, intermediates, now, self.algorithms.all)?;
            if self.checks_name { verify_server_name(&leaf, name) } else { Ok(()) }
        });
        if by_web_rules.is_err() {
            let leaf = Certificate::parse(leaf)?;
            let intermediates: Vec<_> = intermediates.iter().filter_map(|der| Certificate::parse(der).ok()).collect();
            chain::verify(&leaf, &intermediates, &roots.for_libpq, self.algorithms.all, now)?;
            if self.checks_name {
                leaf.verify_name(name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    /// In TLS 1.2 a scheme does not fix the curve, so any of its algorithms will do.
    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signed, &self.algorithms)
            .or_else(|_| self.verify_with_key(message, certificate, signed, usize::MAX))
    }

    /// In TLS 1.3 a scheme stands for one algorithm, and rustls knows which schemes are forbidden.
    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match crypto::verify_tls13_signature(message, certificate, signed, &self.algorithms) {
            Err(Error::InvalidCertificate(_)) => self.verify_with_key(message, certificate, signed, 1),
            verdict => verdict,
        }
    }

    /// The schemes that ring can check.
    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

impl From<Defect> for Error {
    /// Carries the reason through rustls, to be shown as it is.
    fn from(defect: Defect) -> Self {
        CertificateError::Other(OtherError(Arc::new(defect))).into()
    }
}
