//! Tournaments, driven through the routes and the sockets.

mod following;
mod games;
mod kills;
mod operator;

use serde_json::{Value, json};

use crate::harness::{Server, Socket};
use crate::players::{Player, on_both_stores, open, request, resign};

/// A tournament, with its organiser Olga and its entrants P0, P1 and so on.
struct Event {
    id: String,
    organiser: Player,
    entrants: Vec<Player>,
}

/// The terms of a Swiss of classic Othello, with these further options.
fn terms(options: Value) -> Value {
    let clock = json!({"initial_ms": 600_000, "increment_ms": 0});
    let mut terms = json!({"name": "Club <night>", "game": "othello-8", "system": "swiss", "clock": clock});
    terms.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    terms
}

impl Event {
    fn announce(server: &Server, entrants: usize, options: Value) -> Self {
        let organiser = Player::sign_up(server, "Olga");
        let (status, summary) = organiser.ask(server, "POST /tournaments", terms(options));
        assert_eq!(status, 201, "{summary}");
        let entrants = (0..entrants).map(|number| Player::sign_up(server, &format!("P{number}"))).collect();
        let event = Self { id: summary["id"].as_str().unwrap().to_owned(), organiser, entrants };
        for entrant in &event.entrants {
            assert_eq!(entrant.ask(server, &event.route("POST", "/entrants"), Value::Null).0, 201);
        }
        event
    }

    fn route(&self, method: &str, path: &str) -> String {
        format!("{method} /tournaments/{}{path}", self.id)
    }

    /// The status that the organiser gets for a request.
    fn ask(&self, server: &Server, method: &str, path: &str, body: Value) -> u16 {
        self.organiser.ask(server, &self.route(method, path), body).0
    }

    /// Starts a round, and returns its pairings.
    fn start(&self, server: &Server, number: usize) -> Vec<Value> {
        assert_eq!(self.ask(server, "POST", "/rounds", json!({"number": number})), 201);
        self.get(server)["rounds"][number - 1]["pairings"].as_array().unwrap().clone()
    }

    fn get(&self, server: &Server) -> Value {
        self.organiser.get(server, &format!("/tournaments/{}", self.id))
    }

    /// A file to download, as a guest gets it.
    fn download(&self, server: &Server, file: &str) -> String {
        server.get(&format!("/api/v1/tournaments/{}/{file}", self.id)).body.to_string()
    }

    /// Has a socket subscribe to one of the tournament's topics.
    fn follow(&self, mut socket: Socket, topic: &str) -> Socket {
        socket.send(json!({"type": "subscribe", "to": {topic: self.id}}));
        socket
    }

    /// Waits until the tournament has this value at this JSON pointer, as a subscriber sees it.
    fn until(&self, server: &Server, pointer: &str, value: Value) -> Value {
        self.follow(server.connect(), "tournament").until(pointer, value)
    }

    fn player(&self, name: &Value) -> &Player {
        &self.entrants[name.as_str().unwrap()[1..].parse::<usize>().unwrap()]
    }

    /// A socket in one seat of a pairing.
    fn sit(&self, server: &Server, pairing: &Value, seat: usize) -> Socket {
        self.player(&pairing["players"][seat]).join(server, pairing["room"].as_str().unwrap())
    }

    /// Has both players of a pairing move, and then the second resign.
    fn play(&self, server: &Server, pairing: &Value) {
        let [mut first, mut second] = [0, 1].map(|seat| self.sit(server, pairing, seat));
        open(&mut first, &mut second);
        resign(&mut second);
    }
}

#[test]
fn each_refusal_has_its_status_and_the_usual_body() {
    let server = Server::start();
    let event = Event::announce(&server, 2, json!({"rounds": 2}));
    let entrant = &event.entrants[0];
    let refusal = |(status, body): (u16, Value)| format!("{status} {}", body["code"].as_str().unwrap());
    let organiser = |route: &str, body| refusal(event.organiser.ask(&server, route, body));
    assert_eq!(refusal(request(&server, "POST /tournaments", &[], terms(json!({})))), "401 not_signed_in");
    assert_eq!(organiser("POST /tournaments", terms(json!({"round": 3}))), "400 bad_message");
    assert_eq!(organiser("GET /tournaments/0000-0000", Value::Null), "404 unknown_tournament");
    assert_eq!(organiser("GET /tournaments/nonsense!", Value::Null), "404 unknown_tournament");
    assert_eq!(refusal(entrant.ask(&server, &event.route("POST", "/end"), Value::Null)), "403 not_allowed");
    assert_eq!(organiser(&event.route("POST", "/rounds"), json!({"number": 2})), "409 not_now");
    assert_eq!(organiser(&event.route("PUT", "/rounds/x/boards/1"), json!({"points": [1, 0]})), "400 bad_message");
    assert_eq!(organiser(&event.route("POST", "/entrants"), json!({"player": "Nobody"})), "404 unknown_player");
    let blocker = Player::sign_up(&server, "Eve");
    assert_eq!(blocker.ask(&server, "PUT /me/blocks/Olga", Value::Null).0, 204);
    assert_eq!(organiser(&event.route("POST", "/entrants"), json!({"player": "eve"})), "403 not_allowed");

    event.play(&server, &event.start(&server, 1)[0]);
    let (status, ended) = event.organiser.ask(&server, &event.route("POST", "/rounds"), json!({"number": 2}));
    assert!(status == 409 && ended["message"].as_str().unwrap().contains("would repeat a game"), "{ended}");
    assert_eq!(event.get(&server)["ending"], "no_pairing");
}

#[test]
fn organising_needs_the_clubs_key_and_is_limited() {
    let server = Server::start_with("--key sesame --sign-up open");
    let olga = Player::sign_up(&server, "Olga");
    assert_eq!(olga.get(&server, "/games")["accounts"]["key"], true);
    let announce = |key: Value| olga.ask(&server, "POST /tournaments", terms(json!({"key": key})));
    assert_eq!([Value::Null, json!("wrong")].map(|key| announce(key).1["code"].take()), ["bad_key", "bad_key"]);
    assert_eq!([(); 11].map(|()| announce(json!("sesame")).0), [201, 201, 201, 201, 201, 201, 201, 201, 201, 201, 409]);
}

#[test]
fn the_downloads_have_the_games_as_played_and_standings_that_hold_no_formula() {
    let server = Server::start();
    let event = Event::announce(&server, 4, json!({"rounds": 1}));
    let pairings = event.start(&server, 1);
    for name in ["=1+1", "-1-A1", "+A1", "@A1", "x;=A1", "x,=A1", "x\t=A1"] {
        let sign_up = json!({"name": name, "password": Player::PASSWORD});
        assert_eq!(request(&server, "POST /players", &[], sign_up).0, 400, "{name}");
    }
    Player::sign_up(&server, "Zoë O'Neil");
    assert_eq!(event.ask(&server, "POST", "/entrants", json!({"player": "zoë o'neil"})), 201);
    event.play(&server, &pairings[0]);
    assert_eq!(event.ask(&server, "PUT", "/rounds/1/boards/1", json!({"points": [0.5, 0.5]})), 200);
    assert_eq!(event.ask(&server, "PUT", "/rounds/1/boards/2", json!({"points": [1, 0], "score": [40, 24]})), 200);
    let table = "\u{feff}rank,player,points,buchholz,piece_difference,rating,bot,withdrawn\n\
        1,P3,1,0,16,1500,false,false\n2,P0,0.5,0.5,0,1500,false,false\n2,P2,0.5,0.5,0,1500,false,false\n\
        4,P1,0,1,-16,1500,false,false\n5,Zoë O'Neil,0,0,0,1500,false,false\n";
    assert_eq!(event.download(&server, "standings"), table);
    let games = event.download(&server, "games");
    for part in ["# The organiser set this game's result to 0.5-0.5.", r#"[Event "Club <night>"]"#, r#"[Round "1"]"#] {
        assert!(games.contains(part), "{games}");
    }
    assert_eq!(server.post("/api/v1/records", &games).json()["games"].as_array().unwrap().len(), 1);
}
