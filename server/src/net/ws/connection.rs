//! What one socket's messages ask for: to enter a room, or to act in the one that it is in.

use std::future::pending;

use oddclusters_protocol::{ActionId, ClientMessage, Code, Create, HandoffCode, Proposal, Refusal, RoomId, Token};
use tokio::sync::mpsc;

use crate::config::Settings;
use crate::net::caller::Caller;
use crate::room::{Action, JoinMethod, SecretHash};
use crate::rooms::{EntryRequest, Failure, Membership, Outgoing};

/// A client behind one socket. It is in at most one room.
pub(super) struct Connection {
    pub(super) caller: Caller,
    room: Option<Membership>,
    /// What the room in which it last played is still sending. That ends with the answer to its last action there.
    previous: Option<mpsc::Receiver<Outgoing>>,
    /// The hash of the club's key, as this client has it.
    key: Option<SecretHash>,
}

impl Connection {
    /// Starts in no room.
    pub(super) fn new(caller: Caller) -> Self {
        Self { caller, room: None, previous: None, key: None }
    }

    /// Whether it has a seat, or watches.
    pub(super) fn is_in_a_room(&self) -> bool {
        self.room.is_some()
    }

    /// The next thing from its room, or `None` once the room has dropped it. Outside a room, this never completes.
    pub(super) async fn next(&mut self) -> Option<Outgoing> {
        while let Some(previous) = &mut self.previous {
            match previous.recv().await {
                Some(Outgoing::Follow(_)) => {}
                Some(frame) => return Some(frame),
                None => self.previous = None,
            }
        }
        match &mut self.room {
            Some(room) => room.next().await,
            None => pending().await,
        }
    }

    /// Like [`Self::next`], but `None` if nothing is ready.
    pub(super) fn next_if_queued(&mut self) -> Option<Outgoing> {
        self.room.as_mut().filter(|_| self.previous.is_none())?.frames.try_recv().ok()
    }

    /// Leaves its room, if it is in one.
    pub(super) async fn leave(&mut self) {
        if let Some(room) = self.room.take() {
            room.leave().await;
        }
    }

    /// Takes the player on to a rematch. If that fails, they find it by resuming the old room.
    pub(super) async fn follow(&mut self, room: RoomId) -> Result<(), Failure> {
        let token = self.room.as_ref().and_then(|room| room.token).expect("only players are sent on to a rematch");
        let rematch = self.caller.rooms().enter(room, EntryRequest::Seat(token, JoinMethod::Resume)).await?;
        self.switch_to(rematch).await;
        Ok(())
    }

    /// Enters a room, or acts in the present one. The room's own answer comes as a frame.
    pub(super) async fn handle(&mut self, message: ClientMessage, id: Option<ActionId>) -> Result<(), Failure> {
        let action = match message {
            ClientMessage::Handoff => Action::Handoff(HandoffCode::from_bits(rand::random())),
            ClientMessage::Move { step, square } => Action::Move { step, square },
            ClientMessage::Hint { step } => Action::Hint { step },
            ClientMessage::Resign => Action::Resign,
            ClientMessage::Abort => Action::Abort,
            ClientMessage::Claim => Action::Claim,
            ClientMessage::Chat { text } => Action::Chat(text),
            ClientMessage::Offer { what, step } => Action::Offer { what, step },
            ClientMessage::Accept { what, step } => Action::Accept { what, step },
            ClientMessage::Decline { what, step } => Action::Decline { what, step },
            ClientMessage::Withdraw { what } => Action::Withdraw(what),
            ClientMessage::StartClocks => Action::StartClocks,
            ClientMessage::SetName { name, seat } => Action::SetName(name, seat),
            ClientMessage::Key { key } => {
                self.key = Some(SecretHash::of_phrase(&key));
                return Ok(());
            }
            // Entering is rare, and its state is large, so an idle socket does not carry it.
            entry => return Box::pin(self.enter(entry)).await,
        };
        Ok(self.act(action, id).await?)
    }

    /// Hands an action to the room. Whoever offers a rematch pays for its room.
    async fn act(&self, action: Action, id: Option<ActionId>) -> Result<(), Refusal> {
        let outside = || Refusal::new(Code::NotSeated, "You are in no room. Create, join or resume one first.");
        let room = self.room.as_ref().ok_or_else(outside)?;
        match action {
            Action::Offer { what: Proposal::Rematch, .. } => self.caller.spend_on_room(0)?,
            Action::Chat(_) => self.caller.services.settings.club.allow_chat()?,
            _ => {}
        }
        room.act(action, id).await;
        Ok(())
    }

    /// Enters the room that a message asks for. A refusal leaves the socket in the room that it was in.
    async fn enter(&mut self, message: ClientMessage) -> Result<(), Failure> {
        let seat = |token: Option<Token>, method| EntryRequest::Seat(token.unwrap_or_else(Token::generate), method);
        let services = &self.caller.services;
        let room = match message {
            ClientMessage::Create(create) => {
                self.allow_room(&create)?;
                self.caller.rooms().create(*create).await?
            }
            ClientMessage::Quick { game, name, token, mut avoid } => {
                self.allow_room(&Create::default())?;
                avoid.extend(self.room.as_ref().filter(|room| room.token.is_some()).map(|room| room.room));
                services.pairing.quick(&game, name, token.unwrap_or_else(Token::generate), &avoid).await?
            }
            ClientMessage::Join { room, name, token } => {
                self.enter_by_id(room, seat(token, JoinMethod::Join(name))).await?
            }
            ClientMessage::Redeem { room, code, token } => {
                self.enter_by_id(room, seat(token, JoinMethod::Redeem(SecretHash::of_code(code)))).await?
            }
            ClientMessage::Resume { room, token } => {
                self.enter_by_id(room, EntryRequest::Seat(token, JoinMethod::Resume)).await?
            }
            ClientMessage::Watch { room } => self.enter_by_id(room, EntryRequest::Watch).await?,
            _ => return Err(Refusal::new(Code::BadMessage, "This server does not take that message.").into()),
        };
        self.switch_to(room).await;
        Ok(())
    }

    /// Whether this client may make such a room.
    fn allow_room(&self, create: &Create) -> Result<(), Refusal> {
        let Settings { club, limits, .. } = &*self.caller.services.settings;
        let allowed = club.allow_creator(self.key.as_ref());
        let most = limits.max_record_bytes;
        if self.key.is_some() {
            self.caller.allow_guess()?;
            if let Err(refusal) = &allowed {
                self.caller.count_if_wrong_guess(refusal.code);
            }
        }
        allowed?;
        let bytes = create.record.as_ref().map_or(0, String::len);
        if bytes > most as usize {
            return Err(Refusal::new(Code::BadRecord, format!("A saved game has at most {most} bytes.")));
        }
        self.caller.spend_on_room(bytes)
    }

    /// Enters a room by its ID, which may be a guess. An address with no guess left learns nothing, but its seats open.
    async fn enter_by_id(&self, room: RoomId, request: EntryRequest) -> Result<Membership, Failure> {
        let rooms = self.caller.rooms();
        let Err(limited) = self.caller.allow_guess() else {
            let entered = rooms.enter(room, request).await;
            if let Err(Failure::Refused(refusal)) = &entered {
                self.caller.count_if_wrong_guess(refusal.code);
            }
            return entered;
        };
        let EntryRequest::Seat(token, _) = request else { return Err(limited.into()) };
        match rooms.enter(room, EntryRequest::Seat(token, JoinMethod::Resume)).await {
            Err(Failure::Refused(refusal)) if refusal.code != Code::Unavailable => Err(limited.into()),
            resumed => resumed,
        }
    }

    /// Leaves the room that the socket was in, if any, for one that it has just entered.
    async fn switch_to(&mut self, room: Membership) {
        let entered = room.room;
        if let Some(left) = self.room.replace(room) {
            let awaits_answers = left.token.is_some() && left.room != entered;
            let unsent = left.leave().await;
            self.previous = awaits_answers.then_some(unsent);
        }
    }
}
