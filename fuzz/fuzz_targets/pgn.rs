//! Any file: how its format and encoding are found, and the one reader of our own format, PGN and transcripts.

#![no_main]

use oddclusters_engine::{GameFile, Kind};
use oddclusters_fuzz::{assert_ends_with_good_game, assert_sound};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Taken from the length, so that an input is also a file that `replay` opens.
    let fallback = Kind::ALL.get(bytes.len() % (2 * Kind::ALL.len())).copied();
    GameFile::new(bytes.to_vec()).games(fallback).for_each(|game| assert_sound(&game));
    if let Ok(text) = str::from_utf8(bytes) {
        assert_ends_with_good_game(&format!("[Event \"?\"]\n{text}\nd3\n[Game \"othello-8\"]\nf5 d6\n"));
    }
});
