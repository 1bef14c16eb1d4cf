//! `analyse`: shows what the computer makes of each move of a saved game, or of every legal move in one of its positions.

use std::io::{self, Write};

use anyhow::ensure;
use oddclusters_client_cli::Command;
use oddclusters_engine::{AnalysisBudget, Game, MoveValue};
use oddclusters_protocol::{Level, Seat, Square};
use serde_json::json;

use crate::cli::{AnalyseOptions, Args};
use crate::client;
use crate::saved_file::SavedFile;
use crate::system::output::stdout_error;

/// Values one position itself, and leaves the review of a whole game to the client.
pub(super) async fn run(args: Args, AnalyseOptions { file, at, json }: AnalyseOptions) -> anyhow::Result<()> {
    let Some(at) = at else {
        return client::run(args, Command::Analyse { source: file.saved.into_source(file.game), is_json: json }).await;
    };
    let mut game = SavedFile::read(&file.saved.file, file.game)?.one_game(file.saved.number)?.game;
    let moves = game.moves().len();
    ensure!(at <= moves, "The game has no move {at}. Choose from 0 to {moves}.");
    game.rewind(at);
    let study = Study::of(&game);
    writeln!(io::stdout(), "{}", if json { study.as_json() } else { study.as_text(&game) }).map_err(stdout_error)
}

/// What the computer makes of one position.
struct Study {
    /// Every legal move, the best first.
    values: Vec<MoveValue>,
    line: Vec<Square>,
}

impl Study {
    /// The most moves of the best line.
    const LINE_MOVES: usize = 10;

    /// Searches a game's present position as a review does.
    fn of(game: &Game) -> Self {
        let budget = AnalysisBudget::of(Level::Master, game.kind());
        let values = game.move_values(&|_| true, budget, &|| false).unwrap_or_default();
        let line = values.first().and_then(|best| game.best_line(best.square, Self::LINE_MOVES, budget, &|| false));
        Self { values, line: line.unwrap_or_default() }
    }

    /// One line of JSON.
    fn as_json(&self) -> String {
        let entry = |it: &MoveValue| json!({"square": it.square, "value": it.value, "exact": it.is_exact});
        json!({"moves": self.values.iter().map(entry).collect::<Vec<_>>(), "line": self.line}).to_string()
    }

    /// A table for a person, and the best line below it.
    fn as_text(&self, game: &Game) -> String {
        let Some(mover) = game.position().to_move().filter(|_| !self.values.is_empty()) else {
            return "The game is over, so there is no move to value.".to_owned();
        };
        let description = game.kind().description();
        let name = |square| description.name(square).unwrap_or_default();
        let mut text =
            format!("{mover} is to move. Each figure is {}'s final lead in pieces after that move.\n", Seat::First);
        for MoveValue { square, value, is_exact } in &self.values {
            text += &format!("{:<5} {value:>+6.1}{}\n", name(*square), if *is_exact { " exact" } else { "" });
        }
        text + "Best line: " + &self.line.iter().copied().map(name).collect::<Vec<_>>().join(" ")
    }
}
