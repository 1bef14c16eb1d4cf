//! What the player asked for on the command line.

use std::net::SocketAddr;

use oddclusters_protocol::Create;

use crate::bot::Program;
use crate::client::Resume;
use crate::net::RoomAddress;
use crate::storage::Source;

/// One command for the client to carry out.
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
