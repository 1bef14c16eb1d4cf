//! The Go Text Protocol, as engines for classic Othello speak it.

use oddclusters_protocol::{Description, PastMove, Seat, State};

use super::Fault;
use super::process::Process;

/// What is known of a GTP engine, which keeps its own board and must be told of every move.
#[derive(Default)]
pub(super) struct Engine {
    /// The moves on that board, such as `black d3`. `None` until it has been set up.
    board: Option<Vec<String>>,
}

impl Engine {
    /// The one game that such engines play.
    pub(super) const GAME: &str = "othello-8";
    /// What GTP calls each seat.
    const COLOURS: [&str; 2] = ["black", "white"];

    /// Sets up the starting position.
    pub(super) async fn reset(&mut self, process: &mut Process) -> Result<(), Fault> {
        send_command(process, "boardsize 8").await?;
        send_command(process, "clear_board").await?;
        self.board = Some(Vec::new());
        Ok(())
    }

    /// Brings the engine's board up to date, and asks for a move. Passes are left out, since some engines refuse them.
    pub(super) async fn ask(
        &mut self,
        process: &mut Process,
        state: &State,
        game: &Description,
        past: &[PastMove],
    ) -> Result<String, Fault> {
        const DISCS_AT_START: usize = 4;
        if usize::from(state.score[0] + state.score[1]) != DISCS_AT_START + past.len() {
            return Err(Fault::OwnStart);
        }
        let word = |made: &PastMove| Some(format!("{} {}", Self::COLOURS[made.seat], game.name(made.square)?));
        let mut moves: Vec<_> = past.iter().filter_map(word).collect();
        if !self.board.as_ref().is_some_and(|board| moves.starts_with(board)) {
            self.reset(process).await?;
        }
        for made in &moves[self.board.as_ref().map_or(0, Vec::len)..] {
            send_command(process, &format!("play {made}")).await?;
        }
        let colour = Self::COLOURS[state.to_move.unwrap_or(Seat::First)];
        let answer = send_command(process, &format!("genmove {colour}")).await?.to_ascii_lowercase();
        moves.push(format!("{colour} {answer}"));
        self.board = Some(moves);
        match answer.as_str() {
            "resign" => Err(Fault::Resigned),
            "pass" => Err(Fault::Illegal(answer)),
            _ => Ok(answer),
        }
    }
}

/// Sends a command, reads its reply up to the blank line that ends it, and returns the first line's text.
async fn send_command(process: &mut Process, command: &str) -> Result<String, Fault> {
    process.send(command).await;
    let reply = process.non_blank_line().await?;
    match reply.split_at_checked(1) {
        Some(("=", text)) => {
            while !process.line().await?.is_empty() {}
            Ok(text.trim().to_owned())
        }
        Some(("?", text)) => Err(Fault::Refused { command: command.to_owned(), reply: text.trim().to_owned() }),
        _ => Err(Fault::NotGtp(reply)),
    }
}
