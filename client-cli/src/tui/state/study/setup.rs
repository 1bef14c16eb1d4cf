//! A position that is being set up. Any piece may stand anywhere: the server checks it when it is opened.

use oddclusters_protocol::{Description, Grid, Line, Seat, Square, State};

use crate::client::Question;
use crate::tui::state::SquarePicker;

/// The state of the screen on which a position is set up.
pub(crate) struct Setup {
    pub(crate) description: Description,
    pub(crate) board: Grid,
    pub(crate) to_move: Seat,
    pub(crate) picker: SquarePicker,
    /// The start that is to replace the board, once the server has read it: a pasted one, or the usual one.
    pub(crate) loading: Option<Line>,
    /// What was set up for the other games.
    others: Vec<Self>,
}

impl Setup {
    /// Begins with a game's usual start, which is still to be fetched.
    pub(crate) fn new(description: Description) -> Self {
        Self {
            board: Grid::new(description.rows.len() as u8, description.columns.len() as u8),
            to_move: Seat::First,
            picker: SquarePicker::new(&description),
            loading: Some(Line::new(&description.game)),
            description,
            others: Vec::new(),
        }
    }

    /// Turns to another game, as it was left. The present position is kept.
    pub(crate) fn switch_to(&mut self, description: Description) {
        let mut others = std::mem::take(&mut self.others);
        let kept = others.extract_if(.., |other| other.description.game == description.game).next();
        others.push(std::mem::replace(self, kept.unwrap_or_else(|| Self::new(description))));
        self.others = others;
    }

    /// Replaces the pieces and the side to move by those of a state.
    pub(crate) fn load(&mut self, state: &State) {
        self.loading = None;
        if state.board.size() == self.board.size() {
            self.board.clone_from(&state.board);
            self.to_move = state.to_move.unwrap_or(Seat::First);
        }
    }

    /// Puts a seat's piece on a square, or with `None` empties it.
    pub(crate) fn put(&mut self, square: Square, owner: Option<Seat>) {
        self.board.set(square, owner.map_or(Grid::EMPTY, |seat| Grid::PIECES[seat]));
        self.picker.point(square);
    }

    /// How many pieces a seat has.
    pub(crate) fn count(&self, seat: Seat) -> usize {
        self.board.rows().flat_map(str::bytes).filter(|&mark| mark == Grid::PIECES[seat]).count()
    }

    /// A line with no moves that starts from this text, which is a position in any form.
    pub(crate) fn line_from(&self, start: String) -> Line {
        let mut line = Line::new(&self.description.game);
        line.start = Some(start);
        line
    }

    /// A line with no moves that starts from the position as it stands.
    pub(crate) fn line(&self) -> Line {
        let rows: Vec<_> = self.board.rows().collect();
        self.line_from(format!("{} {}", rows.join("/"), char::from(Grid::PIECES[self.to_move])))
    }

    /// What the screen now wants to know from the server.
    pub(crate) fn questions(&self) -> Vec<Question> {
        self.loading.clone().map(Question::Position).into_iter().collect()
    }
}
