//! What timed games, presence and the lobby need beyond one room's state machine.

use oddclusters_protocol::{Presence, Proposal, Reason, Seat};

use super::*;

impl Node {
    /// Two players with ten seconds each. Both have moved.
    pub(super) async fn timed_game(&self) -> [Client; 2] {
        let clock = json!({"initial_ms": 10_000, "increment_ms": 0});
        let mut ada = self.create_with(json!({"game": "odd-clusters", "opponent": "human", "clock": clock})).await;
        let bob = self
            .enter(ada.welcome.room, EntryRequest::Seat(Token::generate().into(), JoinMethod::Join(None)))
            .await
            .unwrap();
        ada.play(0, 0, 0).await;
        bob.play(1, 7, 7).await;
        while ada.moves().await != Some(Ok(2)) {}
        [ada, bob]
    }

    /// Stays up for some seconds, taking a heartbeat in each.
    pub(super) async fn live(&self, seconds: i64) {
        for _ in 0..seconds {
            self.time.fetch_add(1_000, Ordering::Relaxed);
            self.server.uptime.heartbeat().await.unwrap();
        }
    }

    pub(super) async fn state(&self, room: RoomId) -> State {
        self.rooms.read(room, |room, at| room.state(at)).await.unwrap()
    }

    async fn quick(&self, game: &str, token: Token, avoid: &[RoomId]) -> Client {
        let seek = serde_json::from_value(json!({"game": game, "avoid": avoid})).unwrap();
        Client::welcomed(self.server.services.pairing.seek(seek, token.into()).await.unwrap()).await
    }

    async fn lobby(&self) -> [Vec<RoomId>; 2] {
        let lobby = self.server.services.listings.lobby().await.unwrap();
        [lobby.open, lobby.playing].map(|section| section.iter().map(|listing| listing.room).collect())
    }
}

impl Client {
    /// Waits for a presence message with these seats connected and this many watchers.
    pub(super) async fn sees(&mut self, connected: [bool; 2], watchers: u32) -> Presence {
        loop {
            if let ServerMessage::Presence(presence) = message(&mut self.membership).await.unwrap()
                && (presence.connected, presence.watchers) == (connected, watchers)
            {
                return presence;
            }
        }
    }
}

#[tokio::test]
async fn time_is_called_in_a_room_that_nobody_has_open() {
    let node = Node::new();
    let players = node.timed_game().await;
    let room = players[0].welcome.room;
    node.leave(players).await;
    node.live(11).await;
    node.server.deadlines.wake_overdue(node.server.uptime.now()).await;
    assert_eq!(node.store.overdue(i64::MAX).await.unwrap(), []);
    let result = node.state(room).await.result.unwrap();
    assert_eq!((result.winner, result.reason), (Some(Seat::Second), Reason::Timeout));
}

#[tokio::test]
async fn a_suspended_process_learns_of_its_outage_before_it_judges_a_move() {
    let node = Node::new();
    let [mut ada, _bob] = node.timed_game().await;
    node.live(4).await;
    node.time.fetch_add(3_600_000, Ordering::Relaxed);
    ada.play(2, 3, 3).await;
    assert_eq!(ada.moves().await, Some(Ok(2)));
    let state = ada.hear().await.unwrap().unwrap();
    assert_eq!((state.moves, state.clock.unwrap().left_ms), (3, [6_000, 10_000]));
}

#[tokio::test]
async fn a_private_servers_game_stays_paused_while_other_games_are_played() {
    let node = Node::with(&Arc::new(TempDir::new().unwrap()), Settings { is_private: true, ..Settings::default() }, 1);
    let players = node.timed_game().await;
    let [ada, bob] = players.each_ref().map(|player| player.welcome.clone());
    node.live(3).await;
    node.leave(players).await;
    node.live(20).await;
    assert_eq!(node.state(ada.room).await.clock.unwrap().running, None);
    let mut first_back = node.resume(&bob).await;
    assert_eq!(first_back.sees([false, true], 0).await.start_clocks_in_ms, Some(600_000));
    node.live(20).await;
    let clock = node.resume(&ada).await.hear().await.unwrap().unwrap().clock.unwrap();
    assert_eq!((clock.left_ms, clock.running, clock.hold_ms), ([7_000, 10_000], Some(Seat::First), 5_000));
}

#[tokio::test]
async fn presence_counts_seats_not_sockets_and_starts_the_wait_for_a_claim() {
    let node = Node::new();
    let [mut ada, bob] = node.timed_game().await;
    let returned = node.resume(&bob.welcome).await;
    bob.membership.leave().await;
    let _watcher = node.enter(ada.welcome.room, EntryRequest::Watch).await.unwrap();
    assert_eq!(ada.sees([true, true], 1).await.claim_in_ms, None);
    returned.membership.leave().await;
    assert_eq!(ada.sees([true, false], 1).await.claim_in_ms, Some(60_000));
}

#[tokio::test]
async fn presence_crosses_processes() {
    let here = Node::new();
    let there = Node::sharing(&here.folder);
    let meet = async {
        let mut ada = here.create("human").await;
        let mut bob = there
            .enter(ada.welcome.room, EntryRequest::Seat(Token::generate().into(), JoinMethod::Join(None)))
            .await
            .unwrap();
        assert_eq!(ada.sees([true, true], 0).await, bob.sees([true, true], 0).await);
        bob.membership.leave().await;
        ada.sees([true, false], 0).await;
    };
    tokio::select! {
        () = meet => {}
        () = here.server.follow_other_nodes() => panic!(),
    }
}

#[tokio::test]
async fn the_lobby_lists_public_rooms_while_a_player_is_there_and_the_game_is_on() {
    let node = Node::new();
    let _unlisted = node.create("human").await;
    let ada = node.create_with(json!({"game": "othello-15", "opponent": "human", "public": true})).await;
    let (room, welcome) = (ada.welcome.room, ada.welcome.clone());
    let mut watcher = node.enter(room, EntryRequest::Watch).await.unwrap();
    assert_eq!(node.lobby().await, [vec![room], vec![]]);
    ada.membership.leave().await;
    watcher.sees([false, false], 1).await;
    assert_eq!(node.lobby().await, [vec![], vec![]]);
    let ada = node.resume(&welcome).await;
    let _bob = node.enter(room, EntryRequest::Seat(Token::generate().into(), JoinMethod::Join(None))).await.unwrap();
    assert_eq!(node.lobby().await, [vec![], vec![room]]);
    ada.membership.act(Action::Resign, None).await;
    assert_eq!((node.state(room).await.status, node.lobby().await), (Status::Over, [vec![], vec![]]));
}

#[tokio::test]
async fn strangers_who_ask_at_once_are_all_paired_on_the_quick_terms() {
    let node = Node::new();
    let asks = (0..10).map(|_| node.quick("odd-clusters", Token::generate(), &[]));
    let players = futures_util::future::join_all(asks).await;
    assert_eq!(node.lobby().await.map(|section| section.len()), [0, 5]);
    let state = &players[0].welcome.state;
    assert_eq!((state.turns, state.clock.unwrap().control.to_string()), (Some(32), "5+3".into()));
    for player in &players {
        let again = node.quick("odd-clusters", player.welcome.token.unwrap(), &[]).await.welcome;
        assert_eq!((again.room, again.seats), (player.welcome.room, player.welcome.seats.clone()));
    }
}

#[tokio::test]
async fn nobody_is_paired_with_themselves_another_game_or_a_player_who_left() {
    let node = Node::new();
    let gone = node.quick("othello-8", Token::generate(), &[]).await;
    node.leave([gone]).await;
    let ada = node.quick("othello-8", Token::generate(), &[]).await;
    let twin = node.quick("othello-8", Token::generate(), &[ada.welcome.room]).await;
    let other = node.quick("othello-15", Token::generate(), &[]).await;
    assert_eq!([&ada, &twin, &other].map(|it| it.welcome.state.status), [Status::Waiting; 3]);
    assert_eq!(node.quick("othello-8", Token::generate(), &[]).await.welcome.room, ada.welcome.room);
}

#[tokio::test]
async fn a_rematch_sends_the_players_on_and_leaves_the_watchers() {
    let node = Node::new();
    let mut ada = node.create("computer").await;
    let mut watcher = node.enter(ada.welcome.room, EntryRequest::Watch).await.unwrap();
    ada.membership.act(Action::Resign, None).await;
    ada.membership.act(Action::Offer { what: Proposal::Rematch, step: None }, None).await;
    ada.hear().await;
    let next = ada.hear().await.unwrap().unwrap().next_room.unwrap();
    assert!(matches!(ada.membership.next().await, Some(Outgoing::Follow(room)) if room == next));
    let moved =
        node.enter(next, EntryRequest::Seat(ada.welcome.token.unwrap().into(), JoinMethod::Resume)).await.unwrap();
    assert_eq!(moved.welcome.seats, [Seat::Second]);
    watcher.hear().await;
    assert_eq!((watcher.hear().await.unwrap().unwrap().next_room, watcher.membership.frames.len()), (Some(next), 0));
}

#[tokio::test]
async fn a_write_that_fails_slowly_is_still_tried_again() {
    let node = Node::with(&Arc::new(TempDir::new().unwrap()), Settings { is_private: true, ..Settings::default() }, 1);
    let players = node.timed_game().await;
    let [ada, bob] = players.each_ref().map(|player| player.welcome.clone());
    node.leave(players).await;
    let _bob = node.resume(&bob).await;
    node.script([(); 2].map(|()| Outcome::FailedLate(node.time.clone())));
    let clock = node.resume(&ada).await.hear().await.unwrap().unwrap().clock.unwrap();
    assert_eq!(clock.running, Some(Seat::First));
}

#[tokio::test]
async fn a_move_in_time_is_played_even_if_the_store_stalls_past_its_deadline() {
    let node = Node::new();
    let [mut ada, _bob] = node.timed_game().await;
    node.live(7).await;
    *node.store.stall.lock().unwrap() = Some(node.time.clone());
    node.time.fetch_add(2_500, Ordering::Relaxed);
    ada.play(2, 3, 3).await;
    assert_eq!(ada.hear().await.unwrap().unwrap().result, None);
    assert_eq!(ada.moves().await, Some(Ok(3)));
}

#[tokio::test]
async fn heartbeats_that_queue_up_in_a_stall_do_not_hide_it() {
    let node = Node::new();
    let heartbeat_and_wait = async || {
        let waiting = async { node.time.fetch_add(2_000, Ordering::Relaxed) };
        tokio::join!(biased; node.server.uptime.heartbeat(), waiting).0.unwrap()
    };
    futures_util::future::join_all([(); 3].map(|()| heartbeat_and_wait())).await;
    node.server.uptime.ensure_recent_heartbeat().await.unwrap();
    assert_eq!(node.server.uptime.last_heartbeat().downtime, 6_000);
}

#[tokio::test]
async fn a_room_leaves_the_lobby_even_if_the_first_try_fails() {
    let node = Node::new();
    let ada = node.quick("othello-8", Token::generate(), &[]).await;
    *node.store.jam.lock().unwrap() = Some(node.time.clone());
    node.leave([ada]).await;
    assert_eq!(node.lobby().await, [vec![], vec![]]);
}

#[tokio::test]
async fn no_win_is_claimed_from_a_player_who_has_just_returned_through_another_process() {
    let here = Node::new();
    let clock = json!({"initial_ms": 900_000, "increment_ms": 0});
    let mut ada = here.create_with(json!({"game": "odd-clusters", "opponent": "human", "clock": clock})).await;
    let bob = here
        .enter(ada.welcome.room, EntryRequest::Seat(Token::generate().into(), JoinMethod::Join(None)))
        .await
        .unwrap();
    ada.play(0, 0, 0).await;
    bob.play(1, 7, 7).await;
    while ada.moves().await != Some(Ok(2)) {}
    bob.membership.leave().await;
    ada.sees([true, false], 0).await;
    here.live(61).await;
    let there = Node::with(&here.folder, Settings::default(), here.server.uptime.now());
    let _returned = there.resume(&bob.welcome).await;
    ada.membership.act(Action::Claim, None).await;
    assert_eq!(ada.moves().await, Some(Err(Code::NotAllowed)));
}

#[tokio::test]
async fn strangers_who_ask_two_processes_at_once_are_paired() {
    let here = Node::new();
    let there = Node::sharing(&here.folder);
    for _ in 0..5 {
        let [ours, theirs] = [&here, &there].map(|node| node.quick("odd-clusters", Token::generate(), &[]));
        let (ada, bob) = tokio::join!(ours, theirs);
        assert_eq!(ada.welcome.room, bob.welcome.room);
    }
}

#[tokio::test]
async fn players_whose_process_stops_while_another_lives_get_their_time_back_once() {
    let here = Node::new();
    let there = Node::sharing(&here.folder);
    let players = here.timed_game().await;
    let room = players[0].welcome.room;
    tokio::join!(here.live(9), there.live(9));
    tokio::join!(biased; here.server.stop(), async {
        for player in players {
            player.membership.leave().await;
        }
    });
    drop(here);
    there.live(3).await;
    let clock = there.state(room).await.clock.unwrap();
    assert_eq!((clock.left_ms, clock.hold_ms), ([1_000, 10_000], 3_000));
    there.live(5).await;
    assert_eq!(there.state(room).await.result.unwrap().reason, Reason::Timeout);
}
