//! One game of a match, from its seeded opening to its result.

use std::time::{Duration, Instant};

use oddclusters_client_cli::Fault;
use oddclusters_engine::{Game, Record, random_move};
use oddclusters_protocol::{Outcome, Reason, Seat};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::contestant::Contestant;

/// What all the games of a match share.
pub(super) struct Match {
    /// A and B.
    pub(super) sides: [Contestant; 2],
    /// The game, before any move.
    pub(super) start: Game,
    pub(super) seed: u64,
}

/// A game of a match.
pub(super) struct Bout {
    /// From 0.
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
    /// What the sides are called in a report.
    pub(super) const LETTERS: [char; 2] = ['A', 'B'];
    /// How many random moves open a game, unless that is more than half of it.
    const OPENING: usize = 6;
    /// When a game with no end of its own is counted.
    const HORIZON: usize = 200;

    /// Plays the game with this number. A opens the first of each pair, and B the second.
    pub(super) async fn play(&self, number: u32) -> Bout {
        let mut rng = self.rng(number / 2);
        let seats = if number.is_multiple_of(2) { Seat::BOTH } else { [Seat::Second, Seat::First] };
        let side = |seat| usize::from(seats[1] == seat);
        let mut record = Record::new(self.opening(&mut rng));
        record.names = Seat::BOTH.map(|seat| Some(self.short_name(side(seat))));
        let mut bout = Bout { number, seats, record, times: Default::default(), forfeit: None };
        let contestants = Seat::BOTH.map(|seat| &self.sides[side(seat)]);
        let result = self.contest(&mut bout, contestants, &mut rng).await.unwrap_or_else(|(seat, fault)| {
            let (letter, name) = (Self::LETTERS[side(seat)], &contestants[seat].name);
            bout.forfeit = Some(format!("Game {}: {letter} ({name}) forfeits: it {fault}", number + 1));
            Outcome::new(Some(seat.other()), Reason::Resigned)
        });
        bout.record.result = Some(result);
        bout
    }

    /// After how many moves a game is counted without its players' knowing, if it has no other end.
    pub(super) fn horizon(&self) -> Option<usize> {
        let is_endless = self.start.turns().is_none() && self.start.kind().description().agree_after.is_some();
        is_endless.then_some(Self::HORIZON)
    }

    /// Lets the seats move until there is a result, or one of them commits a fault.
    async fn contest(
        &self,
        bout: &mut Bout,
        contestants: [&Contestant; 2],
        rng: &mut StdRng,
    ) -> Result<Outcome, (Seat, Fault)> {
        let sit = |seat: Seat| contestants[seat].sit().map_err(|fault| (seat, fault));
        let (mut players, horizon) = ([sit(Seat::First)?, sit(Seat::Second)?], self.horizon());
        let result = loop {
            let game = &bout.record.game;
            let is_time = horizon.is_some_and(|moves| game.moves().len() >= moves);
            let count = is_time.then(|| Outcome::new(game.position().leader(), Reason::Agreed));
            if let Some(result) = game.outcome().or(count) {
                break result;
            }
            let (seat, asked) = (game.position().to_move().expect("the game is unfinished"), Instant::now());
            let square = players[seat].choose(&bout.record, rng.random()).await.map_err(|fault| (seat, fault))?;
            bout.times[seat].push(asked.elapsed());
            bout.record.game.play(square).expect("a player's choice is legal");
        };
        let [first, second] = players;
        tokio::join!(first.leave(), second.leave());
        Ok(result)
    }

    /// The chance of one pair of games, which no other pair or seed shares.
    fn rng(&self, pair: u32) -> StdRng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..12].copy_from_slice(&pair.to_le_bytes());
        StdRng::from_seed(key)
    }

    /// The game after a few random moves.
    fn opening(&self, rng: &mut StdRng) -> Game {
        let mut game = self.start.clone();
        for _ in 0..game.turns().map_or(Self::OPENING, |turns| Self::OPENING.min(turns.get() as usize / 2 * 2)) {
            if let Some(square) = random_move(game.position(), rng) {
                game.play(square).expect("a chosen square is legal");
            }
        }
        game
    }

    /// A side's name, cut to fit a saved game.
    fn short_name(&self, side: usize) -> String {
        let start: String = self.sides[side].name.chars().take(20).collect();
        format!("{}: {}", Self::LETTERS[side], start.trim_end())
    }
}
