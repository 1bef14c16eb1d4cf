//! `analyse`: shows what the computer makes of each move of a saved game, or of every legal move in one of its positions.

use std::io::{self, Write};

use anyhow::ensure;
use oddclusters_client_cli::Command;
use oddclusters_engine::{AnalysisBudget, Game};
use oddclusters_protocol::{Level, Seat, SquareValue, Values};
use serde_json::json;

use super::game_source;
use crate::cli::{AnalyseOptions, Args};
use crate::client;
use crate::saved_file::SavedFile;
use crate::system::output::stdout_error;

/// Values one position itself, and leaves the review of a whole game to the client.
pub(super) async fn run(args: Args, AnalyseOptions { file, at, json }: AnalyseOptions) -> anyhow::Result<()> {
    let source = game_source::find(&args, file).await?;
    let Some(at) = at else {
        return client::run(args, Command::Analyse { source, is_json: json }).await;
    };
    let mut game = SavedFile::read(&source)?.one_game()?.game;
    let moves = game.moves().len();
    ensure!(at <= moves, "The game has no move {at}. Choose from 0 to {moves}.");
    game.rewind(at);
    let [.., budget] = AnalysisBudget::for_study(Level::Master, game.kind());
    let values = game.values(budget, &|| false).expect("nothing stops the search");
    let text =
        if json { json!({"moves": values.moves, "line": values.best_line}).to_string() } else { table(&values, &game) };
    writeln!(io::stdout(), "{text}").map_err(stdout_error)
}

/// The values of a game's present position as a table for a person, with the best line below it.
fn table(values: &Values, game: &Game) -> String {
    let Some(mover) = game.position().to_move().filter(|_| !values.moves.is_empty()) else {
        return "The game is over, so there is no move to value.".to_owned();
    };
    let description = game.kind().description();
    let name = |square| description.name(square).unwrap_or_default();
    let mut text =
        format!("{mover} is to move. Each figure is {}'s final lead in pieces after that move.\n", Seat::First);
    for &SquareValue { square, value, exact, .. } in &values.moves {
        text += &format!("{:<5} {value:>+6.1}{}\n", name(square), if exact { " exact" } else { "" });
    }
    text + "Best line: " + &values.best_line.iter().copied().map(name).collect::<Vec<_>>().join(" ")
}
