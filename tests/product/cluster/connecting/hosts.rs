//! A URL that names several hosts.

use std::iter;
use std::net::{Ipv4Addr, TcpListener};

use rustix::process::Signal;

use super::comparison::Attempt;
use super::refusal;
use crate::harness::{Port, Postgres, Server};

/// A host whose connections are never answered.
fn silent_host() -> TcpListener {
    TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap()
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_silent_host_is_passed_over_and_waited_for_only_once() {
    let postgres = Postgres::start();
    let url =
        |silent: &TcpListener| Postgres::url_at(&format!("{},{}", silent.local_addr().unwrap(), postgres.address()));
    let silent = silent_host();
    Attempt::new(&postgres, &format!("{}?connect_timeout=2", url(&silent))).is_plain();

    let silent = silent_host();
    Server::start_on(&url(&silent), "").open_room();
    silent.set_nonblocking(true).unwrap();
    assert_eq!(iter::from_fn(|| silent.accept().ok()).count(), 1);
}

#[test]
fn each_host_that_fails_is_given_its_own_cause() {
    let (silent, closed) = (silent_host(), Port::reserve());
    let (silent_at, closed_at) = (silent.local_addr().unwrap(), closed.address);
    refusal(&Postgres::url_at(&format!("{silent_at},{closed_at}")))
        .shows(&[&format!("{silent_at}: it does not answer; {closed_at}: "), "refused"]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_follows_the_host_that_accepts_writes() {
    let (first, mut second) = (Postgres::start(), Postgres::start());
    let set_read_only = |value| {
        first.query(&format!("ALTER SYSTEM SET default_transaction_read_only = {value}"));
        first.query("SELECT pg_reload_conf()");
        while first.query("SHOW default_transaction_read_only") != value {}
    };
    Server::start_on(&first.url(), "");
    set_read_only("on");
    let mut node = Server::start_on(&Postgres::url_at(&format!("{},{}", first.address(), second.address())), "");
    node.open_room();
    assert_eq!(second.query("SELECT count(*) FROM oddclusters.rooms"), "1");

    second.stop(Signal::QUIT);
    node.expect_log("out of reach");
    set_read_only("off");
    node.expect_log("the database is back");
    node.open_room();
    assert_eq!(first.query("SELECT count(*) FROM oddclusters.rooms"), "1");
}
