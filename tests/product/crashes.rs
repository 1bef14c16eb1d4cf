//! `kill -9` of the server or of the client: no move that anybody saw is lost.

use std::sync::mpsc::{self, Sender};
use std::thread;

use serde_json::{Value, json};

use crate::harness::{Home, Server, Socket};

/// A legal square, which varies with the room and the move.
fn some_square(state: &Value, salt: usize) -> [usize; 2] {
    let options: String = state["options"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    let legal: Vec<_> = options.match_indices(['+', '!']).map(|(at, _)| [at / 8, at % 8]).collect();
    legal[(salt + 31 * state["moves"].as_u64().unwrap() as usize) % legal.len()]
}

/// A room at one keyboard, and what its player has seen of it.
struct Table {
    resume: Value,
    seen: Value,
    salt: usize,
}

impl Table {
    /// Makes the room.
    fn create(server: &Server, salt: usize) -> Self {
        let mut socket = server.connect();
        socket.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
        let welcome = socket.expect("welcome");
        let resume = json!({"type": "resume", "room": welcome["room"], "token": welcome["token"]});
        Self { resume, seen: welcome["state"].clone(), salt }
    }

    /// Returns to the room, which must be as it was last seen, or further on by just the move that was in flight.
    fn resume(&mut self, server: &Server) -> Socket {
        let mut socket = server.connect();
        socket.send(&self.resume);
        let found = socket.expect("welcome")["state"].take();
        if found != self.seen {
            assert_eq!(found["moves"], self.seen["moves"].as_u64().unwrap() + 1, "{found} after {}", self.seen);
            assert_eq!(found["last_move"], json!(some_square(&self.seen, self.salt)));
        }
        self.seen = found;
        socket
    }

    /// Moves as fast as it can until the server dies, and reports once it is well under way.
    fn play(&mut self, mut socket: Socket, under_way: Sender<()>) {
        for played in 1.. {
            socket.play(&self.seen["step"], some_square(&self.seen, self.salt));
            let Ok(mut update) = socket.receive() else { return };
            assert_eq!(update["type"], "update", "{update}");
            self.seen = update["state"].take();
            if played == 5 {
                under_way.send(()).unwrap();
            }
        }
    }
}

#[test]
fn killing_the_server_during_play_in_many_rooms_loses_no_seen_move() {
    const ROOMS: usize = 40;
    const KILLS: u64 = 3;
    let mut server = Server::start();
    let mut tables: Vec<_> = (0..ROOMS).map(|salt| Table::create(&server, salt)).collect();
    for _ in 0..KILLS {
        let sockets: Vec<_> = tables.iter_mut().map(|table| table.resume(&server)).collect();
        thread::scope(|scope| {
            let mut reports = Vec::new();
            for (table, socket) in tables.iter_mut().zip(sockets) {
                let (under_way, report) = mpsc::channel();
                reports.push(report);
                scope.spawn(move || table.play(socket, under_way));
            }
            // A table that fails ends its channel, and the scope then passes its panic on.
            reports.iter().for_each(|report| _ = report.recv());
            server.kill();
        });
        server.restart();
    }
    for table in &mut tables {
        table.resume(&server);
        assert!(table.seen["moves"].as_u64().unwrap() >= 5 * KILLS);
    }
}

#[test]
fn a_client_carries_on_across_a_restart_of_its_server() {
    let (mut server, home) = (Server::start(), Home::new());
    let mut client = home.spawn(&format!("play --seed 7 --server {}", server.url()));
    client.type_line("a1");
    client.expect("Computer plays g1.");
    server.kill();
    client.expect("The connection is lost");
    client.type_line("h8");
    server.restart();
    client.finish().success().shows(&[
        "Connected again.",
        "Player 1 = 1 Player 2 = 1",
        "plays h8",
        "Computer plays b4.",
    ]);
}

#[test]
fn killing_a_client_with_its_private_server_loses_no_seen_move() {
    let home = Home::new();
    let mut client = home.spawn("play --vs local");
    client.type_line("d4");
    let room = client.expect("plays d4.").room();
    drop(client);
    home.run("resume", &[]).success().shows(&[&room, "Player 1 = 1 Player 2 = 0"]);
}
