//! Fuzzes the reader of the Generic Game Format. The input is put after the start of a GGF game, so that it is never
//! taken for another format.

#![no_main]

use oddclusters_engine::Record;
use oddclusters_fuzz::{assert_ends_with_good_game, assert_sound};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = format!("(;GM[Othello]{text}");
    Record::read(&text, None).for_each(|game| assert_sound(&game));
    assert_ends_with_good_game(&format!("{text}(;B[f5]W[d6];)"));
});
