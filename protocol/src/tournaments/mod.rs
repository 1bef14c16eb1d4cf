//! Tournaments: what an organiser asks for, and what everybody sees.

mod id;
mod points;
mod requests;
mod view;

pub use id::TournamentId;
pub use points::Points;
pub use requests::{NamedPlayer, NewRound, NewTournament, SetResult};
pub use view::{
    EntrantStatus, Pairing, PairingSystem, Round, Standing, Tournament, TournamentBoards, TournamentEnding,
    TournamentGame, TournamentList, TournamentSummary, Withdrawal,
};
