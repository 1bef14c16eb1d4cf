//! Two people on two machines, in one room.

use super::{Home, Terminal};

/// Ada, who opens, and Bo, each at a terminal.
pub(crate) struct Pair {
    pub(crate) ada: Terminal,
    pub(crate) bo: Terminal,
    pub(crate) room: String,
    /// Ada's and Bo's.
    pub(crate) homes: [Home; 2],
}

impl Pair {
    /// Ada's options name her server and her game, and Bo's name his server. Returns once both know of the other.
    pub(crate) fn seat(ada_options: &str, bo_options: &str) -> Self {
        let homes = [Home::new(), Home::new()];
        let mut ada = homes[0].terminal(&format!("play --plain --vs human --name Ada {ada_options}"));
        let room = ada.expect("(waiting for an opponent)").room();
        let mut bo = homes[1].terminal(&format!("join {room} --plain --name Bo {bo_options}"));
        ada.expect("Bo has joined.");
        bo.expect("(waiting for Ada)");
        Self { ada, bo, room, homes }
    }

    /// Both on this server, with these options for the game.
    pub(crate) fn on(url: &str, options: &str) -> Self {
        Self::seat(&format!("--server {url} {options}"), &format!("--server {url}"))
    }

    /// Ada moves, Bo answers, and both see that.
    pub(crate) fn exchange(&mut self, first: &str, second: &str) {
        self.ada.answer("Square:", first);
        self.bo.answer("Square:", second);
        for player in [&mut self.ada, &mut self.bo] {
            player.expect(&format!("Bo plays {second}."));
        }
    }
}
