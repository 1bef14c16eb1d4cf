//! What goes into `update`, and what comes out of it.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;

use crossterm::event::KeyEvent;
use oddclusters_protocol::{Create, History, Lobby, Square, Update, Verdict};

use super::state::Room;
use crate::invitation::Invitation;
use crate::listing::Listed;
use crate::session::{Action, Notice};
use crate::{Error, Preferences, Resume, RoomAddress, SavedGame, SavedGames};

/// Something that happened.
pub(super) enum Message {
    Key(KeyEvent),
    Paste(String),
    /// The mouse moved over something.
    Hover(Target),
    Click(Target),
    /// Time has passed, or the window has changed.
    Tick,
    /// The client is in a new room.
    Entered(Box<Room>, Invitation),
    /// The room has news, and now stands so.
    Notice(Notice, Box<Room>),
    /// A way into one's own seat, for another device.
    Handoff(Invitation),
    /// The room's chat was muted or unmuted.
    Muted(Box<Room>),
    /// A page of the move list, unless it could not be fetched.
    Moves(Option<History>),
    /// The latest move, which was made out of sight.
    Recalled(Box<Update>),
    /// The next verdict on the game that is being judged.
    Verdict(Verdict),
    /// The player's games.
    Listed(Vec<Listed>),
    Lobby(Lobby),
    /// Saved games, and whether an unfinished one is to be continued rather than reviewed.
    Read(SavedGames, bool),
    /// A sentence for the status line.
    Said(String),
    /// Entering failed, perhaps in a way that the player can get round.
    Barred(Box<Entry>, Error),
    /// Something else failed.
    Failed(Error),
    /// The room has let the client go for good.
    Expelled(Error),
}

/// What the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Square(Square),
    /// A line of a list or a form.
    Row(usize),
}

/// Something to do in the world.
#[derive(Clone, Debug)]
pub(super) enum Effect {
    Enter(Entry),
    /// Follows the players to their rematch.
    WatchRematch,
    /// Leaves the room, and gives up on whatever is awaited.
    Leave,
    Act(Action),
    Mute(bool),
    Save(PathBuf),
    /// Fetches the moves that follow so many.
    FetchMoves(u32),
    /// Fetches the events of this move.
    Recall(u32),
    /// Fetches a finished game's record before its host can leave.
    KeepRecord,
    /// Opens the room's game for review.
    Review,
    /// Has a game judged in place of any other, or none.
    Analyse(Option<Rc<dyn SavedGame>>),
    ListGames,
    ListLobby,
    Load(PathBuf),
    Store(Box<Preferences>),
    Copy(String),
    Ring,
    Quit,
}

/// A way into a room.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    /// A new room, hosted at an address if one is given.
    Create(Box<Create>, Option<SocketAddr>),
    Join(RoomAddress),
    Resume(Resume),
    Watch(RoomAddress),
    Quick(String),
}
