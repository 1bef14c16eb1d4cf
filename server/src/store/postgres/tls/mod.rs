//! TLS on the way to the database, with the meaning that libpq gives to each setting.

mod certificate;
mod chain;
mod client;
mod settings;
mod verifier;

pub(super) use self::client::{client, handshake_failure};
#[cfg(test)]
pub(super) use self::settings::{Authorities, Trust};
pub(super) use self::settings::{Encryption, TlsSettings};
