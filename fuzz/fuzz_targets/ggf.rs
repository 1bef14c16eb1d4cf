//! The reader of the Generic Game Format. The input follows a game's opening, so that no other reader gets it.

#![no_main]

use oddclusters_engine::Record;
use oddclusters_fuzz::{assert_ends_with_good_game, assert_sound};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = format!("(;GM[Othello]{text}");
    Record::read(&text, None).for_each(|game| assert_sound(&game));
    assert_ends_with_good_game(&format!("{text}(;B[f5]W[d6];)"));
});
