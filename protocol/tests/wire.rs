//! The bytes on the wire, spelt out for every message.

use oddclusters_protocol::{
    ActionId, ChatLine, ClientMessage, Clocks, Code, Create, Description, Envelope, Event, First, Games, Grid, Handoff,
    HandoffCode, History, Layout, Level, Listing, Lobby, Name, Offer, Opponent, Outcome, PastMove, Piece, Player,
    PlayerKind, Presence, Presets, Proposal, Reason, Refusal, RoomId, Seat, Series, ServerMessage, Square, State,
    Status, Step, TimeControl, Token, Update, Welcome, printable,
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

fn code() -> HandoffCode {
    "4TWN-8RHC".parse().expect("a code")
}

#[track_caller]
fn assert_written_as<T>(value: T, literal: Value)
where
    T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    assert_eq!(json!(value), literal);
    assert_eq!(serde_json::from_value(literal).ok(), Some(value));
}

#[test]
fn the_client_messages_of_a_match_have_their_literal_forms() {
    let mut create = Create::default();
    (create.clock, create.public) = (Some(TimeControl::QUICK), true);
    let (game, secret) = (String::from("othello-8"), "9b2e7c1a-4f3d-4b8e-a1c5-0d6f2e9a7b34");
    let cases = [
        (
            ClientMessage::Create(create.into()),
            json!({"type": "create", "clock": {"initial_ms": 300_000, "increment_ms": 3_000}, "public": true}),
        ),
        (
            ClientMessage::Quick { game: game.clone(), name: None, token: None, avoid: vec![] },
            json!({"type": "quick", "game": "othello-8"}),
        ),
        (
            ClientMessage::Quick { game, name: "Bo".parse().ok(), token: Some(token()), avoid: vec![room()] },
            json!({"type": "quick", "game": "othello-8", "name": "Bo", "token": secret, "avoid": ["K7QM-2XPD"]}),
        ),
        (
            ClientMessage::Redeem { room: room(), code: code(), token: None },
            json!({"type": "redeem", "room": "K7QM-2XPD", "code": "4TWN-8RHC"}),
        ),
        (
            ClientMessage::Redeem { room: room(), code: code(), token: Some(token()) },
            json!({"type": "redeem", "room": "K7QM-2XPD", "code": "4TWN-8RHC", "token": secret}),
        ),
        (ClientMessage::Abort, json!({"type": "abort"})),
        (ClientMessage::Claim, json!({"type": "claim"})),
        (ClientMessage::Handoff, json!({"type": "handoff"})),
        (ClientMessage::Hint { step: Some(Step(3)) }, json!({"type": "hint", "step": 3})),
        (ClientMessage::Ping, json!({"type": "ping"})),
        (ClientMessage::Key { key: "sesame".into() }, json!({"type": "key", "key": "sesame"})),
        (ClientMessage::Chat { text: "Hi".parse().unwrap() }, json!({"type": "chat", "text": "Hi"})),
        (ClientMessage::Offer { what: Proposal::Takeback, step: None }, json!({"type": "offer", "what": "takeback"})),
        (ClientMessage::Accept { what: Proposal::Rematch, step: None }, json!({"type": "accept", "what": "rematch"})),
    ];
    for (message, literal) in cases {
        assert_eq!(ClientMessage::decode(&literal.to_string()).as_ref(), Ok(&message));
        assert_written_as(message, literal);
    }
}

#[test]
fn the_events_and_the_state_of_a_match_have_their_literal_forms() {
    let (mut state, mut clocks, mut series) = (state(), Clocks::new(TimeControl::QUICK), Series::default());
    (clocks.left_ms, clocks.running, clocks.hold_ms) = ([1_500, 2_500], Some(Seat::Second), 5_000);
    (series.wins, series.draws) = ([2, 1], 3);
    (state.clock, state.series, state.next_room) = (Some(clocks), Some(series), Some(room()));
    (state.public, state.abortable) = (true, true);
    let events = vec![
        Event::Passed { seat: Seat::First },
        Event::TakenBack { moves: 2 },
        Event::Chat { seat: Seat::Second, text: "Hi".into() },
        Event::Paused,
        Event::Resumed,
        Event::Rematch { room: room() },
    ];
    let mut literal = json!({"type": "update", "state": state_json(), "events": [
        {"type": "passed", "seat": 0},
        {"type": "taken_back", "moves": 2},
        {"type": "chat", "seat": 1, "text": "Hi"},
        {"type": "paused"},
        {"type": "resumed"},
        {"type": "rematch", "room": "K7QM-2XPD"},
    ]});
    literal["state"]["clock"] = json!({"initial_ms": 300_000, "increment_ms": 3_000, "left_ms": [1_500, 2_500], "running": 1, "hold_ms": 5_000});
    literal["state"]["series"] = json!({"wins": [2, 1], "draws": 3});
    literal["state"]["next_room"] = json!("K7QM-2XPD");
    literal["state"]["public"] = json!(true);
    literal["state"]["abortable"] = json!(true);
    assert_sent_as(ServerMessage::Update(Update::new(events, state).into()), literal);
    assert_written_as(
        [Reason::NoMoves, Reason::Timeout, Reason::Abandoned, Reason::Aborted],
        json!(["no_moves", "timeout", "abandoned", "aborted"]),
    );
    assert_written_as(
        [Code::NoFlip, Code::AlreadyOffered, Code::NotAllowed, Code::BadCode, Code::RateLimited, Code::BadKey],
        json!(["no_flip", "already_offered", "not_allowed", "bad_code", "rate_limited", "bad_key"]),
    );
}

#[test]
fn presence_a_code_and_recent_chat_have_their_literal_forms() {
    let mut presence = Presence::default();
    assert_sent_as(
        ServerMessage::Presence(presence),
        json!({"type": "presence", "connected": [false, false], "watchers": 0, "claim_in_ms": null}),
    );
    (presence.connected, presence.watchers, presence.claim_in_ms) = ([true, false], 3, Some(60_000));
    assert_sent_as(
        ServerMessage::Presence(presence),
        json!({"type": "presence", "connected": [true, false], "watchers": 3, "claim_in_ms": 60_000}),
    );
    assert_sent_as(
        ServerMessage::Handoff(Handoff::new(code(), 300_000)),
        json!({"type": "handoff", "code": "4TWN-8RHC", "expires_in_ms": 300_000}),
    );
    let mut welcome = Welcome::new(room(), state(), Description::default());
    welcome.chat = vec![ChatLine::new(3, Seat::Second, "Hi")];
    let mut literal = json!(welcome);
    literal["chat"] = json!([{"seq": 3, "seat": 1, "text": "Hi"}]);
    assert_written_as(welcome, literal);
}

#[test]
fn the_lobby_and_a_page_of_moves_have_their_literal_forms() {
    let (mut state, mut lobby) = (state(), Lobby::default());
    (state.players[1], state.turns, state.clock) = (None, Some(32), Some(Clocks::new(TimeControl::QUICK)));
    lobby.open = vec![Listing::new(room(), "Tiny".into(), state)];
    let listing = json!({
        "room": "K7QM-2XPD", "game": "tiny", "title": "Tiny", "players": [{"name": "Ada", "kind": "human"}, null],
        "turns": 32, "clock": {"initial_ms": 300_000, "increment_ms": 3_000}
    });
    assert_written_as(lobby, json!({"open": [listing], "playing": []}));
    let mut page = History::default();
    (page.step, page.total, page.from) = (Step(9), 7, 6);
    page.moves = vec![PastMove::new(Seat::First, Square::new(1, 2), [4, 3])];
    assert_written_as(
        page,
        json!({"step": 9, "total": 7, "from": 6, "moves": [{"seat": 0, "square": [1, 2], "score": [4, 3]}]}),
    );
}

#[test]
fn a_time_control_is_written_in_minutes_and_seconds() {
    for (text, initial_ms, increment_ms) in [
        ("5+3", 300_000, 3_000),
        ("0.5+0", 30_000, 0),
        ("0.01667+0.001", 1_000, 1),
        ("1440+3600", 86_400_000, 3_600_000),
    ] {
        let control = TimeControl { initial_ms, increment_ms };
        assert_eq!((control.to_string().as_str(), text.parse()), (text, Ok(control)));
    }
    for typed in ["5", " 5 + 0 ", "5|0", "5,0+0"] {
        assert_eq!(typed.parse(), Ok(TimeControl { initial_ms: 300_000, increment_ms: 0 }), "{typed}");
    }
    for typed in ["", "+3", "5+", "five", "-5+3", "5+-3", "0+3", "1441+0", "5+3601", "inf+0", "5+NaN", "5+3+1"] {
        assert!(typed.parse::<TimeControl>().is_err(), "{typed}");
    }
}

#[test]
fn a_time_control_reads_back_to_the_millisecond() {
    for initial_ms in (1_000..20_000).chain((20_000..86_390_000).step_by(9_973)).chain(86_390_000..=86_400_000) {
        let control = TimeControl { initial_ms, increment_ms: initial_ms % 3_600_001 };
        assert_eq!(control.to_string().parse(), Ok(control));
    }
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
        (r#"{"type":"chat","text":" "}"#, Code::BadMessage, "some text"),
        (r#"{"type":"redeem","room":"K7QM2XPD","code":"x"}"#, Code::BadCode, "8 letters"),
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

#[test]
fn a_hint_has_its_literal_form() {
    let hint = ServerMessage::Hint { step: Step(3), square: Square::new(2, 3) };
    assert_sent_as(hint, json!({"type": "hint", "step": 3, "square": [2, 3]}));
}

#[test]
fn the_list_of_games_carries_the_presets() {
    const NO_GAMES: Games = Games::new(Vec::new());
    let clocks = [(60_000, 0), (180_000, 2_000), (300_000, 3_000), (600_000, 5_000), (1_800_000, 20_000)]
        .map(|(initial, increment)| json!({"initial_ms": initial, "increment_ms": increment}));
    let levels = ["random", "easy", "medium", "hard", "expert", "master"];
    let wire = json!({"games": [], "presets": {"turns": [16, 32, 50], "clocks": clocks, "levels": levels}});
    assert_eq!(serde_json::to_value(NO_GAMES).unwrap(), wire);
    assert_eq!(serde_json::from_value::<Games>(wire).unwrap(), NO_GAMES);
}

#[test]
fn presets_that_a_server_leaves_out_are_the_defaults_without_master() {
    let released: Games = serde_json::from_value(json!({"games": []})).unwrap();
    assert_eq!(released.presets.levels[..], [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Expert]);
    assert_eq!(released.presets.turns, Presets::default().turns);
    assert_eq!(serde_json::from_value::<Presets>(json!({})).unwrap(), released.presets);
    let later: Presets = serde_json::from_value(json!({"levels": ["easy", "perfect"], "handicaps": [2]})).unwrap();
    assert_eq!(later.levels[..], [Level::Easy, Level::Unknown]);
    assert_eq!(later.clocks, Presets::default().clocks);
}

#[test]
fn an_id_is_one_more_field_of_an_action_and_of_its_answer() {
    let id = || "a1".parse::<ActionId>().ok();
    let name = "Ada".parse().expect("a name");
    for (message, literal) in [
        (ClientMessage::Resign, r#"{"type":"resign","id":"a1"}"#),
        (ClientMessage::StartClocks, r#"{"type":"start_clocks","id":"a1"}"#),
        (ClientMessage::Withdraw { what: Proposal::End }, r#"{"type":"withdraw","what":"end","id":"a1"}"#),
        (ClientMessage::SetName { name, seat: None }, r#"{"type":"set_name","name":"Ada","id":"a1"}"#),
    ] {
        let envelope = Envelope::new(message, id());
        assert_eq!((envelope.encode().as_str(), Envelope::decode(literal)), (literal, Ok(envelope.clone())));
    }
    assert_eq!(Envelope::new(ClientMessage::Resign, None).encode(), ClientMessage::Resign.encode());
    assert_sent_as(ServerMessage::Done { id: id().expect("an ID") }, json!({"type": "done", "id": "a1"}));
    let refusal = ServerMessage::Error(Refusal::new(Code::Stale, "Late.").answering(id()));
    assert_sent_as(refusal, json!({"type": "error", "code": "stale", "message": "Late.", "id": "a1"}));
}

#[test]
fn a_message_that_cannot_be_read_is_refused_under_its_id_unless_that_is_the_fault() {
    let refused = |message: Value| {
        let refusal = Envelope::decode(&message.to_string()).expect_err("a refusal");
        (refusal.code, refusal.id.map(|id| id.to_string()))
    };
    assert_eq!(refused(json!({"type": "chat", "text": " ", "id": "a1"})), (Code::BadMessage, Some("a1".into())));
    assert_eq!(refused(json!({"type": "resign", "id": 7})), (Code::BadMessage, None));
    assert_eq!(refused(json!({"type": "resign", "id": "é".repeat(65)})), (Code::BadMessage, None));
    assert!(Envelope::decode(&json!({"type": "resign", "id": "é".repeat(64)}).to_string()).is_ok());
}
