//! An action with an ID is answered under that ID, whatever becomes of it.

use serde_json::json;

use crate::harness::Server;

#[test]
fn done_follows_the_update_and_comes_again_after_a_crash_with_nothing_changed() {
    let mut server = Server::start();
    let mut ada = server.connect();
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    let welcome = ada.expect("welcome");
    assert_eq!(welcome["features"], json!(["delivery", "study", "players"]));
    let resign = json!({"type": "resign", "id": "r"});
    ada.send(&resign);
    assert_eq!((ada.next_state()["seq"].take(), ada.expect("done")["id"].take()), (json!(2), json!("r")));
    server.kill();
    server.restart();
    let mut ada = server.connect();
    ada.send(json!({"type": "resume", "room": welcome["room"], "token": welcome["token"]}));
    ada.expect("welcome");
    ada.send(&resign);
    assert_eq!(ada.expect("done")["id"], "r");
}

#[test]
fn every_refusal_has_the_id_wherever_it_is_made() {
    let server = Server::start_with("--no-chat");
    let mut ada = server.connect();
    let refused = |ada: &mut crate::harness::Socket, mut message: serde_json::Value, code: &str| {
        message["id"] = code.into();
        ada.send(message);
        let error = ada.expect("error");
        assert_eq!((&error["code"], &error["id"]), (&json!(code), &json!(code)));
    };
    refused(&mut ada, json!({"type": "resign"}), "not_seated");
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    ada.expect("welcome");
    refused(&mut ada, json!({"type": "move"}), "bad_message");
    refused(&mut ada, json!({"type": "chat", "text": "Hello"}), "not_allowed");
    refused(&mut ada, json!({"type": "withdraw", "what": "end"}), "no_offer");
}

#[test]
fn the_old_room_answers_before_the_rematch_welcomes() {
    let server = Server::start();
    let mut ada = server.connect();
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    ada.send(json!({"type": "resign"}));
    ada.send(json!({"type": "offer", "what": "rematch", "id": "again"}));
    for kind in ["welcome", "update", "update", "done", "welcome"] {
        ada.expect(kind);
    }
}
