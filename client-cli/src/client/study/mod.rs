//! What the study board needs from outside: games to open, and a server's answers about their positions.

mod opening;
mod server;

pub use self::opening::Opening;
pub(crate) use self::opening::{Opened, Origin};
pub(crate) use self::server::{Answer, Question, StudiedGame, StudyServer};
