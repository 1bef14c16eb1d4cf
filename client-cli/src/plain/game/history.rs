//! Looking back: the list of moves, an earlier board, and what happened while the player was away.

use std::time::Duration;

use super::{Dialogue, narrator};
use crate::error::Error;
use crate::plain::report;
use crate::text::{Narrator, wording};

impl Dialogue<'_> {
    /// Prints the moves and the chat that the player missed while away.
    pub(super) async fn show_missed(&mut self) -> Result<(), Error> {
        let missed = self.session.catch_up().await;
        let narrator = narrator(&self.session.room, self.console);
        if missed.is_taken_back || missed.omitted > 0 || !missed.moves.is_empty() {
            self.console.say("While you were away:")?;
        }
        if missed.is_taken_back {
            self.console.say("There was a takeback.")?;
        }
        if missed.omitted > 0 {
            self.console
                .say(&format!("({} not shown here. Type moves for the list.)", wording::moves(missed.omitted)))?;
        }
        for update in &missed.moves {
            report::events(self.console, &update.events, narrator)?;
        }
        report::events(self.console, &missed.chat, narrator)
    }

    /// Lists one screen of moves: those from this number on, or else the latest.
    pub(super) async fn show_moves(&mut self, first: Option<u32>) -> Result<(), Error> {
        const PER_LINE: usize = 5;
        const PAGE: u32 = 100;
        let from = first.map_or(self.session.room.state.moves.saturating_sub(PAGE), |first| first.saturating_sub(1));
        let page = match self.session.history().moves(from.min(self.session.room.state.moves), PAGE).await {
            Ok(page) if page.moves.is_empty() => return self.say_length(),
            Ok(page) => page,
            Err(error) => return self.console.explain(&error.to_string()),
        };
        let game = &self.session.room.description;
        let style = self.console.style();
        let cells = page.moves.iter().zip(u64::from(page.from) + 1..).map(|(past, number)| {
            let square = oddclusters_protocol::printable(&game.name(past.square).unwrap_or_default());
            format!("{number:>5}. {} {square:<5}", style.piece(past.seat, game))
        });
        for line in cells.collect::<Vec<_>>().chunks(PER_LINE) {
            self.console.draw(&format!("{}\n", line.concat().trim_end()))?;
        }
        let more = if page.moves.len() < page.total as usize { ", or moves N for those from N on" } else { "" };
        self.console.say(&format!("Type board N for the board after move N{more}."))
    }

    /// Shows the board after this many moves, and what the last of them did.
    pub(super) async fn show_past_position(&mut self, moves: u32) -> Result<(), Error> {
        let narrator = narrator(&self.session.room, self.console);
        let state = narrator.state;
        if moves > state.moves {
            return self.say_length();
        }
        match self.session.history().position(moves).await {
            Ok(mut past) => {
                past.state.clock = None;
                self.console.say(&format!("After move {moves} of {}:", state.moves))?;
                report::events(self.console, &past.events, narrator)?;
                report::position(self.console, Narrator { state: &past.state, ..narrator }, Duration::ZERO)?;
                self.console.say("Type board for the game as it stands.")
            }
            Err(error) => self.console.explain(&error.to_string()),
        }
    }

    /// Says how many moves the game has had, to a player who asked for a later one.
    fn say_length(&mut self) -> Result<(), Error> {
        self.console.say(&format!("The game has had {}.", wording::moves(self.session.room.state.moves)))
    }
}
