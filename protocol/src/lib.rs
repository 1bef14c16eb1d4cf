//! The vocabulary and the messages of the Odd Clusters game server. No input or output, and no rules.
//!
//! A client sends [`ClientMessage`]s and receives [`ServerMessage`]s, one JSON object in each WebSocket text
//! frame. Fields that this version does not know are ignored, and unknown values read as an `Unknown` variant.
//!
//! ```
//! use oddclusters_protocol::{ClientMessage, Square, Step};
//!
//! let message = ClientMessage::Move { step: Step(2), square: Square::new(2, 3) };
//! assert_eq!(message.encode(), r#"{"type":"move","step":2,"square":[2,3]}"#);
//! ```

mod accounts;
mod analysis;
mod client_message;
mod clock;
mod delivery;
mod description;
mod event;
mod game_list;
mod games;
mod grid;
mod handoff;
mod history;
mod lobby;
mod presets;
mod ratings;
mod records;
mod refusal;
mod room_id;
mod seat;
mod server_message;
mod square;
mod state;
mod study;
mod text;
mod token;
mod tournaments;
#[cfg(test)]
mod typescript;

pub use accounts::{Accounts, Credentials, Me, PasswordCheck, Secret, SessionEntry, SignUp, SignedIn};
pub use analysis::{Analysis, Grade, Verdict};
pub use client_message::{ClientMessage, Create, First, Opponent, Seek, Topic};
pub use clock::{Clocks, TimeControl};
pub use delivery::{ActionId, Envelope};
pub use description::{Description, Diagram, Layout, Piece};
pub use event::Event;
pub use game_list::{GameList, GameSummary, GuestSeat};
pub use games::Games;
pub use grid::Grid;
pub use handoff::{Handoff, HandoffCode};
pub use history::{History, PastMove};
pub use lobby::{Listing, Lobby};
pub use presets::Presets;
pub use ratings::{Ladder, LadderEntry, Profile, Rating, RatingChange, Tally};
pub use records::{RecordEntry, Records, SavedGame};
pub use refusal::{Code, Refusal};
pub use room_id::RoomId;
pub use seat::Seat;
pub use server_message::{ChatLine, Feature, Presence, ServerMessage, Update, Welcome};
pub use square::Square;
pub use state::{Invitation, Level, Offer, Outcome, Player, PlayerKind, Proposal, Reason, Series, State, Status, Step};
pub use study::{Line, LinePage, LinePosition, SquareValue, Study, StudyGame, Values};
pub use text::{ChatText, Name, printable};
pub use token::Token;
pub use tournaments::{
    EntrantStatus, NamedPlayer, NewRound, NewTournament, Pairing, PairingSystem, Points, Round, SetResult, Standing,
    Tournament, TournamentBoards, TournamentEnding, TournamentGame, TournamentId, TournamentList, TournamentSummary,
    Withdrawal,
};
