//! Nobody pays for the server's trouble, or for a crowd.

use futures_util::FutureExt;
use futures_util::future::join_all;
use oddclusters_protocol::{Reason, Seat};

use super::*;
use crate::Club;
use crate::heavy::Requester;

impl Node {
    /// Has a player chat, and holds that write, and so the room, until the returned sender is used.
    async fn hold_up(&self, player: &Client) -> oneshot::Sender<()> {
        let ((arrive, arrived), (release, released)) = (oneshot::channel(), oneshot::channel());
        self.script([Outcome::Held(arrive, released)]);
        player.membership.act(Action::Chat("Wait".parse().unwrap()), None).await;
        soon(arrived).await.unwrap();
        release
    }
}

impl Client {
    /// Waits for the update with this many moves.
    async fn after_move(&mut self, moves: u32) -> State {
        loop {
            let state = self.hear().await.unwrap().unwrap();
            if state.moves == moves || state.result.is_some() {
                return state;
            }
        }
    }
}

#[tokio::test]
async fn a_move_is_timed_as_it_arrives_and_goes_ahead_of_a_crowd() {
    let node = Node::new();
    let [mut ada, bob] = node.timed_game().await;
    let release = node.hold_up(&bob).await;
    let mut crowd = join_all((0..200).map(|_| node.enter(ada.welcome.room, EntryRequest::Watch))).boxed_local();
    assert!(crowd.as_mut().now_or_never().is_none());
    node.live(2).await;
    ada.play(2, 3, 3).await;
    node.live(20).await;
    release.send(()).unwrap();
    let state = ada.after_move(3).await;
    assert_eq!((state.result, state.clock.unwrap().left_ms), (None, [8_100, 10_000]));
    assert!(soon(crowd).await.into_iter().all(|watcher| watcher.unwrap().welcome.state.moves == 3));
}

#[tokio::test]
async fn a_slow_commit_is_charged_to_neither_player() {
    let node = Node::new();
    let [ada, mut bob] = node.timed_game().await;
    let ((arrive, arrived), (release, released)) = (oneshot::channel(), oneshot::channel());
    node.script([Outcome::Held(arrive, released)]);
    ada.play(2, 3, 3).await;
    soon(arrived).await.unwrap();
    node.live(30).await;
    release.send(()).unwrap();
    assert_eq!(bob.after_move(3).await.clock.unwrap().left_ms, [10_000; 2]);
    node.live(4).await;
    let room = ada.welcome.room;
    assert_eq!(node.state(room).await.clock.unwrap().left_ms, [10_000, 6_000]);
    node.leave([ada, bob]).await;
    assert_eq!(node.state(room).await.clock.unwrap().left_ms, [10_000, 6_000], "after a reload");
    node.live(7).await;
    assert_eq!(node.state(room).await.result.unwrap().reason, Reason::Timeout);
}

#[tokio::test]
async fn a_slow_welcome_is_not_charged_to_the_mover() {
    let node = Node::new();
    let [ada, bob] = node.timed_game().await;
    let release = node.hold_up(&bob).await;
    node.live(1).await;
    let mut returning = node.resume(&ada.welcome).boxed_local();
    assert!(returning.as_mut().now_or_never().is_none());
    node.live(20).await;
    release.send(()).unwrap();
    let state = returning.await.welcome.state;
    assert_eq!((state.result, state.clock.unwrap().left_ms), (None, [9_000, 10_000]));
}

#[tokio::test]
async fn only_the_movers_own_node_calls_time_at_first() {
    let here = Node::new();
    let there = Node::sharing(&here.folder);
    let [mut ada, bob] = here.timed_game().await;
    let release = here.hold_up(&bob).await;
    ada.play(2, 3, 3).await;
    tokio::join!(here.live(20), there.live(20));
    assert_eq!(there.state(ada.welcome.room).await.result, None);
    release.send(()).unwrap();
    assert_eq!(ada.after_move(3).await.result, None);
    there.live(61).await;
    assert_eq!(there.state(ada.welcome.room).await.result.unwrap().winner, Some(Seat::First));
}

#[tokio::test]
async fn the_computer_moves_although_its_node_died_and_nobody_is_there() {
    let node = Node::new();
    let clock = json!({"initial_ms": 1_000, "increment_ms": 0});
    let ada = node.create_with(json!({"game": "odd-clusters", "opponent": "computer", "clock": clock})).await;
    let room = ada.welcome.room;
    node.leave([ada]).await;
    let moves = r#"[{"moved":[0,0]},{"moved":[7,7]},{"moved":[2,2]},{"timed":[[1000,1000],[1000000,5000,0]]}]"#;
    let row = Row { seq: 2, at: 0, entries: moves.into() };
    node.store.append(Append { deadline: Some(1_005_000), ..Append::new(room, row, Status::Playing) }).await.unwrap();
    node.live(60).await;
    node.server.deadlines.wake_overdue(node.server.uptime.now()).await;
    node.emptied().await;
    let state = node.state(room).await;
    assert_eq!((state.moves, state.result), (4, None));
}

#[tokio::test]
async fn an_arrival_costs_the_same_however_many_watch_and_all_learn_their_number() {
    let node = Node::new();
    let mut ada = node.create("local").await;
    let mut crowd = Vec::new();
    for _ in 0..200 {
        crowd.push(node.enter(ada.welcome.room, EntryRequest::Watch).await.unwrap());
    }
    let frames: usize = crowd.iter().map(|watcher| watcher.membership.frames.len()).sum();
    assert!(frames < 200 * 25, "one for each arrival and each watcher would be 20,000, and there are {frames}");
    ada.sees([true; 2], 200).await;
    crowd[0].sees([true; 2], 200).await;
}

#[tokio::test]
async fn an_import_and_a_long_log_wait_their_turn_while_ordinary_rooms_go_on() {
    let node = Node::new();
    let long = json!({"game": "odd-clusters", "opponent": "local", "record": "a1 h8 b1 g8 ".repeat(1_000)});
    let imported = node.create_with(long.clone()).await;
    let earlier = imported.welcome.clone();
    node.leave([imported]).await;
    let turn = node.rooms.services.heavy_work.run(Requester::default(), 1).await;
    let ordinary = async {
        let mut ada = node.create("local").await;
        ada.play(0, 0, 0).await;
        assert_eq!((ada.moves().await, node.rooms.services.metrics.rooms_created.get()), (Some(Ok(1)), 2));
    };
    let mut heavy = std::pin::pin!(futures_util::future::join(node.create_with(long), node.resume(&earlier)));
    tokio::select! {
        biased;
        _ = &mut heavy => panic!("heavy work went out of turn"),
        () = ordinary => drop(turn),
    }
    let (created, resumed) = soon(heavy).await;
    assert_eq!((created.welcome.state.moves, resumed.welcome.state.moves), (4_000, 4_000));
}

#[tokio::test]
async fn a_node_with_chat_off_delivers_none_from_another() {
    let open = Node::new();
    let settings = Settings { club: Club::new(None, true, None), ..Settings::default() };
    let quiet = Node::with(&open.folder, settings, open.server.uptime.now());
    let mut ada = open.create("local").await;
    let mut watcher = quiet.enter(ada.welcome.room, EntryRequest::Watch).await.unwrap();
    ada.membership.act(Action::Chat("Psst".parse().unwrap()), None).await;
    ada.hear().await;
    assert_eq!(quiet.resume(&ada.welcome).await.welcome.chat, []);
    loop {
        if let ServerMessage::Update(update) = message(&mut watcher.membership).await.unwrap() {
            break assert_eq!((update.state.seq, update.events), (2, vec![]));
        }
    }
}

#[tokio::test]
async fn a_move_that_the_store_refused_can_be_sent_again_in_time() {
    let node = Node::new();
    let [mut ada, _bob] = node.timed_game().await;
    node.live(9).await;
    for _ in 0..6 {
        node.script([Outcome::Failed]);
        ada.play(2, 3, 3).await;
        assert_eq!(ada.moves().await, Some(Err(Code::Unavailable)));
        node.live(5).await;
    }
    ada.play(2, 3, 3).await;
    assert_eq!(ada.after_move(3).await.clock.unwrap().left_ms, [1_100, 10_000]);
}

#[tokio::test]
async fn wrong_tokens_do_not_queue_ahead_of_a_move() {
    let node = Node::new();
    let [ada, bob] = node.timed_game().await;
    let release = node.hold_up(&bob).await;
    let guess = |_| node.enter(ada.welcome.room, EntryRequest::Seat(Token::generate().into(), JoinMethod::Resume));
    let mut strangers = join_all((0..200).map(guess)).boxed_local();
    assert!(strangers.as_mut().now_or_never().is_none());
    assert!(tokio::task::unconstrained(ada.play(2, 3, 3)).now_or_never().is_some(), "the players' queue is full");
    release.send(()).unwrap();
    assert!(soon(strangers).await.into_iter().all(|entered| entered.err() == Some(Code::BadToken)));
}

#[tokio::test]
async fn leaving_and_returning_slowly_stops_a_clock_only_so_often() {
    let node = Node::new();
    let [mut ada, mut bob] = node.timed_game().await;
    let welcome = ada.welcome.clone();
    for _ in 0..6 {
        let release = node.hold_up(&bob).await;
        let mut returning = node.resume(&welcome).boxed_local();
        assert!(returning.as_mut().now_or_never().is_none());
        node.live(2).await;
        release.send(()).unwrap();
        let returned = returning.await;
        ada.membership.leave().await;
        returned.membership.leave().await;
        bob.sees([false, true], 0).await;
        ada = node.resume(&welcome).await;
    }
    assert_eq!(node.state(welcome.room).await.clock.unwrap().left_ms, [6_000, 10_000]);
}
