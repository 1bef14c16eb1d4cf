//! The error for a saved game that cannot be read.

/// Why a saved game cannot be read. The message continues a file's name: `games.pgn, move 3: e5 is taken.`
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {fault}")]
pub struct RecordError {
    place: String,
    pub(crate) fault: String,
    pub(crate) is_not_a_game: bool,
}

impl RecordError {
    /// Makes an error from where the fault is, such as `line 3`, and a sentence about it.
    pub(crate) fn new(place: impl Into<String>, fault: impl Into<String>) -> Self {
        Self { place: place.into(), fault: fault.into(), is_not_a_game: false }
    }

    /// The error for something that has no trace of a game.
    pub(crate) fn not_a_game(place: impl Into<String>) -> Self {
        Self { is_not_a_game: true, ..Self::new(place, "This is not a saved game.") }
    }

    /// Whether the text does not even start as a game does, so that its first fault is of no help.
    pub fn is_not_a_game(&self) -> bool {
        self.is_not_a_game
    }
}

/// The first few characters of some text from a file, made safe to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    oddclusters_protocol::printable(&text.chars().take(24).collect::<String>())
}
