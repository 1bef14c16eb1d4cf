//! What is different in a tournament's rooms: forfeits, what is forbidden, and results that the organiser sets.

use super::*;

on_both_stores!(a_set_result_ends_its_room_and_only_played_games_are_rated);

fn a_set_result_ends_its_room_and_only_played_games_are_rated([one, other]: &mut [Server; 2]) {
    let event = Event::announce(one, 4, json!({"rounds": 1, "rated": true}));
    let pairings = event.start(one, 1);
    event.play(other, &pairings[0]);
    let [mut first, mut second] = [0, 1].map(|seat| event.sit(other, &pairings[1], seat));
    open(&mut first, &mut second);
    assert_eq!(event.ask(one, "PUT", "/rounds/1/boards/2", json!({"points": [0, 1]})), 200);
    first.until("/state/result/reason", json!("aborted"));
    let over = event.until(other, "/status", json!("over"));
    assert_eq!([0, 1].map(|board| over["rounds"][0]["pairings"][board]["set"] == true), [false, true]);
    event.organiser.get(one, &format!("/rooms/{}/summary", pairings[0]["room"].as_str().unwrap()));
    let ladder = event.organiser.get(one, "/ladders/othello-8");
    assert_eq!(ladder["players"].as_array().unwrap().iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["P0", "P2"]);
    one.admin("check").success().shows(&["2 rooms, 5 players and 1 tournament: none is damaged"]);
}

#[test]
fn a_game_has_no_abort_takeback_or_rematch_and_is_in_its_players_public_lists() {
    let server = Server::start();
    let event = Event::announce(&server, 2, json!({}));
    let pairing = &event.start(&server, 1)[0];
    let state = server.state(pairing["room"].as_str().unwrap());
    assert_eq!(state["tournament"], json!({"id": event.id, "name": "Club <night>", "round": 1, "board": 1}));
    assert!(state["status"] == "playing" && state["abortable"].is_null(), "{state}");
    assert!(state["clock"]["abort_in_ms"].as_u64().is_some_and(|left| left <= 120_000), "{state}");
    assert_eq!(event.organiser.get(&server, "/players/P0/games")["games"][0]["tournament"]["id"], event.id);

    let [mut first, mut second] = [0, 1].map(|seat| event.sit(&server, pairing, seat));
    let forbids = |socket: &mut Socket, message: Value| {
        socket.send(message);
        let refusal = socket.until("/type", json!("error"));
        assert!(refusal["message"].as_str().unwrap().starts_with("A tournament's game has no"), "{refusal}");
    };
    forbids(&mut first, json!({"type": "abort"}));
    open(&mut first, &mut second);
    forbids(&mut first, json!({"type": "offer", "what": "takeback"}));
    resign(&mut second);
    forbids(&mut first, json!({"type": "offer", "what": "rematch"}));
}

#[test]
fn with_nobody_connected_first_moves_are_forfeited_and_rounds_start_by_themselves_until_too_few_remain() {
    let server = Server::start();
    let options = json!({"rounds": 20, "first_move_seconds": 1, "pause_seconds": 0, "rated": true});
    let event = Event::announce(&server, 4, options);
    event.start(&server, 1);
    event.until(&server, "/status", json!("over"));
    let over = event.get(&server);
    let pairings: Vec<_> =
        over["rounds"].as_array().unwrap().iter().flat_map(|it| it["pairings"].as_array().unwrap()).collect();
    assert!(pairings.len() >= 4, "{over}");
    assert!(pairings.iter().all(|it| it["forfeit"] == true && it["points"] == json!([0.0, 1.0])), "{over}");
    for line in over["standings"].as_array().unwrap() {
        let forfeits = pairings.iter().filter(|pairing| pairing["players"][0] == line["player"]).count();
        assert_eq!(line["withdrawn"] == "forfeits", forfeits == 2, "{over}");
    }
    assert_eq!(event.organiser.get(&server, "/ladders/othello-8")["players"], json!([]));
}

#[test]
fn an_outage_that_outlasts_the_time_for_a_first_move_forfeits_nobody() {
    let mut server = Server::start();
    let event = Event::announce(&server, 2, json!({}));
    let pairing = &event.start(&server, 1)[0];
    server.kill();
    // The store's time is its machine's plus this, so the server comes back an hour later.
    let an_hour_passes = "UPDATE uptime SET skew = skew + 3600000";
    rusqlite::Connection::open(server.file()).unwrap().execute_batch(an_hour_passes).unwrap();
    server.restart();
    event.play(&server, pairing);
    let played = &event.until(&server, "/status", json!("over"))["rounds"][0]["pairings"][0];
    assert!(played["points"] == json!([1.0, 0.0]) && played["forfeit"].is_null(), "{played}");
}

#[test]
fn ending_early_ends_the_games_and_a_deleted_account_resigns_and_is_withdrawn() {
    let server = Server::start();
    let event = Event::announce(&server, 4, json!({}));
    let pairings = event.start(&server, 1);
    event.play(&server, &pairings[0]);
    assert_eq!(event.entrants[1].ask(&server, "POST /me/deletion", json!({"password": Player::PASSWORD})).0, 204);
    let second_round = event.start(&server, 2);
    assert!(second_round.len() == 1 && !second_round[0]["players"].to_string().contains("P1"), "{second_round:?}");
    let mut player = event.sit(&server, &second_round[0], 0);
    assert_eq!([(); 2].map(|()| event.ask(&server, "POST", "/end", Value::Null)), [200, 200]);
    player.until("/state/result/reason", json!("aborted"));
    let over = event.get(&server);
    assert!(over["ending"] == "organiser" && over["rounds"][1]["pairings"][0]["points"].is_null(), "{over}");
    server.admin("check").success();
}
