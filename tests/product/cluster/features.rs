//! Every feature, with its two players on different nodes.

use serde_json::json;

use super::{Cluster, race, resume};
use crate::harness::{Pair, Server, plan, workload};

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn of_two_raced_moves_one_is_played() {
    let cluster = Cluster::start();
    race(&cluster.nodes, workload(plan(&cluster.nodes.each_ref().map(Server::address)), 10).await).await;
}

#[test]
#[ignore = "needs PostgreSQL"]
fn two_people_at_terminals_play_to_the_end() {
    let cluster = Cluster::start();
    let [here, there] = cluster.nodes.each_ref().map(|node| format!("--server {}", node.url()));
    let mut pair = Pair::seat(&format!("{here} --turns 2"), &there);
    pair.exchange("d4", "a1");
    pair.exchange("f6", "b1");
    pair.bo.expect("Congratulations to Ada");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn chat_offers_a_rematch_and_presence() {
    let cluster = Cluster::start();
    let ([mut ada, mut bo], _) = cluster.timed_pair(600_000);
    ada.send(json!({"type": "chat", "text": "Grüß dich"}));
    bo.until("/events/0/text", json!("Grüß dich"));
    for (what, pointer, outcome) in [("takeback", "/state/moves", json!(1)), ("end", "/state/status", json!("over"))] {
        bo.send(json!({"type": "offer", "what": what}));
        ada.until("/events/0/what", json!(what));
        ada.send(json!({"type": "accept", "what": what}));
        bo.until(pointer, outcome);
    }
    bo.send(json!({"type": "offer", "what": "rematch"}));
    ada.until("/events/0/what", json!("rematch"));
    ada.send(json!({"type": "accept", "what": "rematch"}));
    let [hers, his] = [&mut ada, &mut bo].map(|player| player.until("/type", json!("welcome")));
    assert_eq!((&hers["room"], &hers["seats"], &his["seats"]), (&his["room"], &json!([1]), &json!([0])));
    ada.until("/connected", json!([true, true]));
    drop(bo);
    ada.until("/connected", json!([false, true]));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn time_is_called_once_and_both_hear_of_it() {
    let cluster = Cluster::start();
    let (players, welcome) = cluster.timed_pair(1_000);
    let [hers, his] = players.map(|mut player| player.next_state());
    assert_eq!((&hers, &hers["result"]), (&his, &json!({"winner": 1, "reason": "timeout"})));
    assert_eq!(resume(&cluster.nodes[1], &welcome).1["seq"], hers["seq"]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_lobby_and_quick_pairing() {
    let cluster = Cluster::start();
    let (_players, welcome) = cluster.pair(json!({"public": true, "turns": 32}));
    let lobby = cluster.nodes[1].get("/api/v1/lobby").json();
    assert_eq!((&lobby["playing"][0]["room"], &lobby["playing"][1]), (&welcome["room"], &json!(null)));
    for _ in 0..10 {
        let mut strangers = cluster.nodes.each_ref().map(Server::connect);
        strangers.iter_mut().for_each(|it| it.send(json!({"type": "quick", "game": "othello-8"})));
        let [ours, theirs] = strangers.each_mut().map(|it| it.expect("welcome"));
        assert!(ours["room"] == theirs["room"] && ours["seats"] != theirs["seats"]);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_code_from_one_node_opens_the_seat_once_on_another() {
    let cluster = Cluster::start();
    let ([mut ada, _bo], welcome) = cluster.pair(json!({}));
    ada.send(json!({"type": "handoff"}));
    let redeem =
        json!({"type": "redeem", "room": welcome["room"], "code": ada.until("/type", json!("handoff"))["code"]});
    assert_eq!(cluster.nodes[1].welcome(redeem.clone())["seats"], json!([0]));
    let mut late = cluster.nodes[0].connect();
    late.send(redeem);
    late.expect("error");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_computer_thinks_on_one_node_and_another_takes_over() {
    let mut cluster = Cluster::start();
    let create = json!({"type": "create", "game": "odd-clusters", "opponent": "computer", "level": "expert"});
    let welcome = cluster.nodes[0].welcome(create);
    let [mut here, mut there] = cluster.nodes.each_ref().map(|node| resume(node, &welcome).0);
    here.play(&json!(0), [0, 0]);
    let state = there.until("/state/moves", json!(2))["state"].take();
    assert_eq!(here.until("/state/moves", json!(2))["state"], state);
    cluster.nodes[0].scrape().shows(&["oddclusters_search_nodes_count 1\n"]);
    cluster.nodes[1].scrape().shows(&["oddclusters_search_nodes_count 0\n"]);

    here.play(&json!(2), if state["last_move"] == json!([7, 7]) { [7, 0] } else { [7, 7] });
    here.until("/state/moves", json!(3));
    cluster.nodes[0].kill();
    there.until("/state/moves", json!(4));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_loads_no_room_but_its_own() {
    let mut cluster = Cluster::start();
    let (_waiting, _) = cluster.nodes[0].open_room();
    let _players = cluster.timed_pair(600_000);
    cluster.nodes[1].scrape().shows(&["oddclusters_rooms 1\n"]);
}
