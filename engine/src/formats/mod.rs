//! The formats of saved games: our own text in the style of PGN, the study board's lines and links, and those that other
//! Othello programs write.

mod encoding;
mod game_file;
mod ggf;
mod line;
mod link;
mod pgn;
mod sgf;
mod wthor;

pub use self::game_file::GameFile;
