//! Outages under load, behind real nginx. With `--nocapture`, each says how long the players took to come back.

use std::time::Instant;

use oddclusters_load::Workload;
use oddclusters_protocol::TimeControl;
use rustix::process::Signal;
use serde_json::{Value, json};

use super::{Cluster, resume};
use crate::harness::{Front, Postgres, Server, Socket, plan, workload};

/// A cluster, and a workload that plays timed games on it through nginx.
struct Busy {
    workload: Workload,
    _front: Front,
    cluster: Cluster,
}

impl Busy {
    async fn start() -> Self {
        let cluster = Cluster::start();
        let front = Front::plain_nginx(cluster.nodes.each_ref().map(Server::address));
        let mut plan = plan(&[front.address()]);
        plan.create.clock = Some(TimeControl::QUICK);
        Self { workload: workload(plan, 20).await, _front: front, cluster }
    }

    /// Waits until every room has made a move that began after the cure.
    async fn recover(&mut self, cure: &str) {
        let cured = Instant::now();
        self.workload.advance(2).await.unwrap();
        println!("every room was playing {:.2?} after {cure}", cured.elapsed());
    }
}

/// Asserts that the game is on, and that Ada's clock is being held or has been. On a busy machine, an update with no event
/// may come first, which stores the delay of her turn.
#[track_caller]
fn assert_refunded(bo: &mut Socket) {
    let update = bo.first(|message| message["type"] == "update" && message["events"] != json!([])).unwrap();
    assert_eq!((&update["events"], &update["state"]["status"]), (&json!([{"type": "resumed"}]), &json!("playing")));
    assert!(update["state"]["clock"]["hold_ms"].as_u64().unwrap() > 0, "{update}");
}

/// Has Ada move through a node, and Bo see it.
fn play_on(node: &Server, welcome: &Value, bo: &mut Socket) {
    resume(node, welcome).0.play(&json!(2), [3, 3]);
    bo.until("/state/moves", json!(3));
}

/// Waits until a node has its database again.
fn await_recovery(node: &mut Server) {
    node.expect_log("the database is back");
    assert_eq!(node.get("/readyz").status, 200);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL, nginx, openssl and curl"]
async fn a_node_is_killed() {
    let mut busy = Busy::start().await;
    // Her time runs out before her node's lease does.
    let ([_ada, mut bo], welcome) = busy.cluster.timed_pair(2_000);
    busy.cluster.nodes[0].kill();
    busy.recover("a node was killed").await;
    assert_refunded(&mut bo);
    play_on(&busy.cluster.nodes[1], &welcome, &mut bo);
    assert!(busy.workload.verify().await.unwrap().drops > 0);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL, nginx, openssl and curl"]
async fn every_node_is_restarted_in_turn() {
    let mut busy = Busy::start().await;
    let ([mut ada, mut bo], _) = busy.cluster.timed_pair(2_000);
    for node in [0, 1, 0, 1] {
        busy.cluster.nodes[node].terminate().success();
        busy.cluster.nodes[node].restart();
        busy.recover("a node was restarted").await;
    }
    assert_eq!(ada.end(), Some(1012));
    assert_refunded(&mut bo);
    assert!(busy.workload.verify().await.unwrap().restart_closes >= 40);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL, nginx, openssl and curl"]
async fn the_database_is_restarted_and_then_crashes() {
    let mut busy = Busy::start().await;
    for signal in [Signal::INT, Signal::QUIT] {
        let ([mut ada, _bo], welcome) = busy.cluster.timed_pair(2_000);
        busy.cluster.postgres.stop(signal);
        assert_eq!(ada.end(), Some(1013));
        busy.workload.until_each(|before, now| now.refusals > before.refusals + 20).await.unwrap();
        busy.cluster.postgres.restart();
        busy.recover("the database was back").await;
        busy.cluster.nodes.iter_mut().for_each(await_recovery);
        let state = resume(&busy.cluster.nodes[0], &welcome).1;
        assert!(state["status"] == "playing" && state["seq"].as_u64().unwrap() > 4, "no time was refunded: {state}");
    }
    busy.workload.verify().await.unwrap();
    busy.cluster.nodes[0].terminate().errors.lacks(Postgres::PASSWORD);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL, nginx, openssl and curl"]
async fn the_listening_connections_are_cut() {
    let mut busy = Busy::start().await;
    let cut = "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
               WHERE application_name = 'oddclusters' AND query ILIKE '%listen%'";
    assert_eq!(busy.cluster.postgres.query(cut), "2");
    busy.recover("the listening connections were cut").await;
    busy.cluster.nodes.iter_mut().for_each(|node| node.expect_log("listens to other nodes was lost"));
    let counts = busy.workload.verify().await.unwrap();
    assert_eq!((counts.drops, counts.refusals), (0, 0));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL, nginx, openssl and curl"]
async fn a_node_is_cut_off_from_the_database_and_healed() {
    let mut busy = Busy::start().await;
    let ([mut ada, mut bo], welcome) = busy.cluster.timed_pair(2_000);
    busy.cluster.relay.set_cut(true);
    assert_eq!(ada.end(), Some(1013));
    let (node, mut late) = (&busy.cluster.nodes[0], busy.cluster.nodes[0].connect());
    late.send(json!({"type": "resume", "room": welcome["room"], "token": welcome["token"]}));
    assert_eq!(late.expect("error")["code"], "unavailable");
    assert_eq!((node.get("/readyz").status, node.get("/healthz").status), (503, 200));
    assert_refunded(&mut bo);
    play_on(&busy.cluster.nodes[1], &welcome, &mut bo);
    busy.recover("a node had let its players go").await;

    busy.cluster.relay.set_cut(false);
    let healed = Instant::now();
    await_recovery(&mut busy.cluster.nodes[0]);
    println!("the node was ready {:.2?} after it was healed", healed.elapsed());
    assert_eq!(resume(&busy.cluster.nodes[0], &welcome).1["moves"], 3);
    busy.workload.advance(2).await.unwrap();
    busy.workload.verify().await.unwrap();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nobody_loses_on_time_while_the_database_refuses_moves() {
    let cluster = Cluster::start();
    let ([mut ada, mut bo], welcome) = cluster.timed_pair(5_000);
    cluster.postgres.query("ALTER TABLE oddclusters.log ADD CONSTRAINT no_space CHECK (false) NOT VALID");
    ada.play(&json!(2), [3, 3]);
    assert_eq!(ada.expect("error")["code"], "unavailable");
    cluster.postgres.query(&format!("{}; ALTER TABLE oddclusters.log DROP CONSTRAINT no_space", Cluster::OUTLAST));
    assert_refunded(&mut bo);
    play_on(&cluster.nodes[0], &welcome, &mut bo);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nobody_loses_on_time_while_the_log_is_locked() {
    let cluster = Cluster::start();
    let ([_ada, mut bo], welcome) = cluster.timed_pair(5_000);
    cluster.postgres.query(&format!("LOCK oddclusters.log IN SHARE MODE; {}", Cluster::OUTLAST));
    assert_refunded(&mut bo);
    play_on(&cluster.nodes[0], &welcome, &mut bo);
}
