//! WTHOR's binary `.wtb`: a header of 16 bytes, then 68 bytes for each game.

use oddclusters_protocol::Square;

use crate::notation::RecordError;
use crate::notation::moves::WrittenMove;
use crate::notation::replay::Replay;
use crate::play::Record;

/// A file's bytes, with what its header says.
#[derive(Debug)]
pub(super) struct Wthor {
    bytes: Vec<u8>,
    /// How many games the header says that there are.
    promised: usize,
    is_eight_by_eight: bool,
}

impl Wthor {
    const HEADER_BYTES: usize = 16;
    const GAME_BYTES: usize = 68;

    /// Recognises a WTHOR file by its length, or by the date in its header if it was cut short. Any other bytes are
    /// handed back as the error.
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, Vec<u8>> {
        let [century, year, month, day, a, b, c, d, 0, 0, _, _, size @ (0 | 8 | 10), _, _, _, ref games @ ..] = *bytes
        else {
            return Err(bytes);
        };
        let promised = u32::from_le_bytes([a, b, c, d]) as usize;
        let is_dated = matches!((century, year, month, day), (19..=21, 0..=99, 1..=12, 1..=31));
        if is_dated || promised.checked_mul(Self::GAME_BYTES) == Some(games.len()) {
            Ok(Self { bytes, promised, is_eight_by_eight: size != 10 })
        } else {
            Err(bytes)
        }
    }

    /// Every whole game, and then a fault if they are not what the header promises.
    pub(super) fn games(&self) -> impl Iterator<Item = Result<Record, RecordError>> {
        let games =
            if self.is_eight_by_eight { &self.bytes[Self::HEADER_BYTES..] } else { &[] }.chunks_exact(Self::GAME_BYTES);
        let promised = self.promised;
        let found = games.len();
        let fault = if self.is_eight_by_eight {
            (found != promised || !games.remainder().is_empty()).then(|| {
                format!("It promises {promised} games, but the file has {found} whole ones. Fetch the file again.")
            })
        } else {
            Some("These games are on a board of size 10. Only classic Othello on 8×8 can be read.".into())
        };
        games.map(|game| read_game(&game[8..])).chain(fault.map(|fault| Err(RecordError::new("header", fault))))
    }
}

/// Plays one game's moves. Each byte is ten times the row plus the column, and zeros pad the end.
fn read_game(moves: &[u8]) -> Result<Record, RecordError> {
    let mut replay = Replay::classic();
    let length = moves.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    for &byte in &moves[..length] {
        let (row @ 1..=8, column @ 1..=8) = (byte / 10, byte % 10) else {
            return Err(replay.fault(&format!("The byte {byte}"), "names no square"));
        };
        let name = [b'a' + column - 1, b'0' + row];
        let written = WrittenMove::Lettered(Square::new(row - 1, column - 1));
        replay.make(str::from_utf8(&name).expect("it is ASCII"), Some(written))?;
    }
    Ok(Record::new(replay.game))
}
