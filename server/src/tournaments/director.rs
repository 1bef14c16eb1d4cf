//! Carries out commands on tournaments, and does what follows from them. It keeps the tournaments in use in memory.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use futures_util::{StreamExt, stream};
use oddclusters_protocol::{self as wire, Code, NewTournament, Refusal, RoomId, TournamentId, TournamentSummary};
use parking_lot::Mutex;

use super::{TournamentLists, log};
use crate::changes::Subject;
use crate::players::{Players, Tables};
use crate::room::{self, Account, PlayedResult, PlayerId, ReplayError, Room};
use crate::rooms::{Registry, RoomServices, append, off_thread};
use crate::store::{Append, Statement, WriteError};
use crate::tournament::{Command, Context, Entry, Tournament, View};

/// The way to every tournament.
pub(crate) struct Director {
    pub(crate) lists: TournamentLists,
    pub(super) tables: Tables,
    pub(super) rooms: Arc<Registry>,
    players: Arc<Players>,
    loaded: Mutex<HashMap<TournamentId, Arc<Loaded>>>,
}

/// One tournament in this node's memory.
#[derive(Default)]
struct Loaded {
    /// Held while this node changes the tournament, so that it does not race with itself. Readers do not wait for it.
    writing: tokio::sync::Mutex<()>,
    /// The latest version that has been read or written. It is held while newer rows are read.
    latest: tokio::sync::Mutex<Option<Arc<Version>>>,
}

/// A tournament as it was after one row of its log.
struct Version {
    tournament: Tournament,
    /// It is made when somebody first looks.
    view: OnceLock<Arc<View>>,
}

/// What came of a command that was not refused.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Done {
    /// Whether it changed anything. One that is repeated does not.
    pub(crate) is_new: bool,
    /// The tournament's `seq` after it.
    pub(crate) seq: u64,
}

impl Director {
    /// How often a change may lose the race for the next row before it is refused.
    const ATTEMPTS: usize = 64;

    /// Starts with no tournament in memory.
    pub(crate) fn new(tables: Tables, rooms: Arc<Registry>, players: Arc<Players>) -> Arc<Self> {
        Arc::new(Self { lists: TournamentLists(tables.clone()), tables, rooms, players, loaded: Mutex::default() })
    }

    /// What this node's rooms share, which a round's rooms are stored and announced with.
    pub(super) fn services(&self) -> &RoomServices {
        &self.rooms.services
    }

    /// Stores a new tournament.
    pub(crate) async fn announce(
        &self,
        request: &NewTournament,
        organiser: Account,
    ) -> Result<TournamentSummary, Refusal> {
        let id = organiser.id;
        let entries = Tournament::plan(request, organiser)?;
        self.lists.allow_another(id).await?;
        loop {
            let at = self.tables.now();
            let tournament = Tournament::open(TournamentId::from_bits(rand::random()), entries.clone(), at)
                .expect("a planned tournament opens");
            if self.tables.write(log::append(&tournament, &entries, at)).await? {
                self.tell_followers(&tournament);
                return Ok(tournament.summary());
            }
        }
    }

    /// A tournament as it is in the store.
    pub(crate) async fn view(&self, id: TournamentId) -> Result<Arc<View>, Refusal> {
        let version = self.catch_up(id, &self.loaded(id)).await?;
        Ok(Arc::clone(version.view.get_or_init(|| version.tournament.view().into())))
    }

    /// The ID of the game that a tournament plays.
    pub(crate) async fn game(&self, id: TournamentId) -> Result<String, Refusal> {
        Ok(self.catch_up(id, &self.loaded(id)).await?.tournament.summary().game)
    }

    /// Whether a tournament can go no further until its organiser starts a round.
    pub(super) async fn waits_for_organiser(&self, id: TournamentId) -> Result<bool, Refusal> {
        Ok(self.catch_up(id, &self.loaded(id)).await?.tournament.waits_for_organiser())
    }

    /// Makes a message of a view, with the present time and this server's link to the tournament.
    pub(crate) fn show(&self, view: &View, part: impl FnOnce(&View, i64) -> wire::Tournament) -> wire::Tournament {
        let mut shown = part(view, self.tables.now());
        shown.link = self.services().settings.public_url.as_ref().map(|url| url.tournament_link(shown.summary.id));
        shown
    }

    /// Carries out what the player `by` asks. It runs as a task, so a caller who hangs up leaves nobody untold.
    pub(crate) async fn execute(
        self: &Arc<Self>,
        id: TournamentId,
        by: PlayerId,
        command: Command,
    ) -> Result<Done, Refusal> {
        let director = Arc::clone(self);
        let task = self.services().shutdown.tasks.spawn(async move {
            let loaded = director.loaded(id);
            let _writing = loaded.writing.lock().await;
            director.decide_and_commit(id, &loaded, by, command).await
        });
        task.await
            .unwrap_or_else(|_| Err(Refusal::new(Code::Unavailable, "The server failed at that. Look, and try again.")))
    }

    /// Does all that is due in a tournament, as a background job finds it to need.
    pub(super) async fn attend(&self, id: TournamentId) -> Result<(), Refusal> {
        let loaded = self.loaded(id);
        let _writing = loaded.writing.lock().await;
        self.settle(id, &loaded).await.map(drop)
    }

    /// Decides a command on the log's last row, commits it, and does what follows.
    async fn decide_and_commit(
        &self,
        id: TournamentId,
        loaded: &Loaded,
        by: PlayerId,
        command: Command,
    ) -> Result<Done, Refusal> {
        for _ in 0..Self::ATTEMPTS {
            let version = self.settle(id, loaded).await?;
            let may_pair = matches!(command, Command::StartRound(_)) && by == version.tournament.organiser();
            let context = self.context(&version.tournament, may_pair).await?;
            let (deciding, asked) = (Arc::clone(&version), command.clone());
            let entries = off_thread(move || deciding.tournament.decide(by, &asked, &context)).await?;
            if entries.is_empty() {
                return Ok(Done { is_new: false, seq: version.tournament.seq() });
            }
            // A round that could not be paired has ended the tournament. Deciding again gives the refusal that says why.
            let has_failed = may_pair && matches!(entries.last(), Some(Entry::Ended(_)));
            if self.commit(loaded, &version.tournament, entries, None).await? && !has_failed {
                // The command stands. If what follows fails now, the background job does it.
                let seq = self.settle(id, loaded).await.map_or(version.tournament.seq() + 1, |it| it.tournament.seq());
                return Ok(Done { is_new: true, seq });
            }
        }
        Err(too_busy())
    }

    /// Counts the results that rooms have left, stops the games that are no longer wanted, and commits whatever is due,
    /// until nothing is left. Returns the tournament as it then is.
    async fn settle(&self, id: TournamentId, loaded: &Loaded) -> Result<Arc<Version>, Refusal> {
        let mut has_stopped_games = false;
        for _ in 0..Self::ATTEMPTS {
            let version = self.catch_up(id, loaded).await?;
            let tournament = &version.tournament;
            if tournament.next_round_number() > 1
                && let Some((entries, mark)) = log::uncounted(&self.tables, id).await?
            {
                self.commit(loaded, tournament, entries, Some(mark)).await?;
                continue;
            }
            if tournament.due_at().is_none_or(|at| at > self.tables.now()) {
                return Ok(version);
            }
            if tournament.rooms_to_stop().next().is_some() && !std::mem::replace(&mut has_stopped_games, true) {
                self.stop_games(tournament.rooms_to_stop().collect()).await;
                continue;
            }
            let context = self.context(tournament, tournament.next_round_at().is_some()).await?;
            let deciding = Arc::clone(&version);
            let entries = off_thread(move || Ok::<_, Refusal>(deciding.tournament.due(&context))).await?;
            if entries.is_empty() {
                return Ok(version);
            }
            self.commit(loaded, tournament, entries, None).await?;
        }
        // Results keep coming, as in a large round. The rest is the background job's.
        self.catch_up(id, loaded).await
    }

    /// Ends games with no result. One that an operator has deleted counts as stopped, and any other failure is tried again
    /// later.
    async fn stop_games(&self, rooms: Vec<RoomId>) {
        const AT_ONCE: usize = 64;
        let stop = async |room| match self.rooms.execute(room, room::Command::Stop).await {
            Err(refusal) if refusal.code == Code::UnknownRoom => {
                _ = self.tables.write(vec![append::report_to_tournament(room, PlayedResult::default())]).await;
            }
            _ => {}
        };
        stream::iter(rooms).for_each_concurrent(AT_ONCE, stop).await;
    }

    /// The context of a decision. Only one that may pair a round needs to know who has left the server.
    async fn context(&self, tournament: &Tournament, may_pair: bool) -> Result<Context, Refusal> {
        let departed = match may_pair {
            true => self.players.accounts.departed(tournament.active_players().collect()).await?,
            false => Vec::new(),
        };
        Ok(Context { at: self.tables.now(), random: rand::random(), departed })
    }

    /// Stores one decision's entries with a further statement, and with the rooms of a round that they start. Says whether
    /// they were stored, which they are not if another node wrote that row first.
    async fn commit(
        &self,
        loaded: &Loaded,
        before: &Tournament,
        entries: Vec<Entry>,
        also: Option<Statement>,
    ) -> Result<bool, Refusal> {
        let at = self.tables.now();
        let mut after = before.clone();
        // This fails only for results from a round that another node has started since `before`.
        if after.apply(entries.clone(), at).is_err() {
            return Ok(false);
        }
        let mut statements = log::append(&after, &entries, at);
        statements.extend(also);
        let is_new_round = after.next_round_number() > before.next_round_number();
        let (rooms, first_rows) = if is_new_round { self.open_rooms(&after).await? } else { Default::default() };
        let written = self.services().logs.start_all(statements, first_rows).await;
        // Followers read the store for themselves, so they are also told of a write whose outcome is unknown.
        if !matches!(written, Err(WriteError::Conflict | WriteError::Failed(_))) {
            self.tell_followers(&after);
            for room in &rooms {
                self.services().timekeeper.watch(room);
                append::announce(&self.services().changes, room, true);
            }
        }
        let is_stored = Tables::outcome(written)?;
        if is_stored {
            self.services().metrics.rooms_created.inc_by(rooms.len() as u64);
            let mut latest = loaded.latest.lock().await;
            if latest.as_ref().is_none_or(|latest| latest.tournament.seq() < after.seq()) {
                *latest = Some(Version { tournament: after, view: OnceLock::new() }.into());
            }
        }
        Ok(is_stored)
    }

    /// The rooms of a round that has just been paired, and the rows that start their logs.
    async fn open_rooms(&self, tournament: &Tournament) -> Result<(Vec<Room>, Vec<Append>), Refusal> {
        let context = self.services().timekeeper.opening_context().await.map_err(|error| {
            Refusal::new(Code::Unavailable, format!("The server could not start the round ({error}). Try again soon."))
        })?;
        let tournament = tournament.clone();
        off_thread(move || {
            let open = |(board, id, entries): (_, _, Vec<room::Entry>)| {
                let text = room::Entry::encode(&entries);
                let room = Room::open(entries, context.at).expect("a planned room opens");
                let mut first_row = append::first(id, &room, text);
                first_row.consequences.push(log::add_game(tournament.id(), board, id));
                (room, first_row)
            };
            Ok(tournament.plan_rooms(&context).into_iter().map(open).unzip())
        })
        .await
    }

    /// Tells this node's subscribers of a change that it has stored, and its background job if a pause has begun.
    fn tell_followers(&self, tournament: &Tournament) {
        self.announce_change(tournament.id(), tournament.summary().public);
        if tournament.next_round_at().is_some() {
            self.services().changes.tournament_due.notify_one();
        }
    }

    /// Has all on this node who follow a tournament read it again, and the lobby if that lists it.
    pub(super) fn announce_change(&self, id: TournamentId, is_public: bool) {
        let changes = &self.services().changes;
        changes.announce(Subject::Tournament(id));
        changes.announce(Subject::TournamentBoards(id));
        if is_public {
            changes.announce(Subject::Lobby);
        }
    }

    /// Applies the rows that this node has not seen, and returns the latest version.
    async fn catch_up(&self, id: TournamentId, loaded: &Loaded) -> Result<Arc<Version>, Refusal> {
        let mut latest = loaded.latest.lock().await;
        let rows = log::read(&self.tables, id, latest.as_ref().map_or(0, |latest| latest.tournament.seq())).await?;
        if let Some(latest) = latest.as_ref().filter(|_| rows.is_empty()) {
            return Ok(Arc::clone(latest));
        }
        let before = latest.clone();
        let replay = move || log::replay(id, before.map(|before| before.tournament.clone()), &rows);
        let tournament = off_thread(move || replay().map_err(|error| unreplayable(id, &error))).await?;
        Ok(Arc::clone(latest.insert(Version { tournament, view: OnceLock::new() }.into())))
    }

    /// A tournament's place in memory. When there are too many, those that nobody is using are forgotten.
    fn loaded(&self, id: TournamentId) -> Arc<Loaded> {
        const MOST: usize = 256;
        let mut loaded = self.loaded.lock();
        if loaded.len() > MOST {
            loaded.retain(|_, tournament| Arc::strong_count(tournament) > 1);
        }
        Arc::clone(loaded.entry(id).or_default())
    }
}

/// The refusal for a change that has lost too many races.
fn too_busy() -> Refusal {
    Refusal::new(Code::Unavailable, "Too many are changing this tournament at once. Try again.")
}

/// Logs a tournament whose log cannot be replayed, and gives the refusal for whoever asked.
fn unreplayable(id: TournamentId, error: &ReplayError) -> Refusal {
    tracing::error!(tournament = %id, %error, "a tournament's log cannot be replayed");
    let cause = if matches!(error, ReplayError::Newer(_)) { "was changed by a newer server" } else { "is damaged" };
    Refusal::new(Code::Unavailable, format!("Tournament {id} {cause}. Tell whoever runs this server."))
}
