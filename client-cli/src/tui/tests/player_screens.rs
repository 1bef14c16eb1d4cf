//! One client on each screen that a server with players adds, and what those are made from.

use crossterm::event::KeyCode::{Right, Tab};
use oddclusters_protocol::{Accounts, GameSummary, Outcome, RatingChange, Reason, RoomId, Seat, Status};
use serde_json::{Value, from_value, json};
use tokio::time::Instant;

use super::driver::Driver;
use super::fixtures::{self, clusters};
use super::gallery::{self, typed};
use crate::client::{HistoryFilter, HistoryPages, MyGame, Offering};
use crate::net::ServerUrl;
use crate::storage::Account;
use crate::tui::message::{LadderPage, Message, PlayersMessage};

/// A time at which the date is the same in almost every time zone, so many days after 1 March 2026.
fn day(days: i64) -> i64 {
    1_772_362_800_000 + days * 86_400_000
}

/// Every such screen, by name.
pub(super) fn all() -> Vec<(&'static str, Driver)> {
    let session = |device: &str, is_current: bool| json!({"id": device, "device": device, "created_at": day(0), "used_at": day(9), "current": is_current});
    let sessions = [session("Terminal on linux", true), session("Safari on iPhone", false)];
    let me = from_value(json!({"name": "Ada", "sessions": sessions, "blocked": []})).unwrap();
    let mut quick = typed(signed_in(), "mr");
    quick.press(Right);
    vec![
        ("home_signed_in", with_games(signed_in())),
        ("sign_up", typed(guest(), "auAda\nsecret")),
        ("account", typed(signed_in(), "a")),
        ("sessions", told(typed(signed_in(), "as"), PlayersMessage::Me(me))),
        ("my_games", typed(with_games(signed_in()), "gj")),
        ("history", history()),
        ("ladder", ladder()),
        ("profile", profile()),
        ("new_challenge", typed(profile(), "cjjjl")),
        ("quick_match_rated", quick),
        ("dialog_challenge", typed(with_games(sign_in(gallery::chatting())), "!")),
        ("slow_game", slow_game()),
        ("rated_result", rated_result()),
    ]
}

/// The player's server, which is reached over plain HTTP.
pub(super) fn server() -> ServerUrl {
    "club.example".parse().unwrap()
}

/// Ada's account there.
pub(super) fn account() -> Account {
    Account {
        server: server(),
        player: "Ada".into(),
        session: "session".to_owned().into(),
        network: Default::default(),
    }
}

/// A guest at home, whose server has players.
pub(super) fn guest() -> Driver {
    let mut driver = Driver::new();
    driver.app.preferences.server = Some(server());
    driver.send(offering());
    driver
}

/// What that server offers.
fn offering() -> Message {
    let clocks = ["3+2", "5+3", "10+5"].map(|clock| clock.parse::<oddclusters_protocol::TimeControl>().unwrap());
    let presets = from_value(json!({"days": [1, 3, 7], "quick_clocks": clocks})).unwrap();
    Message::Offering(Offering { presets, accounts: Some(Accounts::default()), has_study: true })
}

/// Ada at home.
pub(super) fn signed_in() -> Driver {
    sign_in(guest())
}

/// A client once Ada has signed in.
pub(super) fn sign_in(driver: Driver) -> Driver {
    let mut driver = told(driver, PlayersMessage::Account(Some(account())));
    driver.send(offering());
    driver
}

/// A client after one message about players.
pub(super) fn told(mut driver: Driver, message: PlayersMessage) -> Driver {
    driver.send(Message::Players(message));
    driver
}

/// A game of Ada's as her server lists it, read at `now`. She has the first seat, unless `changes` say otherwise.
pub(super) fn listed(number: u64, opponent: Value, changes: Value, now: Instant) -> MyGame {
    let state = gallery::under_way(&clusters()).game().room.state.clone();
    let mut game = json!(GameSummary::new(RoomId::from_bits(number), state, day(0)));
    (game["seats"], game["players"]) = (json!([0]), json!([player("Ada"), opponent]));
    changes.as_object().unwrap().iter().for_each(|(field, value)| game[field] = value.clone());
    MyGame { read_at: now, ..MyGame::listed(&server(), "Odd Clusters", from_value(game).unwrap()) }
}

/// A seat that this player holds.
pub(super) fn player(name: &str) -> Value {
    json!({"name": name, "kind": "human", "player": name})
}

/// Bo's challenge to Ada.
pub(super) fn challenge(now: Instant) -> MyGame {
    let changes = json!({
        "status": "waiting", "seats": [], "players": [null, player("Bo")], "to_move": null, "rated": true,
        "days": 3, "turns": 32, "invitation": {"player": "Ada"},
    });
    listed(10, Value::Null, changes, now)
}

/// Games against a bot who is to move, a guest called Bo, and Cy, and the challenge.
pub(super) fn live(now: Instant) -> Vec<MyGame> {
    let robot = json!({"name": "Robot", "kind": "human", "player": "Robot", "bot": true});
    vec![
        listed(11, robot, json!({"to_move": 1, "time_left_ms": 95_000}), now),
        listed(12, player("Cy"), json!({"days": 3, "rated": true, "time_left_ms": 190_000_000}), now),
        listed(13, json!({"name": "Bo", "kind": "human"}), json!({}), now),
        challenge(now),
    ]
}

/// A client that has been sent those.
pub(super) fn with_games(mut driver: Driver) -> Driver {
    driver.send(Message::LiveGames(live(driver.app.now)));
    driver
}

/// The answer to a request for the first page of the history, which is also the last.
pub(super) fn first_page(filter: HistoryFilter, now: Instant) -> PlayersMessage {
    let ended = |days: i64, winner: Value, changes: Value| {
        let result = json!({"winner": winner, "reason": "turn_limit"});
        json!({"status": "over", "to_move": null, "ended_at": day(days), "result": result, "rating_changes": changes})
    };
    let changes = json!([RatingChange::new(1500, 1662), RatingChange::new(1500, 1338)]);
    let computer = json!({"name": "Computer", "kind": "computer", "level": "hard"});
    let games = vec![
        listed(1, player("Bo"), ended(9, json!(0), changes), now),
        listed(2, computer, ended(4, json!(1), Value::Null), now),
        listed(3, json!({"name": "Bo", "kind": "human"}), ended(2, Value::Null, Value::Null), now),
    ];
    let mut rest = HistoryPages::new(filter);
    rest.pages_read = 1;
    PlayersMessage::History(games, rest.into())
}

/// Three finished games.
pub(super) fn history() -> Driver {
    let mut driver = typed(signed_in(), "g");
    driver.press(Tab);
    let page = first_page(HistoryFilter::default(), driver.app.now);
    told(driver, page)
}

/// A rating after so many games.
fn rating(rating: i32, games: u32) -> Value {
    json!({"rating": rating, "deviation": 100, "games": games, "provisional": games < 5})
}

/// The first page of a ladder that has another.
pub(super) fn ladder() -> Driver {
    let players = json!([
        {"rank": 1, "name": "Bo", "rating": rating(1710, 5)},
        {"rank": 2, "name": "Robot", "bot": true, "rating": rating(1662, 1)},
    ]);
    let page = LadderPage { game: clusters().game, after: None };
    let ladder = from_value(json!({"players": players, "next": "2"})).unwrap();
    told(typed(signed_in(), "l"), PlayersMessage::Ladder(page, ladder))
}

/// Bo's profile, reached from that ladder.
pub(super) fn profile() -> Driver {
    let history: Vec<_> = (0..).zip([1662, 1590, 1640, 1735, 1710]).map(|(days, value)| (day(days), value)).collect();
    let profile = json!({
        "name": "Bo", "created_at": day(0), "ratings": {"odd-clusters": rating(1710, 5), "othello": rating(1338, 1)},
        "history": {"odd-clusters": history}, "record": {"wins": 1, "draws": 0, "losses": 2},
    });
    told(typed(ladder(), "\n"), PlayersMessage::Profile(from_value(profile).unwrap()))
}

/// A rated game between Ada and a bot, with three days for each move.
pub(super) fn slow_game() -> Driver {
    Driver::entering(&clusters(), |room| {
        let robot = json!({"name": "Robot", "kind": "human", "player": "Robot", "bot": true});
        room.state.players = from_value(json!([player("Ada"), robot])).unwrap();
        (room.has_players, room.state.rated, room.state.days, room.state.moves) = (true, true, Some(3), 4);
        room.state.clock = fixtures::clocks();
        room.state.clock.as_mut().unwrap().left_ms = [190_000_000, 259_200_000];
    })
}

/// That game once Ada has won it.
fn rated_result() -> Driver {
    let mut driver = slow_game();
    driver.hear(|room| {
        (room.state.status, room.state.to_move) = (Status::Over, None);
        room.state.result = Some(Outcome::new(Some(Seat::First), Reason::Timeout));
        room.state.clock.as_mut().unwrap().running = None;
        vec![oddclusters_protocol::Event::Ended]
    });
    driver.send(Message::RatingChanges([RatingChange::new(1500, 1662), RatingChange::new(1500, 1338)]));
    driver
}
