//! What a room's task does for those who ask: it lets sockets in, carries out their actions, and answers readers.

use oddclusters_protocol::{ActionId, Code, Feature, Handoff, Refusal, ServerMessage, Token, Welcome};

use super::RoomTask;
use crate::room::{Action, Command, Entrant, JoinMethod, Room, Seats};
use crate::rooms::failure::Failure;
use crate::rooms::mailbox::{EntryReply, EntryRequest, Mailbox, Received, Request};
use crate::rooms::sockets::{AddedSocket, Outgoing, SocketId};
use crate::rooms::stored_room::Effect;

impl RoomTask<'_> {
    /// Does what one request asks.
    pub(super) async fn handle(&mut self, Received { request, at }: Received) -> Result<(), Failure> {
        match request {
            Request::Act(socket, action, id) => self.act(socket, action, id, at).await?,
            Request::Enter(request, reply) => match *request {
                EntryRequest::Seat(entrant, method) => Box::pin(self.seat(entrant, method, reply, at)).await?,
                EntryRequest::Watch => Box::pin(self.show_to(vec![Request::Enter(request, reply)], at)).await?,
            },
            Request::Read(_) => Box::pin(self.show_to(vec![request], at)).await?,
            Request::Execute(command, reply) => match Box::pin(self.execute(Some(&command), at)).await {
                Ok(_) => {
                    self.inbox.recognise(self.stored.room());
                    _ = reply.send(Ok(()));
                }
                Err(Failure::Refused(refusal)) => _ = reply.send(Err(refusal)),
                Err(unknown) => return Err(unknown),
            },
            Request::Leave(socket) => {
                if let Some(seats) = self.sockets.seats(socket) {
                    tracing::debug!(?seats, "a socket left");
                }
                self.sockets.remove(socket);
            }
            Request::Changed => {
                self.read_remote_presence().await;
                self.execute(None, at).await?;
                self.inbox.recognise(self.stored.room());
            }
        }
        Ok(())
    }

    /// Serves a visitor and those who wait behind. All who only look share one read of the log.
    ///
    /// No player's request waits when this begins, so the clocks are read as of then.
    pub(super) async fn serve_visitors(&mut self, first: Received) -> Result<(), Failure> {
        let at = self.now();
        let behind =
            std::iter::from_fn(|| self.inbox.visitors.try_recv().ok().map(|next| *next)).take(Mailbox::CAPACITY);
        let requests: Vec<_> = [first].into_iter().chain(behind).map(|received| received.request).collect();
        let mut onlookers = Vec::new();
        for request in requests {
            match &request {
                Request::Enter(entry, _) if matches!(**entry, EntryRequest::Watch) => onlookers.push(request),
                Request::Read(_) => onlookers.push(request),
                _ => self.handle(Received { request, at }).await?,
            }
        }
        if onlookers.is_empty() { Ok(()) } else { self.show_to(onlookers, at).await }
    }

    /// Brings the room up to date, and then answers readers and lets watchers in.
    async fn show_to(&mut self, onlookers: Vec<Request>, at: i64) -> Result<(), Failure> {
        match self.execute(None, at).await {
            Ok(_) => {}
            Err(Failure::Refused(refusal)) => {
                for request in onlookers {
                    request.refuse(refusal.clone());
                }
                return Ok(());
            }
            Err(unknown) => return Err(unknown),
        }
        let mut welcome = None;
        let mut admitted = Vec::new();
        for request in onlookers {
            let watchers = self.sockets.occupancy().watchers + self.presence.elsewhere().watchers;
            match request {
                Request::Read(reader) => reader(Ok((self.stored.room(), self.stored.clock_time()))),
                Request::Enter(_, reply) if watchers < self.services.settings.limits.max_watchers => {
                    let welcome = welcome.get_or_insert_with(|| self.welcome(None, Seats::None));
                    admitted.push((self.sockets.add(Seats::None, welcome.clone()), reply));
                }
                refused => {
                    let message = format!("This room has {watchers} watchers, and takes no more. Try again later.");
                    refused.refuse(Refusal::new(Code::RateLimited, message));
                }
            }
        }
        self.admit(admitted).await
    }

    /// Gives a socket a seat, or lets it return to one.
    async fn seat(&mut self, entrant: Entrant, method: JoinMethod, reply: EntryReply, at: i64) -> Result<(), Failure> {
        match self.execute(Some(&Command::Enter(entrant.clone(), method)), at).await {
            Ok(_) => {}
            Err(Failure::Refused(refusal)) => {
                _ = reply.send(Err(refusal));
                return Ok(());
            }
            Err(unknown) => return Err(unknown),
        }
        let seats = self.stored.room().seats_of(&entrant);
        self.inbox.recognise(self.stored.room());
        let welcomed_at = self.excuse_welcome(seats, at);
        let socket = self.sockets.add(seats, self.welcome(Some(entrant.token), seats));
        self.admit(vec![(socket, reply)]).await?;
        self.excuse_welcome(seats, welcomed_at);
        Ok(())
    }

    /// Takes the time since `since` off the clock, if the mover has been waiting for a welcome. Returns the present.
    fn excuse_welcome(&mut self, seats: Seats, since: i64) -> i64 {
        let now = self.now();
        if self.is_mover(seats) {
            self.stored.delay().note_welcome(since, now);
        }
        now
    }

    /// Hands sockets that have been added their queues. By then the lobby and other nodes know of the players.
    async fn admit(&mut self, sockets: Vec<(AddedSocket, EntryReply)>) -> Result<(), Failure> {
        for ((socket, _), _) in &sockets {
            tracing::debug!(seats = ?self.sockets.seats(*socket).unwrap_or(Seats::None), "a socket entered");
            self.announcer.greet(*socket);
        }
        self.follow_up().await?;
        for ((socket, frames), reply) in sockets {
            if reply.send(Ok((socket, frames))).is_err() {
                self.sockets.remove(socket);
            }
        }
        Ok(())
    }

    /// The welcome for a socket that plays these seats.
    fn welcome(&self, token: Option<Token>, seats: Seats) -> Outgoing {
        let room = self.stored.room();
        let settings = &self.services.settings;
        let mut welcome =
            Welcome::new(self.stored.id(), room.state(self.stored.clock_time()), room.kind().description());
        welcome.token = token;
        welcome.seats = seats.iter().collect();
        welcome.link = settings.public_url.as_ref().map(|url| url.link(welcome.room));
        welcome.no_chat = settings.club.is_chat_off;
        if !welcome.no_chat {
            welcome.chat = room.recent_chat();
        }
        welcome.features = vec![Feature::Delivery, Feature::Study];
        welcome.features.extend(settings.has_players().then_some(Feature::Players));
        welcome.created_at = Some(room.created_at());
        Outgoing::from(&ServerMessage::Welcome(welcome.into()))
    }

    /// Carries out a socket's action. That socket alone hears `done`, a refusal, a hint, or a code for another device.
    async fn act(&mut self, socket: SocketId, action: Action, id: Option<ActionId>, at: i64) -> Result<(), Failure> {
        let Some(seats) = self.sockets.seats(socket) else { return Ok(()) };
        let command = Command::Act(seats, action.clone(), id.clone());
        match (self.execute(Some(&command), at).await, action) {
            (Ok(_), Action::Hint { .. }) => {
                let level = self.services.settings.club.advice_level();
                self.searches.seek_hint(&self.services.computer, self.stored.room(), level, socket);
            }
            (Ok(Effect::Stored), Action::Handoff(code)) => {
                self.sockets.send_to(socket, &ServerMessage::Handoff(Handoff::new(code, Room::HANDOFF_MS as u64)));
            }
            (Ok(_), _) => {}
            (Err(Failure::Refused(refusal)), action) => {
                if refusal.code == Code::Unavailable && matches!(action, Action::Move { .. }) && self.is_mover(seats) {
                    let now = self.now();
                    self.stored.delay().note_failed_move(at, now);
                }
                self.services.metrics.refused(refusal.code);
                self.sockets.send_to(socket, &ServerMessage::Error(refusal.answering(id)));
                return Ok(());
            }
            (Err(unknown), _) => return Err(unknown),
        }
        if let Some(id) = id {
            self.sockets.send_to(socket, &ServerMessage::Done { id });
        }
        Ok(())
    }

    /// Whether one of these seats is to move.
    fn is_mover(&self, seats: Seats) -> bool {
        self.stored.room().to_move().is_some_and(|mover| seats.contains(mover))
    }
}
