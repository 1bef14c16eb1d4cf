//! Servers and rooms, as people type and paste them.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use oddclusters_protocol::{HandoffCode, RoomId, TournamentId};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use url::Url;

/// Where a server is, perhaps under a path behind a proxy.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct ServerUrl {
    is_secure: bool,
    /// In lower case. An IPv6 address has its brackets.
    host: String,
    port: u16,
    /// Empty, or with a leading and no trailing slash.
    path: String,
    /// Whether this client runs inside that server, and so reaches it through no network and no proxy.
    is_in_process: bool,
}

impl ServerUrl {
    /// The port of `serve` and `host`, and so of an address with neither scheme nor port.
    pub const DEFAULT_PORT: u16 = 7878;

    /// The same address, for a client that runs inside that server.
    pub(super) fn in_process(self) -> Self {
        Self { is_in_process: true, ..self }
    }

    /// Whether it is reached over TLS.
    pub(crate) fn is_secure(&self) -> bool {
        self.is_secure
    }

    /// The name or address to connect to, and the port.
    pub(crate) fn endpoint(&self) -> (&str, u16) {
        (self.host.trim_matches(['[', ']']), self.port)
    }

    /// The host, with the port unless the scheme implies it.
    pub(crate) fn authority(&self) -> String {
        if self.port == scheme_port(self.is_secure) {
            self.host.clone()
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }

    /// A route's whole path on this server. Only a proxy knows the sub-path.
    pub(crate) fn route(&self, route: &str) -> String {
        if self.is_in_process { route.to_owned() } else { format!("{}{route}", self.path) }
    }

    /// The invitation link of a room.
    pub(crate) fn link(&self, room: RoomId) -> String {
        format!("{self}/r/{room}")
    }

    /// The link of a tournament.
    pub(crate) fn tournament_link(&self, id: TournamentId) -> String {
        format!("{self}/t/{id}")
    }

    /// The command that visits this server's machine over ssh, up to its playing command. `user` is the name to log in
    /// with, where that matters.
    pub fn ssh_command(&self, port: u16, user: Option<&str>) -> String {
        const USUAL_PORT: u16 = 22;
        let port = if port == USUAL_PORT { String::new() } else { format!(" -p {port}") };
        let user = user.map(|user| format!("{user}@")).unwrap_or_default();
        format!("ssh -t{port} {user}{}", self.endpoint().0)
    }

    /// Whether only this machine can reach it by this name.
    pub(crate) fn is_loopback(&self) -> bool {
        matches!(self.host.as_str(), "localhost" | "127.0.0.1" | "[::1]")
    }

    /// Whether what is sent there crosses a network unencrypted.
    pub(crate) fn is_exposed(&self) -> bool {
        !self.is_secure && !self.is_loopback() && !self.is_in_process
    }

    /// Whether two addresses name the same server. All of loopback's names count as one.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let same_host = self.host == other.host || self.is_loopback() && other.is_loopback();
        same_host && (self.is_secure, self.port, &self.path) == (other.is_secure, other.port, &other.path)
    }
}

/// The port that a scheme implies.
fn scheme_port(is_secure: bool) -> u16 {
    if is_secure { 443 } else { 80 }
}

impl From<SocketAddr> for ServerUrl {
    /// The URL of a local listener. One that listens on every interface is reached through loopback.
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V4(v4) if v4.ip().is_unspecified() => Ipv4Addr::LOCALHOST.to_string(),
            SocketAddr::V6(v6) if v6.ip().is_unspecified() => format!("[{}]", Ipv6Addr::LOCALHOST),
            SocketAddr::V4(v4) => v4.ip().to_string(),
            SocketAddr::V6(v6) => format!("[{}]", v6.ip()),
        };
        Self { is_secure: false, host, port: address.port(), path: String::new(), is_in_process: false }
    }
}

impl FromStr for ServerUrl {
    type Err = String;

    /// Takes `host`, `host:port`, or an `http`, `https`, `ws` or `wss` URL.
    fn from_str(text: &str) -> Result<Self, String> {
        parse_server(text)
            .ok_or_else(|| "That is not a server's address. Write one as host:7878 or https://host.".to_owned())
    }
}

/// Reads a server's address, with or without its scheme. `None` if it is not one.
fn parse_server(text: &str) -> Option<ServerUrl> {
    let text = text.trim();
    let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
    let (is_secure, default_port) = match scheme.to_ascii_lowercase().as_str() {
        "" => (false, ServerUrl::DEFAULT_PORT),
        "http" | "ws" => (false, scheme_port(false)),
        "https" | "wss" => (true, scheme_port(true)),
        _ => return None,
    };
    // `Url` repairs these slips silently. They are refused, since a token must not go to a guessed address.
    let authority = rest.split(['/', '?', '#']).next()?;
    let has_blank = rest.contains(|c: char| c == ' ' || c.is_ascii_control());
    if has_blank || !authority.is_ascii() || authority.contains('@') || authority.ends_with(':') {
        return None;
    }
    // `Url` cannot read the zone of an IPv6 address, as in `[fe80::1%eth0]`, so an address is kept as it was written.
    let ipv6 = authority.find(']').map(|end| &authority[..=end]);
    let zone = ipv6.and_then(|ipv6| ipv6.get(ipv6.find('%')?..ipv6.len() - 1)).unwrap_or_default();
    // Under a scheme that it does not know, `Url` keeps port 80, and leaves a host such as `127.1` as it is.
    let url = Url::parse(&format!("oddclusters://{}", rest.replacen(zone, "", 1))).ok()?;
    let name = url.host_str().filter(|host| !host.is_empty() && !host.contains(['%', '"', '`', '{', '}']))?;
    Some(ServerUrl {
        is_secure,
        host: ipv6.unwrap_or(name).to_ascii_lowercase(),
        port: url.port().unwrap_or(default_port),
        path: url.path().trim_end_matches('/').trim_end_matches("/api/v1/ws").to_owned(),
        is_in_process: false,
    })
}

impl fmt::Display for ServerUrl {
    /// Writes an `http` or `https` URL with no trailing slash.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}{}", if self.is_secure { "https" } else { "http" }, self.authority(), self.path)
    }
}

/// A room's ID, and its server if it came as a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomAddress {
    pub(crate) room: RoomId,
    pub(crate) server: Option<ServerUrl>,
    /// The code after `#`, which opens a seat that another device holds. It is never written out.
    pub(crate) code: Option<HandoffCode>,
}

impl FromStr for RoomAddress {
    type Err = String;

    /// Reads an ID, an invitation link or the study board's link to a room. It ignores the punctuation that a chat program
    /// or a sentence puts around it.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = unwrapped(text);
        if let Some((server, fields)) = text.split_once("/study#")
            && let Some(room) = fields.split('&').find_map(|field| field.strip_prefix("room="))
        {
            return format!("{server}/r/{room}").parse();
        }
        let code = text.split_once('#').and_then(|(_, fragment)| fragment.split(['?', '&']).next());
        let code = code.filter(|code| !code.is_empty()).map(str::parse);
        let code = code.transpose().map_err(|refusal| format!("{refusal} Copy the whole link, or end it before #."))?;
        let text = without_query(text);
        let (server, room) = match text.rsplit_once("/r/").or_else(|| text.rsplit_once("/R/")) {
            Some((server, room)) => (Some(server.parse()?), room),
            None => (None, text),
        };
        let room = room.parse().map_err(|refusal| format!("{refusal} Give the ID, or the whole link."))?;
        Ok(Self { room, server, code })
    }
}

/// A pasted ID or link, without the punctuation that a chat program or a sentence puts around it.
pub(super) fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "<>()\"'`.,".contains(c))
}

/// A link up to the end of its path, with no trailing slash.
pub(super) fn without_query(link: &str) -> &str {
    link.split(['?', '#']).next().unwrap_or(link).trim_end_matches('/')
}

impl fmt::Display for RoomAddress {
    /// Writes the link where the server is known.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.server {
            Some(server) => f.write_str(&server.link(self.room)),
            None => self.room.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_is_read_as_people_write_it() {
        for (typed, meant) in [
            ("games.example", "http://games.example:7878"),
            (" Games.Example:80 ", "http://games.example"),
            ("WSS://games.example/play/api/v1/ws", "https://games.example/play"),
            ("[FE80::1%eth0]:9", "http://[fe80::1%eth0]:9"),
            ("https://127.1:80/a?b#c", "https://127.1:80/a"),
            ("http://[::1]:9/", "http://[::1]:9"),
        ] {
            assert_eq!(typed.parse::<ServerUrl>().unwrap().to_string(), meant);
        }
        for typed in
            ["", "ftp://host", "host:99999", "a b", "http://user@host", "http:///host", "host:", "hôst", "host/a b"]
        {
            assert!(typed.parse::<ServerUrl>().is_err(), "{typed}");
        }
    }

    #[test]
    fn only_plain_http_to_another_machine_is_exposed() {
        let servers = ["games.example", "https://games.example", "localhost", "[::1]:9"];
        assert_eq!(servers.map(|it| it.parse::<ServerUrl>().unwrap().is_exposed()), [true, false, false, false]);
    }

    #[test]
    fn a_link_is_read_as_people_paste_it() {
        for typed in ["<http://host:7878/r/k7qm2xpd>.", "host:7878/r/K7QM-2XPD/", "http://host:7878/r/K7QM-2XPD?x=1#"] {
            assert_eq!(typed.parse::<RoomAddress>().unwrap().to_string(), "http://host:7878/r/K7QM-2XPD");
        }
        for tail in ["?utm_source=a.b/r/c&x=1#abcd1234", "/?utm_source=chat#ABCD-1234", "#abcd1234?utm_source=chat"] {
            let address: RoomAddress = format!("https://host/r/K7QM-2XPD{tail}").parse().unwrap();
            assert_eq!(
                (address.to_string(), address.code),
                ("https://host/r/K7QM-2XPD".into(), "ABCD-1234".parse().ok())
            );
        }
        assert_eq!("k7qm 2xpd".parse::<RoomAddress>().unwrap().server, None);
        assert_eq!("K7QM-2XPD#abcd1234".parse::<RoomAddress>().unwrap().code, "ABCD-1234".parse().ok());
    }
}
