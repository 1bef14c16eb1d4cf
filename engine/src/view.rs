//! The engine's types as the wire shows them.

use oddclusters_protocol::{Event, Grid, Outcome, PastMove, Refusal, Seat, Square, State, Status, Step};

use crate::{Effect, Game, Illegal, Kind, Move, Squares};

impl Game {
    /// The game's part of a state. Players, offers and `seq` are the caller's to fill in.
    pub fn state(&self, status: Status, result: Option<Outcome>) -> State {
        let position = self.position();
        let corner = position.board().nth(position.board().len() - 1).expect("a board has squares");
        let grid = |layers: &[(Squares, u8)]| {
            let mut grid = Grid::new(corner.row + 1, corner.column + 1);
            for &(squares, mark) in layers {
                squares.iter().for_each(|square| grid.set(square, mark));
            }
            grid
        };
        let mut state = State::default();
        state.game = self.kind().id().to_owned();
        (state.status, state.result) = (status, result);
        state.to_move = position.to_move().filter(|_| status == Status::Playing);
        state.score = position.score();
        state.moves = self.moves().len() as u32;
        state.step = Step(state.moves.into());
        state.turns = self.turns().map(u32::from);
        state.last_move = self.moves().last().copied();
        state.board = grid(&Seat::BOTH.map(|seat| (position.pieces(seat), Grid::PIECES[seat])));
        state.options = match state.to_move {
            Some(_) => grid(&[(position.legal(), Grid::LEGAL), (position.clearing(), Grid::CLEARS)]),
            None => grid(&[]),
        };
        state
    }

    /// The moves that follow the first `from`, each with the counts after it.
    pub fn past(&self, from: usize) -> impl Iterator<Item = PastMove> {
        let mut game = self.clone();
        game.rewind(from);
        let replay = move |&square| Some(PastMove::new(game.play(square).ok()?.seat, square, game.position().score()));
        self.moves().iter().skip(from).filter_map(replay)
    }
}

impl Move {
    /// What the players are told of the move, in order.
    pub fn events(self) -> impl Iterator<Item = Event> {
        let Self { seat, square, effect, forces_pass } = self;
        let consequence = match effect {
            Effect::Cleared(squares) | Effect::Flipped(squares) if squares.is_empty() => None,
            Effect::Cleared(squares) => Some(Event::EvenCluster { seat, squares: squares.iter().collect() }),
            Effect::Flipped(squares) => Some(Event::Flipped { seat, squares: squares.iter().collect() }),
        };
        [Event::Placed { seat, square }]
            .into_iter()
            .chain(consequence)
            .chain(forces_pass.then(|| Event::Passed { seat: seat.other() }))
    }
}

impl Illegal {
    /// The error for a player who tried this square.
    pub fn refusal(self, kind: Kind, square: Square) -> Refusal {
        let name = kind.description().name(square).unwrap_or_else(|| "That square".to_owned());
        let (code, advice) = self.code_and_advice();
        Refusal::new(code, format!("{name} {self}. {advice}"))
    }
}
