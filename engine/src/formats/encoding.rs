//! From a file's bytes to its text, however an editor saved it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a file as UTF-16 or UTF-8, or failing those as Latin-1. `None` if it is not text.
pub(super) fn decode(bytes: Vec<u8>) -> Option<String> {
    let text = match utf16(&bytes) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None if is_binary(&bytes) => return None,
        None => String::from_utf8(bytes).unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    };
    (!is_binary(text.as_bytes())).then_some(text)
}

/// Which kind of UTF-16 the bytes are, if any. With no byte-order mark, the zeros beside ASCII characters tell.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = || bytes.chunks_exact(2).take(512);
    let is_mostly =
        |zero: usize| units().filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0).count() * 2 > units().len();
    match bytes {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if is_mostly(1) => Some(UTF_16LE),
        _ => is_mostly(0).then_some(UTF_16BE),
    }
}

/// Whether there is a zero byte near the start. One further down is taken as damage to a single game.
fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().take(256).any(|&byte| byte == 0)
}
