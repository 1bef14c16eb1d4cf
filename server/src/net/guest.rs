//! What one socket's messages ask for: a way into a room, or an action in the one that it is in.

use std::future::pending;

use oddclusters_protocol::{ClientMessage, Code, Create, HandoffCode, Proposal, Refusal, RoomId, Token};

use super::accounts::Use;
use super::caller::Caller;
use crate::Settings;
use crate::live::{Entrance, Membership, Outgoing};
use crate::room::{Action, Key, Way};

/// The room has dropped the socket, or the outcome of its request is unknown.
pub(super) struct Lost;

/// A place in a room, or why there is none. `None` means that it is unknown whether a seat was taken.
type Entered = Option<Result<Membership, Refusal>>;

/// A client, which is in at most one room.
pub(super) struct Guest {
    pub(super) caller: Caller,
    room: Option<Membership>,
    /// The hash of the club's key, as this client has it.
    key: Option<Key>,
}

impl Guest {
    /// Starts in no room.
    pub(super) fn new(caller: Caller) -> Self {
        Self { caller, room: None, key: None }
    }

    /// Whether it has a seat, or watches.
    pub(super) fn is_in_a_room(&self) -> bool {
        self.room.is_some()
    }

    /// The next thing from its room. Outside a room, this never completes.
    pub(super) async fn next(&mut self) -> Result<Outgoing, Lost> {
        match &mut self.room {
            Some(room) => room.next().await.ok_or(Lost),
            None => pending().await,
        }
    }

    /// Leaves its room, if it is in one.
    pub(super) async fn leave(&mut self) {
        if let Some(room) = self.room.take() {
            room.leave().await;
        }
    }

    /// Takes the player on to a rematch. If that fails, they find it by resuming the old room.
    pub(super) async fn follow(&mut self, room: RoomId) -> Result<(), Lost> {
        let token = self.room.as_ref().and_then(|room| room.token).ok_or(Lost)?;
        let entered = self.caller.hub().enter(room, Entrance::Seat(token, Way::Resume)).await;
        self.settle(entered).await?.map_err(|_| Lost)
    }

    /// Enters a room, or acts in the present one. The room's own answer comes as a frame.
    pub(super) async fn obey(&mut self, message: ClientMessage) -> Result<Result<(), Refusal>, Lost> {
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
            ClientMessage::Key { key } => {
                self.key = Some(Key::of_phrase(&key));
                return Ok(Ok(()));
            }
            // Entering is rare, and its state is large, so an idle socket does not carry it.
            entry => return Box::pin(self.enter(entry)).await,
        };
        Ok(self.act(action).await)
    }

    /// Hands an action to the room. Whoever offers a rematch pays for its room.
    async fn act(&self, action: Action) -> Result<(), Refusal> {
        let outside = || Refusal::new(Code::NotSeated, "You are in no room. Create, join or resume one first.");
        let room = self.room.as_ref().ok_or_else(outside)?;
        match action {
            Action::Offer { what: Proposal::Rematch, .. } => self.caller.spend(Use::Room)?,
            Action::Chat(_) => self.caller.hub().settings().club.allow_chat()?,
            _ => {}
        }
        room.act(action).await;
        Ok(())
    }

    /// Follows a message that leads into a room.
    async fn enter(&mut self, entry: ClientMessage) -> Result<Result<(), Refusal>, Lost> {
        let seat = |token: Option<Token>, way| Entrance::Seat(token.unwrap_or_else(Token::generate), way);
        let entered = match entry {
            ClientMessage::Create(create) => match self.allow_room(&create) {
                Ok(()) => self.caller.hub().create(*create).await,
                Err(refusal) => Some(Err(refusal)),
            },
            ClientMessage::Quick { game, name, token, mut avoid } => match self.allow_room(&Create::default()) {
                Ok(()) => {
                    avoid.extend(self.room.as_ref().filter(|room| room.token.is_some()).map(|room| room.room));
                    self.caller.hub().quick(&game, name, token.unwrap_or_else(Token::generate), &avoid).await
                }
                Err(refusal) => Some(Err(refusal)),
            },
            ClientMessage::Join { room, name, token } => self.guess(room, seat(token, Way::Join(name))).await,
            ClientMessage::Redeem { room, code, token } => {
                self.guess(room, seat(token, Way::Redeem(Key::of_code(code)))).await
            }
            ClientMessage::Resume { room, token } => self.guess(room, Entrance::Seat(token, Way::Resume)).await,
            ClientMessage::Watch { room } => self.guess(room, Entrance::Watch).await,
            _ => Some(Err(Refusal::new(Code::BadMessage, "This server does not take that message."))),
        };
        self.settle(entered).await
    }

    /// Whether this client may make such a room.
    fn allow_room(&self, create: &Create) -> Result<(), Refusal> {
        let Settings { club, limits, .. } = self.caller.hub().settings();
        let (allowed, most) = (club.allow_creator(self.key.as_ref()), limits.max_record_bytes);
        if self.key.is_some() {
            self.caller.spend(Use::Guess)?;
            self.caller.settle_guess(allowed.as_ref().err().map(|refusal| refusal.code));
        }
        allowed?;
        if create.record.as_ref().is_some_and(|record| record.len() > most as usize) {
            return Err(Refusal::new(Code::BadRecord, format!("A saved game has at most {most} bytes.")));
        }
        self.caller.spend(Use::Room)
    }

    /// Asks to enter a room by its ID. An address with no guess left learns nothing, but its seats still open.
    async fn guess(&self, room: RoomId, entrance: Entrance) -> Entered {
        match (self.caller.spend(Use::Guess), entrance) {
            (Ok(()), entrance) => {
                let entered = self.caller.hub().enter(room, entrance).await;
                self.caller.settle_guess(entered.as_ref().and_then(|entered| Some(entered.as_ref().err()?.code)));
                entered
            }
            (Err(limited), Entrance::Seat(token, _)) => {
                let resumed = self.caller.hub().enter(room, Entrance::Seat(token, Way::Resume)).await?;
                Some(resumed.map_err(|refusal| if refusal.code == Code::Unavailable { refusal } else { limited }))
            }
            (Err(limited), Entrance::Watch) => Some(Err(limited)),
        }
    }

    /// Moves into the room that was entered. A refusal leaves the socket where it was.
    async fn settle(&mut self, entered: Entered) -> Result<Result<(), Refusal>, Lost> {
        let room = match entered.ok_or(Lost)? {
            Ok(room) => room,
            Err(refusal) => return Ok(Err(refusal)),
        };
        self.leave().await;
        self.room = Some(room);
        Ok(Ok(()))
    }
}
