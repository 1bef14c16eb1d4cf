//! What the binary provides, because the client may not import it: a private server, and the engine's replays.

use std::fmt::Debug;
use std::net::SocketAddr;

use oddclusters_protocol::{Description, Line, PastMove, Update, Verdict};
use tokio::sync::{mpsc, oneshot};

use crate::storage::Source;

/// A file's games in order. One that cannot be read is the sentence that says why.
pub type SavedGames = Vec<Result<Box<dyn SavedGame>, String>>;

/// The server and the engine, as far as the client needs them. Errors are sentences for the player.
pub trait Backend: Send + Sync {
    /// The games to offer, the default first, with their diagrams.
    fn games(&self) -> Vec<Description>;

    /// Starts a server on the data directory's database, and returns its address. It runs until `stop` resolves.
    /// With no address to `listen` on, it is for this machine alone.
    fn serve(&self, listen: Option<SocketAddr>, stop: oneshot::Receiver<()>) -> Result<SocketAddr, String>;

    /// Reads a source that holds at least one game: all of its games, or only the one with its number.
    fn read(&self, source: &Source) -> Result<SavedGames, String>;

    /// Reads the saved game that a server gave, unless this version does not know its game.
    fn parse(&self, record: &str) -> Option<Box<dyn SavedGame>>;
}

/// A game from a file, replayed by the engine.
pub trait SavedGame: Debug + Send {
    /// The game's board, pieces and rules, for drawing it.
    fn description(&self) -> Description;

    /// The position after this many moves, with the events of the last. A larger number gives the final position.
    fn update_at(&self, moves: u32) -> Update;

    /// The same position as the rules see it. A result that was only declared, such as a resignation, is left out, so its
    /// legal squares are still there.
    fn position_at(&self, moves: u32) -> Update;

    /// The game's start and its moves, as the study routes take them.
    fn line(&self) -> Line;

    /// The names and values of what else was recorded, such as `Event` and `Date`.
    fn tags(&self) -> Vec<(String, String)>;

    /// Every move, with the counts after it.
    fn moves(&self) -> Vec<PastMove>;

    /// Starts a review, which sends one message: the verdict on each move. Dropping the receiver stops the work.
    fn analyse(&self) -> mpsc::Receiver<Vec<Verdict>>;

    /// The game as the compact transcript of other programs, if it has one.
    fn transcript(&self) -> Option<String>;

    /// The game as the `record` of a `create`.
    fn record(&self) -> String;
}
