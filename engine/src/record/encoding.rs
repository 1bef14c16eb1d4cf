//! From a file's bytes to its text, however an editor saved it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes by the byte-order mark, or else by the content. What is not Unicode is read as Latin-1.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding: &Encoding = match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    encoding.decode(bytes).0
}
