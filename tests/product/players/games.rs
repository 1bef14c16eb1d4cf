//! Lists of games, challenges, ratings and quick match, across two nodes.

use serde_json::{Value, json};

use super::*;

on_both_stores!(
    challenges_and_moves_reach_subscribers_on_another_node,
    the_lobby_reaches_subscribers_on_another_node,
    history_comes_in_pages_and_by_filters,
    results_make_ratings_a_profile_and_a_ladder,
    a_block_ends_challenges_and_keeps_two_players_apart,
    quick_match_prefers_a_near_rating_and_never_the_player_themselves,
);

/// Plays a rated game that the first player wins, and returns its room once it has been rated.
pub(super) fn beat(server: &Server, winner: &Player, loser: &Player) -> String {
    let (mut first, room) = winner.create(server, rated());
    let mut second = loser.join(server, &room);
    open(&mut first, &mut second);
    resign(&mut second);
    winner.get(server, &format!("/rooms/{room}/summary"));
    room
}

fn challenges_and_moves_reach_subscribers_on_another_node([here, there]: &mut [Server; 2]) {
    let (ada, bo) = (Player::sign_up(here, "Ada"), Player::sign_up(there, "Bo"));
    let [mut games, mut boards] = ["games", "boards"].map(|topic| {
        let mut socket = bo.connect(there);
        socket.send(json!({"type": "subscribe", "to": topic}));
        assert_eq!(socket.expect("games")["games"], json!([]));
        socket
    });
    let (mut challenger, declined) = ada.create(here, json!({"invite": "bo"}));
    let challenge = games.until("/games/0/room", json!(declined))["games"][0].take();
    assert_eq!((&challenge["seats"], &challenge["invitation"]), (&json!([]), &json!({"player": "Bo"})));
    assert_eq!(bo.ask(there, &format!("DELETE /me/challenges/{declined}"), Value::Null).0, 204);
    assert_eq!(challenger.until("/state/status", json!("over"))["state"]["invitation"]["declined"], true);
    games.until("/games", json!([]));

    let (_, idle) = bo.create(there, json!({}));
    let (mut first, room) = ada.create(here, json!({"invite": "Bo", "days": 3}));
    bo.join(here, &room);
    bo.create(there, json!({}));
    first.play(&json!(0), [4, 5]);
    let list = boards.until("/games/0/moves", json!(1));
    assert_eq!(each(&list, "room")[2], idle);
    let game = &list["games"][0];
    assert_eq!((&game["room"], &game["to_move"], &game["board"][4]), (&json!(room), &json!(1), &json!("...xxx..")));
    assert_eq!(game["time_left_ms"].as_u64().unwrap().div_ceil(3_600_000), 72);
}

fn the_lobby_reaches_subscribers_on_another_node([here, there]: &mut [Server; 2]) {
    let mut guest = there.connect();
    guest.send(json!({"type": "subscribe", "to": "games"}));
    assert_eq!(guest.expect("error")["code"], "not_signed_in");
    guest.send(json!({"type": "subscribe", "to": "lobby"}));
    guest.until("/open", json!([]));
    let (host, room) = Player::sign_up(here, "Ada").create(here, json!({"public": true, "rated": true, "days": 1}));
    let listing = guest.until("/open/0/room", json!(room))["open"][0].take();
    assert_eq!(
        [&listing["rated"], &listing["days"], &listing["rating"]["rating"]],
        [&json!(true), &json!(1), &json!(1500)]
    );
    drop(host);
    guest.until("/open", json!([]));
}

fn history_comes_in_pages_and_by_filters([here, there]: &mut [Server; 2]) {
    let (ada, bo) = (Player::sign_up(here, "Ada"), Player::sign_up(here, "Bo"));
    let won = beat(here, &ada, &bo);
    let lost = beat(here, &bo, &ada);
    let (mut solo, practice) = ada.create(here, json!({"opponent": "computer", "game": "odd-clusters"}));
    resign(&mut solo);
    let (_, to_move) = ada.create(here, json!({"opponent": "computer"}));
    let (_, waiting) = ada.create(here, rated());
    for limit in 1..=5 {
        let mut page = ada.get(there, &format!("/me/games?limit={limit}"));
        let mut rooms = each(&page, "room").as_array().unwrap().clone();
        while let Some(next) = page["next"].as_str() {
            page = ada.get(there, &format!("/me/games?limit={limit}&page={next}"));
            assert_ne!(page["games"], json!([]));
            rooms.extend(each(&page, "room").as_array().unwrap().clone());
        }
        assert_eq!(rooms, [&to_move, &waiting, &practice, &lost, &won].map(|room| json!(room)), "{limit} a page");
    }
    for (path, expected) in [
        ("/me/games?status=unfinished", json!([to_move, waiting])),
        ("/me/games?result=lost", json!([practice, lost])),
        ("/me/games?status=finished&rated=true&opponent=BO&result=won", json!([won])),
        ("/me/games?against=computer&game=othello-8", json!([to_move])),
        ("/me/games?opponent=%00'", json!([])),
        ("/players/ada/games", json!([lost, won])),
    ] {
        assert_eq!(each(&ada.get(there, path), "room"), expected, "{path}");
    }
    for query in ["page=soon", "result=maybe", "game=chess", "limit=-1"] {
        assert_eq!(ada.ask(there, &format!("GET /me/games?{query}"), Value::Null).1["code"], "bad_message", "{query}");
    }
}

fn results_make_ratings_a_profile_and_a_ladder([here, there]: &mut [Server; 2]) {
    let (ada, bo) = (Player::sign_up(here, "Ada"), Player::sign_up(there, "Bo"));
    let (_host, unplayed) = ada.create(here, rated());
    resign(&mut bo.join(there, &unplayed));
    beat(here, &ada, &bo);
    beat(there, &ada, &bo);
    let profile = bo.get(here, "/players/ADA");
    assert_eq!(
        profile["ratings"]["othello-8"],
        json!({"rating": 1720, "deviation": 260, "games": 2, "provisional": true})
    );
    assert_eq!(profile["ratings"]["odd-clusters"]["games"], 0);
    assert_eq!([0, 1].map(|game| profile["history"]["othello-8"][game][1].clone()), [1662, 1720]);
    assert_eq!(profile["record"], json!({"wins": 0, "draws": 0, "losses": 3}));
    let ladder = bo.get(there, "/ladders/othello-8");
    assert_eq!([0, 1].map(|place| ladder["players"][place]["name"].clone()), ["Ada", "Bo"]);
    assert_eq!(ladder["players"][1]["rating"]["rating"], 1280);
    let changes = each(&bo.get(there, "/me/games"), "rating_changes");
    assert_eq!([&changes[0][1], &changes[2]], [&json!({"before": 1338, "after": 1280}), &Value::Null]);
}

fn a_block_ends_challenges_and_keeps_two_players_apart([here, there]: &mut [Server; 2]) {
    let (ada, eve) = (Player::sign_up(here, "Ada"), Player::sign_up(there, "Eve"));
    let challenge =
        |token: u8| create(json!({"invite": "Ada", "token": format!("00000000-0000-4000-8000-{token:012}")}));
    for token in [1, 2, 3, 3] {
        eve.create(there, challenge(token));
    }
    assert_eq!(eve.refusal(there, challenge(4)), "not_allowed");
    assert_eq!(eve.refusal(there, create(json!({"invite": "Nobody"}))), "unknown_player");
    assert_eq!(ada.ask(here, "PUT /me/blocks/eve", Value::Null).0, 204);
    assert_eq!(
        (ada.get(there, "/me/games")["games"].take(), ada.get(there, "/me")["blocked"].take()),
        (json!([]), json!(["Eve"]))
    );
    let (_host, room) = ada.create(here, json!({}));
    assert_eq!(
        [challenge(4), json!({"type": "join", "room": room})].map(|it| eve.refusal(there, it)),
        ["not_allowed"; 2]
    );
    assert_eq!(ada.ask(here, "DELETE /me/blocks/Eve", Value::Null).0, 204);
    let mut seated = eve.join(there, &room);
    resign(&mut seated);
    assert_eq!(ada.ask(here, "PUT /me/blocks/eve", Value::Null).0, 204);
    for message in [json!({"type": "chat", "text": "Again?"}), json!({"type": "offer", "what": "rematch"})] {
        seated.send(message);
        assert_eq!(seated.expect("error")["code"], "not_allowed");
    }
}

fn quick_match_prefers_a_near_rating_and_never_the_player_themselves([here, there]: &mut [Server; 2]) {
    let [ada, bo, cy, di] = ["Ada", "Bo", "Cy", "Di"].map(|name| Player::sign_up(here, name));
    beat(here, &ada, &bo);
    beat(here, &cy, &di);
    let clock = json!({"initial_ms": 180_000, "increment_ms": 2_000});
    let seek = |player: &Player, server: &Server| {
        let mut socket = player.connect(server);
        socket.send(json!({"type": "seek", "game": "othello-8", "clock": clock, "rated": true}));
        (socket.expect("welcome"), socket)
    };
    let bot = Player::admitted(request(
        here,
        "POST /players",
        &[],
        json!({"name": "Robo", "password": Player::PASSWORD, "bot": true}),
    ));
    assert_eq!(bot.refusal(here, json!({"type": "quick", "game": "othello-8"})), "not_allowed");
    let (low, _waiting) = seek(&bo, here);
    let (again, _twin) = seek(&bo, there);
    assert_eq!((again["room"] == low["room"], &again["state"]["status"]), (false, &json!("waiting")));
    let (_host, high) = ada.create(here, json!({"public": true, "rated": true, "clock": clock}));
    assert_eq!(seek(&cy, there).0["room"], high);
    assert_eq!(seek(&di, there).0["room"], low["room"]);
}
