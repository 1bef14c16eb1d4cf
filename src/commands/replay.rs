//! `replay`: steps through a saved game, or prints it as JSON or as a transcript.

use std::io::{self, BufWriter, Write};

use anyhow::bail;
use oddclusters_client_cli::Command;
use oddclusters_protocol::Grid;
use serde::Serialize;

use super::game_source;
use crate::cli::{Args, ReplayOptions};
use crate::client;
use crate::saved_file::SavedFile;
use crate::system::output::{print_error, stdout_error};

/// Prints JSON itself, and leaves the other forms to the client.
pub(super) async fn run(args: Args, options: ReplayOptions) -> anyhow::Result<()> {
    let source = game_source::find(&args, options.file).await?;
    if options.json {
        return print_json(&SavedFile::read(&source)?);
    }
    let command = if options.transcript { Command::Transcript(source) } else { Command::Replay(source) };
    client::run(args, command).await
}

/// A line of `replay --json`.
#[derive(Serialize)]
struct LastPosition {
    game: String,
    board: Grid,
    score: [u16; 2],
}

/// Prints the last position of each game, or of one. A bad game is reported, and hides no other.
fn print_json(file: &SavedFile) -> anyhow::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    // The last fault is held back to become the command's own error, so that it is printed only once.
    let mut last_fault: Option<String> = None;
    for game in file.games() {
        match game.map(|record| record.last_state()) {
            Ok(state) => {
                let line =
                    serde_json::to_string(&LastPosition { game: state.game, board: state.board, score: state.score })?;
                writeln!(output, "{line}").map_err(stdout_error)?;
            }
            Err(fault) => {
                if let Some(earlier) = last_fault.replace(fault) {
                    print_error(&earlier);
                }
            }
        }
    }
    output.flush().map_err(stdout_error)?;
    match last_fault {
        Some(fault) => bail!(fault),
        None => Ok(()),
    }
}
