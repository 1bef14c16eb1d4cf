//! Follows the frame headers in the bytes that a client sends, to know a message's size before its body is read.

use std::io::Cursor;

use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::OpCode;

/// Where a stream of WebSocket frames has got to. It keeps no payload, and leaves all checks to the frames' reader.
#[derive(Default)]
pub(super) struct Scanner {
    /// The start of a header that has not arrived whole.
    header: Vec<u8>,
    /// How much of the present frame's payload is still to come.
    payload_left: u64,
    /// The announced size of the latest message, over all its frames so far.
    message_bytes: u64,
    /// Whether that message has more frames to come.
    is_fragmented: bool,
}

impl Scanner {
    /// Takes the next bytes of the stream.
    pub(super) fn scan(&mut self, mut bytes: &[u8]) {
        const LONGEST_HEADER: usize = 14;
        while !bytes.is_empty() {
            if self.payload_left > 0 {
                let skipped = self.payload_left.min(bytes.len() as u64);
                self.payload_left -= skipped;
                bytes = &bytes[skipped as usize..];
                continue;
            }
            let earlier = self.header.len();
            self.header.extend(bytes.iter().take(LONGEST_HEADER - earlier));
            let mut cursor = Cursor::new(&self.header);
            let Ok(Some((header, length))) = FrameHeader::parse(&mut cursor) else { return };
            bytes = &bytes[cursor.position() as usize - earlier..];
            self.header.clear();
            self.payload_left = length;
            if let OpCode::Data(_) = header.opcode {
                self.message_bytes = length.saturating_add(if self.is_fragmented { self.message_bytes } else { 0 });
                self.is_fragmented = !header.is_final;
            }
        }
    }

    /// The size of the message or the frame that is on its way, as far as it has been announced.
    pub(super) fn incoming_bytes(&self) -> u64 {
        if self.is_between_messages() { 0 } else { self.message_bytes.max(self.payload_left) }
    }

    /// Whether every message that has begun has also ended.
    pub(super) fn is_between_messages(&self) -> bool {
        self.header.is_empty() && self.payload_left == 0 && !self.is_fragmented
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A masked frame with this first byte, and a payload of 300 bytes.
    fn frame(first: u8) -> Vec<u8> {
        [&[first, 0x80 | 126, 1, 44, 9, 9, 9, 9][..], &[0x81; 300]].concat()
    }

    #[test]
    fn the_ends_of_messages_are_found_however_the_bytes_are_split() {
        let ping = vec![0x89, 0x80, 9, 9, 9, 9];
        let stream = [frame(0x81), frame(0x01), ping.clone(), frame(0x80), ping].concat();
        for size in 1..=stream.len() {
            let mut scanner = Scanner::default();
            let mut scanned = 0;
            for chunk in stream.chunks(size) {
                scanner.scan(chunk);
                scanned += chunk.len();
                assert_eq!(scanner.is_between_messages(), [308, 930, 936].contains(&scanned), "{scanned} by {size}");
            }
        }
    }

    #[test]
    fn a_message_is_sized_by_all_its_frames_as_soon_as_each_header_has_come() {
        let mut scanner = Scanner::default();
        let sizes = [&frame(0x01)[..8], &frame(0x01)[8..], &frame(0x80)[..8], &frame(0x80)[8..]].map(|bytes| {
            scanner.scan(bytes);
            scanner.incoming_bytes()
        });
        assert_eq!(sizes, [300, 300, 600, 0]);
    }
}
