//! Nodes behind PgBouncer.

use serde_json::json;

use super::refusal;
use crate::cluster::race;
use crate::harness::{Pooler, Postgres, Server, plan, workload};

/// SQL that lists the schemas in which the store has tables.
const SCHEMAS: &str = "SELECT DISTINCT schemaname FROM pg_tables WHERE tablename IN ('format', 'log', 'rooms')";

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn two_nodes_play_through_a_pooler_in_session_mode() {
    for settings in ["", "ignore_startup_parameters = options"] {
        let postgres = Postgres::start();
        let pooler = Pooler::start(&postgres, &format!("pool_mode = session\ndefault_pool_size = 22\n{settings}"));
        let mut nodes = [(); 2].map(|()| Server::start_on(&pooler.url(), ""));
        race(&nodes, workload(plan(&nodes.each_ref().map(Server::address)), 10).await).await;
        assert_eq!(postgres.query(SCHEMAS), "oddclusters");

        let (_, room) = nodes[0].open_room();
        nodes[0].kill();
        nodes[0].restart();
        assert_eq!(nodes[0].state(&room)["moves"], json!(0));
    }
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn a_pooler_that_cannot_give_each_connection_a_session_is_refused_untouched() {
    let postgres = Postgres::start();
    for (settings, cause) in [
        ("pool_mode = transaction", "Put the pooler in session mode"),
        ("pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 3", "Put the pooler in session mode"),
        ("pool_mode = statement", "Put the pooler in session mode"),
        ("pool_mode = session\ndefault_pool_size = 1", "allow 11 connections for each node"),
    ] {
        let pooler = Pooler::start(&postgres, settings);
        refusal(&pooler.url()).shows(&[cause]);
        assert_eq!(postgres.query(SCHEMAS), "");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn tables_that_a_pooler_sent_to_the_default_schema_are_moved_with_their_games() {
    let postgres = Postgres::start();
    let (_, room) = Server::start_on(&postgres.url(), "").open_room();
    postgres.query("ALTER SCHEMA oddclusters RENAME TO played; CREATE SCHEMA oddclusters; CREATE TABLE members ()");
    postgres.query(&format!(
        "SET search_path = public;\n{}",
        include_str!("../../../../server/src/store/postgres/001.sql")
    ));
    postgres.query(
        "INSERT INTO rooms (id, seq, status, active_at) SELECT id, seq, status, active_at FROM played.rooms;
         INSERT INTO log (room, seq, at, entries) SELECT room, seq, at, entries FROM played.log;
         DROP SCHEMA played CASCADE",
    );
    assert_eq!(Server::start_on(&postgres.url(), "").state(&room)["moves"], json!(0));
    assert_eq!(postgres.query(SCHEMAS), "oddclusters");
    assert_eq!(postgres.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"), "members");
}
