//! Sessions, passwords, adopted seats and deleted accounts, across two nodes.

use serde_json::{Value, json};

use super::*;

on_both_stores!(
    signing_out_closes_that_sessions_sockets_on_every_node_and_no_others,
    a_new_password_ends_the_other_sessions,
    an_adopted_seat_and_its_rematch_open_by_session_and_no_longer_by_token,
    a_deleted_account_leaves_its_opponents_games_whole_and_its_name_taken,
);

fn signing_out_closes_that_sessions_sockets_on_every_node_and_no_others([here, there]: &mut [Server; 2]) {
    let school = Player::sign_up(here, "Zoë");
    let phone = Player::sign_in(there, "ZOË", Player::PASSWORD);
    let (mut at_school, room) = school.create(there, json!({"opponent": "local"}));
    let mut on_phone = phone.join(there, &room);
    let sessions = phone.get(here, "/me")["sessions"].take();
    let other = sessions.as_array().unwrap().iter().find(|session| session["current"] == false).unwrap();
    assert_eq!(phone.ask(here, &format!("DELETE /sessions/{}", other["id"].as_str().unwrap()), Value::Null).0, 204);
    assert_eq!(at_school.end(), Some(4001));
    assert_eq!(school.ask(there, "GET /me/games", Value::Null).1["code"], "not_signed_in");
    assert_eq!(Socket::connect_with(there.address(), &[("Authorization", &school.authorization)]).err(), Some(401));
    on_phone.play(&json!(0), [4, 5]);
    assert_eq!(on_phone.next_state()["moves"], 1);
}

fn a_new_password_ends_the_other_sessions([here, there]: &mut [Server; 2]) {
    let ada = Player::sign_up(here, "Ada");
    let mut thief = Player::sign_in(there, "Ada", Player::PASSWORD).create(there, json!({})).0;
    let change = |old, new| ada.ask(here, "POST /me/password", json!({"password": old, "new_password": new})).0;
    assert_eq!([change("a wrong one", "café au lait"), change(Player::PASSWORD, "short")], [401, 400]);
    assert_eq!(change(Player::PASSWORD, "café au lait"), 204);
    assert_eq!(thief.end(), Some(4001));
    assert_eq!(ada.get(there, "/me")["sessions"].as_array().unwrap().len(), 1);
    assert_eq!(request(there, "POST /sessions", &[], json!({"name": "Ada", "password": Player::PASSWORD})).0, 401);
    Player::sign_in(there, "Ada", "cafe\u{301} au lait");
}

fn an_adopted_seat_and_its_rematch_open_by_session_and_no_longer_by_token([here, there]: &mut [Server; 2]) {
    let mut guest = there.connect();
    guest.send(create(json!({"opponent": "computer", "name": "Visitor"})));
    let first = guest.expect("welcome");
    resign(&mut guest);
    guest.send(json!({"type": "offer", "what": "rematch"}));
    let rematch = guest.until("/type", json!("welcome"))["room"].take();
    let ada = Player::sign_up(here, "Ada");
    let seat = json!({"room": first["room"], "token": first["token"]});
    assert_eq!([(); 2].map(|()| ada.ask(here, "POST /me/seats", seat.clone()).0), [204; 2]);
    assert_eq!(guest.end(), Some(1013));
    assert_eq!(each(&ada.get(there, "/me/games"), "room"), json!([rematch, first["room"]]));
    assert_eq!(Player::sign_up(here, "Eve").ask(here, "POST /me/seats", seat).1["code"], "bad_token");
    let resume = json!({"type": "resume", "room": rematch, "token": first["token"]});
    let (mut by_token, mut by_session) = (there.connect(), ada.connect(there));
    by_token.send(&resume);
    by_session.send(&resume);
    assert_eq!(by_token.expect("error")["code"], "bad_token");
    assert_eq!(
        by_session.expect("welcome")["state"]["players"][1],
        json!({"name": "Ada", "kind": "human", "player": "Ada"})
    );
    by_session.send(json!({"type": "handoff"}));
    assert_eq!(by_session.until("/type", json!("error"))["code"], "not_allowed");
}

fn a_deleted_account_leaves_its_opponents_games_whole_and_its_name_taken([here, there]: &mut [Server; 2]) {
    let (ada, bo) = (Player::sign_up(here, "Ada"), Player::sign_up(there, "Bo"));
    let (mut first, room) = ada.create(here, rated());
    let mut second = bo.join(there, &room);
    open(&mut first, &mut second);
    ada.create(here, json!({"invite": "Bo"}));
    assert_eq!(ada.ask(here, "POST /me/deletion", json!({"password": "a wrong one"})).0, 401);
    assert_eq!(ada.ask(here, "POST /me/deletion", json!({"password": Player::PASSWORD})).0, 204);
    assert_eq!(first.end(), Some(4001));
    assert_eq!(
        second.until("/state/status", json!("over"))["state"]["result"],
        json!({"winner": 1, "reason": "resigned"})
    );
    second.send(json!({"type": "offer", "what": "rematch"}));
    assert_eq!(second.expect("error")["code"], "not_allowed");
    assert_eq!(
        bo.get(here, &format!("/rooms/{room}/summary"))["rating_changes"][1],
        json!({"before": 1500, "after": 1662})
    );
    assert_eq!(each(&bo.get(here, "/me/games"), "room"), json!([room]));
    assert_eq!(bo.get(here, "/ladders/othello-8")["players"].as_array().unwrap().len(), 1);
    assert!(
        here.ask("GET", "/api/v1/me/export", &[("Authorization", &bo.authorization)], b"")
            .body
            .contains("[Player1 \"Ada\"]")
    );
    let again = json!({"name": "Ada", "password": Player::PASSWORD});
    let statuses = ["GET /players/Ada", "POST /sessions", "POST /players"]
        .map(|route| request(there, route, &[], again.clone()).0);
    assert_eq!(statuses, [404, 401, 409]);
}
