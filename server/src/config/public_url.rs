//! The address at which people reach a server that stands behind a proxy.

use std::fmt;
use std::str::FromStr;

use oddclusters_protocol::{RoomId, TournamentId};
use url::Url;

/// An `http` or `https` address, perhaps with a sub-path, and with no slash at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    origin: String,
    path: String,
}

impl PublicUrl {
    /// The `Origin` that a browser sends from a page at this address.
    pub(crate) fn origin(&self) -> &str {
        &self.origin
    }

    /// The sub-path, which is empty or starts with a slash.
    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    /// Whether people reach the server over TLS.
    pub(crate) fn is_https(&self) -> bool {
        self.origin.starts_with("https:")
    }

    /// A room's invitation link.
    pub(crate) fn link(&self, room: RoomId) -> String {
        format!("{self}/r/{room}")
    }

    /// A tournament's link.
    pub(crate) fn tournament_link(&self, tournament: TournamentId) -> String {
        format!("{self}/t/{tournament}")
    }

    /// Refuses whatever a link could not continue: a query, a fragment, a user's name or a port that is none.
    fn parse(text: &str) -> Option<Self> {
        let url = Url::parse(text).ok()?;
        let is_http = matches!(url.scheme(), "http" | "https");
        let has_user = !url.username().is_empty() || url.password().is_some();
        if !is_http || has_user || url.query().is_some() || url.fragment().is_some() {
            return None;
        }
        Some(Self { origin: url.origin().ascii_serialization(), path: url.path().trim_end_matches('/').to_owned() })
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    /// Spells the origin as a browser does.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text.trim()).ok_or("Give the address that players open, such as https://example.org/games.")
    }
}

impl fmt::Display for PublicUrl {
    /// Writes what a link starts with.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_spelt_as_a_browser_spells_it() {
        for (typed, origin, whole) in [
            ("HTTPS://Games.Example:443/", "https://games.example", "https://games.example"),
            ("http://games.example:443/Play/", "http://games.example:443", "http://games.example:443/Play"),
            ("http://[::1]:8080/a/b", "http://[::1]:8080", "http://[::1]:8080/a/b"),
        ] {
            let url: PublicUrl = typed.parse().unwrap();
            assert_eq!((url.origin(), url.to_string().as_str()), (origin, whole));
        }
    }

    #[test]
    fn what_cannot_start_a_link_is_refused() {
        for typed in [
            "",
            "a.example",
            "/games",
            "ftp://a",
            "http://",
            "http://a?b",
            "http://a/#b",
            "http://me@a",
            "http://a:99999",
        ] {
            assert!(typed.parse::<PublicUrl>().is_err(), "{typed}");
        }
    }
}
