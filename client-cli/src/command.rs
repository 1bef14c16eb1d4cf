//! What the player asked for on the command line.

use std::net::SocketAddr;

use oddclusters_protocol::{Create, Seek};

use crate::bot::{Program, StandingTerms};
use crate::client::{HistoryFilter, Resume};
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
    /// Pairs the player with a stranger who wants these terms.
    Quick(Box<Seek>),
    /// Lists a server's public rooms.
    Lobby,
    /// Takes a room's free seat.
    Join(RoomAddress),
    /// Seats a program in a room.
    Bot(RoomAddress, Program),
    /// Has a program wait for opponents, as the bot's account that is signed in.
    StandingBot(Program, StandingTerms),
    /// Signs in or up.
    Login(Login),
    /// Signs out.
    Logout,
    /// Asks what to do with the player's account.
    Account,
    /// Lists the player's finished games.
    History(HistoryFilter),
    /// Lists a server's players by their rating at the game with this ID.
    Ladder(String),
    /// Shows the profile of a player: by default, the one who is signed in.
    Profile(Option<String>),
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

/// How to sign in. The password is never among the arguments.
#[derive(Debug, Default)]
pub struct Login {
    /// The player's name. Without one, it is asked for.
    pub player: Option<String>,
    /// Whether to make the account first.
    pub is_new: bool,
    /// Whether a new account is a program's.
    pub is_bot: bool,
    /// Whether to adopt this device's guest seats without asking.
    pub adopts: bool,
}
