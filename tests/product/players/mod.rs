//! Players who sign in, driven through the routes and the sockets.

/// Makes each check a test of two nodes on each store.
macro_rules! on_both_stores {
    ($($check:ident),* $(,)?) => {$(
        mod $check {
            use crate::harness::{Postgres, Server};

            #[test]
            fn sqlite() {
                let first = Server::start();
                let second = Server::start_on(&first.file(), "");
                super::$check(&mut [first, second]);
            }

            #[test]
            #[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
            fn postgres() {
                let postgres = Postgres::start();
                super::$check(&mut [(); 2].map(|()| Server::start_on(&postgres.url(), "")));
            }
        }
    )*};
}
pub(crate) use on_both_stores;

mod accounts;
mod games;
mod guards;
mod kills;
mod operator;

use serde_json::{Value, json};

use crate::harness::{Server, Socket};

/// One session of a player.
#[derive(Clone)]
pub(crate) struct Player {
    pub(crate) authorization: String,
}

impl Player {
    pub(crate) const PASSWORD: &str = "correct horse ☃";

    pub(crate) fn sign_up(server: &Server, name: &str) -> Self {
        Self::admitted(request(server, "POST /players", &[], json!({"name": name, "password": Self::PASSWORD})))
    }

    pub(crate) fn sign_in(server: &Server, name: &str, password: &str) -> Self {
        Self::admitted(request(server, "POST /sessions", &[], json!({"name": name, "password": password})))
    }

    fn admitted((status, body): (u16, Value)) -> Self {
        assert_eq!(status, 201, "{body}");
        Self { authorization: format!("Bearer {}", body["session"].as_str().unwrap()) }
    }

    /// The status and the body for a route such as `GET /me`.
    pub(crate) fn ask(&self, server: &Server, route: &str, body: Value) -> (u16, Value) {
        request(server, route, &[("Authorization", &self.authorization)], body)
    }

    /// The body of a `GET` that succeeds.
    pub(crate) fn get(&self, server: &Server, path: &str) -> Value {
        let (status, body) = self.ask(server, &format!("GET {path}"), Value::Null);
        assert_eq!(status, 200, "{body}");
        body
    }

    pub(crate) fn connect(&self, server: &Server) -> Socket {
        Socket::connect_with(server.address(), &[("Authorization", &self.authorization)]).unwrap()
    }

    /// A socket in a new room of classic Othello against a person, with these further options, and the room's ID.
    pub(crate) fn create(&self, server: &Server, options: Value) -> (Socket, String) {
        let mut socket = self.connect(server);
        socket.send(create(options));
        let room = socket.expect("welcome")["room"].as_str().unwrap().to_owned();
        (socket, room)
    }

    pub(crate) fn join(&self, server: &Server, room: &str) -> Socket {
        let mut socket = self.connect(server);
        socket.send(json!({"type": "join", "room": room}));
        socket.expect("welcome");
        socket
    }

    /// The code with which a message is refused.
    fn refusal(&self, server: &Server, message: Value) -> Value {
        let mut socket = self.connect(server);
        socket.send(message);
        socket.expect("error")["code"].take()
    }
}

/// The status and the body for a route such as `POST /players`.
pub(crate) fn request(server: &Server, route: &str, headers: &[(&str, &str)], body: Value) -> (u16, Value) {
    let (method, path) = route.split_once(' ').unwrap();
    let body = if body.is_null() { String::new() } else { body.to_string() };
    let length = body.len().to_string();
    let headers = [headers, &[("Content-Length", &length)]].concat();
    let response = server.ask(method, &format!("/api/v1{path}"), &headers, body.as_bytes());
    (response.status, serde_json::from_str(&response.body).unwrap_or_default())
}

/// A `create` for classic Othello against a person, with these further options.
fn create(options: Value) -> Value {
    let mut message = json!({"type": "create", "game": "othello-8", "opponent": "human"});
    message.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    message
}

/// The options of a rated game.
pub(crate) fn rated() -> Value {
    json!({"rated": true, "clock": {"initial_ms": 600_000, "increment_ms": 0}})
}

/// Plays f5 and d6 in classic Othello, and returns once both have seen that.
pub(crate) fn open(first: &mut Socket, second: &mut Socket) {
    first.play(&json!(0), [4, 5]);
    second.until("/state/moves", json!(1));
    second.play(&json!(1), [5, 3]);
    first.until("/state/moves", json!(2));
    second.until("/state/moves", json!(2));
}

/// Has a player resign, and returns once that is stored.
pub(crate) fn resign(loser: &mut Socket) {
    loser.send(json!({"type": "resign"}));
    loser.until("/state/status", json!("over"));
}

/// One field of each game in a list.
fn each(list: &Value, field: &str) -> Value {
    list["games"].as_array().unwrap().iter().map(|game| game[field].clone()).collect()
}
