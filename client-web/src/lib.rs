//! Internals of the `oddclusters` binary, with no stable interface: the browser client's files, ready to serve.
//!
//! The build script reads them from `assets/`, so the binary needs no file beside it.

#[cfg(test)]
mod tests;

/// One file of the browser client.
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    /// Where it is under `assets/`.
    pub path: &'static str,
    /// Its contents.
    pub plain: &'static [u8],
    /// The same, compressed.
    pub gzip: &'static [u8],
}

impl Asset {
    /// A hash of all the files. It is part of their addresses, so no cache can give a page another version's.
    pub const VERSION: &str = include_str!(concat!(env!("OUT_DIR"), "/version"));
    /// Every file but the page, in the order of their paths.
    pub const ALL: &[Self] = &include!(concat!(env!("OUT_DIR"), "/assets.rs"));
    /// The page, for addresses 0, 1 and 2 folders below the server's root. They differ because its links are relative.
    pub const PAGES: [Self; 3] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));

    /// The file at a path under `assets/`.
    pub fn find(path: &str) -> Option<Self> {
        Self::ALL.iter().find(|asset| asset.path == path).copied()
    }

    /// Its `Content-Type`.
    pub fn media_type(&self) -> &'static str {
        match self.path.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "application/octet-stream",
        }
    }
}
