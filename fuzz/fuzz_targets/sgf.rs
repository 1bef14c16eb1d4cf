//! Fuzzes the reader of the Smart Game Format. The input is put after the start of a game of Othello, so that it is never
//! taken for another format.

#![no_main]

use oddclusters_engine::Record;
use oddclusters_fuzz::assert_sound;

libfuzzer_sys::fuzz_target!(|text: &str| {
    Record::read(&format!("(;GM[2]{text}"), None).for_each(|game| assert_sound(&game));
});
