//! One game of a match, from its seeded opening to its result.

use std::time::{Duration, Instant};

use oddclusters_client_cli::Fault;
use oddclusters_engine::{Game, Record, random_move};
use oddclusters_protocol::{Outcome, Reason, Seat};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::engine::Engine;

/// What all the games of a match share.
pub(super) struct Match {
    /// Engine A, then engine B.
    pub(super) engines: [Engine; 2],
    /// The game, before any move.
    pub(super) start: Game,
    pub(super) seed: u64,
}

/// One game of a match, with what the report needs to know of it.
pub(super) struct MatchGame {
    /// Its place in the match, from 0.
    pub(super) number: u32,
    /// A's seat and B's.
    pub(super) seats: [Seat; 2],
    pub(super) record: Record,
    /// How long each seat took over each move that it chose.
    pub(super) times: [Vec<Duration>; 2],
    /// Who forfeited and why, if anybody did.
    pub(super) forfeit: Option<String>,
}

impl Match {
    /// What the engines are called in a report.
    pub(super) const LETTERS: [char; 2] = ['A', 'B'];
    /// How many random moves open a game, unless that is more than half of it.
    const OPENING_MOVES: usize = 6;
    /// After how many moves a game that need not end by itself is adjudicated, by counting.
    const MOVE_CAP: usize = 200;

    /// Plays the game with this number. A opens the first of each pair, and B the second.
    pub(super) async fn play(&self, number: u32) -> MatchGame {
        let mut rng = self.rng(number / 2);
        let seats = if number.is_multiple_of(2) { Seat::BOTH } else { [Seat::Second, Seat::First] };
        let side = |seat| usize::from(seats[1] == seat);
        let mut record = Record::new(self.opening(&mut rng));
        record.names = Seat::BOTH.map(|seat| Some(self.short_name(side(seat))));
        let mut played = MatchGame { number, seats, record, times: Default::default(), forfeit: None };
        let engines = Seat::BOTH.map(|seat| &self.engines[side(seat)]);
        let result = self.play_to_end(&mut played, engines, &mut rng).await.unwrap_or_else(|(seat, fault)| {
            let letter = Self::LETTERS[side(seat)];
            let name = &engines[seat].name;
            played.forfeit = Some(format!("Game {}: {letter} ({name}) forfeits: it {fault}", number + 1));
            Outcome::new(Some(seat.other()), Reason::Resigned)
        });
        played.record.result = Some(result);
        played
    }

    /// After how many moves a game is adjudicated by counting, if it has no other end. The engines are not told of it.
    pub(super) fn move_cap(&self) -> Option<usize> {
        let is_endless = self.start.turns().is_none() && self.start.kind().description().agree_after.is_some();
        is_endless.then_some(Self::MOVE_CAP)
    }

    /// Asks the engines for moves until there is a result. The error is the seat that forfeits, and why.
    async fn play_to_end(
        &self,
        played: &mut MatchGame,
        engines: [&Engine; 2],
        rng: &mut StdRng,
    ) -> Result<Outcome, (Seat, Fault)> {
        let start = |seat: Seat| engines[seat].start().map_err(|fault| (seat, fault));
        let mut players = [start(Seat::First)?, start(Seat::Second)?];
        let move_cap = self.move_cap();
        let result = loop {
            let game = &played.record.game;
            if let Some(result) = game.outcome() {
                break result;
            }
            if move_cap.is_some_and(|moves| game.moves().len() >= moves) {
                break Outcome::new(game.position().leader(), Reason::Agreed);
            }
            let seat = game.position().to_move().expect("the game is unfinished");
            let asked = Instant::now();
            let square = players[seat].choose(&played.record, rng.random()).await.map_err(|fault| (seat, fault))?;
            played.times[seat].push(asked.elapsed());
            played.record.game.play(square).expect("a player's choice is legal");
        };
        let [first, second] = players;
        tokio::join!(first.quit(), second.quit());
        Ok(result)
    }

    /// The random numbers of one pair of games, which no other pair or seed shares.
    fn rng(&self, pair: u32) -> StdRng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..12].copy_from_slice(&pair.to_le_bytes());
        StdRng::from_seed(key)
    }

    /// The game after a few random moves.
    fn opening(&self, rng: &mut StdRng) -> Game {
        let mut game = self.start.clone();
        let length = match game.turns() {
            Some(turns) => Self::OPENING_MOVES.min(turns.get() as usize / 2 * 2),
            None => Self::OPENING_MOVES,
        };
        for _ in 0..length {
            if let Some(square) = random_move(game.position(), rng) {
                game.play(square).expect("a chosen square is legal");
            }
        }
        game
    }

    /// The letter and name of engine A (0) or B (1), cut to fit a saved game.
    fn short_name(&self, side: usize) -> String {
        let start: String = self.engines[side].name.chars().take(20).collect();
        format!("{}: {}", Self::LETTERS[side], start.trim_end())
    }
}
