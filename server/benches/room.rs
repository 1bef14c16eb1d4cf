//! What a move costs a room early in a game and late in it, leaving the disk aside.

#[allow(dead_code, unused_imports, reason = "the server's private module, of which this uses a part")]
#[path = "../src/room/mod.rs"]
mod room;

use std::hint::black_box;
use std::ops::Range;

use criterion::{BatchSize, Criterion, Throughput};
use oddclusters_protocol::{Create, Opponent, ServerMessage, Square, Step, Token, Update};
use room::{Action, Command, Context, Entry, NewRoom, Room, Seats};

/// Takes moves from their commands to their frames. Each side places a pair, which clears, so the game never ends.
fn play(room: &mut Room, steps: Range<u64>) {
    for step in steps {
        let (row, column) = [(0, 0), (7, 7), (0, 1), (7, 6)][step as usize % 4];
        let command =
            Command::Act(Seats::Both, Action::Move { step: Step(step), square: Square::new(row, column) }, None);
        let entries = room.decide(&command, &Context::default()).expect("the move is legal");
        black_box(Entry::encode(&entries));
        let mut events = Vec::new();
        room.apply(entries, 0, &mut |event| events.push(event)).expect("a decision applies");
        black_box(ServerMessage::Update(Update::new(events, room.state(0)).into()).encode());
    }
}

/// Times the same four positions around move 10 and up to move 10,000.
fn early_and_late(criterion: &mut Criterion) {
    let mut create = Create::default();
    (create.game, create.opponent) = (Some("odd-clusters".into()), Some(Opponent::Local));
    let request = NewRoom { create, creator: Token::generate().into(), invited: None };
    let mut group = criterion.benchmark_group("room");
    group.throughput(Throughput::Elements(4));
    for made in [8, 9_996] {
        let entries = Room::plan(&request, 0, false).expect("the options are valid");
        let mut room = Room::open(entries, 0).expect("a planned room opens");
        play(&mut room, 0..made - 1);
        // A clone's list of moves has no spare capacity. One untimed move gives it what a live room's has.
        let ready = || {
            let mut room = room.clone();
            play(&mut room, made - 1..made);
            room
        };
        assert_eq!(u64::from(ready().state(0).moves), made);
        group.bench_function(format!("moves {} to {}", made + 1, made + 4), |bencher| {
            bencher.iter_batched_ref(ready, |room| play(room, made..made + 4), BatchSize::NumIterations(8));
        });
    }
}

/// Takes criterion's arguments.
fn main() {
    early_and_late(&mut Criterion::default().configure_from_args());
}
