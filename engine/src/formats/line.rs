//! A game as the study board exchanges it: a line of moves, and every position along it.

use oddclusters_protocol::{Code, Event, Line, LinePage, LinePosition, PlayerKind, Refusal, Seat, Status, StudyGame};

use super::link;
use crate::games::Kind;
use crate::play::{Game, Record, Setup};
use crate::rules::Move;

impl Game {
    /// Plays a line's moves from its start. The refusal says what the rules forbid.
    pub fn from_line(line: &Line) -> Result<Self, Refusal> {
        let kind = line.game.parse::<Kind>()?;
        let mut game = match &line.start {
            Some(text) => {
                let setup: Setup = text.parse().map_err(|fault| Refusal::new(Code::BadRecord, fault))?;
                Self::set_up(kind, line.turns, &setup).map_err(|fault| Refusal::new(Code::BadRecord, fault))?
            }
            None => Self::new(kind, line.turns),
        };
        for &square in &line.moves {
            game.play(square).map_err(|illegal| illegal.refusal(kind, square))?;
        }
        Ok(game)
    }

    /// The start, the turn limit and the moves.
    pub fn line(&self) -> Line {
        let mut line = Line::new(self.kind().id());
        line.start = self.own_start().map(|start| start.to_string());
        line.turns = self.turns();
        line.moves = self.moves().to_vec();
        line
    }

    /// The game's line and its texts, with a page of positions that starts after `from` moves, or at the end if there are fewer.
    pub fn line_page(&self, from: usize) -> LinePage {
        let from = from.min(self.moves().len());
        let mut game = self.clone();
        let made = game.rewind(from);
        let mut page = LinePage::default();
        page.from = from as u32;
        page.positions.push(game.line_position(made));
        for &square in self.moves()[from..].iter().take(LinePage::MAX_POSITIONS as usize - 1) {
            let made = game.play(square).ok();
            page.positions.push(game.line_position(made));
        }
        page.line = self.line();
        let record = Record::new(self.clone());
        page.record = record.to_string();
        page.transcript = record.transcript().unwrap_or_else(|| page.record.clone());
        page.link = link::write(self);
        page
    }

    /// The present position, with the events of the move that was `made` to reach it.
    fn line_position(&self, made: Option<Move>) -> LinePosition {
        let result = self.outcome();
        let state = self.state(if result.is_some() { Status::Over } else { Status::Playing }, result);
        let events = made.into_iter().flat_map(|made| made.events().chain(result.map(|_| Event::Ended)));
        let setup = Setup::of(self.position());
        let text = if self.kind() == Kind::CLASSIC { setup.compact() } else { setup.to_string() };
        LinePosition::new(events.collect(), state, text)
    }
}

impl Record {
    /// Everything that was recorded of the game, with the first page of its positions.
    pub fn for_study(&self) -> StudyGame {
        let players = Seat::BOTH.map(|seat| {
            let mut player = self.player(seat);
            player.level = self.level.filter(|_| player.kind == PlayerKind::Computer);
            player.unnamed = player.kind == PlayerKind::Human && player.name == seat.to_string();
            player
        });
        let mut game = StudyGame::new(players, self.game.line_page(0));
        game.result = self.result;
        game.clock = self.clock;
        game.tags.clone_from(&self.tags);
        game
    }
}
