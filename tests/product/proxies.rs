//! The configurations in `docker/`, in the real proxies, with two nodes behind them.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread;

use crate::harness::{Certificates, Front, Home, Port, Process, Server, Socket, Terminal};

/// Starts one of the proxies in front of these nodes.
type Start = fn([SocketAddr; 2]) -> Front;

/// Makes each check a test of each proxy.
macro_rules! for_both {
    ($($check:ident),* $(,)?) => {$(
        mod $check {
            #[test]
            #[ignore = "needs nginx, openssl and curl"]
            fn nginx() {
                super::$check(super::Front::nginx);
            }

            #[test]
            #[ignore = "needs Caddy, openssl and curl"]
            fn caddy() {
                super::$check(super::Front::caddy);
            }
        }
    )*};
}

for_both!(
    a_game_over_wss_outlives_each_node_in_turn,
    a_certificate_that_proves_nothing_is_refused,
    a_node_that_is_not_ready_is_passed_over,
    limits_count_the_address_that_a_client_really_has,
    a_browser_gets_the_page_and_only_that_page_gets_a_socket,
    the_largest_file_of_games_reaches_the_server,
);

/// Two servers on one database, with their limits on, that believe a proxy on loopback.
struct Nodes {
    processes: [Option<Process>; 2],
    ports: [Port; 2],
    home: Home,
    options: &'static [&'static str],
}

impl Nodes {
    /// Returns once both accept connections.
    fn start() -> Self {
        Self::start_with(&[])
    }

    /// The same, with more options for `serve`.
    fn start_with(options: &'static [&'static str]) -> Self {
        let mut nodes =
            Self { processes: [None, None], ports: [Port::reserve(), Port::reserve()], home: Home::new(), options };
        (0..2).for_each(|node| nodes.restart(node));
        nodes
    }

    /// Starts one.
    fn restart(&mut self, node: usize) {
        let mut command = self.home.command(&format!("serve --listen {}", self.ports[node].address));
        let process = Process::start(command.args(["--trusted-proxy", "127.0.0.1/32"]).args(self.options));
        self.processes[node].insert(process).expect("listening on");
    }

    /// Sends one SIGKILL.
    fn kill(&mut self, node: usize) {
        self.processes[node] = None;
    }

    /// Where they listen.
    fn addresses(&self) -> [SocketAddr; 2] {
        self.ports.each_ref().map(|port| port.address)
    }
}

/// A player at a terminal, who trusts the proxy's authority.
fn player(home: &Home, front: &Front, arguments: &str) -> Terminal {
    Terminal::start(home.command(arguments).env("SSL_CERT_FILE", front.certificates.authority()))
}

fn a_game_over_wss_outlives_each_node_in_turn(start: Start) {
    let mut nodes = Nodes::start();
    nodes.kill(1);
    let (front, homes) = (start(nodes.addresses()), [Home::new(), Home::new()]);
    let wss = front.url().replace("https", "wss");
    let mut ada = player(&homes[0], &front, &format!("play --plain --vs human --turns 2 --name Ada --server {wss}"));
    let room = ada.expect("(waiting for an opponent)").room();
    let mut bo = player(&homes[1], &front, &format!("join {}/r/{room} --plain --name Bo", front.url()));
    ada.answer("Square:", "d4");
    bo.answer("Square:", "a1");
    ada.expect("Bo plays a1.");
    bo.expect("Bo plays a1.");

    nodes.restart(1);
    nodes.kill(0);
    ada.expect("Connected again");
    bo.expect("Connected again");
    ada.type_line("f6");
    ada.expect("Ada plays f6.");
    bo.expect("Ada plays f6.");

    nodes.restart(0);
    nodes.kill(1);
    bo.expect("Connected again");
    bo.type_line("b1");
    for player in [&mut ada, &mut bo] {
        player.expect("Congratulations to Ada");
    }
}

fn a_certificate_that_proves_nothing_is_refused(start: Start) {
    let (nodes, home) = (Nodes::start(), Home::new());
    let (front, stranger) = (start(nodes.addresses()), Certificates::new());
    for job in ["play", "lobby"] {
        let mut command = home.command(&format!("{job} --server {}", front.url()));
        let errors = Process::start(command.env("SSL_CERT_FILE", stranger.authority())).finish().failure(1);
        errors.shows(&["The certificate of localhost:", "no authority that this machine trusts", "SSL_CERT_FILE"]);
    }
    assert!(home.seat_files().is_empty());
}

fn a_node_that_is_not_ready_is_passed_over(start: Start) {
    let (node, unready) = (Server::start(), TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let address = unready.local_addr().unwrap();
    thread::spawn(move || {
        for mut stream in unready.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            _ = stream.write_all(b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
        }
    });
    let front = start([address, node.address()]);
    // Caddy learns of it from its next check.
    let is_passed_over = |_| front.statuses("/healthz?[1-10]", &[]) == [200; 10];
    assert!((0..100).any(is_passed_over));
}

fn limits_count_the_address_that_a_client_really_has(start: Start) {
    let mut nodes = Nodes::start_with(&["--guesses-per-hour", "1"]);
    nodes.kill(0);
    let front = start(nodes.addresses());
    for (real, claimed, status) in [(2, 4, 404), (2, 5, 429), (3, 2, 404)] {
        let options =
            ["--interface", &format!("127.0.0.{real}"), "--header", &format!("X-Forwarded-For: 127.0.0.{claimed}")];
        assert_eq!(front.statuses("/api/v1/rooms/K7QM-2XPD", &options), [status], "{options:?}");
    }
}

fn a_browser_gets_the_page_and_only_that_page_gets_a_socket(start: Start) {
    let nodes = Nodes::start();
    let front = start(nodes.addresses());
    assert_eq!(front.statuses("/", &[]), [200]);
    for (origin, status) in [(front.url(), 101), ("https://elsewhere.example".into(), 403)] {
        assert_eq!(front.handshake(&origin), status, "{origin}");
    }
}

fn the_largest_file_of_games_reaches_the_server(start: Start) {
    let (nodes, home) = (Nodes::start(), Home::new());
    let (front, file) = (start(nodes.addresses()), home.path("padded.txt"));
    home.write("padded.txt", format!("f5d6{}", " ".repeat((2 << 20) - 4)));
    assert_eq!(front.statuses("/api/v1/records", &["--data-binary", &format!("@{}", file.display())]), [200]);
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn a_certificate_for_another_name_is_refused() {
    let (nodes, home) = (Nodes::start(), Home::new());
    let front = Front::nginx(nodes.addresses());
    let mut command = home.command(&format!("play --server {}", front.url().replace("localhost", "127.0.0.1")));
    let errors = Process::start(command.env("SSL_CERT_FILE", front.certificates.authority())).finish().failure(1);
    errors.shows(&["The certificate of 127.0.0.1:", "is for another name"]);
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn nginx_passes_every_socket_by_a_dead_node() {
    let (dead, node) = (Port::reserve(), Server::start());
    let front = Front::plain_nginx([dead.address, node.address()]);
    for _ in 0..4 {
        let mut socket = Socket::connect(front.address(), None).unwrap();
        socket.send(r#"{"type": "ping"}"#);
        socket.expect("pong");
    }
}

#[test]
fn a_server_without_tls_is_told_from_one_that_is_absent() {
    let server = Server::start();
    let errors = Home::new().run(&format!("play --server https://{}", server.address()), &[]).failure(1);
    errors.shows(&["does not speak TLS", "http://"]);
}
