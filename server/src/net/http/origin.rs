//! Keeps other sites' pages from opening a socket in a visitor's browser.

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};

use crate::config::PublicUrl;

/// Whether a handshake comes from no page at all, or from a page of this server.
pub(super) fn is_allowed(headers: &HeaderMap, public_url: Option<&PublicUrl>) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    let matches = || {
        let (scheme, site) = origin.to_str().ok()?.split_once("://")?;
        let default_port = if scheme == "https" { ":443" } else { ":80" };
        let [site, host] =
            [site, headers.get(HOST)?.to_str().ok()?].map(|at| at.strip_suffix(default_port).unwrap_or(at));
        Some(site.eq_ignore_ascii_case(host))
    };
    matches().unwrap_or(false)
        || public_url.is_some_and(|url| origin.as_bytes().eq_ignore_ascii_case(url.origin().as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_servers_own_pages_are_let_in() {
        for (origin, host, allowed) in [
            ("http://games.example:7878", "games.example:7878", true),
            ("https://Games.example", "games.example:443", true),
            ("http://[::1]:7878", "[::1]:7878", true),
            ("http://games.example:7879", "games.example:7878", false),
            ("http://games.example.evil.example", "games.example", false),
            ("null", "games.example", false),
        ] {
            let headers = HeaderMap::from_iter([(ORIGIN, origin.parse().unwrap()), (HOST, host.parse().unwrap())]);
            assert_eq!(is_allowed(&headers, None), allowed, "{origin} at {host}");
        }
        assert!(is_allowed(&HeaderMap::new(), None));
    }
}
