//! WTHOR's binary `.wtb`: a header of 16 bytes, then 68 bytes for each game.

use oddclusters_protocol::Square;

use super::moves::Written;
use super::replay::Replay;
use super::{Record, RecordError};

/// A file's bytes, with what its header says.
#[derive(Debug)]
pub(super) struct Wthor {
    bytes: Vec<u8>,
    promised: usize,
    is_eight_by_eight: bool,
}

impl Wthor {
    const HEADER: usize = 16;
    const GAME: usize = 68;

    /// Knows the format by its length, or by the header's date if the file was cut short. Gives other bytes back.
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, Vec<u8>> {
        let [century, year, month, day, a, b, c, d, 0, 0, _, _, size @ (0 | 8 | 10), _, _, _, ref games @ ..] = *bytes
        else {
            return Err(bytes);
        };
        let promised = u32::from_le_bytes([a, b, c, d]) as usize;
        let is_dated = matches!((century, year, month, day), (19..=21, 0..=99, 1..=12, 1..=31));
        if is_dated || promised.checked_mul(Self::GAME) == Some(games.len()) {
            Ok(Self { bytes, promised, is_eight_by_eight: size != 10 })
        } else {
            Err(bytes)
        }
    }

    /// Every whole game, and then a fault if they are not what the header promises.
    pub(super) fn games(&self) -> impl Iterator<Item = Result<Record, RecordError>> {
        let games = if self.is_eight_by_eight { &self.bytes[Self::HEADER..] } else { &[] }.chunks_exact(Self::GAME);
        let (promised, found) = (self.promised, games.len());
        let fault = if self.is_eight_by_eight {
            (found != promised || !games.remainder().is_empty()).then(|| {
                format!("It promises {promised} games, but the file has {found} whole ones. Fetch the file again.")
            })
        } else {
            Some("These games are on a board of size 10. Only classic Othello on 8×8 can be read.".into())
        };
        games.map(|game| read(&game[8..])).chain(fault.map(|fault| Err(RecordError::new("header", fault))))
    }
}

/// Makes a game's moves. Each is ten times the row plus the column, and zeros fill the rest.
fn read(moves: &[u8]) -> Result<Record, RecordError> {
    let mut replay = Replay::classic();
    for &byte in &moves[..moves.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)] {
        let (row @ 1..=8, column @ 1..=8) = (byte / 10, byte % 10) else {
            return Err(replay.fault(&format!("The byte {byte}"), "names no square"));
        };
        let name = [b'a' + column - 1, b'0' + row];
        let written = Written::Lettered(Square::new(row - 1, column - 1));
        replay.make(str::from_utf8(&name).expect("it is ASCII"), Some(written))?;
    }
    Ok(Record::new(replay.game))
}
