//! What the player asked for on the command line.

use std::net::SocketAddr;
use std::path::PathBuf;

use oddclusters_protocol::{Create, Seat};

use crate::{Backend, Error, Program, RoomAddress, SavedGames};

/// One job for the client.
#[derive(Debug)]
pub enum Command {
    /// Asks what to do, at a terminal. Elsewhere it plays the default game.
    Menu,
    /// Creates a room and plays in it.
    Play {
        /// The room's options.
        create: Box<Create>,
        /// The saved game to continue.
        load: Option<Source>,
        /// Where to serve the room to other machines.
        host: Option<SocketAddr>,
    },
    /// Pairs the player with a stranger who wants this game.
    Quick(String),
    /// Lists a server's public rooms.
    Lobby,
    /// Takes a room's free seat.
    Join(RoomAddress),
    /// Seats a program in a room.
    Bot(RoomAddress, Program),
    /// Returns to a seat.
    Resume(Resume),
    /// Follows a game.
    Watch(RoomAddress),
    /// Lists the player's games.
    Rooms,
    /// Drops a room from that list.
    Forget(RoomAddress),
    /// Steps through a saved game.
    Replay(Source),
    /// Prints the computer's verdicts on a saved game.
    Analyse {
        /// The game.
        source: Source,
        /// Whether to print JSON rather than text.
        is_json: bool,
    },
    /// Prints saved games as compact transcripts.
    Transcript(Source),
}

/// Which seat to return to, and how.
#[derive(Clone, Debug, Default)]
pub struct Resume {
    /// By default, the latest unfinished game.
    pub room: Option<RoomAddress>,
    /// Which of two seats, where this machine holds both.
    pub seat: Option<Seat>,
    /// Where to host the room, in place of where it was hosted before.
    pub host: Option<SocketAddr>,
    /// Whether the player agrees to send the token to a new address.
    pub moved: bool,
}

/// A game in a file.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The file.
    pub file: PathBuf,
    /// The game that it holds, where it does not say.
    pub game: Option<String>,
    /// Which of its games, from 1.
    pub number: Option<usize>,
    /// How many of its moves to keep. By default, all.
    pub at: Option<u32>,
}

impl Source {
    /// The file's games, or only the one that was named.
    pub(crate) fn games(&self, backend: &dyn Backend) -> Result<SavedGames, Error> {
        let mut games = backend.read(&self.file, self.game.as_deref()).map_err(Error::Said)?;
        let (file, count) = (self.file.display(), games.len());
        match self.number.or((count == 1).then_some(1)) {
            None => Ok(games),
            Some(number) if (1..=count).contains(&number) => {
                Ok(vec![Ok(games.swap_remove(number - 1).map_err(Error::Said)?)])
            }
            Some(_) => Err(Error::Said(format!("{file} has no such game. Choose from 1 to {count}."))),
        }
    }
}
