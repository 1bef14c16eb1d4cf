//! Finds the database among the hosts of its URL, and logs in with or without TLS, as libpq would.

use std::error::Error as _;
use std::io;
use std::time::Duration;

use parking_lot::Mutex;
use rand::seq::SliceRandom;
use tokio::time::timeout;
use tokio_postgres::config::{LoadBalanceHosts, SslMode, SslNegotiation, TargetSessionAttrs};
use tokio_postgres::error::SqlState;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Error, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::Address;
use super::failure::{ConnectError, cause};
use super::host::{Host, Route};
use super::tls::{self, Encryption};

/// The half of a connection that does its input and output, for as long as it is polled.
pub(super) type Driver = tokio_postgres::Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>;

/// Opens connections, and remembers where it last succeeded so that a silent host is waited for only once.
pub(super) struct Dialer {
    hosts: Vec<Host>,
    login: Config,
    encryption: Encryption,
    tls: MakeRustlsConnect,
    last_route: Mutex<Option<Route>>,
}

/// Why one route gave no connection.
pub(super) struct LoginFailure {
    pub(super) error: Error,
    /// The error of a second attempt, made with TLS if the first was without, or the other way round.
    retry_error: Option<Error>,
}

impl Dialer {
    /// Reads the files that TLS needs, and fails if it cannot.
    pub(super) fn new(address: &Address) -> Result<Self, ConnectError> {
        let (mut hosts, mut login) = (address.hosts.clone(), address.login.clone());
        if login.get_load_balance_hosts() == LoadBalanceHosts::Random {
            hosts.shuffle(&mut rand::rng());
        }
        // A node would otherwise stay with a standby that it met while the primary was restarting.
        if hosts.len() > 1 && login.get_target_session_attrs() == TargetSessionAttrs::Any {
            login.target_session_attrs(TargetSessionAttrs::ReadWrite);
        }
        let tls = tls::client(&address.tls).map_err(ConnectError::TlsFiles)?;
        Ok(Self { hosts, login, encryption: address.tls.encryption, tls, last_route: Mutex::default() })
    }

    /// How long each address has to accept a login: two seconds, unless the URL says otherwise.
    pub(super) fn timeout(&self) -> Duration {
        self.login.get_connect_timeout().copied().unwrap_or(Duration::from_secs(2))
    }

    /// Tries every address of every host until one accepts the login, starting where the last search ended.
    pub(super) async fn search(&self) -> Result<(Client, Driver), ConnectError> {
        let last = self.last_route();
        let mut hosts: Vec<_> = self.hosts.iter().collect();
        hosts.sort_by_key(|host| last.as_ref().is_none_or(|last| last.host != **host));
        let mut causes = Vec::new();
        let mut is_tls_at_fault = false;
        for host in hosts {
            let mut note = |cause: &str| {
                causes.push(if self.hosts.len() == 1 { cause.to_owned() } else { format!("{host}: {cause}") });
            };
            let found = timeout(self.timeout(), host.routes()).await.unwrap_or_else(|elapsed| Err(elapsed.into()));
            let mut routes = found.unwrap_or_else(|error| {
                note(&format!("its name cannot be looked up: {error}"));
                Vec::new()
            });
            routes.sort_by_key(|route| Some(route) != last.as_ref());
            for route in routes {
                match timeout(self.timeout(), self.log_in(&route)).await {
                    Ok(Ok(connection)) => {
                        *self.last_route.lock() = Some(route);
                        return Ok(connection);
                    }
                    Ok(Err(failure)) => {
                        for error in [Some(failure.error), failure.retry_error].iter().flatten() {
                            is_tls_at_fault |= tls::handshake_failure(error).is_some();
                            note(&self.explain(error));
                        }
                    }
                    Err(_) => note("it does not answer"),
                }
            }
        }
        causes.dedup();
        let causes = causes.join("; ");
        Err(if is_tls_at_fault { ConnectError::Handshake(causes) } else { ConnectError::Unreachable(causes) })
    }

    /// Where the last search ended, unless none has succeeded.
    pub(super) fn last_route(&self) -> Option<Route> {
        self.last_route.lock().clone()
    }

    /// Logs in at one address, with no limit on the time. `allow` and `prefer` get a second attempt of the other kind.
    pub(super) async fn log_in(&self, route: &Route) -> Result<(Client, Driver), LoginFailure> {
        let encryption = if route.address.is_some() { self.encryption } else { Encryption::Disabled };
        let first_mode = match encryption {
            Encryption::Disabled | Encryption::Allowed => SslMode::Disable,
            Encryption::Preferred => SslMode::Prefer,
            Encryption::Required => SslMode::Require,
        };
        let error = match self.attempt(route, first_mode).await {
            Ok(connection) => return Ok(connection),
            Err(error) => error,
        };
        let handshake_failure = tls::handshake_failure(&error);
        let is_refused_by_rule = error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION);
        let second_mode = match encryption {
            Encryption::Allowed if error.as_db_error().is_some() => SslMode::Prefer,
            Encryption::Preferred if handshake_failure.is_some() || is_refused_by_rule => SslMode::Disable,
            _ => return Err(LoginFailure { error, retry_error: None }),
        };
        let retried = self.attempt(route, second_mode).await;
        if let (Ok(_), Some(cause)) = (&retried, handshake_failure) {
            tracing::warn!(
                cause,
                "TLS failed, so a connection to the database is not encrypted, as sslmode=prefer allows"
            );
        }
        retried.map_err(|retry_error| LoginFailure { error, retry_error: Some(retry_error) })
    }

    /// Has the driver connect to one address in one mode.
    async fn attempt(&self, route: &Route, mode: SslMode) -> Result<(Client, Driver), Error> {
        let mut config = self.login.clone();
        config.host(&route.host.name).port(route.host.port).ssl_mode(mode);
        if let Some(address) = route.address {
            config.hostaddr(address);
        }
        config.connect(self.tls.clone()).await
    }

    /// The cause of a failed login. A server too old for direct TLS just hangs up, so that case is spelt out.
    fn explain(&self, error: &Error) -> String {
        let kind = error.source().and_then(|source| source.downcast_ref()).map(io::Error::kind);
        let has_hung_up = matches!(kind, Some(io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset));
        if has_hung_up && self.login.get_ssl_negotiation() == SslNegotiation::Direct {
            return "it hung up on sslnegotiation=direct, which needs PostgreSQL 17 or later with TLS on".into();
        }
        tls::handshake_failure(error).unwrap_or_else(|| cause(error))
    }
}
