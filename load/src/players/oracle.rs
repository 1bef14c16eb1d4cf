//! The test oracle: it replays every move that a room's players have seen, and checks the server against the engine.

use anyhow::{Context, ensure};
use oddclusters_engine::{Game, Move};
use oddclusters_protocol::{Event, Seat, Square, State, Status, Update};

/// One game, replayed on the engine from the moves that its players have seen.
#[derive(Clone)]
pub(super) struct Oracle {
    pub(super) game: Game,
    /// The move that is being sent, and that nobody has seen yet.
    pub(super) pending: Option<Square>,
    /// The seat whose moves cannot be known in advance.
    pub(super) computer: Option<Seat>,
}

impl Oracle {
    /// How many moves have been seen.
    pub(super) fn moves(&self) -> u32 {
        self.game.moves().len() as u32
    }

    /// The seat to move, until the game is over.
    pub(super) fn to_move(&self) -> Option<Seat> {
        self.game.position().to_move().filter(|_| self.game.outcome().is_none())
    }

    /// Checks a welcome. It must have at least `min_moves`, the moves that had been seen when it was asked for.
    pub(super) fn welcome(&mut self, state: &State, min_moves: u32) -> anyhow::Result<()> {
        ensure!(
            state.moves >= min_moves,
            "a seen move was lost: {min_moves} were seen, and the room has {}",
            state.moves
        );
        while self.moves() < state.moves {
            self.play_next(state)?;
        }
        self.compare(state)
    }

    /// Checks an update. If it is the first to show a move, its events must also be the engine's.
    pub(super) fn update(&mut self, Update { events, state, .. }: &Update) -> anyhow::Result<()> {
        if self.moves() < state.moves {
            let made = self.play_next(state)?;
            let told = events.iter().filter(|event| !matches!(event, Event::Ended | Event::Resumed));
            ensure!(told.cloned().eq(made.events()), "the events {events:?} are not those of {made:?}");
        }
        self.compare(state)
    }

    /// Plays the next move, which must be the one that was sent, or the computer's.
    fn play_next(&mut self, state: &State) -> anyhow::Result<Move> {
        let is_computers = self.computer.is_some() && self.to_move() == self.computer;
        let square = if is_computers { state.last_move } else { self.pending.take() };
        let square = square.with_context(|| format!("nobody sent move {}", self.moves() + 1))?;
        self.game.play(square).with_context(|| format!("{square:?} is not a legal move"))
    }

    /// Fails unless a state equals the engine's after the same number of moves.
    fn compare(&self, state: &State) -> anyhow::Result<()> {
        let earlier = (state.moves < self.moves()).then(|| {
            let mut game = self.game.clone();
            game.rewind(state.moves as usize);
            game
        });
        let game = earlier.as_ref().unwrap_or(&self.game);
        let status = match game.outcome() {
            Some(_) => Status::Over,
            None if state.moves == 0 && state.status == Status::Waiting => Status::Waiting,
            None => Status::Playing,
        };
        let due = game.state(status, game.outcome());
        let facts = |it: &State| (it.status, it.step, it.moves, it.to_move, it.score, it.result, it.last_move);
        let is_same = facts(state) == facts(&due) && (&state.board, &state.options) == (&due.board, &due.options);
        ensure!(is_same, "the server has {}, and the engine {}", serde_json::json!(state), serde_json::json!(due));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use oddclusters_engine::Kind;

    use super::*;

    /// What a server would send for the last of these squares of the top row.
    fn update(columns: &[u8]) -> Update {
        let mut game = Game::new(Kind::ALL[0], None);
        let made: Vec<_> = columns.iter().map(|&column| game.play(Square::new(0, column)).unwrap()).collect();
        Update::new(made.last().unwrap().events().collect(), game.state(Status::Playing, None))
    }

    /// Has seen a1 and c1, and has sent e1.
    fn oracle() -> Oracle {
        let mut oracle = Oracle { game: Game::new(Kind::ALL[0], None), pending: None, computer: None };
        for columns in [&[0][..], &[0, 2]] {
            oracle.pending = Some(Square::new(0, *columns.last().unwrap()));
            oracle.update(&update(columns)).unwrap();
        }
        Oracle { pending: Some(Square::new(0, 4)), ..oracle }
    }

    #[test]
    fn a_move_in_flight_may_have_been_played_or_not() {
        for (columns, is_pending) in [(&[0, 2][..], true), (&[0, 2, 4], false)] {
            let mut oracle = oracle();
            oracle.welcome(&update(columns).state, 2).unwrap();
            assert_eq!(oracle.pending.is_some(), is_pending);
        }
    }

    #[test]
    fn a_lost_move_an_extra_one_and_a_changed_one_are_noticed() {
        for (columns, complaint) in
            [(&[0][..], "was lost"), (&[0, 2, 4, 6], "nobody sent move 4"), (&[7, 2], "the server has")]
        {
            let error = oracle().welcome(&update(columns).state, 2).unwrap_err();
            assert!(error.to_string().contains(complaint), "{error}");
        }
    }

    #[test]
    fn wrong_events_are_noticed() {
        let mixed = Update::new(update(&[0, 2, 5]).events, update(&[0, 2, 4]).state);
        assert!(oracle().update(&mixed).unwrap_err().to_string().contains("the events"));
    }
}
