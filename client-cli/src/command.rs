//! What the player asked for on the command line.

use std::net::SocketAddr;

use oddclusters_protocol::{Create, NewTournament, Seek};

use crate::bot::{Program, StandingTerms};
use crate::client::{HistoryFilter, Opening, Resume, TournamentChange};
use crate::net::{Destination, RoomAddress, TournamentAddress};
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
    /// Takes a room's free seat, or enters a tournament.
    Join(Destination),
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
    /// Follows a game or a tournament.
    Watch(Destination),
    /// Announces a tournament.
    CreateTournament(Box<NewTournament>),
    /// Lists the player's tournaments, and the public ones.
    Tournaments,
    /// Enters a tournament, and plays its games.
    EnterTournament(TournamentAddress),
    /// Does one thing with a tournament.
    Tournament(TournamentAddress, TournamentTask),
    /// Lists the player's games.
    Rooms,
    /// Drops a room from that list.
    Forget(RoomAddress),
    /// Steps through a saved game.
    Replay(Source),
    /// Opens the study board with something on it, or else its menu.
    Study(Option<Opening>),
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

/// One thing to do with a tournament.
#[derive(Debug)]
pub enum TournamentTask {
    /// Prints its pairings and its standings.
    Show,
    /// Prints all of it, as its server gives it.
    PrintJson,
    /// Prints its games, as one file of saved games.
    PrintGames,
    /// Prints its standings, as CSV.
    PrintStandings,
    /// Starts a round, unless that has begun.
    StartRound {
        /// By default, the round under way or else the next.
        number: Option<u32>,
        /// Whether to wait for all of its results.
        waits: bool,
    },
    /// Makes these changes in order. An unknown player is passed over, and reported at the end.
    Change(Vec<TournamentChange>),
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
