//! The server's cookies. No script can read them, and no other site's request carries them.

use axum::http::header::{COOKIE, HOST, SET_COOKIE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;
use cookie::time::Duration;
use cookie::{Cookie, SameSite};

use super::origin;
use crate::config::PublicUrl;

/// What a cookie holds.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Session,
    /// The proofs that this browser has signed in as some players before.
    Device,
    GuestSeats,
}

/// How long a browser keeps a cookie.
#[derive(Clone, Copy)]
pub(super) enum Lifetime {
    /// As long as browsers allow. The server decides when what it holds has expired.
    Long,
    UntilBrowserCloses,
    /// It is removed.
    Over,
}

/// The cookies of one request.
pub(super) struct Cookies<'a> {
    pub(super) request: &'a HeaderMap,
    pub(super) public_url: Option<&'a PublicUrl>,
}

impl Cookies<'_> {
    /// A cookie's value. A request from another origin's page has none, even if that is on the same site.
    pub(super) fn get(&self, purpose: Purpose) -> Option<String> {
        let name = self.name(purpose);
        let lines = self.request.get_all(COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let found = lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name)?;
        origin::is_allowed(self.request, self.public_url).then(|| found.value().to_owned())
    }

    /// Has a response set a cookie.
    pub(super) fn set(&self, response: &mut Response, purpose: Purpose, value: &str, lifetime: Lifetime) {
        const LONGEST: Duration = Duration::days(400);
        let mut cookie = Cookie::build((self.name(purpose), value)).http_only(true).same_site(SameSite::Strict).build();
        cookie.set_secure(self.public_url.is_some_and(PublicUrl::is_https));
        cookie.set_max_age(match lifetime {
            Lifetime::Long => Some(LONGEST),
            Lifetime::UntilBrowserCloses => None,
            Lifetime::Over => Some(Duration::ZERO),
        });
        // With no path, the seats go only to the folder of the route that sets them.
        if !matches!(purpose, Purpose::GuestSeats) {
            cookie.set_path(format!("{}/", self.public_url.map_or("", PublicUrl::path)));
        }
        if let Ok(header) = HeaderValue::try_from(cookie.to_string()) {
            response.headers_mut().append(SET_COOKIE, header);
        }
    }

    /// A cookie's name. Browsers share cookies between the ports of a host, so the name has the port, if there is one.
    /// Where browsers allow it, a prefix keeps other subdomains from planting such a cookie.
    fn name(&self, purpose: Purpose) -> String {
        let word = match purpose {
            Purpose::Session => "session",
            Purpose::Device => "device",
            Purpose::GuestSeats => "seats",
        };
        let host = self.request.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let is_whole_host = self.public_url.is_some_and(|url| url.is_https() && url.path().is_empty())
            && !matches!(purpose, Purpose::GuestSeats);
        // Behind a proxy, `Host` may differ from node to node.
        match host.and_then(|host| host.port_u16()).filter(|_| self.public_url.is_none()) {
            Some(port) => format!("oddclusters-{word}-{port}"),
            None if is_whole_host => format!("__Host-oddclusters-{word}"),
            None => format!("oddclusters-{word}"),
        }
    }
}
