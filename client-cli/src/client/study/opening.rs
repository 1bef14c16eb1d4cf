//! Opens games to look at: from a file, a text, a link, a room, or a position that was set up.

use std::sync::Arc;

use oddclusters_protocol::{Code, Line, RecordEntry, Records};

use crate::client::files::on_own_thread;
use crate::client::{Client, ListedGame};
use crate::error::Error;
use crate::net::{RoomAddress, escaped};
use crate::storage::Source;

/// Something to open on the study board.
#[derive(Clone, Debug)]
pub enum Opening {
    /// A file's games, or one of them.
    File(Source),
    /// A game, a position, a room's ID or a link, as it was typed or pasted.
    Text {
        /// That text.
        text: String,
        /// The ID of the game to assume, if the text names none.
        game: Option<String>,
    },
    /// A text that was pasted onto a board. If it names no game, it is that board's, unless it is a classic transcript.
    Pasted {
        /// That text.
        text: String,
        /// The ID of the board's game.
        game: String,
    },
    /// A start, which the server checks against the rules.
    Line(Line),
}

/// Where games came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File,
    /// A text, a link or a position that the player gave.
    Text,
    Room(RoomAddress),
}

/// The games that were opened. At least one of them could be read.
pub(crate) struct Opened {
    pub(crate) games: Vec<ListedGame>,
    pub(crate) origin: Origin,
    /// How many moves in to show a game. If it has fewer, its end is shown.
    pub(crate) at: u32,
}

impl Client {
    /// Reads the games of a file, a text, a room or a start.
    pub(crate) async fn open(&self, opening: Opening) -> Result<Opened, Error> {
        match opening {
            Opening::File(source) => Ok(Opened { games: self.read_games(source).await?, origin: Origin::File, at: 0 }),
            Opening::Text { text, game } => self.open_text(&text, game.as_deref()).await,
            Opening::Pasted { text, game } => {
                let has_moves = text.contains(|character: char| character.is_ascii_digit());
                if has_moves && let Ok(opened) = self.open_text(&text, None).await {
                    return Ok(opened);
                }
                self.open_text(&text, Some(&game)).await
            }
            Opening::Line(line) => {
                let page = self.study_server()?.position(&line).await?;
                Ok(Opened { games: self.replay(&page.record)?, origin: Origin::Text, at: 0 })
            }
        }
    }

    /// Opens a room's saved game at its end.
    pub(crate) fn open_record(&self, record: &str, address: RoomAddress) -> Result<Opened, Error> {
        Ok(Opened { games: self.replay(record)?, origin: Origin::Room(address), at: u32::MAX })
    }

    /// Opens whatever a text holds, at the move that it names if it is a link.
    async fn open_text(&self, text: &str, game: Option<&str>) -> Result<Opened, Error> {
        let opened = self.open_room_or_games(text, game).await?;
        Ok(Opened { at: move_in_link(text).unwrap_or(opened.at), ..opened })
    }

    /// Opens the room that a text names, or else its games. Four moves such as `f5d6c3d3` also spell a room's ID, so a text is read as a game
    /// if there is no such room.
    async fn open_room_or_games(&self, text: &str, game: Option<&str>) -> Result<Opened, Error> {
        let Ok(address) = text.parse::<RoomAddress>() else { return self.read_text(text, game).await };
        let is_link = address.server.is_some();
        match self.open_room(address).await {
            Err(Error::Refused(why)) if why.code == Code::UnknownRoom && !is_link => {
                let no_room = "That is no game, and no room here has that ID. For a room elsewhere, give its link.";
                self.read_text(text, game).await.map_err(|error| match error {
                    Error::Refused(fault) if fault.code == Code::BadRecord && !is_squares(text) => {
                        Error::Other(no_room.into())
                    }
                    error => error,
                })
            }
            opened => opened,
        }
    }

    /// Fetches a room's game, unless two people are still playing it.
    async fn open_room(&self, address: RoomAddress) -> Result<Opened, Error> {
        let address = RoomAddress { code: None, ..address };
        self.open_record(&self.record_to_study(&address).await?, address)
    }

    /// Has the server read the games of a text.
    async fn read_text(&self, text: &str, game: Option<&str>) -> Result<Opened, Error> {
        if text.len() > Records::MAX_FILE_BYTES {
            let limit = Records::MAX_FILE_BYTES >> 20;
            return Err(Error::Other(format!("That text is over {limit} MiB, the most that can be pasted.")));
        }
        let query = game.map(|game| format!("?game={}", escaped(game))).unwrap_or_default();
        let records: Records = self.study_server()?.records(&query, text).await?;
        let backend = Arc::clone(&self.backend);
        let replayed = move |entry| match entry {
            RecordEntry::Read(saved) => {
                backend.parse(&saved.record).ok_or_else(|| format!("This version cannot replay {}.", saved.game))
            }
            RecordEntry::Unreadable { error } => Err(error),
        };
        let games = on_own_thread(move || Ok(ListedGame::all(records.games.into_iter().map(replayed).collect())));
        Ok(Opened { games: games.await?, origin: Origin::Text, at: 0 })
    }
}

/// Whether a text's letters and digits alternate, as those of squares do.
fn is_squares(text: &str) -> bool {
    let characters = text.chars().filter(char::is_ascii_alphanumeric);
    characters
        .zip([true, false].into_iter().cycle())
        .all(|(character, is_letter)| character.is_alphabetic() == is_letter)
}

/// If a text is a link to the study board, how many moves in it shows its game: those that its `at` says, or else all.
fn move_in_link(text: &str) -> Option<u32> {
    let (_, fields) = text.trim().split_once("study#").filter(|_| !text.trim().contains(char::is_whitespace))?;
    let at = fields.split('&').find_map(|field| field.strip_prefix("at="));
    Some(at.and_then(|at| at.trim_end_matches(|c: char| c.is_ascii_punctuation()).parse().ok()).unwrap_or(u32::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_shows_the_move_that_it_names_or_else_the_end() {
        assert_eq!(move_in_link("<https://games.example/study#room=K7QM-2XPD&at=17>.\n"), Some(17));
        assert_eq!(move_in_link("study#game=othello-8&moves=f5d6"), Some(u32::MAX));
        assert_eq!(move_in_link("[Site \"study#at=1\"] f5d6"), None);
    }
}
