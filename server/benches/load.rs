//! How long a room at the move limit takes to load: its rows read from among other rooms' in SQLite, and replayed.

#[allow(dead_code, unused_imports, reason = "the server's private module, of which this uses a part")]
#[path = "../src/room/mod.rs"]
mod room;
#[allow(
    dead_code,
    unreachable_pub,
    unused_imports,
    unused_macros,
    reason = "the server's private module, of which this uses a part"
)]
#[path = "../src/store/mod.rs"]
mod store;

use criterion::Criterion;
use futures_util::{StreamExt, stream};
use oddclusters_engine::Game;
use oddclusters_protocol::{Create, Opponent, RoomId, Square, Status, Step, TimeControl, Token};
use room::{Action, Command, Context, Entry, NewRoom, Room, Seats};
use store::{Append, LogStore, Row, Sqlite};
use tokio::runtime::Runtime;

/// The rows of a game that is played to the limit, one move to a row.
fn longest_log(clock: Option<TimeControl>) -> Vec<String> {
    let mut create = Create::default();
    (create.game, create.opponent, create.clock) = (Some("odd-clusters".into()), Some(Opponent::Local), clock);
    let request = NewRoom { create, creator: Token::generate().into(), invited: None };
    let opening = Room::plan(&request, 0, false).expect("the options are valid");
    let mut log = vec![Entry::encode(&opening)];
    let mut room = Room::open(opening, 0).expect("a planned room opens");
    for step in 0..Game::MAX_MOVES {
        let (row, column) = [(0, 0), (7, 7), (0, 1), (7, 6)][step % 4];
        let action = Action::Move { step: Step(step as u64), square: Square::new(row, column) };
        let now = Context { at: 1_800_000_000_000 + 3_000 * step as i64, ..Context::default() };
        let entries = room.decide(&Command::Act(Seats::Both, action, None), &now).expect("the move is legal");
        log.push(Entry::encode(&entries));
        room.apply(entries, now.at, &mut drop).expect("a decision applies");
    }
    log
}

/// Stores a log with a page's worth of another room's rows after each row, so that no two of its rows share a page.
fn fill(runtime: &Runtime, store: &Sqlite, id: RoomId, log: Vec<String>) {
    let appends = (1..).zip(log).flat_map(|(seq, entries)| {
        let other = (RoomId::from_bits(id.bits() << 32 | seq), Row { seq: 1, at: 0, entries: " ".repeat(4_000) });
        [(id, Row { seq, at: 0, entries }), other]
    });
    let stored = stream::iter(appends).map(|(room, row)| store.append(Append::new(room, row, Status::Playing)));
    runtime.block_on(stored.buffered(64).for_each(async |stored| assert!(stored.is_ok(), "{stored:?}")));
}

/// Times a load with and without clocks, whose rows are longer.
fn longest_room(criterion: &mut Criterion) {
    let runtime = tokio::runtime::Builder::new_current_thread().build().expect("a runtime");
    let folder = tempfile::TempDir::new().expect("a folder");
    let store = Sqlite::open(&folder.path().join("rooms.db")).expect("a store");
    let mut group = criterion.benchmark_group("load");
    group.sample_size(20);
    for (bits, name, clock) in [(1, "untimed", None), (2, "timed", Some(TimeControl::QUICK))] {
        let id = RoomId::from_bits(bits);
        fill(&runtime, &store, id, longest_log(clock));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let rows = runtime.block_on(store.read(id, 0)).expect("the log is read");
                let room = Room::replay(rows.iter().map(Row::dated)).expect("the log adds up");
                assert_eq!(room.state(0).moves as usize, Game::MAX_MOVES);
            });
        });
    }
}

/// Takes criterion's arguments.
fn main() {
    longest_room(&mut Criterion::default().configure_from_args());
}
