//! Two processes play one room with random commands, jumps of the clock, failing and unanswered writes, and reloads.

use std::collections::{BTreeMap, BTreeSet};

use oddclusters_protocol::{ActionId, Event, HandoffCode, Proposal, Seat};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::presence::RoomPresence;
use crate::room::{Command, Room, Seats, SecretHash};
use crate::rooms::StoredRoom;

/// One room, as two processes hold it and as everybody was told of it.
struct Simulation {
    rng: Xoshiro256PlusPlus,
    id: RoomId,
    nodes: [(Node, Option<StoredRoom>, RoomPresence); 2],
    /// The whole room, as it was when each `seq` was announced.
    told: BTreeMap<u64, String>,
    /// The log after the last step.
    log: Vec<Row>,
    /// The kinds of things that have happened.
    met: BTreeSet<String>,
}

impl Simulation {
    async fn new(seed: u64) -> Self {
        let here = Node::with(
            &Arc::new(TempDir::new().unwrap()),
            Settings { is_private: seed % 5 >= 3, ..Settings::default() },
            1,
        );
        let game = ["odd-clusters", "othello-8", "othello-15"][seed as usize % 3];
        let opponent = ["human", "human", "local", "computer"][seed as usize % 4];
        let clock = (seed % 7 < 4).then(|| json!({"initial_ms": 30_000, "increment_ms": 500}));
        let create = json!({"game": game, "opponent": opponent, "clock": clock, "turns": 12 + seed});
        let id = StoredRoom::create(
            &here.rooms.services,
            Default::default(),
            by_a_guest(serde_json::from_value(create).unwrap()),
        )
        .await
        .unwrap();
        let there = Node::with(&here.folder, Settings::default(), 1);
        let (nodes, (told, log, met)) =
            ([here, there].map(|node| (node, None, RoomPresence::default())), Default::default());
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), id, nodes, told, log, met }
    }

    /// Lets time pass, and has one process run one command over a store that may let it down.
    async fn step(&mut self) {
        let jump = *[0, 1, 20, 20, 300, 300, 900, 2_500, -400, 70_000].choose(&mut self.rng).unwrap();
        self.nodes.iter().for_each(|(node, ..)| _ = node.time.fetch_add(jump, Ordering::Relaxed));
        let (rng, mut heard) = (&mut self.rng, Vec::new());
        let (node, slot, presence) = &mut self.nodes[usize::from(rng.random_ratio(1, 4))];
        if slot.is_none() || rng.random_ratio(1, 20) {
            *slot =
                Some(StoredRoom::load(Arc::clone(&node.rooms.services), Default::default(), self.id).await.unwrap());
        }
        let stored = slot.as_mut().unwrap();
        let occupancy = Occupancy { seats: [(); 2].map(|()| rng.random_ratio(2, 3)), ..Occupancy::default() };
        presence.update(occupancy, stored.room(), node.server.uptime.now());
        let command = command(stored.room(), rng);
        node.script([(); 3].map(|()| match rng.random_range(0..20) {
            0 | 1 => Outcome::Failed,
            2 => Outcome::StoredInDoubt,
            3 => Outcome::LostInDoubt,
            _ => Outcome::Stored,
        }));
        let mut listener = |events: Vec<Event>, room: &Room, _| heard.push((room.seq(), format!("{room:?}"), events));
        let outcome = stored.execute(Some(&command), node.server.uptime.now(), presence, &mut listener).await;
        node.store.outcomes.lock().unwrap().clear();
        slot.take_if(|_| matches!(outcome, Err(Failure::OutcomeUnknown)));

        for (seq, room, events) in heard {
            assert_eq!(*self.told.entry(seq).or_insert_with(|| room.clone()), room, "two stories of row {seq}");
            self.met.extend(events.iter().map(|event| json!(event)["type"].as_str().unwrap().to_owned()));
        }
        let moves = self.check_the_log().await;
        let is_move = matches!(command, Command::Act(_, Action::Move { .. } | Action::Reply { .. }, _));
        self.met.insert(match outcome {
            Ok(_) => (assert_eq!(moves, usize::from(is_move), "{command:?}"), "done".into()).1,
            Err(Failure::Refused(refusal)) => (assert_eq!(moves, 0, "{refusal}"), format!("{:?}", refusal.code)).1,
            Err(Failure::OutcomeUnknown) => (assert!(moves <= usize::from(is_move)), "unknown".into()).1,
        });
    }

    /// Holds the log against its past, against what was told, and against memory. Returns how many moves it gained.
    async fn check_the_log(&mut self) -> usize {
        let log = self.nodes[0].0.store.read(self.id, 0).await.unwrap();
        assert_eq!(log[..self.log.len()], self.log, "the past has changed");
        let replay = |seq: u64| format!("{:?}", Room::replay(log[..seq as usize].iter().map(Row::dated)).unwrap());
        for (&seq, told) in self.told.range(self.log.len() as u64..) {
            assert_eq!(*told, replay(seq), "what was told of row {seq} is not in the log");
        }
        for room in self.nodes.iter().filter_map(|(_, stored, _)| Some(stored.as_ref()?.room())) {
            assert_eq!(format!("{room:?}"), replay(room.seq()), "a live room differs from its log");
        }
        let moves = log[self.log.len()..].iter().filter(|row| row.entries.starts_with(r#"[{"moved""#)).count();
        self.log = log;
        moves
    }
}

/// Mostly a legal move, so that games get somewhere, and otherwise anything at all.
fn command(room: &Room, rng: &mut Xoshiro256PlusPlus) -> Command {
    let (state, anybody) = (room.state(0), *Seat::BOTH.choose(rng).unwrap());
    let (rows, columns) = state.options.size();
    let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| Square::new(row, column)));
    let legal: Vec<_> = squares.filter(|&square| state.options.get(square) != Some(b'.')).collect();
    let (step, square) = (state.step, legal.choose(rng).copied().unwrap_or(Square::new(0, 0)));
    let what = *[Proposal::Takeback, Proposal::Takeback, Proposal::End, Proposal::Rematch].choose(rng).unwrap();
    let (code, offered) = (HandoffCode::from_bits(7), state.offers.first().map_or(what, |offer| offer.what));
    if let Some(offer) = state.offers.first().filter(|_| rng.random_ratio(1, 6)) {
        let decline = (offer.seat.other(), Action::Decline { what: offered, step: None });
        let (seat, action) = [decline, (offer.seat, Action::Withdraw(offered))].choose(rng).unwrap().clone();
        return Command::Act(Seats::One(seat), action, None);
    }
    let action = match rng.random_range(0..100) {
        0..55 if room.computers_turn().is_some() => Action::Reply { step, square, thought_ms: 50 },
        0..55 => {
            return Command::Act(Seats::One(state.to_move.unwrap_or(anybody)), Action::Move { step, square }, None);
        }
        55..60 => Action::Move { step: Step(step.0.saturating_sub(1)), square },
        60..63 => Action::Move { step, square: Square::new(rng.random_range(0..20), 3) },
        63..71 => return Command::Enter(Token::generate().into(), JoinMethod::Join(None)),
        71..73 => {
            return Command::Enter(Token::generate().into(), JoinMethod::Redeem(SecretHash::of_code(code)));
        }
        73..75 => Action::Handoff(code),
        75..84 => Action::Offer { what, step: Some(step) },
        84..91 => Action::Accept { what: offered, step: None },
        91..94 => Action::Decline { what: offered, step: None },
        94..97 => Action::Chat("Good move".parse().unwrap()),
        97 | 98 => Action::Claim,
        _ => [Action::Resign, Action::Abort].choose(rng).unwrap().clone(),
    };
    let is_person = state.players[anybody].is_some() && !room.is_computer(anybody);
    let seat = if let Action::Reply { .. } = action { room.computers_turn() } else { is_person.then_some(anybody) };
    Command::Act(seat.map_or(Seats::None, Seats::One), action, rng.random_bool(0.5).then(ActionId::generate))
}

#[tokio::test]
async fn whatever_happens_the_live_room_is_the_replay_of_its_log_and_nothing_told_is_lost() {
    let mut met = BTreeSet::new();
    for seed in 0..20 {
        let mut simulation = Simulation::new(seed).await;
        for _ in 0..100 {
            simulation.step().await;
        }
        met.append(&mut simulation.met);
    }
    for kind in
        "placed flipped taken_back declined chat ended rematch paused resumed withdrawn unknown Unavailable Stale"
            .split(' ')
    {
        assert!(met.contains(kind), "the simulation never met {kind}, only {met:?}");
    }
}

#[tokio::test]
async fn a_panic_in_one_room_closes_its_sockets_and_harms_no_other() {
    let node = Node::new();
    let (mut unlucky, mut bystander) = (node.create("local").await, node.create("local").await);
    unlucky.play(0, 0, 0).await;
    assert_eq!(unlucky.moves().await, Some(Ok(1)));
    let read = node.rooms.read::<()>(unlucky.welcome.room, |_, _| panic!("a fault in one room")).await;
    assert_eq!((read.unwrap_err().code, unlucky.hear().await), (Code::Unavailable, None));
    bystander.play(0, 0, 0).await;
    assert_eq!(bystander.moves().await, Some(Ok(1)));
    assert_eq!(node.resume(&unlucky.welcome).await.welcome.state.moves, 1);
}
