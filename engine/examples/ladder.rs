//! Plays a level against the one below it, and prints its wins, losses and draws.
//!
//! `ladder GAME TURNS LEVEL GAMES [CUT [SKIP]]`. TURNS is a number or `none`, and CUT divides both budgets. SKIP
//! leaves out that many games first, so that a long match can be played in parts.

use std::error::Error;
use std::io::{Write, stdout};

use oddclusters_engine::{Effort, Game, choose, think_with};
use oddclusters_protocol::{Level, Seat};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// Plays the games that the arguments ask for.
fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [kind, turns, level, games, rest @ ..] = &arguments[..] else {
        return Err("Usage: ladder GAME TURNS|none LEVEL GAMES [CUT [SKIP]]".into());
    };
    let start = Game::new(kind.parse()?, (turns != "none").then(|| turns.parse()).transpose()?);
    let pair = Level::ALL.windows(2).find(|pair| pair[1].to_string() == *level);
    let pair = pair.ok_or("Choose easy, medium, hard or expert.")?;
    let cut = rest.first().map_or(Ok(1), |cut| cut.parse())?;
    let [weaker, stronger] = [pair[0], pair[1]].map(|level| Effort::of(level).map(|effort| effort.cut(cut)));
    let (mut wins, mut losses, mut draws) = (0, 0, 0);
    let skipped = rest.get(1).map_or(Ok(0), |skip| skip.parse())?;
    for number in (skipped..).take(games.parse()?) {
        let seat = Seat::BOTH[number as usize % 2];
        match play(start.clone(), Seat::BOTH.map(|each| if each == seat { stronger } else { weaker }), number / 2) {
            Some(winner) if winner == seat => wins += 1,
            Some(_) => losses += 1,
            None => draws += 1,
        }
    }
    let score = f64::from(100 * wins + 50 * draws) / f64::from(wins + losses + draws);
    let title = format!("{kind}, turns {turns}, {level} against {}, budgets / {cut}", pair[0]);
    Ok(writeln!(stdout(), "{title}: {wins} wins, {losses} losses, {draws} draws, {score:.0}%")?)
}

/// The winner of one game, whose first moves are random. One that might never end is counted without warning.
fn play(mut game: Game, players: [Option<Effort>; 2], seed: u64) -> Option<Seat> {
    const OPENING: usize = 4;
    const COUNTED_AFTER: usize = 200;
    let is_endless = game.turns().is_none() && game.kind().description().agree_after.is_some();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while game.outcome().is_none() && !(is_endless && game.moves().len() == COUNTED_AFTER) {
        let mover = game.position().to_move().expect("the game is not over");
        let square = match players[mover].filter(|_| game.moves().len() >= OPENING) {
            Some(effort) => think_with(&game, effort, &mut rng, &|| false),
            None => choose(game.position(), &mut rng),
        };
        game.play(square.expect("the game is not over")).expect("the computer's moves are legal");
    }
    game.position().leader()
}
