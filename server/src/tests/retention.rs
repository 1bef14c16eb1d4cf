//! What becomes of stored rooms: old ones, deleted ones, damaged ones, and those of an earlier release.

use oddclusters_protocol::Seat;

use super::*;

impl Node {
    fn wait_days(&self, days: i64) {
        self.time.fetch_add(days * 86_400_000, Ordering::Relaxed);
    }

    /// Sweeps, and says which of these rooms are still stored.
    async fn survivors<const N: usize>(&self, rooms: [RoomId; N]) -> [bool; N] {
        soon(self.server.expiry.sweep()).await;
        let logs = futures_util::future::join_all(rooms.map(|room| self.store.read(room, 0))).await;
        std::array::from_fn(|index| !logs[index].as_ref().unwrap().is_empty())
    }
}

#[tokio::test]
async fn only_a_room_that_nobody_joined_with_no_move_in_it_expires() {
    let node = Node::new();
    let (waiting, called_off, joined) =
        (node.create("human").await, node.create("human").await, node.create("human").await);
    let loaded = node.create_with(json!({"opponent": "human", "record": "[Game \"odd-clusters\"]\n\nd4"})).await;
    let (resigned, damaged) = (node.create("computer").await, node.create("human").await);
    let guest = node
        .enter(joined.welcome.room, EntryRequest::Seat(Token::generate().into(), JoinMethod::Join(None)))
        .await
        .unwrap();
    called_off.membership.act(Action::Chat(serde_json::from_value(json!("Anybody?")).unwrap()), None).await;
    called_off.membership.act(Action::Abort, None).await;
    resigned.membership.act(Action::Resign, None).await;
    let rooms = [&waiting, &called_off, &joined, &loaded, &resigned, &damaged].map(|it| it.welcome.room);
    node.leave([waiting, called_off, joined, guest, loaded, resigned, damaged]).await;
    let row = Row { seq: 2, at: 0, entries: "?".into() };
    node.store.append(Append { is_unjoined: true, ..Append::new(rooms[5], row, Status::Waiting) }).await.unwrap();
    node.wait_days(30);
    assert_eq!(node.survivors(rooms).await, [true; 6]);
    node.time.fetch_add(1, Ordering::Relaxed);
    assert_eq!(node.survivors(rooms).await, [false, false, true, true, true, true]);
    assert_eq!(node.store.unjoined(i64::MAX, 9).await.unwrap(), [], "no room is looked at twice");
}

#[tokio::test]
async fn a_room_that_is_open_in_any_process_expires_only_after_it_is_left() {
    let here = Node::new();
    let there = Node::sharing(&here.folder);
    let (ada, bob) = (here.create("human").await, there.create("human").await);
    let rooms = [ada.welcome.room, bob.welcome.room];
    here.wait_days(31);
    assert_eq!(here.survivors(rooms).await, [true, true]);
    there.leave([bob]).await;
    assert_eq!(here.survivors(rooms).await, [true, false]);
}

#[tokio::test]
async fn one_sweep_takes_any_number_of_rooms() {
    let node = Node::new();
    let players = futures_util::future::join_all((0..70).map(|_| node.create("human"))).await;
    let rooms: [RoomId; 70] = std::array::from_fn(|index| players[index].welcome.room);
    node.leave(players).await;
    node.wait_days(31);
    assert_eq!(node.survivors(rooms).await, [false; 70]);
}

#[tokio::test]
async fn the_players_of_a_deleted_room_are_told_so_whether_they_move_or_wait() {
    let here = Node::new();
    let there = Node::sharing(&here.folder);
    let (mut mover, mut waiter) = (here.create("local").await, here.create("human").await);
    for room in [mover.welcome.room, waiter.welcome.room] {
        there.store.delete(Deletion { room, seq: 1, even_if_open: true }).await.unwrap();
    }
    mover.play(0, 0, 0).await;
    assert_eq!((mover.moves().await, mover.moves().await), (Some(Err(Code::UnknownRoom)), None));
    tokio::select! {
        heard = waiter.moves() => assert_eq!(heard, Some(Err(Code::UnknownRoom))),
        () = here.server.follow_other_nodes() => panic!(),
    }
    here.emptied().await;
    assert_eq!(here.enter(waiter.welcome.room, EntryRequest::Watch).await.err(), Some(Code::UnknownRoom));
}

#[tokio::test]
async fn time_is_called_only_once_in_a_damaged_room() {
    let node = Node::new();
    let row = Row { seq: 1, at: 0, entries: "?".into() };
    let damaged = Append::new(RoomId::from_bits(1), row.clone(), Status::Playing);
    node.store.append(Append { deadline: Some(5), ..damaged }).await.unwrap();
    node.server.deadlines.wake_overdue(6).await;
    assert_eq!(node.server.uptime.heartbeat().await.unwrap().next_deadline, None);
    assert_eq!(node.store.read(RoomId::from_bits(1), 0).await.unwrap(), [row]);
}

#[tokio::test]
async fn a_room_from_a_newer_version_keeps_its_deadline_and_never_expires_here() {
    let node = Node::new();
    let row = Row { seq: 1, at: 0, entries: r#"[{"created":{"game":"odd-clusters","handicap":2}}]"#.into() };
    let newer: Vec<_> = (1..=40).map(RoomId::from_bits).collect();
    for &room in &newer {
        let append = Append { deadline: Some(5), is_unjoined: true, ..Append::new(room, row.clone(), Status::Waiting) };
        node.store.append(append).await.unwrap();
    }
    let refusal = node.rooms.read(newer[0], |_, _| ()).await.unwrap_err();
    assert!(refusal.message.contains("a newer Odd Clusters") && !refusal.message.contains("damaged"), "{refusal}");
    node.server.deadlines.wake_overdue(6).await;
    assert_eq!(node.store.overdue(6).await.unwrap().len(), 40);
    assert_eq!(node.server.deadlines.newer_rooms.lock().len(), 40, "they are not loaded again");

    let waiting = node.create("human").await;
    let rooms = [newer[0], waiting.welcome.room];
    node.leave([waiting]).await;
    node.wait_days(31);
    assert_eq!(node.survivors(rooms).await, [true, false], "they hold up no other room's expiry");
    assert_eq!(node.store.unjoined(i64::MAX, 99).await.unwrap().len(), 40);
}

#[tokio::test]
async fn a_database_of_format_1_opens_whole_and_is_closed_to_its_program() {
    let folder = Arc::new(TempDir::new().unwrap());
    let file = rusqlite::Connection::open(folder.path().join("games.db")).unwrap();
    file.execute_batch(include_str!("format-1.sql")).unwrap();
    let an_hour_later = 1_798_179_255_666 + 3_600_000;
    let node = Node::with(&folder, Settings::default(), an_hour_later);
    let token =
        |number: u8| serde_json::from_value::<Token>(json!(format!("00000000-0000-4000-8000-{number:012}"))).unwrap();
    let resume = async |room: &str, number| {
        node.enter(room.parse().unwrap(), EntryRequest::Seat(token(number).into(), JoinMethod::Resume))
            .await
            .unwrap()
            .welcome
    };
    for (room, number, seats, status, moves, score) in [
        ("B0GJ-ADRA", 1, &[Seat::First][..], Status::Waiting, 0, [1, 0]),
        ("XK6S-G33H", 2, &[Seat::First], Status::Waiting, 2, [1, 1]),
        ("S7DN-9GQT", 3, &[Seat::First], Status::Playing, 2, [3, 3]),
        ("9QWH-0SJ0", 4, &[Seat::First], Status::Over, 2, [1, 1]),
        ("9QWH-0SJ0", 5, &[Seat::Second], Status::Over, 2, [1, 1]),
        ("9QWH-0SJ0", 6, &[Seat::First], Status::Over, 2, [1, 1]),
        ("MY1W-8KPY", 4, &[Seat::Second], Status::Playing, 2, [1, 1]),
        ("MY1W-8KPY", 5, &[Seat::First], Status::Playing, 2, [1, 1]),
        ("MY1W-8KPY", 6, &[Seat::Second], Status::Playing, 2, [1, 1]),
        ("P2QV-BR20", 7, &Seat::BOTH, Status::Playing, 258, [1, 1]),
    ] {
        let Welcome { seats: opened, state, .. } = resume(room, number).await;
        assert_eq!((&*opened, state.status, state.moves, state.score), (seats, status, moves, score), "{room}");
    }
    let finished = resume("9QWH-0SJ0", 4).await;
    assert_eq!((finished.state.seq, finished.chat[0].text.as_str()), (15, "Oops, it's «d4»"));
    assert_eq!(resume("MY1W-8KPY", 5).await.state.clock.unwrap().left_ms, [298_069, 300_000]);
    let again = node.create_with(json!({"game": "othello-15", "opponent": "human", "token": token(1)})).await;
    assert_eq!(again.welcome.room.to_string(), "B0GJ-ADRA");
    assert_eq!(file.query_row("SELECT version, oldest_reader FROM format", [], |row| row.try_into()), Ok((4, 4)));
}
