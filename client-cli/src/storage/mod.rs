//! What the client keeps on disk: seats, sessions, preferences and saved games.

mod accounts;
pub mod disk;
mod pending;
mod place;
mod preferences;
mod request;
mod saves;
mod seats;
mod seen;
mod source;
mod summary;

pub(crate) use self::accounts::{Account, AccountStore};
pub(crate) use self::pending::Pending;
pub(crate) use self::place::Place;
pub use self::preferences::{Preferences, ThemeChoice};
pub(crate) use self::request::Request;
pub(crate) use self::saves::{Format, check_unused, write_game, write_games};
pub(crate) use self::seats::{SavedSeat, SeatStore};
pub(crate) use self::seen::{Rollback, Seen};
pub use self::source::Source;
pub(crate) use self::summary::{Standing, Summary};
