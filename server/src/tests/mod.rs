//! Rooms in memory, driven through the registry, on a store whose writes can be held or made to fail.

mod fairness;
mod matches;
mod retention;
mod scripted_store;
mod sessions;
mod simulation;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use oddclusters_protocol::{Code, Create, RoomId, ServerMessage, Square, State, Status, Step, Token, Welcome};
use serde_json::json;
use tempfile::TempDir;
use tokio::sync::oneshot;

use self::scripted_store::{Outcome, Scripted};
use crate::room::{Action, JoinMethod, NewRoom};
use crate::rooms::{EntryRequest, Failure, Membership, Outgoing, Registry, Sockets};
use crate::store::*;
use crate::{Server, Settings};

/// One server process.
struct Node {
    server: Server,
    rooms: Arc<Registry>,
    store: Arc<Scripted>,
    folder: Arc<TempDir>,
    /// The time, which stands still until a test moves it.
    time: Arc<AtomicI64>,
}

impl Node {
    fn new() -> Self {
        Self::sharing(&Arc::new(TempDir::new().unwrap()))
    }

    fn sharing(folder: &Arc<TempDir>) -> Self {
        Self::with(folder, Settings::default(), 1_000_000)
    }

    fn with(folder: &Arc<TempDir>, settings: Settings, now: i64) -> Self {
        let time = Arc::new(AtomicI64::new(now));
        let store = Arc::new(Scripted::new(Sqlite::open(&folder.path().join("games.db")).unwrap(), time.clone()));
        let server = Server::new(store.clone(), settings);
        Self { rooms: server.services.rooms.clone(), server, store, folder: Arc::clone(folder), time }
    }

    fn script(&self, outcomes: impl IntoIterator<Item = Outcome>) {
        self.store.outcomes.lock().unwrap().extend(outcomes);
    }

    async fn create(&self, opponent: &str) -> Client {
        self.create_with(json!({"game": "odd-clusters", "opponent": opponent})).await
    }

    async fn create_with(&self, options: serde_json::Value) -> Client {
        let create = serde_json::from_value(options).unwrap();
        Client::welcomed(self.rooms.create(by_a_guest(create)).await.unwrap()).await
    }

    async fn enter(&self, room: RoomId, entrance: EntryRequest) -> Result<Client, Code> {
        match self.rooms.enter(room, entrance).await {
            Err(Failure::Refused(refusal)) => Err(refusal.code),
            entered => Ok(Client::welcomed(entered.unwrap()).await),
        }
    }

    async fn resume(&self, earlier: &Welcome) -> Client {
        self.enter(earlier.room, EntryRequest::Seat(earlier.token.unwrap().into(), JoinMethod::Resume)).await.unwrap()
    }

    /// Writes a row behind the server's back.
    async fn plant(&self, room: RoomId, seq: u64, entries: &str) {
        let row = Row { seq, at: 0, entries: entries.into() };
        self.store.store.append(Append::new(room, row, Status::Playing)).await.unwrap();
    }

    async fn leave(&self, clients: impl IntoIterator<Item = Client>) {
        for client in clients {
            client.membership.leave().await;
        }
        self.emptied().await;
    }

    /// Waits until no room is in memory.
    async fn emptied(&self) {
        self.server.services.shutdown.tasks.close();
        soon(self.server.services.shutdown.tasks.wait()).await;
        self.server.services.shutdown.tasks.reopen();
    }
}

/// A socket in a room.
struct Client {
    membership: Membership,
    welcome: Welcome,
}

impl Client {
    async fn welcomed(mut membership: Membership) -> Self {
        match message(&mut membership).await.unwrap() {
            ServerMessage::Welcome(welcome) => Self { membership, welcome: *welcome },
            other => panic!("not a welcome: {other:?}"),
        }
    }

    async fn play(&self, step: u64, row: u8, column: u8) {
        self.membership.act(Action::Move { step: Step(step), square: Square::new(row, column) }, None).await;
    }

    /// The next update's state or the next error's code. `None` once the room has let go.
    async fn hear(&mut self) -> Option<Result<State, Code>> {
        loop {
            match message(&mut self.membership).await? {
                ServerMessage::Update(update) => return Some(Ok(update.state)),
                ServerMessage::Error(refusal) => return Some(Err(refusal.code)),
                ServerMessage::Presence(_) => {}
                other => panic!("neither an update nor an error: {other:?}"),
            }
        }
    }

    /// Like `hear`, with only the number of moves.
    async fn moves(&mut self) -> Option<Result<u32, Code>> {
        Some(self.hear().await?.map(|state| state.moves))
    }
}

async fn message(membership: &mut Membership) -> Option<ServerMessage> {
    match soon(membership.next()).await? {
        Outgoing::Frame(frame) => Some(ServerMessage::decode(&frame).unwrap()),
        other => panic!("not a frame: {other:?}"),
    }
}

fn by_a_guest(create: Create) -> NewRoom {
    NewRoom { creator: create.token.unwrap_or_else(Token::generate).into(), create, invited: None }
}

/// Turns a hang into a failure.
async fn soon<T>(event: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(30), event).await.expect("the event never came")
}

#[tokio::test]
async fn nobody_is_told_before_the_commit_and_other_rooms_play_on() {
    let node = Node::new();
    let (mut ada, mut elsewhere) = (node.create("local").await, node.create("local").await);
    let mut watcher = node.enter(ada.welcome.room, EntryRequest::Watch).await.unwrap();
    let queued = (ada.membership.frames.len(), watcher.membership.frames.len());
    let ((arrive, arrived), (release, released)) = (oneshot::channel(), oneshot::channel());
    node.script([Outcome::Held(arrive, released)]);
    ada.play(0, 0, 0).await;
    soon(arrived).await.unwrap();
    elsewhere.play(0, 0, 0).await;
    assert_eq!(elsewhere.moves().await, Some(Ok(1)));
    assert_eq!((ada.membership.frames.len(), watcher.membership.frames.len()), queued);
    release.send(()).unwrap();
    assert_eq!((ada.moves().await, watcher.moves().await), (Some(Ok(1)), Some(Ok(1))));
}

#[tokio::test]
async fn a_failed_write_is_unavailable_and_changes_nothing() {
    let node = Node::new();
    let mut ada = node.create("local").await;
    let mut watcher = node.enter(ada.welcome.room, EntryRequest::Watch).await.unwrap();
    node.script([Outcome::Failed]);
    ada.play(0, 0, 0).await;
    assert_eq!(ada.moves().await, Some(Err(Code::Unavailable)));
    assert_eq!(node.rooms.read(ada.welcome.room, |room, at| room.state(at)).await, Ok(ada.welcome.state.clone()));
    ada.play(0, 5, 5).await;
    let first_heard = watcher.hear().await.unwrap().unwrap();
    assert_eq!((first_heard.seq, first_heard.last_move), (2, Some(Square::new(5, 5))));
}

#[tokio::test]
async fn a_commit_in_doubt_drops_the_room_and_its_sockets_and_the_log_decides() {
    let node = Node::new();
    let mut ada = node.create("local").await;
    let mut watcher = node.enter(ada.welcome.room, EntryRequest::Watch).await.unwrap();
    node.script([Outcome::StoredInDoubt]);
    ada.play(0, 0, 0).await;
    assert_eq!((ada.moves().await, watcher.moves().await), (None, None));
    node.emptied().await;
    assert_eq!(node.resume(&ada.welcome).await.welcome.state.moves, 1);
}

#[tokio::test]
async fn a_join_in_doubt_takes_its_seat_once() {
    let node = Node::new();
    let ada = node.create("human").await;
    node.script([Outcome::StoredInDoubt]);
    let bob = node
        .enter(ada.welcome.room, EntryRequest::Seat(Token::generate().into(), JoinMethod::Join(None)))
        .await
        .unwrap();
    assert_eq!((bob.welcome.seats.len(), bob.welcome.state.seq, bob.welcome.state.status), (1, 2, Status::Playing));
}

#[tokio::test]
async fn a_member_that_never_reads_is_dropped_without_holding_up_the_room() {
    let node = Node::new();
    let mut ada = node.create("local").await;
    let deaf = node.enter(ada.welcome.room, EntryRequest::Watch).await.unwrap();
    for (step, (row, column)) in (0..Sockets::BACKLOG as u32 + 2).zip([(0, 0), (7, 7), (0, 1), (7, 6)].repeat(99)) {
        ada.play(step.into(), row, column).await;
        assert_eq!(ada.moves().await, Some(Ok(step + 1)));
    }
    assert_eq!((deaf.membership.frames.len(), deaf.membership.frames.is_closed()), (Sockets::BACKLOG, true));
}

#[tokio::test]
async fn a_room_leaves_memory_with_its_last_socket() {
    let node = Node::new();
    let ada = node.create("local").await;
    let mut again = node.resume(&ada.welcome).await;
    ada.membership.leave().await;
    again.play(0, 0, 0).await;
    assert_eq!((again.moves().await, node.rooms.loaded().len()), (Some(Ok(1)), 1));
    again.membership.leave().await;
    assert_eq!(node.enter(RoomId::from_bits(1), EntryRequest::Watch).await.err(), Some(Code::UnknownRoom));
    node.emptied().await;
    assert_eq!(node.rooms.loaded().len(), 0);
}

#[tokio::test]
async fn a_create_repeated_with_its_token_gives_the_same_room() {
    let node = Node::new();
    let ada = node.create("human").await;
    let options = json!({"game": "odd-clusters", "opponent": "human", "token": ada.welcome.token});
    let create: Create = serde_json::from_value(options).unwrap();
    assert_eq!(Client::welcomed(node.rooms.create(by_a_guest(create)).await.unwrap()).await.welcome, ada.welcome);
}

#[tokio::test]
async fn a_damaged_room_is_refused_and_harms_no_other() {
    let node = Node::new();
    let (mut damaged, mut sound) = (node.create("local").await, node.create("local").await);
    node.plant(damaged.welcome.room, 2, r#"[{"teleported":[0,0]}]"#).await;
    damaged.play(0, 0, 0).await;
    assert_eq!(damaged.moves().await, None);
    assert_eq!(node.enter(damaged.welcome.room, EntryRequest::Watch).await.err(), Some(Code::Unavailable));
    sound.play(0, 0, 0).await;
    assert_eq!(sound.moves().await, Some(Ok(1)));
}

#[tokio::test]
async fn the_computer_moves_in_a_room_that_was_left_on_its_turn() {
    let node = Node::new();
    let ada = node.create("computer").await;
    ada.membership.leave().await;
    node.emptied().await;
    node.plant(ada.welcome.room, 2, r#"[{"moved":[0,0]}]"#).await;
    let mut back = node.resume(&ada.welcome).await;
    // The computer may move before the welcome, or after it.
    if back.welcome.state.moves == 1 {
        assert_eq!(back.moves().await, Some(Ok(2)));
    }
    assert_eq!(node.rooms.read(ada.welcome.room, |room, at| room.state(at).score).await, Ok([1, 1]));
}

#[tokio::test]
async fn the_computer_tries_again_after_a_failed_write() {
    let node = Node::new();
    let mut ada = node.create("computer").await;
    node.script([Outcome::Stored, Outcome::Failed]);
    ada.play(0, 0, 0).await;
    assert_eq!(ada.moves().await, Some(Ok(1)));
    // Each look at the room lets its rest run out.
    let hurry = async {
        while node.rooms.read(ada.welcome.room, |room, at| room.state(at).moves).await == Ok(1) {
            node.time.fetch_add(1_000, Ordering::Relaxed);
        }
    };
    soon(hurry).await;
    assert_eq!((ada.moves().await, node.store.outcomes.lock().unwrap().len()), (Some(Ok(2)), 0));
}

#[tokio::test]
async fn two_servers_on_one_file_hear_of_each_others_moves() {
    let here = Node::new();
    let there = Node::sharing(&here.folder);
    let play = async {
        let mut ada = here.create("human").await;
        let join = EntryRequest::Seat(Token::generate().into(), JoinMethod::Join(None));
        let mut bob = there.enter(ada.welcome.room, join).await.unwrap();
        assert_eq!(ada.hear().await.unwrap().unwrap().status, Status::Playing);
        ada.play(0, 0, 0).await;
        assert_eq!((ada.moves().await, bob.moves().await), (Some(Ok(1)), Some(Ok(1))));
    };
    tokio::select! {
        () = play => {}
        _ = async { tokio::join!(here.server.follow_other_nodes(), there.server.follow_other_nodes()) } => panic!(),
    }
}

#[tokio::test]
async fn a_server_that_is_behind_reads_the_tail_before_it_answers() {
    let here = Node::new();
    let there = Node::sharing(&here.folder);
    let mut ada = here.create("local").await;
    let mut twin = there.resume(&ada.welcome).await;
    ada.play(0, 0, 0).await;
    assert_eq!(ada.moves().await, Some(Ok(1)));
    twin.play(0, 5, 5).await;
    assert_eq!((twin.moves().await, twin.moves().await), (Some(Ok(1)), Some(Err(Code::Stale))));
    twin.play(1, 5, 5).await;
    assert_eq!(twin.moves().await, Some(Ok(2)));
    ada.play(2, 3, 3).await;
    assert_eq!((ada.moves().await, ada.moves().await), (Some(Ok(2)), Some(Ok(3))));
}
