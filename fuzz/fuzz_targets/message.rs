//! The decoders of WebSocket frames, in both directions.

#![no_main]

use oddclusters_fuzz::assert_fit_to_show;
use oddclusters_protocol::{ClientMessage, Name, ServerMessage, printable};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match ClientMessage::decode(text) {
        Ok(message) => {
            let words = words(&message).unwrap_or_default();
            assert_eq!(words, printable(words).trim());
            assert_eq!(ClientMessage::decode(&message.encode()), Ok(message));
        }
        Err(refusal) => assert_fit_to_show(&refusal.message),
    }
    if let Ok(message) = ServerMessage::decode(text) {
        assert_eq!(ServerMessage::decode(&message.encode()).ok(), Some(message));
    }
});

/// The text in a message that other players will see.
fn words(message: &ClientMessage) -> Option<&str> {
    match message {
        ClientMessage::Create(create) => create.name.as_ref().map(Name::as_str),
        ClientMessage::Join { name, .. } | ClientMessage::Quick { name, .. } => name.as_ref().map(Name::as_str),
        ClientMessage::Chat { text } => Some(text.as_str()),
        _ => None,
    }
}
