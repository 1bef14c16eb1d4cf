//! One X.509 certificate of any version, and the checks that need no other.

use std::net::IpAddr;

use tokio_rustls::rustls::pki_types::{ServerName, SignatureVerificationAlgorithm, UnixTime};
use x509_cert::der::asn1::{AnyRef, UintRef};
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::oid::db::{rfc4519, rfc5280, rfc5912};
use x509_cert::der::{self, Decode, Encode, Reader, SliceReader};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{BasicConstraints, ExtendedKeyUsage, KeyUsage, NameConstraints, SubjectAltName};
use x509_cert::spki::AlgorithmIdentifierOwned;
use x509_cert::time::Time;
use x509_cert::{TbsCertificate, Version};

/// A way to check a signature, from rustls's provider.
pub(super) type Algorithm = &'static dyn SignatureVerificationAlgorithm;

/// Why the database's certificate is refused. A certificate is named by its subject.
#[derive(Debug, thiserror::Error)]
pub(super) enum Defect {
    #[error("its certificate cannot be read: {0}")]
    Unreadable(#[from] der::Error),
    #[error("the certificate {0} expired at {1}")]
    Expired(String, Time),
    #[error("the certificate {0} is not valid before {1}")]
    NotYetValid(String, Time),
    #[error("its certificate comes from {0}, which is not among the root certificates. Name that with sslrootcert")]
    UnknownIssuer(String),
    #[error("a signature was not made by the key of the certificate {0}")]
    BadSignature(String),
    #[error("the certificate {0} may not sign the certificates below it")]
    NotAnAuthority(String),
    #[error("the certificate {0} is not for use by a server")]
    NotForServers(String),
    #[error("its certificate is for {names}, and not for {host}. Use that name, or sslmode=verify-ca")]
    OtherName { names: String, host: String },
    #[error("the certificate {0} has an RSA key of {1} bits, and this program needs 2,048 or more")]
    ShortKey(String, usize),
    #[error("the certificate {0} has a key, or has signed with an algorithm such as SHA-1, that is not supported")]
    UnsupportedAlgorithm(String),
    #[error("the certificate {0} has a critical extension that is not supported")]
    UnsupportedExtension(String),
    #[error("the authority {0} restricts names, so it needs a certificate with a subjectAltName that it allows")]
    RestrictedNames(String),
}

/// A certificate that has been read, and of which nothing has been checked.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Certificate {
    fields: TbsCertificate,
    /// The fields as the issuer encoded and signed them.
    signed_bytes: Vec<u8>,
    signature: Vec<u8>,
}

impl Certificate {
    /// Reads its DER form.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Defect> {
        let parsed = x509_cert::Certificate::from_der(bytes)?;
        let signed_bytes = SliceReader::new(AnyRef::from_der(bytes)?.value())?.tlv_bytes()?.to_vec();
        Ok(Self { fields: parsed.tbs_certificate, signed_bytes, signature: parsed.signature.raw_bytes().to_vec() })
    }

    /// Whose it is, as in `CN=db.example.org`.
    fn subject(&self) -> String {
        self.fields.subject.to_string()
    }

    /// Who it says has signed it, in the same form.
    pub(super) fn issuer(&self) -> String {
        self.fields.issuer.to_string()
    }

    /// Whether it says that the subject of `other` has signed it.
    pub(super) fn names_as_issuer(&self, other: &Self) -> bool {
        self.fields.issuer == other.fields.subject
    }

    /// Checks what must hold of every certificate in a server's chain: its dates, its purpose and its extensions.
    pub(super) fn verify_usable(&self, now: UnixTime) -> Result<(), Defect> {
        let validity = self.fields.validity;
        if now.as_secs() < validity.not_before.to_unix_duration().as_secs() {
            return Err(Defect::NotYetValid(self.subject(), validity.not_before));
        }
        if now.as_secs() > validity.not_after.to_unix_duration().as_secs() {
            return Err(Defect::Expired(self.subject(), validity.not_after));
        }
        if let Some((_, ExtendedKeyUsage(purposes))) = self.fields.get()?
            && !purposes.contains(&rfc5280::ID_KP_SERVER_AUTH)
        {
            return Err(Defect::NotForServers(self.subject()));
        }
        let understood = [BasicConstraints::OID, KeyUsage::OID, ExtendedKeyUsage::OID, SubjectAltName::OID];
        for extension in self.fields.extensions.iter().flatten() {
            if extension.extn_id == NameConstraints::OID {
                return Err(Defect::RestrictedNames(self.subject()));
            }
            if extension.critical && !understood.contains(&extension.extn_id) {
                return Err(Defect::UnsupportedExtension(self.subject()));
            }
        }
        Ok(())
    }

    /// Checks that it may sign a chain that has this many authorities below it. A certificate of version 1 cannot say
    /// so, and counts as an authority only if it is a root that has issued itself.
    pub(super) fn verify_authority(&self, authorities_below: u8, is_root: bool) -> Result<(), Defect> {
        let is_authority = match self.fields.get::<BasicConstraints>()? {
            Some((_, basic)) => basic.ca && basic.path_len_constraint.is_none_or(|most| authorities_below <= most),
            None => is_root && self.fields.version == Version::V1 && self.names_as_issuer(self),
        };
        let may_sign = self.fields.get::<KeyUsage>()?.is_none_or(|(_, usage)| usage.key_cert_sign());
        if is_authority && may_sign { Ok(()) } else { Err(Defect::NotAnAuthority(self.subject())) }
    }

    /// Checks that its key has signed `child`.
    pub(super) fn verify_signed(&self, child: &Self, algorithms: &[Algorithm]) -> Result<(), Defect> {
        let used = contents(&child.fields.signature)?;
        let algorithms = algorithms.iter().copied().filter(|algorithm| *algorithm.signature_alg_id() == used);
        self.verify_signature(algorithms, &child.signed_bytes, &child.signature)
    }

    /// Checks that its key has signed `message`, with the first of the algorithms that is for such a key.
    pub(super) fn verify_signature(
        &self,
        mut algorithms: impl Iterator<Item = Algorithm>,
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), Defect> {
        const SHORTEST_RSA_KEY: usize = 2048;
        let key = &self.fields.subject_public_key_info;
        let (kind, key_bytes) = (contents(&key.algorithm)?, key.subject_public_key.raw_bytes());
        if key.algorithm.oid == rfc5912::RSA_ENCRYPTION {
            let [modulus, _exponent] = <[UintRef; 2]>::from_der(key_bytes)?;
            let bits = 8 * modulus.as_bytes().len();
            if bits < SHORTEST_RSA_KEY {
                return Err(Defect::ShortKey(self.subject(), bits));
            }
        }
        let algorithm = algorithms.find(|algorithm| *algorithm.public_key_alg_id() == kind);
        let algorithm = algorithm.ok_or_else(|| Defect::UnsupportedAlgorithm(self.subject()))?;
        algorithm.verify_signature(key_bytes, message, signature).map_err(|_| Defect::BadSignature(self.subject()))
    }

    /// Checks that it is for this host.
    pub(super) fn verify_name(&self, host: &ServerName) -> Result<(), Defect> {
        let names = self.names(matches!(host, ServerName::IpAddress(_)))?;
        let host = host.to_str().into_owned();
        if names.iter().any(|name| covers(name, &host)) {
            return Ok(());
        }
        let names = if names.is_empty() { "no name".into() } else { names.join(" or ").escape_debug().to_string() };
        Err(Defect::OtherName { names, host })
    }

    /// The names that a host is compared with. As in libpq, the common name counts only if no alternative name is of
    /// the host's own kind: an IP address, or a DNS name.
    fn names(&self, is_host_an_address: bool) -> Result<Vec<String>, Defect> {
        let mut names = Vec::new();
        let mut has_hosts_kind = false;
        for name in self.fields.get::<SubjectAltName>()?.into_iter().flat_map(|(_, names)| names.0) {
            match name {
                GeneralName::DnsName(name) => {
                    has_hosts_kind |= !is_host_an_address;
                    names.push(name.to_string());
                }
                GeneralName::IpAddress(octets) => {
                    has_hosts_kind |= is_host_an_address;
                    let v4 = <[u8; 4]>::try_from(octets.as_bytes()).map(IpAddr::from);
                    let address = v4.or_else(|_| <[u8; 16]>::try_from(octets.as_bytes()).map(IpAddr::from));
                    names.extend(address.map(|address| address.to_string()));
                }
                _ => {}
            }
        }
        let mut attributes = self.fields.subject.0.iter().flat_map(|part| part.0.iter());
        if !has_hosts_kind && let Some(common) = attributes.find(|attribute| attribute.oid == rfc4519::CN) {
            names.push(String::from_utf8_lossy(common.value.value()).into_owned());
        }
        names.dedup();
        Ok(names)
    }
}

/// An algorithm's identifier without its tag and length, which is how rustls writes one.
fn contents(identifier: &AlgorithmIdentifierOwned) -> der::Result<Vec<u8>> {
    Ok(AnyRef::from_der(&identifier.to_der()?)?.value().to_vec())
}

/// Whether a certificate's name stands for a host. A leading `*.` stands for exactly one label.
fn covers(name: &str, host: &str) -> bool {
    match (name.strip_prefix("*."), host.split_once('.')) {
        (Some(parent), Some((_, hosts_parent))) => parent.eq_ignore_ascii_case(hosts_parent),
        _ => name.eq_ignore_ascii_case(host),
    }
}

#[cfg(test)]
mod tests {
    use super::covers;

    #[test]
    fn a_wildcard_stands_for_one_label() {
        assert!(covers("DB.example.org", "db.example.org") && covers("*.example.org", "db.Example.org"));
        for host in ["example.org", "a.db.example.org", "db.example.org.uk", "org"] {
            assert!(!covers("*.example.org", host), "{host}");
        }
    }
}
