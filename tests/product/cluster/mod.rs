//! Nodes on one PostgreSQL server, which each test starts for itself.

mod connecting;
mod features;
mod outages;

use oddclusters_load::Workload;
use serde_json::{Value, json};

use crate::harness::{Postgres, Relay, Server, Socket};

/// Two nodes. The first reaches the database through a relay that can be cut.
struct Cluster {
    nodes: [Server; 2],
    relay: Relay,
    postgres: Postgres,
}

impl Cluster {
    /// SQL that returns once every clock has been out of time for two seconds.
    const OUTLAST: &str = "SELECT pg_sleep_until(to_timestamp(max(deadline) / 1000.0 + 2)) FROM oddclusters.rooms";

    /// Returns once both nodes accept connections.
    fn start() -> Self {
        let postgres = Postgres::start();
        let relay = Relay::to(postgres.address());
        let urls = [Postgres::url_at(&relay.address()), postgres.url()];
        Self { nodes: urls.map(|url| Server::start_on(&url, "--metrics-listen :0")), relay, postgres }
    }

    /// Ada on the first node and Bo on the second, in a room with these further options. Also gives Ada's welcome.
    fn pair(&self, mut create: Value) -> ([Socket; 2], Value) {
        let [mut ada, mut bo] = self.nodes.each_ref().map(Server::connect);
        (create["type"], create["game"], create["opponent"]) = (json!("create"), json!("odd-clusters"), json!("human"));
        ada.send(create);
        let welcome = ada.expect("welcome");
        bo.send(json!({"type": "join", "room": welcome["room"]}));
        bo.expect("welcome");
        ada.next_state();
        ([ada, bo], welcome)
    }

    /// The same with this much time each. Both have moved, so Ada's clock runs.
    fn timed_pair(&self, initial_ms: u64) -> ([Socket; 2], Value) {
        let (mut players, welcome) = self.pair(json!({"clock": {"initial_ms": initial_ms, "increment_ms": 0}}));
        for (seat, square) in [[0, 0], [7, 7]].into_iter().enumerate() {
            players[seat].play(&json!(seat), square);
            players.iter_mut().for_each(|player| _ = player.next_state());
        }
        (players, welcome)
    }
}

/// A new socket in the seat of an earlier welcome, and the state that it is shown.
fn resume(node: &Server, welcome: &Value) -> (Socket, Value) {
    let mut socket = node.connect();
    socket.send(json!({"type": "resume", "room": welcome["room"], "token": welcome["token"]}));
    let state = socket.expect("welcome")["state"].take();
    (socket, state)
}

/// Sends two servers different moves for each step of one room, while a workload plays across them.
pub(crate) async fn race(nodes: &[Server; 2], mut workload: Workload) {
    let welcome = nodes[0].welcome(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    let mut sockets = nodes.each_ref().map(|node| resume(node, &welcome).0);
    for step in 0..16 {
        (0..2).for_each(|side| sockets[side].play(&json!(step), [4 * side + step / 8, step % 8]));
        let [here, there] = sockets.each_mut().map(|it| it.until("/state/step", json!(step + 1))["state"].take());
        assert_eq!((&here, &here["moves"]), (&there, &json!(step + 1)));
    }
    assert_eq!(nodes[1].state(welcome["room"].as_str().unwrap())["moves"], 16);
    workload.advance(2).await.unwrap();
    assert_eq!(workload.verify().await.unwrap().drops, 0);
}
