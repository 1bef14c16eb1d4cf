//! Checks the classic Othello solver against positions whose scores are known, such as the FFO suite.
//!
//! `endgames FILE FIRST LAST` solves those with these numbers. After a heading, each line of the file holds, between
//! tabs: a number, 64 of `X`, `O` and `-` from a1 to h8, the mover, the empty squares, the score, and the best moves.

use std::error::Error;
use std::io::{Write, stdout};

use oddclusters_engine::Discs;

/// Solves each position, and fails at the first wrong answer.
fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [path, first, last] = &arguments[..] else { return Err("Usage: endgames FILE FIRST LAST".into()) };
    let wanted = first.parse::<u32>()?..=last.parse()?;
    for line in std::fs::read_to_string(path)?.lines().skip(1) {
        let [number, board, mover, _, score, best_moves] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("This line does not have six fields: {line}").into());
        };
        if !wanted.contains(&number.parse()?) {
            continue;
        }
        let bits = |mark| board.bytes().rev().fold(0, |bits, each| bits << 1 | u64::from(each == mark));
        let [own, opposing] = if mover == "X" { *b"XO" } else { *b"OX" }.map(bits);
        let solution = Discs::new(own, opposing).and_then(|discs| discs.solve(u64::MAX, &|| false));
        let solution = solution.expect("no square has two marks, and nothing stops the solver");
        let best = solution.best.map_or("pass".into(), |at| format!("{}{}", char::from(b'a' + at.column), at.row + 1));
        writeln!(stdout(), "{number}: {:+} by {best}, {} nodes", solution.score, solution.nodes)?;
        if solution.score != score.parse::<i32>()? || !best_moves.contains(&best) {
            return Err(format!("Position {number} should give {score} by {best_moves}.").into());
        }
    }
    Ok(())
}
