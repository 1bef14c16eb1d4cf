//! One client on each screen that tournaments add, and what those are made from.

use crossterm::event::KeyCode::Tab;
use oddclusters_protocol::{
    Event, Outcome, Reason, RoomId, Seat, Status, Tournament, TournamentGame, TournamentId, TournamentSummary,
};
use serde_json::{Value, from_value, json};
use tokio::time::Instant;

use super::driver::Driver;
use super::fixtures::{self, clusters};
use super::gallery::{self, typed};
use super::player_screens::{guest, listed, player, server, sign_in, signed_in};
use crate::client::{ListedTournaments, MyGame, Role};
use crate::net::TournamentAddress;
use crate::tui::message::{Effect, Message, TournamentMessage};

/// Every such screen, by name.
pub(super) fn all() -> Vec<(&'static str, Driver)> {
    let mut boards = following(signed_in(), round_two());
    boards.press(Tab);
    let mut lobby = gallery::lobby();
    lobby.tournaments.push(tournament(json!({})).summary);
    let mut in_lobby = signed_in();
    in_lobby.send(Message::Lobby(lobby));
    let mut called = sign_in(gallery::chatting());
    called.send(Message::LiveGames(vec![pairing(json!({}), called.app.now)]));
    vec![
        ("tournaments", list()),
        ("lobby_with_tournament", in_lobby),
        ("tournament_open", following(signed_in(), tournament(json!({})))),
        ("tournament_sign_in", typed(following(guest(), tournament(json!({}))), "e")),
        ("tournament_standings", following(signed_in(), round_two())),
        ("tournament_boards", boards),
        ("tournament_large", large()),
        ("tournament_over", following(signed_in(), finished())),
        ("tournament_first_move", at_board()),
        ("tournament_forfeit", forfeited()),
        ("tournament_call", called),
    ]
}

/// The ID of the club night.
pub(super) fn id() -> TournamentId {
    TournamentId::from_bits(0x77_0000_0001)
}

/// Bo's club night, which Cy and Robot have entered, unless `changes` say otherwise.
pub(super) fn tournament(changes: Value) -> Tournament {
    let mut summary = TournamentSummary::new(id(), "Club night".into(), "Bo".into(), "odd-clusters".into());
    (summary.clock, summary.turns, summary.first_move_seconds) = ("5+3".parse().ok(), Some(32), 120);
    (summary.planned_rounds, summary.entrants) = (3, 2);
    let mut tournament = json!(Tournament::new(summary, 1));
    tournament["standings"] = json!([standing(1, "Cy", 0.0), standing(1, "Robot", 0.0)]);
    changes.as_object().unwrap().iter().for_each(|(field, value)| tournament[field] = value.clone());
    from_value(tournament).unwrap()
}

/// A line of the standings.
pub(super) fn standing(rank: u32, name: &str, points: f64) -> Value {
    json!({
        "rank": rank, "player": name, "bot": name == "Robot", "rating": 1500, "points": points, "buchholz": 1.5,
        "piece_difference": 9 - 3 * i64::from(rank),
    })
}

/// The second round, in which Ada has won, Robot has won by forfeit, one game goes on, and Gil has the bye.
pub(super) fn round_two() -> Tournament {
    let board = |board: u64, players: [&str; 2], points: Value| json!({"board": board, "players": players, "room": RoomId::from_bits(board), "points": points});
    let mut pairings = [
        board(1, ["Cy", "Ada"], json!([0, 1])),
        board(2, ["Di", "Ed"], Value::Null),
        board(3, ["Robot", "Flo"], json!([1, 0])),
    ];
    (pairings[0]["score"], pairings[2]["forfeit"]) = (json!([11, 17]), json!(true));
    let scores = [("Robot", 2.0), ("Ada", 1.5), ("Cy", 1.0), ("Gil", 1.0), ("Di", 0.5), ("Ed", 0.0), ("Flo", 0.0)];
    let mut standings: Vec<_> = (1..).zip(scores).map(|(rank, (name, points))| standing(rank, name, points)).collect();
    (standings[5]["excused"], standings[6]["withdrawn"]) = (json!([3]), json!("forfeits"));
    tournament(json!({
        "status": "playing", "round": 2, "entrants": 7, "unfinished": 1, "standings": standings,
        "rounds": [{"number": 2, "pairings": pairings, "bye": "Gil"}],
    }))
}

/// The club night, once it has ended.
fn finished() -> Tournament {
    let mut tournament = round_two();
    (tournament.summary.status, tournament.unfinished) = (Status::Over, 0);
    tournament
}

/// A client that has come to a tournament in a role, once its server has answered.
pub(super) fn arrive(driver: &mut Driver, tournament: Tournament, role: Role) -> Vec<Effect> {
    driver.send(Message::Tournament(TournamentMessage::Found(TournamentAddress { id: id(), server: None }, role)));
    driver.send(Message::Tournament(TournamentMessage::Changed(tournament.into())))
}

/// A client on a tournament's screen.
pub(super) fn following(mut driver: Driver, tournament: Tournament) -> Driver {
    arrive(&mut driver, tournament, Role::Follower);
    driver
}

/// Ada between two rounds of a tournament of 1,000, far below the leaders that its subscription sends.
pub(super) fn large() -> Driver {
    let leaders: Vec<_> = (1..=64).map(|rank| standing(rank, &format!("Player{rank}"), 2.0)).collect();
    let large = tournament(json!({
        "status": "playing", "round": 2, "planned_rounds": 11, "entrants": 1000, "standings": leaders,
        "next_round_in_ms": 30_000, "rounds": [{"number": 2, "pairings": [], "bye": null}],
    }));
    let mut driver = following(signed_in(), large);
    let pairing = json!({"board": 300, "players": ["Ada", "Cy"], "room": RoomId::from_bits(3), "points": [0.5, 0.5]});
    let own = json!({"tournament": id(), "standing": standing(731, "Ada", 0.5), "pairing": pairing, "bye": false});
    driver.send(Message::Tournament(TournamentMessage::Entrant(from_value(own).unwrap())));
    driver
}

/// The list of tournaments.
fn list() -> Driver {
    let public =
        tournament(json!({"id": TournamentId::from_bits(2), "name": "The winter league of the Northern Counties"}));
    let listed = ListedTournaments { own: vec![round_two().summary, finished().summary], public: vec![public.summary] };
    let mut driver = typed(signed_in(), "t");
    driver.send(Message::Tournament(TournamentMessage::Listed(listed)));
    driver
}

/// The place of Ada's game in the club night.
fn place() -> TournamentGame {
    TournamentGame::new(id(), "Club night".into(), 2, 1)
}

/// Ada's game against Cy as her list has it when the round starts, unless `changes` say otherwise.
pub(super) fn pairing(changes: Value, now: Instant) -> MyGame {
    let mut all = json!({"tournament": place(), "moves": 0, "to_move": 0, "time_left_ms": 120_000});
    changes.as_object().unwrap().iter().for_each(|(field, value)| all[field] = value.clone());
    listed(20, player("Cy"), all, now)
}

/// Ada at her board, with two minutes for her first move.
pub(super) fn at_board() -> Driver {
    sign_in(Driver::entering(&clusters(), |room| {
        let mut clocks = fixtures::clocks().unwrap();
        (clocks.running, clocks.abort_in_ms) = (None, Some(120_000));
        (room.state.clock, room.state.tournament, room.server) = (Some(clocks), Some(place().into()), Some(server()));
    }))
}

/// Ada has made no first move.
pub(super) fn forfeited() -> Driver {
    let mut driver = at_board();
    driver.wait(120_000);
    driver.hear(|room| {
        (room.state.status, room.state.to_move) = (Status::Over, None);
        room.state.result = Some(Outcome::new(Some(Seat::Second), Reason::Timeout));
        vec![Event::Ended]
    });
    driver
}
