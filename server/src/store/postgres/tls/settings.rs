//! What `sslmode`, `sslrootcert`, `sslcert` and `sslkey` ask for.

use std::path::{Path, PathBuf};

use crate::store::OpenError;
use crate::store::postgres::parameters::{Environment, Parameters, Source};

/// Whether a connection is encrypted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::store::postgres) enum Encryption {
    Disabled,
    /// Only if the database refuses a plain connection.
    Allowed,
    /// Unless the database lacks TLS or refuses it, or the handshake fails.
    Preferred,
    Required,
}

/// What is checked of the database's certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::store::postgres) enum Trust {
    /// Nothing. The link is only encrypted.
    Anybody,
    /// That one of the authorities vouches for it.
    Issuer(Authorities),
    /// That, and that it is for the host's name.
    IssuerAndName(Authorities),
}

/// Where the trusted root certificates are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::store::postgres) enum Authorities {
    System,
    /// A PEM file.
    File(PathBuf),
}

/// The PEM files with which this node proves who it is.
#[derive(Clone)]
pub(super) struct Identity {
    pub(super) certificate: PathBuf,
    pub(super) key: PathBuf,
}

/// All that an operator has said about TLS.
#[derive(Clone)]
pub(in crate::store::postgres) struct TlsSettings {
    pub(in crate::store::postgres) encryption: Encryption,
    pub(in crate::store::postgres) trust: Trust,
    pub(super) identity: Option<Identity>,
}

impl TlsSettings {
    /// Takes the parameters of TLS. It is stricter than libpq in one case: a URL that names a root certificate and no
    /// mode means `verify-full`, where libpq would give up encryption if the check failed.
    pub(in crate::store::postgres) fn take(
        parameters: &mut Parameters,
        environment: Environment,
    ) -> Result<Self, OpenError> {
        let (mode, root) = (parameters.take("sslmode"), parameters.take("sslrootcert"));
        let is_root_in_url = root.as_ref().is_some_and(|root| root.source == Source::Url);
        let authorities = match root.map(|root| root.value()) {
            Some(root) if root == "system" => Some(Authorities::System),
            Some(path) => Some(Authorities::File(path.into())),
            None => Self::default_root(environment).map(Authorities::File),
        };
        let mode = match mode {
            Some(mode) => Mode::named(&mode.value())
                .ok_or_else(|| mode.refuse("must be disable, allow, prefer, require, verify-ca or verify-full"))?,
            None if is_root_in_url => Mode::VerifyFull,
            None => Mode::Unverified(Encryption::Preferred),
        };
        let (encryption, trust) = match (mode, authorities) {
            (Mode::Unverified(Encryption::Disabled), _) => (Encryption::Disabled, Trust::Anybody),
            (Mode::Unverified(encryption), None) => (encryption, Trust::Anybody),
            // The system's authorities sign for anybody who has a name, so they prove nothing without it.
            (_, None | Some(Authorities::System)) => (Encryption::Required, Trust::IssuerAndName(Authorities::System)),
            (Mode::Unverified(encryption), Some(file)) => (encryption, Trust::Issuer(file)),
            (Mode::VerifyCa, Some(file)) => (Encryption::Required, Trust::Issuer(file)),
            (Mode::VerifyFull, Some(file)) => (Encryption::Required, Trust::IssuerAndName(file)),
        };
        Ok(Self { encryption, trust, identity: Self::take_identity(parameters)? })
    }

    /// The file of root certificates that libpq uses unasked, if it exists.
    fn default_root(environment: Environment) -> Option<PathBuf> {
        let (home, folder) = if cfg!(windows) { ("APPDATA", "postgresql") } else { ("HOME", ".postgresql") };
        Some(Path::new(&environment(home)?).join(folder).join("root.crt")).filter(|path| path.exists())
    }

    /// Takes `sslcert` and `sslkey`. A variable that names no existing certificate is ignored, as in libpq, where it
    /// is the usual way to ask for none.
    fn take_identity(parameters: &mut Parameters) -> Result<Option<Identity>, OpenError> {
        let (certificate, key) = (parameters.take("sslcert"), parameters.take("sslkey"));
        let certificate = certificate.filter(|given| given.source == Source::Url || Path::new(&given.value()).exists());
        let Some(certificate) = certificate else { return Ok(None) };
        let key = key.ok_or_else(|| certificate.refuse("needs sslkey or PGSSLKEY to name the certificate's key"))?;
        Ok(Some(Identity { certificate: certificate.value().into(), key: key.value().into() }))
    }
}

/// A value of `sslmode`.
enum Mode {
    /// One of the modes that check the certificate only if there is a root certificate.
    Unverified(Encryption),
    VerifyCa,
    VerifyFull,
}

impl Mode {
    /// The mode that libpq knows by this name.
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "disable" => Self::Unverified(Encryption::Disabled),
            "allow" => Self::Unverified(Encryption::Allowed),
            "prefer" => Self::Unverified(Encryption::Preferred),
            "require" => Self::Unverified(Encryption::Required),
            "verify-ca" => Self::VerifyCa,
            "verify-full" => Self::VerifyFull,
            _ => return None,
        })
    }
}
