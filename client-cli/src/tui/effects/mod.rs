//! Performs effects on the network and the disk. Nothing here keeps the screen waiting.

mod players;
mod study;
mod tournament;

use std::collections::VecDeque;
use std::future::pending;

use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;
use oddclusters_protocol::{HandoffCode, History, Topic};

use self::study::OpenQuestions;
use super::message::{Effect, Message, OpenFor, PlayersMessage, TournamentMessage};
use crate::client::{Client, Invitation, Opening, Question, RoomRequest, Saved};
use crate::error::Error;
use crate::net::{Endpoint, ListEvent, Subscriptions};
use crate::session::{Notice, Session};
use crate::storage::Format;

/// What a background job produces.
enum JobOutcome {
    Message(Message),
    /// Something that may have changed who is signed in.
    AccountChanged(Message),
    Entered(Box<Session>),
    Nothing,
}

/// Performs effects, and turns their results into messages. It owns the client, the session and the background jobs.
pub(super) struct EffectRunner {
    client: Client,
    session: Option<Session>,
    jobs: FuturesUnordered<LocalBoxFuture<'static, JobOutcome>>,
    questions: OpenQuestions,
    /// The lists that the screen follows, and the server that has them.
    lists: Option<(Endpoint, Subscriptions)>,
    posted: VecDeque<Message>,
    /// How to come back to the last room that was left.
    leaving_message: Vec<String>,
    /// The last game that a player with no files has saved, to be printed at the end.
    unfiled_game: String,
}

impl EffectRunner {
    /// Starts outside any room, with no jobs.
    pub(super) fn new(client: Client) -> Self {
        Self {
            client,
            session: None,
            jobs: FuturesUnordered::new(),
            questions: OpenQuestions::default(),
            lists: None,
            posted: VecDeque::new(),
            leaving_message: Vec::new(),
            unfiled_game: String::new(),
        }
    }

    /// Queues a message for [`Self::next`]. If it says that a session has ended, that session is forgotten first.
    pub(super) fn post(&mut self, message: Message) {
        if let Some(error @ Error::SignedOut { .. }) = message.error() {
            self.client.forget_ended_session(error);
            self.post_account();
        }
        if let Message::Saved(Saved::AsText { text, .. }) = &message {
            self.unfiled_game.clone_from(text);
        }
        self.posted.push_back(message);
    }

    /// Tells the screen who is signed in.
    fn post_account(&mut self) {
        self.posted.push_back(Message::Players(PlayersMessage::Account(self.client.account())));
    }

    /// Follows these lists of this server, and no others.
    pub(super) fn follow(&mut self, wanted: Option<(Endpoint, Vec<Topic>)>) {
        match (&self.lists, wanted) {
            (Some((followed, lists)), Some((server, topics))) if *followed == server => lists.set_topics(topics),
            (_, Some((server, topics))) => {
                self.lists =
                    Some((server.clone(), Subscriptions::open(server, topics, self.client.settings.heartbeat)));
            }
            (_, None) => self.lists = None,
        }
    }

    /// Keeps these questions of the study board's open, and no others. `None` means that the board is not in view.
    pub(super) fn ask_only(&mut self, questions: Option<Vec<Question>>) {
        self.questions.set(questions, &self.client);
    }

    /// Removes the oldest queued message, if there is one.
    pub(super) fn take_posted(&mut self) -> Option<Message> {
        self.posted.pop_front()
    }

    /// Leaves any current room, takes this session in its place, and tells the screen.
    pub(super) fn enter_room(&mut self, session: Session) {
        self.leave();
        self.post(Message::Entered(session.room.clone().into(), self.invitation(&session, None)));
        self.session = Some(session);
    }

    /// Waits briefly for the answers to the player's last actions, before the room is left.
    pub(super) async fn prepare_to_leave(&mut self) {
        if let Some(session) = &mut self.session {
            session.prepare_to_leave().await;
        }
    }

    /// Leaves the room, and returns the lines to print: any game that was saved without a file, and how to come back.
    pub(super) fn finish(mut self) -> Vec<String> {
        self.leave();
        self.unfiled_game.lines().map(String::from).chain(self.leaving_message).collect()
    }

    /// Waits for the next message from the room, a list, the study board's server or a job. It is safe to cancel.
    pub(super) async fn next(&mut self) -> Message {
        loop {
            if let Some(message) = self.take_posted() {
                return message;
            }
            tokio::select! {
                notice = next_notice(&mut self.session) => self.on_notice(notice),
                message = next_list(&mut self.lists, &self.client) => self.post(message),
                (question, answer) = self.questions.next() => self.post(Message::Answer(question, answer)),
                Some(done) = self.jobs.next() => match done {
                    JobOutcome::Message(message) => self.post(message),
                    JobOutcome::AccountChanged(message) => {
                        self.post_account();
                        self.post(message);
                    }
                    JobOutcome::Entered(session) => self.enter_room(*session),
                    JobOutcome::Nothing => {}
                },
            }
        }
    }

    /// Performs an effect. A slow one becomes a background job, whose result arrives later as a message.
    pub(super) fn perform(&mut self, effect: Effect) {
        let client = self.client.clone();
        match effect {
            Effect::Enter(request) => self.start_entering(request.clone(), async move { client.enter(request).await }),
            Effect::EnterWhenBack(request, room) => {
                self.start_entering(request.clone(), async move { client.enter_when_back(request, room).await });
            }
            Effect::Study(opening) => self.open(opening, OpenFor::Study),
            Effect::Leave => self.leave(),
            Effect::ListGames => self.start(async move { Ok(Message::MyGames(client.my_games().await?.games)) }),
            Effect::ListLobby => {
                self.start(async move { Ok(client.lobby().await.map_or_else(Message::LobbyFailed, Message::Lobby)) });
            }
            Effect::FetchOffering => self.start(async move { Ok(Message::Offering(client.offering().await)) }),
            Effect::Tournament(effect) => self.perform_for_tournament(effect),
            Effect::Players(effect) => self.perform_for_players(effect),
            Effect::Load(opening) => self.open(opening, OpenFor::Play),
            Effect::Complete(typed) => {
                self.start(async move { client.complete_path(typed).await.map(Message::Completed) });
            }
            Effect::Store(preferences) => {
                let is_new_server = preferences.server != client.settings.preferences.server;
                if let Err(error) = self.client.set_preferences(*preferences) {
                    self.post(Message::Failed(error));
                }
                if is_new_server {
                    self.post_account();
                    self.perform(Effect::FetchOffering);
                }
            }
            effect => self.perform_in_room(effect),
        }
    }

    /// Performs an effect that needs a room. It is ignored if the client has left that.
    fn perform_in_room(&mut self, effect: Effect) {
        let Some(session) = &mut self.session else { return };
        let history = session.history();
        let client = self.client.clone();
        match effect {
            Effect::Act(action) => {
                let message = match session.act(action) {
                    Ok(()) => Message::Changed(session.room.clone().into()),
                    Err(why) => Message::Status(why.to_string()),
                };
                self.post(message);
            }
            Effect::WatchRematch => {
                if let Some(next) = session.room.state.next_room {
                    let address = session.address(next);
                    self.perform(Effect::Enter(RoomRequest::Watch(address)));
                }
            }
            Effect::Mute(is_muted) => {
                if let Err(error) = session.mute(is_muted) {
                    self.posted.push_back(Message::Failed(error));
                }
                self.posted.push_back(Message::Changed(session.room.clone().into()));
            }
            Effect::Save(file) => self.start(async move {
                Ok(client
                    .save_game(&history, file, Format::Record)
                    .await
                    .map_or_else(Message::FileFailed, Message::Saved))
            }),
            Effect::FetchMoves(from) => {
                self.start(async move { Ok(Message::Moves(history.moves(from, History::MAX_PAGE).await.ok())) });
            }
            Effect::FetchLastMove(moves) => self.jobs.push(Box::pin(async move {
                match history.position(moves).await {
                    Ok(last) => JobOutcome::Message(Message::LastMove(last.into())),
                    Err(_) => JobOutcome::Nothing,
                }
            })),
            Effect::CacheRecord => self.jobs.push(Box::pin(async move {
                _ = history.record().await;
                JobOutcome::Nothing
            })),
            Effect::FetchRatingChanges => self.jobs.push(Box::pin(async move {
                let changes = history.rating_changes().await;
                changes.map_or(JobOutcome::Nothing, |changes| JobOutcome::Message(Message::RatingChanges(changes)))
            })),
            Effect::Review => {
                let address = session.address(session.room.id);
                self.start(async move {
                    Ok(Message::SavedGames(client.open_record(&history.record().await?, address)?, OpenFor::Study))
                });
            }
            _ => {}
        }
    }

    /// Starts a background job that reads games for a purpose.
    fn open(&mut self, opening: Opening, purpose: OpenFor) {
        let client = self.client.clone();
        self.start(async move {
            Ok(client
                .open(opening)
                .await
                .map_or_else(Message::FileFailed, |opened| Message::SavedGames(opened, purpose)))
        });
    }

    /// Starts a background job. If it fails, the message is [`Message::Failed`].
    fn start(&mut self, job: impl Future<Output = Result<Message, Error>> + 'static) {
        self.jobs.push(Box::pin(async move { JobOutcome::Message(job.await.unwrap_or_else(Message::Failed)) }));
    }

    /// Starts a background job that enters a room as `request` asks. A bare ID may turn out to be a tournament's.
    fn start_entering(&mut self, request: RoomRequest, job: impl Future<Output = Result<Session, Error>> + 'static) {
        let client = self.client.clone();
        self.jobs.push(Box::pin(async move {
            match job.await {
                Ok(session) => JobOutcome::Entered(session.into()),
                Err(error) => JobOutcome::Message(match client.tournament_meant_by(&request, &error).await {
                    Some((address, role)) => Message::Tournament(TournamentMessage::Found(address, role)),
                    None => Message::EnterFailed(request.into(), error),
                }),
            }
        }));
    }

    /// Turns a session's notice into a message. After an error, the room is left.
    fn on_notice(&mut self, notice: Result<Notice, Error>) {
        let Some(session) = &self.session else { return };
        let message = match notice {
            Ok(Notice::Rematch) => {
                self.jobs.clear();
                Message::Entered(session.room.clone().into(), self.invitation(session, None))
            }
            Ok(Notice::Back { .. }) if session.room.is_searching() => return self.search_again(),
            Ok(Notice::Handoff(handoff)) => Message::Handoff(self.invitation(session, Some(handoff.code))),
            Ok(notice) => Message::Notice(notice, session.room.clone().into()),
            Err(error) => {
                self.leave();
                Message::Disconnected(error)
            }
        };
        self.post(message);
    }

    /// Replaces a quick match's waiting room by a fresh search. The screen goes on showing the old one until then.
    fn search_again(&mut self) {
        let Some(mut session) = self.session.take() else { return };
        let client = self.client.clone();
        let request = RoomRequest::Quick(session.room.seek().into());
        self.start_entering(request, async move { client.search_again(&mut session).await });
    }

    /// Drops the jobs and the room, and with the room any server that was started for it.
    fn leave(&mut self) {
        self.jobs.clear();
        if let Some(mut session) = self.session.take() {
            self.leaving_message = self.client.leaving_message(&session);
            if let Err(error) = session.save_seat() {
                self.leaving_message.push(error.to_string());
            }
        }
    }

    /// The invitation to a session's room, or with a handoff code to its seat.
    fn invitation(&self, session: &Session, code: Option<HandoffCode>) -> Invitation {
        Invitation::new(session.room.id, code, session.public_place(), &self.client.settings)
    }
}

/// The next message from the lists that are followed. With none, this never completes.
async fn next_list(lists: &mut Option<(Endpoint, Subscriptions)>, client: &Client) -> Message {
    let Some((server, lists)) = lists else { return pending().await };
    match lists.next().await {
        ListEvent::Lobby(lobby) => Message::LobbyChanged(lobby),
        ListEvent::Games(list) => Message::LiveGames(client.listed_games(&server.url, list.games)),
        ListEvent::Tournament(tournament) => Message::Tournament(TournamentMessage::Changed(tournament)),
        ListEvent::Entrant(entrant) => Message::Tournament(TournamentMessage::Entrant(entrant)),
        ListEvent::NoTournament(refusal) => Message::Tournament(TournamentMessage::Gone(refusal)),
        ListEvent::Lost(_) => Message::ListsLost,
        ListEvent::Failed(error) => Message::Failed(error),
    }
}

/// The room's next notice. Outside a room, this never completes.
async fn next_notice(session: &mut Option<Session>) -> Result<Notice, Error> {
    match session {
        Some(session) => session.next().await,
        None => pending().await,
    }
}
