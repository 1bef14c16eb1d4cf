//! One client on each screen, and in each dialog.

use oddclusters_protocol::{
    ChatLine, Description, Event, Grid, Listing, Lobby, Offer, Outcome, Player, PlayerKind, Proposal, Reason, RoomId,
    Seat, Series, Square, State, Status,
};

use super::driver::Driver;
use super::fixtures::{self, clusters};
use crate::client::Completion;
use crate::error::Error;
use crate::session::{Entrance, Notice};
use crate::tui::message::Message;

/// Every screen, by name.
pub(super) fn all() -> Vec<(&'static str, Driver)> {
    let [clusters, fifteen, classic] = &fixtures::games();
    let mut screens = vec![
        ("home", told(Message::MyGames(fixtures::listed()))),
        ("new_game", typed(Driver::new(), "n")),
        ("settings", typed(Driver::new(), "s")),
        ("how_to_play", typed(Driver::new(), "?")),
        ("lobby", told(Message::Lobby(lobby()))),
        ("empty_lobby", told(Message::Lobby(Lobby::default()))),
        ("quick_match", quick_match()),
        ("invitation", waiting()),
        ("odd_clusters", under_way(clusters)),
        ("othello_15", under_way(fifteen)),
        ("classic_othello", under_way(classic)),
        ("even_cluster", even_cluster()),
        ("clocks_and_chat", typed(chatting(), "tgood luck")),
        ("offer", offered()),
        ("connection_lost", disconnected()),
        ("result", finished()),
        ("searching", searching()),
        ("pending", pending()),
        ("premove", premoved()),
        ("lost_rematch", lost_rematch()),
        ("dialog_load", completing()),
        ("dialog_resign", typed(under_way(clusters), "r")),
        ("dialog_leave", typed(chatting(), "q")),
        ("dialog_keys", typed(under_way(clusters), "?")),
        ("dialog_save", typed(under_way(clusters), "s")),
        ("dialog_join", typed(Driver::new(), "i?\n")),
        ("dialog_no_server", typed(Driver::new(), "b")),
        ("dialog_wait", typed(Driver::new(), "\n\n")),
        ("dialog_failure", told(Message::Failed(Error::Other("No server answers at localhost:7878.".into())))),
    ];
    screens.extend(super::player_screens::all());
    screens.extend(super::tournament_screens::all());
    screens.extend(super::study::all());
    screens
}

/// A client after some keys.
pub(super) fn typed(mut driver: Driver, keys: &str) -> Driver {
    driver.keys(keys);
    driver
}

/// A client at home, after one message.
fn told(message: Message) -> Driver {
    let mut driver = Driver::new();
    driver.send(message);
    driver
}

/// One open room, and one to watch.
pub(super) fn lobby() -> Lobby {
    let (mut lobby, mut state) = (Lobby::default(), chatting().game().room.state.clone());
    lobby.playing.push(Listing::new(RoomId::from_bits(2), clusters().title, state.clone()));
    state.players[1] = None;
    lobby.open.push(Listing::new(RoomId::from_bits(1), clusters().title, state));
    lobby
}

/// The choice of a game to play a stranger at.
fn quick_match() -> Driver {
    let mut driver = Driver::new();
    driver.app.preferences.server = Some("games.example".parse().unwrap());
    typed(driver, "m")
}

/// A room with a free seat.
pub(super) fn waiting() -> Driver {
    Driver::entering(&clusters(), |room| {
        (room.state.status, room.state.to_move, room.state.players[1]) = (Status::Waiting, None, None);
    })
}

/// A game at rest after six moves, with two squares to choose from.
pub(super) fn under_way(game: &Description) -> Driver {
    let mut driver = Driver::entering(game, |_| {});
    for (row, column) in [(3, 3), (2, 4), (3, 2), (4, 4), (4, 3), (5, 5)] {
        driver.hear(|room| {
            let events = fixtures::place(&mut room.state, Square::new(row, column), &[]);
            room.state.options = Grid::new(game.rows.len() as u8, game.columns.len() as u8);
            room.state.options.set(Square::new(1, 4), Grid::LEGAL);
            room.state.options.set(Square::new(2, 3), if game.joined { Grid::CLEARS } else { Grid::LEGAL });
            events
        });
        driver.wait(2000);
    }
    driver
}

/// The moment before a cluster of four goes.
fn even_cluster() -> Driver {
    let mut driver = under_way(&clusters());
    driver.moved("d3", &["d3", "c4", "d4", "d5"]);
    driver
}

/// A timed match with a watcher and some chat.
pub(super) fn chatting() -> Driver {
    Driver::entering(&clusters(), |room| {
        (room.state.clock, room.state.turns, room.attendance.watchers) = (fixtures::clocks(), Some(32), 1);
        room.chat = vec![ChatLine::new(1, Seat::Second, "Hello! Have you played this before?")];
    })
}

/// Bob has offered to end the game.
pub(super) fn offered() -> Driver {
    let mut driver = under_way(&clusters());
    driver.hear(|room| {
        room.state.offers.push(Offer::new(Seat::Second, Proposal::End));
        vec![Event::Offered { seat: Seat::Second, what: Proposal::End }]
    });
    driver
}

/// The connection has just broken.
pub(super) fn disconnected() -> Driver {
    let mut driver = under_way(&clusters());
    driver.notice(|room| {
        room.lost_at = Some(room.arrived);
        Notice::Lost("reset".into())
    });
    driver
}

/// Bob has resigned.
fn finished() -> Driver {
    let mut driver = under_way(&clusters());
    resign(&mut driver);
    driver
}

/// Has Bob resign.
pub(super) fn resign(driver: &mut Driver) {
    driver.hear(|room| {
        (room.state.status, room.state.to_move) = (Status::Over, None);
        room.state.result = Some(Outcome::new(Some(Seat::First), Reason::Resigned));
        vec![Event::Ended]
    });
}

/// A quick match that has found nobody yet.
pub(super) fn searching() -> Driver {
    Driver::entering(&clusters(), |room| {
        (room.state.status, room.state.to_move, room.state.players[1]) = (Status::Waiting, None, None);
        (room.entrance, room.state.turns, room.state.clock) = (Entrance::QuickMatch, Some(32), fixtures::clocks());
    })
}

/// A move has been chosen, and the server has not answered.
pub(super) fn pending() -> Driver {
    let mut driver = under_way(&clusters());
    let effects = driver.keys("e2\n");
    driver.queue(effects);
    driver
}

/// In a timed game, Ada has played a1 and chosen c3 in advance.
pub(super) fn premoved() -> Driver {
    let mut driver = chatting();
    driver.moved("a1", &[]);
    driver.wait(1000);
    typed(driver, "c3\n")
}

/// Takes both players' names away.
pub(super) fn unname(state: &mut State) {
    state.players = Seat::BOTH.map(|seat| {
        let mut player = Player::new(seat.to_string(), PlayerKind::Human);
        player.unnamed = true;
        Some(player)
    });
}

/// A nameless player, who won the first game of a series from the first seat, has resigned the second.
pub(super) fn lost_rematch() -> Driver {
    let mut driver = Driver::entering(&clusters(), |room| {
        let mut series = Series::default();
        (series.wins, series.swapped) = ([1, 1], true);
        unname(&mut room.state);
        (room.seats, room.state.series) = (vec![Seat::Second], Some(series));
        room.earlier_chat = vec![ChatLine::new(9, Seat::Second, "Again?"), ChatLine::new(10, Seat::First, "Yes!")];
    });
    resign(&mut driver);
    driver
}

/// The file prompt, after Tab has found two files.
fn completing() -> Driver {
    let mut driver = typed(Driver::new(), "og");
    let names = ["game-1.pgn", "game-2.pgn"].map(String::from).into();
    driver.send(Message::Completed(Completion { typed: "g".into(), completed: "game-".into(), names }));
    driver
}
