//! A database's URL, as libpq reads it. Nothing here ever quotes it, since it may hold a password.

use std::fmt;

use tokio_postgres::Config;
use tokio_postgres::config::SslNegotiation;

use super::host::Host;
use super::parameters::{Environment, Parameters};
use super::tls::{Encryption, TlsSettings};
use crate::store::OpenError;

/// Where a PostgreSQL database is, and how to enter it.
#[derive(Clone)]
pub struct Address {
    /// There is at least one.
    pub(super) hosts: Vec<Host>,
    /// The user, the password and the other settings that all hosts share. It names no host.
    pub(super) login: Config,
    pub(super) tls: TlsSettings,
}

impl Address {
    /// Reads what follows `postgres://`, and the variables that stand in for parameters. The driver knows too little of
    /// hosts and TLS, so it is handed only the rest.
    pub(in crate::store) fn parse(url: &str, environment: Environment) -> Result<Self, OpenError> {
        const DEFAULTS: &str = "application_name=oddclusters&keepalives_idle=30";
        let malformed = || {
            OpenError::from(
                "The database's URL cannot be read. Write it as postgres://USER@HOST:PORT/NAME?sslmode=MODE. \
                 Put the password in PGPASSWORD, or after USER: with its punctuation percent-encoded.",
            )
        };
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        // The rest of such a password would be taken for a host's name, or all of it for the database's.
        if place.matches('@').count() > 1 || query.contains('@') || place.to_lowercase().contains("password=") {
            return Err(malformed());
        }
        let (user, place) = place.split_at(place.find('@').map_or(0, |at| at + 1));
        let (authority, name) = place.split_once('/').unwrap_or((place, ""));
        let mut parameters = Parameters::read(query, environment);
        if user.contains(':') {
            parameters.ignore_variable("password");
        }
        let hosts = Host::list(authority, &mut parameters)?.ok_or_else(malformed)?;
        let tls = TlsSettings::take(&mut parameters, environment)?;
        let login = format!("postgres://{user}/{name}?{DEFAULTS}&{}", parameters.into_query()?);
        let login: Config = login.parse().map_err(|_| malformed())?;
        if login.get_ssl_negotiation() == SslNegotiation::Direct && tls.encryption != Encryption::Required {
            return Err("The database's sslnegotiation=direct needs sslmode=require, verify-ca or verify-full.".into());
        }
        Ok(Self { hosts, login, tls })
    }
}

impl fmt::Display for Address {
    /// Writes the database's name, and its hosts.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.login.get_dbname().or(self.login.get_user()).unwrap_or("of this user");
        let hosts: Vec<_> = self.hosts.iter().map(Host::to_string).collect();
        write!(f, "{name} at {}", hosts.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::postgres::tls::{Authorities, Trust};

    fn parse(url: &str, variables: &[(&str, &str)]) -> Result<Address, OpenError> {
        Address::parse(url, &|name| variables.iter().find(|(it, _)| *it == name).map(|(_, value)| value.into()))
    }

    #[track_caller]
    fn refusal(url: &str, variables: &[(&str, &str)]) -> String {
        parse(url, variables).err().expect(url).to_string()
    }

    #[test]
    fn a_password_is_read_and_never_written() {
        for (url, variable) in [
            ("ada:s%40c%26ret@db:6000/club", "other"),
            ("ada@db:6000/club?password=s%40c%26ret", "other"),
            ("ada@db:6000/club", "s@c&ret"),
        ] {
            let address = parse(url, &[("PGPASSWORD", variable)]).unwrap();
            assert_eq!(address.login.get_password(), Some(&b"s@c&ret"[..]));
            assert_eq!(address.to_string(), "club at db:6000");
        }
        for url in [
            "ada:se@cret@db/club",
            "ada:se?cret@db/club",
            "ada:secret/club",
            "db?password=se@cret",
            "db/&password=secret",
        ] {
            let error = refusal(url, &[]);
            assert!(error.contains("cannot be read") && !error.contains("cret"), "{error}");
        }
        let error = refusal("db?password=se&cret", &[]);
        assert!(error.contains("%26") && !error.contains("cret"), "{error}");
    }

    #[test]
    fn hosts_are_read_as_libpq_reads_them() {
        for (url, hosts) in [
            ("a,b:6000,[::1]:6001/club", "a:5432,b:6000,[::1]:6001"),
            ("a/club?port=6000", "a:6000"),
            ("a:6000/club?host=b,c", "b:6000,c:6000"),
            ("/club?host=a,b&port=1,2", "a:1,b:2"),
            ("/club?hostaddr=127.0.0.1", "127.0.0.1:5432"),
            #[cfg(unix)]
            ("%2Frun%2Fpostgresql/club", "/run/postgresql"),
        ] {
            assert_eq!(parse(url, &[]).unwrap().to_string(), format!("club at {hosts}"));
        }
        assert!(refusal("a,b,c/club?port=1,2", &[]).contains("as many values of port"));
        assert!(refusal("/club", &[]).contains("cannot be read"));
    }

    #[test]
    fn a_parameter_that_cannot_be_honoured_is_named() {
        for (query, complaint) in [
            ("colour=red", "colour in the database's URL is not supported"),
            ("password=x&sslcrl=list.pem", "sslcrl in the database's URL is not supported"),
            ("gssencmode=require", "gssencmode in the database's URL is supported only as disable or prefer"),
            ("connect_timeout=soon", "connect_timeout in the database's URL has a value that is not valid"),
            ("port=many", "port in the database's URL has a value that is not valid"),
            ("sslmode=verify", "sslmode in the database's URL must be disable, allow"),
            ("sslcert=me.pem", "sslcert in the database's URL needs sslkey"),
            ("sslnegotiation=direct", "sslnegotiation=direct needs sslmode=require"),
        ] {
            let error = refusal(&format!("db/club?{query}"), &[]);
            assert!(error.contains(complaint), "{error}");
        }
        assert!(refusal("db", &[("PGSSLMODE", "yes")]).contains("The variable PGSSLMODE must be"));
        assert!(refusal("db", &[("PGSSLCRL", "list.pem")]).contains("The variable PGSSLCRL is not supported"));
        let harmless = "db?gssencmode=disable&keepalives_count=3&client_encoding=UTF8&target_session_attrs=primary";
        assert_eq!(parse(harmless, &[]).unwrap().login.get_keepalives_retries(), Some(3));
    }

    #[test]
    fn the_mode_and_the_root_certificate_say_what_is_checked() {
        let file = || Authorities::File("my ca.pem".into());
        let root = [("PGSSLROOTCERT", "my ca.pem")];
        for (query, variables, encryption, trust) in [
            ("", &[][..], Encryption::Preferred, Trust::Anybody),
            ("", &root, Encryption::Preferred, Trust::Issuer(file())),
            ("", &[("PGSSLMODE", "require")], Encryption::Required, Trust::Anybody),
            ("sslmode=disable", &[("PGSSLMODE", "require")], Encryption::Disabled, Trust::Anybody),
            ("sslmode=allow", &[], Encryption::Allowed, Trust::Anybody),
            ("sslmode=require", &root, Encryption::Required, Trust::Issuer(file())),
            ("sslmode=verify-ca&sslrootcert=my%20ca.pem", &[], Encryption::Required, Trust::Issuer(file())),
            ("sslmode=verify-full", &root, Encryption::Required, Trust::IssuerAndName(file())),
            ("sslrootcert=my%20ca.pem", &[], Encryption::Required, Trust::IssuerAndName(file())),
            ("sslmode=verify-ca", &[], Encryption::Required, Trust::IssuerAndName(Authorities::System)),
            ("sslrootcert=system", &root, Encryption::Required, Trust::IssuerAndName(Authorities::System)),
        ] {
            let tls = parse(&format!("db/club?{query}"), variables).unwrap().tls;
            assert_eq!((tls.encryption, tls.trust), (encryption, trust), "{query} {variables:?}");
        }
    }
}
