//! Performs effects on the network and the disk. Nothing here keeps the screen waiting.

use std::collections::VecDeque;
use std::future::pending;

use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;
use oddclusters_protocol::{HandoffCode, History, Verdict};
use tokio::sync::mpsc;

use super::message::{Effect, Entry, Message};
use super::state::Room;
use crate::invitation::Invitation;
use crate::save::{self, Format};
use crate::session::{Notice, Session};
use crate::{Client, Error, Source};

/// What a job ends with.
enum Done {
    Message(Message),
    Entered(Box<Session>),
    Nothing,
}

/// The client, the room that it is in, and the jobs that are under way.
pub(super) struct World {
    client: Client,
    session: Option<Session>,
    jobs: FuturesUnordered<LocalBoxFuture<'static, Done>>,
    /// The verdicts on the game that is being judged. With none, it is closed.
    verdicts: mpsc::Receiver<Verdict>,
    posted: VecDeque<Message>,
    /// How to come back to the last room that was left.
    farewell: Vec<String>,
}

impl World {
    /// Is in no room.
    pub(super) fn new(client: Client) -> Self {
        Self {
            client,
            session: None,
            jobs: FuturesUnordered::new(),
            verdicts: mpsc::channel(1).1,
            posted: VecDeque::new(),
            farewell: Vec::new(),
        }
    }

    /// Makes a message the next to be reported.
    pub(super) fn post(&mut self, message: Message) {
        self.posted.push_back(message);
    }

    /// A message that is ready now.
    pub(super) fn take_posted(&mut self) -> Option<Message> {
        self.posted.pop_front()
    }

    /// Moves into a room.
    pub(super) fn adopt(&mut self, session: Session) {
        self.leave();
        self.post(Message::Entered(Room::of(&session).into(), self.invitation(&session, None)));
        self.session = Some(session);
    }

    /// Leaves the room, and says how to come back.
    pub(super) fn finish(mut self) -> Vec<String> {
        self.leave();
        self.farewell
    }

    /// The next thing that happens. It is safe to cancel.
    pub(super) async fn next(&mut self) -> Message {
        loop {
            if let Some(message) = self.take_posted() {
                return message;
            }
            tokio::select! {
                notice = next_notice(&mut self.session) => self.take(notice),
                Some(verdict) = self.verdicts.recv() => self.post(Message::Verdict(verdict)),
                Some(done) = self.jobs.next() => match done {
                    Done::Message(message) => self.post(message),
                    Done::Entered(session) => self.adopt(*session),
                    Done::Nothing => {}
                },
            }
        }
    }

    /// Does what is quick, and starts what is not.
    pub(super) fn perform(&mut self, effect: Effect) {
        let client = self.client.clone();
        match effect {
            Effect::Enter(entry) => self.jobs.push(Box::pin(async move {
                match enter(&client, entry.clone()).await {
                    Ok(session) => Done::Entered(session.into()),
                    Err(error) => Done::Message(Message::Barred(entry.into(), error)),
                }
            })),
            Effect::Analyse(game) => self.verdicts = game.map_or_else(|| mpsc::channel(1).1, |game| game.analyse()),
            Effect::Leave => self.leave(),
            Effect::ListGames => self.start(async move { client.listing().await.map(Message::Listed) }),
            Effect::ListLobby => self.start(async move { client.lobby().await.map(Message::Lobby) }),
            Effect::Load(file) => self.start(async move {
                Source { file, ..Source::default() }.games(&*client.backend).map(|games| Message::Read(games, true))
            }),
            Effect::Store(preferences) => {
                self.posted.extend(self.client.set_preferences(*preferences).err().map(Message::Failed));
            }
            effect => self.perform_in_room(effect),
        }
    }

    /// Does what needs a room, if the client is still in one.
    fn perform_in_room(&mut self, effect: Effect) {
        let Some(session) = &mut self.session else { return };
        let (past, backend) = (session.past(), self.client.backend.clone());
        match effect {
            Effect::Act(action) => {
                self.posted.extend(session.act(action).err().map(|why| Message::Said(why.to_string())));
            }
            Effect::WatchRematch => {
                let next = session.state.next_room.map(|room| Entry::Watch(session.address(room)));
                next.into_iter().for_each(|entry| self.perform(Effect::Enter(entry)));
            }
            Effect::Mute(is_muted) => {
                self.posted.extend(session.mute(is_muted).err().map(Message::Failed));
                self.posted.push_back(Message::Muted(Room::of(session).into()));
            }
            Effect::Save(file) => self.start(async move {
                save::game(&*backend, &past, &file, Format::Record).await?;
                Ok(Message::Said(format!("Saved to {}.", file.display())))
            }),
            Effect::FetchMoves(from) => {
                self.start(async move { Ok(Message::Moves(past.moves(from, History::MAX_PAGE).await.ok())) });
            }
            Effect::Recall(moves) => self.jobs.push(Box::pin(async move {
                past.position(moves).await.map_or(Done::Nothing, |last| Done::Message(Message::Recalled(last.into())))
            })),
            Effect::KeepRecord => self.jobs.push(Box::pin(async move {
                _ = past.record().await;
                Done::Nothing
            })),
            Effect::Review => self.start(async move {
                let game = backend.parse(&past.record().await?).ok_or_else(unknown_game)?;
                Ok(Message::Read(vec![Ok(game)], false))
            }),
            _ => {}
        }
    }

    /// Starts a job whose failure is shown as it is.
    fn start(&mut self, job: impl Future<Output = Result<Message, Error>> + 'static) {
        self.jobs.push(Box::pin(async move { Done::Message(job.await.unwrap_or_else(Message::Failed)) }));
    }

    /// Turns the room's news into a message.
    fn take(&mut self, notice: Result<Notice, Error>) {
        let Some(session) = &self.session else { return };
        let message = match notice {
            Ok(Notice::Rematch) => {
                self.jobs.clear();
                Message::Entered(Room::of(session).into(), self.invitation(session, None))
            }
            Ok(Notice::Handoff(handoff)) => Message::Handoff(self.invitation(session, Some(handoff.code))),
            Ok(notice) => Message::Notice(notice, Room::of(session).into()),
            Err(error) => {
                self.leave();
                Message::Expelled(error)
            }
        };
        self.post(message);
    }

    /// Drops the jobs and the room, and with the room any server that was started for it.
    fn leave(&mut self) {
        self.jobs.clear();
        if let Some(mut session) = self.session.take() {
            self.farewell = self.client.farewell(&session);
            self.farewell.extend(session.remember().err().map(|error| error.to_string()));
        }
    }

    /// The way into a session's room, or with a code into its seat.
    fn invitation(&self, session: &Session, code: Option<HandoffCode>) -> Invitation {
        Invitation::new(session.room, code, session.public_place(), &self.client.settings)
    }
}

/// Enters a room.
async fn enter(client: &Client, entry: Entry) -> Result<Session, Error> {
    match entry {
        Entry::Create(create, host) => client.create(*create, host).await,
        Entry::Join(address) => client.join(&address).await,
        Entry::Resume(resume) => client.resume(&resume).await,
        Entry::Watch(address) => client.watch(&address).await,
        Entry::Quick(game) => client.quick(game).await,
    }
}

/// The failure to replay a later version's game.
fn unknown_game() -> Error {
    Error::Said("This version cannot replay that game. Save it, and open it with a newer one.".into())
}

/// The room's next notice. Outside a room, this never completes.
async fn next_notice(session: &mut Option<Session>) -> Result<Notice, Error> {
    match session {
        Some(session) => session.next().await,
        None => pending().await,
    }
}
