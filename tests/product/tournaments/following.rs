//! What subscribers are sent, on the node that made a change and on another.

use super::*;

on_both_stores!(a_round_reaches_its_entrants_the_wall_and_the_lobby_on_another_node);

fn a_round_reaches_its_entrants_the_wall_and_the_lobby_on_another_node([one, other]: &mut [Server; 2]) {
    let mut lobby = other.connect();
    lobby.send(json!({"type": "subscribe", "to": "lobby"}));
    lobby.expect("lobby");
    let event = Event::announce(one, 3, json!({"rounds": 1, "public": true}));
    lobby.until("/tournaments/0/entrants", json!(3));
    let mut wall = event.follow(other.connect(), "tournament_boards");
    assert_eq!(wall.expect("tournament_boards")["games"], json!([]));
    let [mut player, mut odd_one] = [0, 2].map(|it| event.follow(event.entrants[it].connect(other), "tournament"));
    player.expect("tournament");
    assert_eq!(player.expect("entrant")["standing"]["player"], "P0");
    let mut elsewhere = event.entrants[1].connect(other);
    elsewhere.send(json!({"type": "subscribe", "to": "games"}));
    elsewhere.expect("games");

    let pairing = &event.start(one, 1)[0];
    player.until("/pairing/room", pairing["room"].clone());
    odd_one.until("/bye", json!(true));
    elsewhere.until("/games/0/tournament/round", json!(1));
    let [mut first, mut second] = [0, 1].map(|seat| event.sit(one, pairing, seat));
    open(&mut first, &mut second);
    let board = &wall.until("/games/0/moves", json!(2))["games"][0];
    assert!(board["clocks_ms"] == json!([600_000, 600_000]) && board["time_left_ms"].is_u64(), "{board}");
    resign(&mut second);
    wall.until("/games/0/result/reason", json!("resigned"));
    player.until("/standing/points", json!(1.0));
    lobby.first(|lobby| lobby["tournaments"].is_null()).unwrap();
}

#[test]
fn a_player_lists_what_they_organise_or_are_in_and_the_lobby_only_what_is_public() {
    let server = Server::start();
    let event = Event::announce(&server, 2, json!({}));
    assert_eq!(event.entrants[1].ask(&server, &event.route("DELETE", "/entrants/p1"), Value::Null).0, 200);
    let listed = |player: &Player| player.get(&server, "/me/tournaments")["tournaments"][0]["id"] == event.id;
    assert_eq!([&event.organiser, &event.entrants[0], &event.entrants[1]].map(listed), [true, true, false]);
    assert!(event.organiser.get(&server, "/lobby")["tournaments"].is_null());
}

#[test]
fn a_subscription_needs_a_tournament_and_a_socket_may_have_only_so_many() {
    let server = Server::start();
    let mut socket = server.connect();
    socket.send(json!({"type": "subscribe", "to": {"tournament": "0000-0000"}}));
    assert_eq!(socket.expect("error")["code"], "unknown_tournament");
    let olga = Player::sign_up(&server, "Olga");
    for _ in 0..9 {
        let id = olga.ask(&server, "POST /tournaments", terms(json!({}))).1["id"].take();
        for topic in ["tournament", "tournament_boards"] {
            socket.send(json!({"type": "subscribe", "to": {topic: id}}));
        }
    }
    assert!(socket.until("/type", json!("error"))["message"].as_str().unwrap().contains("16 subscriptions"));
}
