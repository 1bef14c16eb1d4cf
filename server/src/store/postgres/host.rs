//! The servers that a database's URL names, and the addresses at which each may be found.

use std::net::IpAddr;
use std::str::FromStr;
use std::{fmt, io};

use percent_encoding::percent_decode_str;

use super::parameters::Parameters;
use crate::store::OpenError;

/// One entry in a URL's list of hosts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Host {
    /// A name, an IP address, or the folder of a Unix socket. A certificate is checked against this.
    pub(super) name: String,
    pub(super) port: u16,
    /// Where to connect without looking the name up, from `hostaddr`.
    address: Option<IpAddr>,
}

impl Host {
    /// PostgreSQL's own port.
    const DEFAULT_PORT: u16 = 5432;

    /// Reads `HOST:PORT,HOST:PORT`, whose parts the parameters `host`, `port` and `hostaddr` replace. Gives `None` if
    /// there is no host, or the list cannot be read.
    pub(super) fn list(authority: &str, parameters: &mut Parameters) -> Result<Option<Vec<Self>>, OpenError> {
        let entries = authority.split(',').filter(|_| !authority.is_empty()).map(Self::split);
        let Some((mut names, mut ports)) = entries.collect::<Option<(Vec<_>, Vec<_>)>>() else { return Ok(None) };
        if let Some(given) = Self::values(parameters, "host")? {
            names = given;
        }
        if let Some(given) = Self::values(parameters, "port")? {
            ports = given;
        }
        let addresses: Vec<IpAddr> = Self::values(parameters, "hostaddr")?.unwrap_or_default();
        if names.iter().all(String::is_empty) {
            names = addresses.iter().map(IpAddr::to_string).collect();
        }
        if names.is_empty() || names.iter().any(String::is_empty) {
            return Ok(None);
        }
        if ports.len() <= 1 {
            ports.resize(names.len(), ports.first().copied().unwrap_or(Self::DEFAULT_PORT));
        }
        if ports.len() != names.len() || ![0, names.len()].contains(&addresses.len()) {
            return Err("The database's URL must have as many values of port and of hostaddr as it has hosts.".into());
        }
        let host = |(index, name)| Self { name, port: ports[index], address: addresses.get(index).copied() };
        Ok(Some(names.into_iter().enumerate().map(host).collect()))
    }

    /// The name and the port of `HOST`, `HOST:PORT` or `[IPV6]:PORT`.
    fn split(entry: &str) -> Option<(String, u16)> {
        let (name, rest) = match entry.strip_prefix('[') {
            Some(bracketed) => bracketed.split_once(']')?,
            None => entry.split_at(entry.find(':').unwrap_or(entry.len())),
        };
        let port = match rest {
            "" | ":" => Self::DEFAULT_PORT,
            _ => rest.strip_prefix(':')?.parse().ok()?,
        };
        Some((percent_decode_str(name).decode_utf8().ok()?.into_owned(), port))
    }

    /// Takes a parameter that is a list with commas between, if it is given.
    fn values<T: FromStr>(parameters: &mut Parameters, name: &str) -> Result<Option<Vec<T>>, OpenError> {
        let mut values = Vec::new();
        for parameter in parameters.take_all(name) {
            for value in parameter.value().split_terminator(',') {
                values.push(value.parse().map_err(|_| parameter.refuse("has a value that is not valid"))?);
            }
        }
        Ok((!values.is_empty()).then_some(values))
    }

    /// Whether it is reached through a Unix socket.
    fn is_local_socket(&self) -> bool {
        cfg!(unix) && self.address.is_none() && self.name.starts_with('/')
    }

    /// Looks its name up, and gives a route for each address.
    pub(super) async fn routes(&self) -> io::Result<Vec<Route>> {
        let route = |address| Route { host: self.clone(), address };
        if self.is_local_socket() || self.address.is_some() {
            return Ok(vec![route(self.address)]);
        }
        let found = tokio::net::lookup_host((self.name.as_str(), self.port)).await?;
        Ok(found.map(|address| route(Some(address.ip()))).collect())
    }
}

impl fmt::Display for Host {
    /// Writes it as a URL would, or a socket's folder alone.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            folder if self.is_local_socket() => f.write_str(folder),
            name if name.contains(':') => write!(f, "[{name}]:{}", self.port),
            name => write!(f, "{name}:{}", self.port),
        }
    }
}

/// One address of one host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Route {
    pub(super) host: Host,
    /// `None` for a Unix socket.
    pub(super) address: Option<IpAddr>,
}
