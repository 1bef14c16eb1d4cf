//! libpq's connection parameters, from a URL's query or from their variables. An error never quotes a value.

use std::ffi::OsString;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use tokio_postgres::Config;

use crate::store::OpenError;

/// Looks up an environment variable.
pub(super) type Environment<'a> = &'a dyn Fn(&str) -> Option<OsString>;

/// Where a parameter was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Url,
    Variable(&'static str),
}

/// A parameter as it was given.
pub(super) struct Parameter {
    name: String,
    /// Percent-encoded, as in a URL.
    encoded: String,
    pub(super) source: Source,
    /// Whether its name may really be the rest of a password that holds a bare `&`.
    follows_password: bool,
}

impl Parameter {
    /// Its value, decoded.
    pub(super) fn value(&self) -> String {
        percent_decode_str(&self.encoded).decode_utf8_lossy().into_owned()
    }

    /// The error that names this parameter or its variable, and goes on with `complaint`.
    pub(super) fn refuse(&self, complaint: &str) -> OpenError {
        match self.source {
            Source::Url => format!("The parameter {} in the database's URL {complaint}.", self.name.escape_debug()),
            Source::Variable(variable) => format!("The variable {variable} {complaint}."),
        }
        .into()
    }

    /// The parameter as the driver spells it, or `None` if it asks for what happens anyway.
    fn for_driver(&self) -> Result<Option<String>, OpenError> {
        let only = |values: &[&str]| match values.contains(&self.value().as_str()) {
            true => Ok(None),
            false => Err(self.refuse(&format!("is supported only as {}", values.join(" or ")))),
        };
        let (name, encoded) = match (self.name.as_str(), self.encoded.as_str()) {
            ("gssencmode", _) => return only(&["disable", "prefer"]),
            ("client_encoding", _) => return only(&["UTF8", "utf8", "UTF-8", "utf-8", "auto"]),
            ("sslcompression", _) => return only(&["0"]),
            ("sslsni", _) => return only(&["1"]),
            ("ssl_min_protocol_version", _) => return only(&["TLSv1", "TLSv1.1", "TLSv1.2"]),
            ("fallback_application_name", _) => return Ok(None),
            ("keepalives_count", count) => ("keepalives_retries", count),
            ("target_session_attrs", "primary") => ("target_session_attrs", "read-write"),
            ("target_session_attrs", "standby" | "prefer-standby") => return only(&["any", "read-write", "primary"]),
            (name, encoded) if Parameters::OF_DRIVER.contains(&name) => (name, encoded),
            (name, _) if self.follows_password && !Parameters::UNSUPPORTED.contains(&name) => {
                return Err("A parameter after the password in the database's URL is not supported. \
                            Remove it, or write an & in the password as %26."
                    .into());
            }
            _ => return Err(self.refuse("is not supported. Remove it")),
        };
        let pair = format!("{name}={encoded}");
        match format!("postgres://?{pair}").parse::<Config>() {
            Ok(_) => Ok(Some(pair)),
            Err(_) => Err(self.refuse("has a value that is not valid")),
        }
    }
}

/// The parameters that nobody has taken yet. Of two with one name, the later counts.
pub(super) struct Parameters(Vec<Parameter>);

impl Parameters {
    /// The variables that are read, each with the parameter that overrides it. Some are read only to be refused, since
    /// they ask for a check that would otherwise be skipped in silence.
    const VARIABLES: &[(&str, &str)] = &[
        ("PGCHANNELBINDING", "channel_binding"),
        ("PGCONNECT_TIMEOUT", "connect_timeout"),
        ("PGGSSENCMODE", "gssencmode"),
        ("PGPASSWORD", "password"),
        ("PGREQUIREAUTH", "require_auth"),
        ("PGREQUIREPEER", "requirepeer"),
        ("PGSSLCERT", "sslcert"),
        ("PGSSLCRL", "sslcrl"),
        ("PGSSLCRLDIR", "sslcrldir"),
        ("PGSSLKEY", "sslkey"),
        ("PGSSLMINPROTOCOLVERSION", "ssl_min_protocol_version"),
        ("PGSSLMODE", "sslmode"),
        ("PGSSLNEGOTIATION", "sslnegotiation"),
        ("PGSSLROOTCERT", "sslrootcert"),
    ];
    /// The parameters that the driver reads itself.
    const OF_DRIVER: &[&str] = &[
        "application_name",
        "channel_binding",
        "connect_timeout",
        "dbname",
        "keepalives",
        "keepalives_idle",
        "keepalives_interval",
        "keepalives_retries",
        "load_balance_hosts",
        "options",
        "password",
        "sslnegotiation",
        "target_session_attrs",
        "tcp_user_timeout",
        "user",
    ];
    /// The other parameters that libpq is commonly given. These are safe to name wherever they stand.
    const UNSUPPORTED: &[&str] = &[
        "gsslib",
        "krbsrvname",
        "passfile",
        "replication",
        "require_auth",
        "requirepeer",
        "requiressl",
        "service",
        "ssl_max_protocol_version",
        "sslcertmode",
        "sslcrl",
        "sslcrldir",
        "sslpassword",
    ];

    /// Reads a URL's query, and the variables of the parameters that it lacks. An empty variable counts as unset.
    pub(super) fn read(query: &str, environment: Environment) -> Self {
        let mut given = Vec::new();
        let mut follows_password = false;
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (name, encoded) = pair.split_once('=').unwrap_or((pair, ""));
            let name = percent_decode_str(name).decode_utf8_lossy().into_owned();
            let is_password = name.ends_with("password");
            given.push(Parameter { name, encoded: encoded.to_owned(), source: Source::Url, follows_password });
            follows_password |= is_password;
        }
        for &(variable, name) in Self::VARIABLES {
            if let Some(value) = environment(variable).filter(|value| !value.is_empty())
                && given.iter().all(|parameter| parameter.name != name)
            {
                let encoded = percent_encode(value.as_encoded_bytes(), NON_ALPHANUMERIC).to_string();
                let source = Source::Variable(variable);
                given.push(Parameter { name: name.to_owned(), encoded, source, follows_password: false });
            }
        }
        Self(given)
    }

    /// Removes every parameter of this name, and returns them in order.
    pub(super) fn take_all(&mut self, name: &str) -> Vec<Parameter> {
        self.0.extract_if(.., |parameter| parameter.name == name).collect()
    }

    /// Removes a parameter. One with an empty value counts as absent.
    pub(super) fn take(&mut self, name: &str) -> Option<Parameter> {
        self.take_all(name).pop().filter(|parameter| !parameter.encoded.is_empty())
    }

    /// Forgets a parameter's variable, because another part of the URL gives its value.
    pub(super) fn ignore_variable(&mut self, name: &str) {
        self.0.retain(|parameter| parameter.name != name || parameter.source == Source::Url);
    }

    /// The rest as a query for the driver, or the error that names the first that it would not understand.
    pub(super) fn into_query(self) -> Result<String, OpenError> {
        let pairs: Result<Vec<_>, _> =
            self.0.iter().filter_map(|parameter| parameter.for_driver().transpose()).collect();
        Ok(pairs?.join("&"))
    }
}
