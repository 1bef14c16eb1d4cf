//! A database's URL, as libpq reads it. Nothing here ever quotes it, since it may hold a password.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};

use super::tls::Trust;
use crate::store::OpenError;

/// Where a PostgreSQL database is, and how to enter it.
#[derive(Clone)]
pub struct Address {
    pub(super) config: Config,
    pub(super) trust: Trust,
}

impl FromStr for Address {
    type Err = OpenError;

    /// Takes `sslmode` and `sslrootcert` out, since the driver knows too little of them, and hands it the rest.
    fn from_str(url: &str) -> Result<Self, OpenError> {
        let malformed = || {
            OpenError::from(
                "The database's URL cannot be read. Write it as postgres://USER@HOST:PORT/NAME?sslmode=MODE. \
                 Put the password in PGPASSWORD, or after USER: with its punctuation percent-encoded.",
            )
        };
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        // The driver would take the rest of such a password for a host's name, or all of it for the database's.
        if place.matches('@').count() > 1 || query.contains('@') || place.to_lowercase().contains("password=") {
            return Err(malformed());
        }
        let (mut mode, mut roots, mut others) = ("prefer", None, Vec::new());
        for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
            match parameter.split_once('=') {
                Some(("sslmode", value)) => mode = value,
                Some(("sslrootcert", value)) => roots = Some(percent_encoding::percent_decode_str(value)),
                _ => others.push(parameter),
            }
        }
        let mut config: Config = format!("{place}?{}", others.join("&")).parse().map_err(|_| malformed())?;
        if config.get_hosts().is_empty() {
            return Err(malformed());
        }
        let roots = roots.map(|path| path.decode_utf8_lossy().into_owned());
        let (ssl_mode, trust) = match (mode, roots.as_deref()) {
            ("disable", _) => (SslMode::Disable, Trust::Anybody),
            ("allow" | "prefer", None) => (SslMode::Prefer, Trust::Anybody),
            ("require", None) => (SslMode::Require, Trust::Anybody),
            ("verify-ca" | "verify-full", None) => (SslMode::Require, Trust::System),
            ("allow" | "prefer" | "require" | "verify-ca" | "verify-full", Some(roots)) => {
                (SslMode::Require, if roots == "system" { Trust::System } else { Trust::File(PathBuf::from(roots)) })
            }
            _ => return Err("The database's sslmode must be disable, prefer, require or verify-full.".into()),
        };
        config.ssl_mode(ssl_mode);
        Ok(Self { config, trust })
    }
}

impl Address {
    /// Uses this password, unless the URL had one.
    pub(in crate::store) fn or_password(mut self, password: Option<&[u8]>) -> Self {
        if let Some(password) = password.filter(|_| self.config.get_password().is_none()) {
            self.config.password(password);
        }
        self
    }
}

impl fmt::Display for Address {
    /// Writes the database's name, and its first host and port.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.config.get_dbname().or(self.config.get_user()).unwrap_or("of this user");
        let port = self.config.get_ports().first().unwrap_or(&5432);
        match &self.config.get_hosts()[0] {
            Host::Tcp(host) => write!(f, "{name} at {host}:{port}"),
            #[cfg(unix)]
            Host::Unix(folder) => write!(f, "{name} at {}", folder.display()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_read_and_never_written() {
        for url in ["postgres://ada:s%40cret@db:6000/club", "postgresql://ada@db:6000/club?password=s%40cret"] {
            let address = url.parse::<Address>().unwrap().or_password(Some(b"other"));
            assert_eq!(address.config.get_password(), Some(&b"s@cret"[..]));
            assert_eq!(address.to_string(), "club at db:6000");
        }
        for url in [
            "ada:se@cret@db/club",
            "ada:se?cret@db/club",
            "ada:secret/club",
            "db?password=se@cret",
            "db?secret=1",
            "db/club&password=secret",
        ] {
            let error = format!("postgres://{url}").parse::<Address>().err().expect(url).to_string();
            assert!(error.contains("cannot be read") && !error.contains("cret"), "{error}");
        }
    }

    #[test]
    fn a_root_certificate_or_a_verifying_mode_demands_tls() {
        for (query, mode, trust) in [
            ("", SslMode::Prefer, Trust::Anybody),
            ("sslmode=disable", SslMode::Disable, Trust::Anybody),
            ("sslmode=require&application_name=x", SslMode::Require, Trust::Anybody),
            ("sslmode=verify-full", SslMode::Require, Trust::System),
            ("sslrootcert=system", SslMode::Require, Trust::System),
            ("sslmode=verify-ca&sslrootcert=my%20ca.pem", SslMode::Require, Trust::File("my ca.pem".into())),
        ] {
            let address: Address = format!("postgres://db/club?{query}").parse().unwrap();
            assert_eq!((address.config.get_ssl_mode(), address.trust), (mode, trust), "{query}");
        }
        assert!("postgres://db/club?sslmode=verify".parse::<Address>().is_err());
    }
}
