//! What goes into `update`, and what comes out of it.

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent};
use oddclusters_protocol::{
    Credentials, EntrantStatus, History, Ladder, Lobby, Me, Profile, RatingChange, Refusal, RoomId, Secret, Square,
    Tournament, TournamentId, Update,
};

use crate::client::{
    Answer, Completion, HistoryPages, Invitation, ListedTournaments, MyGame, Offering, Opened, Opening, Question,
    Rejection, Role, RoomRequest, Saved, TournamentChange,
};
use crate::error::Error;
use crate::net::{ServerUrl, TournamentAddress};
use crate::session::{Action, Notice, Room};
use crate::storage::{Account, Preferences};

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
    /// The answer to one of the study board's questions.
    Answer(Question, Answer),
    /// The player's games.
    MyGames(Vec<MyGame>),
    /// The challenges and unfinished games of the player's account, as its server has just sent them.
    LiveGames(Vec<MyGame>),
    /// What the result of the room's game did to each seat's rating.
    RatingChanges([RatingChange; 2]),
    /// Something about the player's account, or about other players.
    Players(PlayersMessage),
    Tournament(TournamentMessage),
    /// The lobby that was asked for.
    Lobby(Lobby),
    /// The lobby, as its subscription has just sent it.
    LobbyChanged(Lobby),
    /// The socket that follows the server's lists has broken.
    ListsLost,
    /// The lobby could not be fetched.
    LobbyFailed(Error),
    /// What the player's server offers.
    Offering(Offering),
    /// The games of a file, a text or a room, and what they were read for.
    SavedGames(Opened, OpenFor),
    /// What the path in the file prompt can be completed to.
    Completed(Completion),
    /// The room's game has been saved.
    Saved(Saved),
    /// The file that was typed could not be read or written, or what was to be studied could not be opened.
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

impl Message {
    /// The failure that the message reports, if it does.
    pub(super) fn error(&self) -> Option<&Error> {
        match self {
            Self::LobbyFailed(error)
            | Self::FileFailed(error)
            | Self::EnterFailed(_, error)
            | Self::Failed(error)
            | Self::Disconnected(error)
            | Self::Players(PlayersMessage::FormFailed(error)) => Some(error),
            _ => None,
        }
    }
}

/// Something that happened to the player's account, or an answer about players.
pub(super) enum PlayersMessage {
    /// Who is signed in to the player's server now.
    Account(Option<Account>),
    /// The player has signed in to a server, where this device holds so many guest seats.
    SignedIn(Account, usize),
    /// The server did not take what was typed into the form.
    FormFailed(Error),
    /// What was asked for is done, as this sentence says.
    Done(String),
    /// The account's sessions and blocks.
    Me(Me),
    /// A page of history, and the pages that follow it.
    History(Vec<MyGame>, Box<HistoryPages>),
    /// A page of a ladder, with the request that it answers.
    Ladder(LadderPage, Ladder),
    Profile(Box<Profile>),
}

/// Something that the server has said of tournaments.
pub(super) enum TournamentMessage {
    Listed(ListedTournaments),
    /// A tournament that was named exists, and is to be shown.
    Found(TournamentAddress, Role),
    /// A tournament as it stands: whole, or as its subscription cuts it.
    Changed(Box<Tournament>),
    /// The player's own part in one.
    Entrant(Box<EntrantStatus>),
    /// The one that is followed no longer exists.
    Gone(Refusal),
}

/// Something to do with a tournament, or to ask about them.
#[derive(Clone, Debug)]
pub(super) enum TournamentEffect {
    List,
    /// Checks that a typed link leads to a tournament.
    Find(TournamentAddress),
    FetchWhole(TournamentId),
    Change(TournamentId, TournamentChange),
}

/// One page of one game's ladder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct LadderPage {
    /// The game's ID.
    pub(super) game: String,
    /// What the page before it named as the next. `None` for the first.
    pub(super) after: Option<String>,
}

/// What a saved game is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OpenFor {
    /// To play on. A game that has ended is studied instead.
    Play,
    Study,
}

/// What the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Square(Square),
    /// A line of a list or a form.
    Row(usize),
    /// Something that does what this key does.
    Key(KeyCode),
    /// A position of the study board, in its graph or its list of moves.
    Position(Node),
    /// The move that ends so many of the study board's best line.
    BestLine(usize),
}

/// One position on the study board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Node {
    /// The one after so many of the game's own moves.
    Game(u32),
    /// The one after the variation's move that has this ID.
    Variation(usize),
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
    /// Opens the room's game on the study board.
    Review,
    /// Opens something else there.
    Study(Opening),
    ListGames,
    ListLobby,
    FetchOffering,
    /// Fetches what the room's rated result did to the ratings.
    FetchRatingChanges,
    Players(PlayersEffect),
    Tournament(TournamentEffect),
    /// Reads games, in order to continue one.
    Load(Opening),
    /// Looks for the files whose path starts with this text.
    Complete(String),
    Store(Box<Preferences>),
    Copy(String),
    Ring,
    Quit,
}

/// Something to do with the player's account, or to ask about players.
#[derive(Clone, Debug)]
pub(super) enum PlayersEffect {
    SignIn(ServerUrl, Box<Credentials>),
    SignUp(ServerUrl, Box<Credentials>),
    SignOut(Account),
    /// Gives this account the device's guest seats on its server.
    Adopt(Account),
    /// From the first password to the second.
    ChangePassword(Secret, Secret),
    DeleteAccount(Secret),
    FetchMe,
    /// Ends the session with this ID, or with `None` every one but this device's.
    EndSession(Option<String>),
    /// Blocks the player with this name, or with `false` lifts the block.
    SetBlocked(String, bool),
    Export(PathBuf),
    Reject(Box<MyGame>, Rejection),
    /// Fetches the first of these pages.
    FetchHistory(Box<HistoryPages>),
    /// Opens a finished game for review.
    Replay(Box<MyGame>),
    FetchLadder(LadderPage),
    FetchProfile(String),
}

impl OpenFor {
    /// The effect that reads games for this purpose.
    pub(super) fn effect(self, opening: Opening) -> Effect {
        match self {
            Self::Play => Effect::Load(opening),
            Self::Study => Effect::Study(opening),
        }
    }
}
