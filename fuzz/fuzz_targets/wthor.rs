//! The reader of WTHOR's `.wtb`. The input is the count that a header promises, and then the games.

#![no_main]

use oddclusters_engine::{GameFile, Record};
use oddclusters_fuzz::assert_sound;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((promised, body)) = bytes.split_first_chunk() else { return };
    let file = [&[20, 25, 1, 31], &promised[..], &[0, 0, 0xe9, 7, 8, 0, 22, 0], body].concat();
    let games: Vec<_> = GameFile::new(file).games(None).collect();
    games.iter().for_each(assert_sound);

    let stored = body.chunks_exact(68);
    let is_whole = stored.remainder().is_empty() && u32::from_le_bytes(*promised) as usize == stored.len();
    assert_eq!(games.len(), stored.len() + usize::from(!is_whole));
    for (game, stored) in games.iter().zip(stored) {
        assert!(game.iter().all(|record| encoded(record) == stored[8..]), "{game:?} is not {stored:?}");
    }
});

/// A game's moves as the format stores them.
fn encoded(record: &Record) -> Vec<u8> {
    let moves = record.game.moves().iter().map(|square| 10 * (square.row + 1) + square.column + 1);
    moves.chain([0; 60]).take(60).collect()
}
