//! What goes into `update`, and what comes out of it.

use std::path::PathBuf;
use std::rc::Rc;

use crossterm::event::KeyEvent;
use oddclusters_protocol::{History, Lobby, Presets, RoomId, Square, Update, Verdict};

use crate::backend::SavedGame;
use crate::client::{Completion, Invitation, ListedGame, MyGame, RoomRequest};
use crate::error::Error;
use crate::session::{Action, Notice, Room};
use crate::storage::Preferences;

/// Something that happened, for `update` to apply to the state.
pub(super) enum Message {
    Key(KeyEvent),
    Paste(String),
    /// The mouse moved over something.
    Hover(Target),
    Click(Target),
    /// The chat is to be shown from this row on, or with `None` to follow its end.
    ScrollChat(Option<usize>),
    /// Time has passed, or the window has changed.
    Tick,
    /// The client is in a new room.
    Entered(Box<Room>, Invitation),
    /// A notice from the session, with the room as it stands after it.
    Notice(Notice, Box<Room>),
    /// The invitation that moves the player's seat to another device.
    Handoff(Invitation),
    /// The room as it stands after something that the player did, such as an action that is now pending.
    Changed(Box<Room>),
    /// A page of the move list, unless it could not be fetched.
    Moves(Option<History>),
    /// The latest move, which was made while the client was not connected.
    LastMove(Box<Update>),
    /// The verdict on each move of the game that is being analysed.
    Verdicts(Vec<Verdict>),
    /// The player's games.
    MyGames(Vec<MyGame>),
    Lobby(Lobby),
    /// The lobby could not be fetched.
    LobbyFailed(Error),
    /// What the player's server offers for a new game.
    Presets(Presets),
    /// The games of a file or a room, and what they were read for.
    SavedGames(Vec<ListedGame>, OpenFor),
    /// What the path in the file prompt can be completed to.
    Completed(Completion),
    /// The file that was typed could not be read or written.
    FileFailed(Error),
    /// A sentence for the status line.
    Status(String),
    /// Entering failed, perhaps in a way that the player can get round.
    EnterFailed(Box<RoomRequest>, Error),
    /// Something else failed.
    Failed(Error),
    /// The session has ended with an error, and will not reconnect.
    Disconnected(Error),
}

/// What a saved game is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OpenFor {
    /// To play on. A game that has ended is reviewed instead.
    Play,
    Review,
}

/// What the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Square(Square),
    /// A line of a list or a form.
    Row(usize),
}

/// Something that `update` wants done to the network, the disk or the terminal.
#[derive(Clone, Debug)]
pub(super) enum Effect {
    Enter(RoomRequest),
    /// Repeats a request to return to this room until its server is back.
    EnterWhenBack(RoomRequest, RoomId),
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
    FetchLastMove(u32),
    /// Fetches a finished game's record before its host can leave.
    CacheRecord,
    /// Opens the room's game for review.
    Review,
    /// Starts the analysis of a game, and stops any other. `None` only stops it.
    Analyse(Option<Rc<dyn SavedGame>>),
    ListGames,
    ListLobby,
    FetchPresets,
    Load(PathBuf),
    /// Looks for the files whose path starts with this text.
    Complete(String),
    Store(Box<Preferences>),
    Copy(String),
    Ring,
    Quit,
}
