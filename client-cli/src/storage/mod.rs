//! What the client keeps: seats, sessions, preferences and saved games.

mod accounts;
mod data_dir;
pub mod disk;
mod files;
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
pub(crate) use self::data_dir::LocalDir;
pub use self::data_dir::{DataDir, Lock};
pub(crate) use self::files::{Completion, Files};
pub(crate) use self::pending::Pending;
pub(crate) use self::place::Place;
pub(crate) use self::preferences::ConfigFile;
pub use self::preferences::{Preferences, ThemeChoice};
pub(crate) use self::request::Request;
pub(crate) use self::saves::Format;
pub(crate) use self::seats::{SavedSeat, SeatStore};
pub(crate) use self::seen::{Rollback, Seen};
pub use self::source::Source;
pub(crate) use self::summary::{Standing, Summary};
