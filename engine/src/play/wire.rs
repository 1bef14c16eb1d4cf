//! Converts games, moves and illegal moves to the protocol's types.

use oddclusters_protocol::{Event, Grid, Outcome, PastMove, Refusal, Seat, Square, State, Status, Step};

use super::game::Game;
use crate::bitboard::Squares;
use crate::games::Kind;
use crate::rules::{Effect, Illegal, Move, Position};

impl Game {
    /// Describes the game as the protocol's [`State`]. The caller fills in the players, the offers and `seq`.
    pub fn state(&self, status: Status, result: Option<Outcome>) -> State {
        let position = self.position();
        let mut state = State::default();
        state.game = self.kind().id().to_owned();
        state.status = status;
        state.result = result;
        state.to_move = position.to_move().filter(|_| status == Status::Playing);
        state.score = position.score();
        state.moves = self.moves().len() as u32;
        state.step = Step(state.moves.into());
        state.turns = self.turns().map(u32::from);
        state.last_move = self.moves().last().copied();
        state.board = position.grid();
        state.options = match state.to_move {
            Some(_) => position.marked(&[(position.legal(), Grid::LEGAL), (position.clearing(), Grid::CLEARS)]),
            None => position.marked(&[]),
        };
        state
    }

    /// The moves that follow the first `from`, each with its mover and the score after it.
    pub fn past(&self, from: usize) -> impl Iterator<Item = PastMove> {
        let mut game = self.clone();
        game.rewind(from);
        self.moves().iter().skip(from).filter_map(move |&square| {
            let made = game.play(square).ok()?;
            Some(PastMove::new(made.seat, square, game.position().score()))
        })
    }
}

impl Position {
    /// The pieces, as a state's `board` has them.
    pub fn grid(&self) -> Grid {
        self.marked(&Seat::BOTH.map(|seat| (self.pieces(seat), Grid::PIECES[seat])))
    }

    /// A grid of the board's size, with each layer's mark on its squares.
    fn marked(&self, layers: &[(Squares, u8)]) -> Grid {
        let bottom_right = self.board().nth(self.board().len() - 1).expect("a board has squares");
        let mut grid = Grid::new(bottom_right.row + 1, bottom_right.column + 1);
        for &(squares, mark) in layers {
            for square in squares.iter() {
                grid.set(square, mark);
            }
        }
        grid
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
