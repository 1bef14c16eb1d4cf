//! The bytes on the wire, spelt out for every message.

use oddclusters_protocol::{
    ClientMessage, Code, Create, Description, Event, First, Grid, Layout, Level, Name, Offer, Opponent, Outcome, Piece,
    Player, PlayerKind, Proposal, Reason, Refusal, RoomId, Seat, ServerMessage, Square, State, Status, Step, Token,
    Update, Welcome, printable,
};
use serde_json::{Value, json};

fn room() -> RoomId {
    "K7QM-2XPD".parse().expect("an ID")
}

fn token() -> Token {
    "9b2e7c1a-4f3d-4b8e-a1c5-0d6f2e9a7b34".parse().expect("a token")
}

fn state() -> State {
    let mut state = State::default();
    let mut computer = Player::new("Computer", PlayerKind::Computer);
    computer.level = Some(Level::Random);
    state.game = "tiny".into();
    (state.status, state.seq, state.step, state.moves) = (Status::Playing, 4, Step(2), 2);
    (state.to_move, state.score, state.last_move) = (Some(Seat::First), [1, 1], Some(Square::new(1, 2)));
    state.players = [Some(Player::new("Ada", PlayerKind::Human)), Some(computer)];
    state.offers = vec![Offer::new(Seat::Second, Proposal::End)];
    (state.board, state.options) = (Grid::new(2, 3), Grid::new(2, 3));
    state.board.set(Square::new(0, 0), Grid::PIECES[Seat::First]);
    state.board.set(Square::new(1, 2), Grid::PIECES[Seat::Second]);
    state.options.set(Square::new(0, 1), Grid::CLEARS);
    state.options.set(Square::new(0, 2), Grid::LEGAL);
    state
}

fn state_json() -> Value {
    json!({
        "game": "tiny", "status": "playing", "seq": 4, "step": 2, "to_move": 0, "score": [1, 1], "result": null,
        "players": [{"name": "Ada", "kind": "human"}, {"name": "Computer", "kind": "computer", "level": "random"}],
        "moves": 2, "turns": null, "last_move": [1, 2], "offers": [{"seat": 1, "what": "end"}],
        "board": ["x..", "..o"], "options": [".!+", "..."]
    })
}

#[track_caller]
fn assert_sent_as(message: ServerMessage, literal: Value) {
    assert_eq!(serde_json::from_str::<Value>(&message.encode()).ok().as_ref(), Some(&literal));
    assert_eq!(ServerMessage::decode(&literal.to_string()).ok(), Some(message));
}

#[test]
fn every_client_message_has_its_literal_form() {
    let mut create = Create::default();
    (create.game, create.opponent) = (Some("odd-clusters".into()), Some(Opponent::Computer));
    let plain = create.clone();
    (create.first, create.turns, create.level) = (Some(First::Random), 32.try_into().ok(), Some(Level::Random));
    (create.name, create.seed, create.token) = ("Ada".parse().ok(), Some(7), Some(token()));
    create.record = Some("d4".into());
    let (what, step) = (Proposal::End, Some(Step(3)));
    let cases = [
        (ClientMessage::Create(plain.into()), r#"{"type":"create","game":"odd-clusters","opponent":"computer"}"#),
        (
            ClientMessage::Create(create.into()),
            concat!(
                r#"{"type":"create","game":"odd-clusters","opponent":"computer","first":"random","turns":32,"#,
                r#""level":"random","name":"Ada","seed":7,"token":"9b2e7c1a-4f3d-4b8e-a1c5-0d6f2e9a7b34","record":"d4"}"#
            ),
        ),
        (ClientMessage::Join { room: room(), name: None, token: None }, r#"{"type":"join","room":"K7QM-2XPD"}"#),
        (
            ClientMessage::Join { room: room(), name: "Bo".parse().ok(), token: Some(token()) },
            r#"{"type":"join","room":"K7QM-2XPD","name":"Bo","token":"9b2e7c1a-4f3d-4b8e-a1c5-0d6f2e9a7b34"}"#,
        ),
        (
            ClientMessage::Resume { room: room(), token: token() },
            r#"{"type":"resume","room":"K7QM-2XPD","token":"9b2e7c1a-4f3d-4b8e-a1c5-0d6f2e9a7b34"}"#,
        ),
        (ClientMessage::Watch { room: room() }, r#"{"type":"watch","room":"K7QM-2XPD"}"#),
        (
            ClientMessage::Move { step: Step(2), square: Square::new(6, 7) },
            r#"{"type":"move","step":2,"square":[6,7]}"#,
        ),
        (ClientMessage::Resign, r#"{"type":"resign"}"#),
        (ClientMessage::Offer { what, step: None }, r#"{"type":"offer","what":"end"}"#),
        (ClientMessage::Accept { what, step }, r#"{"type":"accept","what":"end","step":3}"#),
        (ClientMessage::Decline { what, step }, r#"{"type":"decline","what":"end","step":3}"#),
    ];
    for (message, literal) in cases {
        assert_eq!(message.encode(), literal);
        assert_eq!(ClientMessage::decode(literal), Ok(message));
    }
}

#[test]
fn a_welcome_has_its_literal_form() {
    let mut description = Description::default();
    (description.game, description.title, description.layout) = ("tiny".into(), "Tiny".into(), Layout::Intersections);
    (description.rows, description.columns) = (vec!["1".into()], vec!["a".into()]);
    description.pieces = [Piece::new("red", [200, 0, 0]), Piece::new("green", [0, 200, 0])];
    (description.rules, description.agree_after) = (vec!["Take turns.".into()], Some(64));
    let mut welcome = Welcome::new(room(), state(), description);
    (welcome.token, welcome.seats) = (Some(token()), Seat::BOTH.into());
    let literal = json!({
        "type": "welcome", "room": "K7QM-2XPD", "token": "9b2e7c1a-4f3d-4b8e-a1c5-0d6f2e9a7b34", "seats": [0, 1],
        "state": state_json(),
        "description": {
            "game": "tiny", "title": "Tiny", "layout": "intersections", "rows": ["1"], "columns": ["a"],
            "pieces": [{"colour": "red", "rgb": [200, 0, 0]}, {"colour": "green", "rgb": [0, 200, 0]}],
            "rules": ["Take turns."], "opening": null, "agree_after": 64, "match_turns": null
        }
    });
    assert_sent_as(ServerMessage::Welcome(welcome.into()), literal);
}

#[test]
fn an_update_has_its_literal_form_with_every_event() {
    let (seat, square, what) = (Seat::Second, Square::new(1, 2), Proposal::End);
    let events = vec![
        Event::Joined { seat },
        Event::Placed { seat, square },
        Event::EvenCluster { seat, squares: vec![square] },
        Event::Flipped { seat, squares: vec![square] },
        Event::Offered { seat, what },
        Event::Declined { seat, what, why: None },
        Event::Declined { seat, what, why: Some("It is behind.".into()) },
        Event::Ended,
    ];
    let literal = json!({"type": "update", "state": state_json(), "events": [
        {"type": "joined", "seat": 1},
        {"type": "placed", "seat": 1, "square": [1, 2]},
        {"type": "even_cluster", "seat": 1, "squares": [[1, 2]]},
        {"type": "flipped", "seat": 1, "squares": [[1, 2]]},
        {"type": "offered", "seat": 1, "what": "end"},
        {"type": "declined", "seat": 1, "what": "end"},
        {"type": "declined", "seat": 1, "what": "end", "why": "It is behind."},
        {"type": "ended"},
    ]});
    assert_sent_as(ServerMessage::Update(Update::new(events, state()).into()), literal);
}

#[test]
fn errors_and_results_have_their_literal_forms() {
    let refusal = Refusal::new(Code::NotYourTurn, "Wait.");
    assert_sent_as(
        ServerMessage::Error(refusal),
        json!({"type": "error", "code": "not_your_turn", "message": "Wait."}),
    );
    assert_eq!(json!(Outcome::new(None, Reason::BoardFull)), json!({"winner": null, "reason": "board_full"}));
    assert_eq!(
        json!([Reason::Agreed, Reason::TurnLimit, Reason::Resigned]),
        json!(["agreed", "turn_limit", "resigned"])
    );
}

#[test]
fn values_from_a_later_version_read_as_unknown() {
    let mut later = state_json();
    later["status"] = json!("adjourned");
    later["result"] = json!({"winner": 0, "reason": "flood", "margin": 3});
    later["offers"] = json!([{"seat": 0, "what": "tea"}]);
    later["players"][1] = json!({"name": "Deep", "kind": "oracle", "level": "perfect"});
    later["weather"] = json!("fine");
    let text = json!({"type": "update", "events": [{"type": "sneezed", "loudly": true}], "state": later}).to_string();
    let Ok(ServerMessage::Update(update)) = ServerMessage::decode(&text) else { panic!("not read: {text}") };
    assert_eq!(update.events, [Event::Unknown]);
    assert_eq!(update.state.status, Status::Unknown);
    assert_eq!(update.state.result, Some(Outcome::new(Some(Seat::First), Reason::Unknown)));
    assert_eq!(update.state.offers, [Offer::new(Seat::First, Proposal::Unknown)]);
    assert_eq!(update.state.players[1].as_ref().unwrap().level, Some(Level::Unknown));
    assert_eq!(ServerMessage::decode(r#"{"type":"news","of":[1]}"#).unwrap(), ServerMessage::Unknown);
    let refusal = ServerMessage::decode(r#"{"type":"error","code":"teapot","message":"No."}"#).unwrap();
    assert_eq!(refusal, ServerMessage::Error(Refusal::new(Code::Unknown, "No.")));
}

#[test]
fn a_faulty_message_gets_the_code_of_its_fault() {
    for (text, code, cause) in [
        ("", Code::BadMessage, "JSON object"),
        (r#"["resign"]"#, Code::BadMessage, "JSON object"),
        (r#"{"type":"dance"}"#, Code::BadMessage, "dance"),
        (r#"{"type":"create","trns":3}"#, Code::BadMessage, "trns"),
        (r#"{"type":"create","turns":0}"#, Code::BadMessage, "nonzero"),
        (r#"{"type":"create","name":"a\u001b[2J"}"#, Code::BadMessage, "control characters"),
        (r#"{"type":"watch","room":"nowhere"}"#, Code::UnknownRoom, "K7QM-2XPD"),
        (
            r#"{"type":"resume","room":"K7QM2XPD","token":"00000000-0000-0000-0000-000000000000"}"#,
            Code::BadToken,
            "UUID",
        ),
    ] {
        let refusal = ClientMessage::decode(text).unwrap_err();
        assert!(refusal.code == code && refusal.message.contains(cause), "{text}: {refusal:?}");
    }
}

#[test]
fn coordinates_that_no_board_has_stay_off_the_board() {
    let message = ClientMessage::decode(r#"{"type":"move","step":0,"square":[-1,256]}"#);
    assert_eq!(message, Ok(ClientMessage::Move { step: Step(0), square: Square::new(255, 255) }));
}

#[test]
fn a_room_id_is_read_as_people_type_it() {
    for typed in ["10AB-1XYZ", "10ab1xyz", " IoAB lXYZ ", "1OAB\u{2013}LXYZ"] {
        assert_eq!(typed.parse::<RoomId>().unwrap().to_string(), "10AB-1XYZ");
    }
    for typed in ["", "10AB-1XY", "10AB-1XYZ2", "10AB-1XYU", "10AB-1XYé"] {
        assert!(typed.parse::<RoomId>().is_err(), "{typed}");
    }
    assert_eq!(RoomId::from_bits(u64::MAX).to_string(), "ZZZZ-ZZZZ");
}

#[test]
fn names_hold_any_script_and_no_control() {
    assert_eq!(" 李 \"Zoë\" [ب] ".parse::<Name>().unwrap().as_str(), "李 \"Zoë\" [ب]");
    assert!("é".repeat(40).parse::<Name>().is_ok());
    for name in [&"n".repeat(41), "a\nb", "a\u{9b}b", "a\u{202e}b"] {
        assert!(name.parse::<Name>().is_err(), "{name:?}");
    }
    assert_eq!(printable("a\x1b[0m\u{202e}"), "a\u{fffd}[0m\u{fffd}");
}

#[test]
fn a_token_never_shows_in_debug_output() {
    assert!(!format!("{:?}", ClientMessage::Resume { room: room(), token: token() }).contains("9b2e"));
}

#[test]
fn a_ragged_grid_is_refused() {
    assert!(serde_json::from_value::<Grid>(json!(["xx", "x"])).is_err());
    assert!(serde_json::from_value::<Grid>(json!(["é", "xx"])).is_err());
}
