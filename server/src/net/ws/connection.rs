//! What one socket's messages ask for: to enter a room, to act in the one that it is in, or to subscribe to a list.

use std::future::pending;

use oddclusters_protocol::{ActionId, ClientMessage, Code, HandoffCode, Proposal, Refusal, RoomId, Topic};
use tokio::sync::mpsc;

use super::entering::Entering;
use super::signed_in::SignedIn;
use super::subscriptions::Subscriptions;
use crate::feeds::Feed;
use crate::net::caller::Caller;
use crate::players::Session;
use crate::room::{Action, SecretHash};
use crate::rooms::{Failure, Membership, Outgoing};

/// A client behind one socket. It is in at most one room.
pub(super) struct Connection {
    pub(super) caller: Caller,
    /// A guest has none.
    player: Option<Box<SignedIn>>,
    room: Option<Membership>,
    /// What the room in which it last played is still sending. That ends with the answer to its last action there.
    previous: Option<mpsc::Receiver<Outgoing>>,
    subscriptions: Subscriptions,
    /// The hash of the club's key, as this client has it.
    key: Option<SecretHash>,
}

/// Why a connection has no more to send.
pub(super) enum End {
    /// Its room has dropped it.
    Dropped,
    SignedOut,
}

impl Connection {
    /// Starts in no room, as the player of this session or as a guest.
    pub(super) fn new(caller: Caller, session: Option<Session>) -> Self {
        let player = session.map(|session| SignedIn::new(&caller.services, session).into());
        Self { caller, player, room: None, previous: None, subscriptions: Subscriptions::default(), key: None }
    }

    /// Whether it has a seat, watches, or has subscribed to something.
    pub(super) fn is_in_use(&self) -> bool {
        self.room.is_some() || !self.subscriptions.is_empty()
    }

    /// The next thing from its room or its subscriptions. After an error it must not be called again.
    pub(super) async fn next(&mut self) -> Result<Outgoing, End> {
        let signed_out = async {
            match &mut self.player {
                Some(player) => player.ended().await,
                None => pending().await,
            }
        };
        let from_room = async {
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
        };
        tokio::select! {
            biased;
            () = signed_out => Err(End::SignedOut),
            outgoing = from_room => outgoing.ok_or(End::Dropped),
            frame = self.subscriptions.next() => Ok(Outgoing::Frame(frame)),
        }
    }

    /// The next thing from its room, if that is ready.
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
        let request = self.entering().returning(token);
        let rematch = self.caller.rooms().enter(room, request).await?;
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
            ClientMessage::Subscribe { to } => return Ok(Box::pin(self.subscribe(to)).await?),
            ClientMessage::Unsubscribe { from } => {
                self.subscriptions.remove(from);
                return Ok(());
            }
            // Entering is rare, and its state is large, so an idle socket does not carry it.
            entry => return Box::pin(self.enter(entry)).await,
        };
        Ok(self.act(action, id).await?)
    }

    /// Hands an action to the room.
    async fn act(&mut self, action: Action, id: Option<ActionId>) -> Result<(), Refusal> {
        let outside = || Refusal::new(Code::NotSeated, "You are in no room. Create, join or resume one first.");
        let room = self.room.as_ref().ok_or_else(outside)?;
        if let Some(player) = &self.player {
            player.note_action();
        }
        if let Action::Hint { .. } = action {
            self.caller.services.settings.club.allow_study()?;
        }
        if matches!(
            action,
            Action::Chat(_)
                | Action::Offer { what: Proposal::Rematch, .. }
                | Action::Accept { what: Proposal::Rematch, .. }
        ) {
            Box::pin(allow_contact(&self.caller, self.player.as_deref(), room, &action)).await?;
        }
        room.act(action, id).await;
        Ok(())
    }

    /// Enters the room that a message asks for. A refusal leaves the socket in the room that it was in.
    async fn enter(&mut self, message: ClientMessage) -> Result<(), Failure> {
        let room = self.entering().enter(message).await?;
        self.switch_to(room).await;
        Ok(())
    }

    /// This client, as the checks on entering a room need it.
    fn entering(&self) -> Entering<'_> {
        Entering {
            caller: &self.caller,
            account: self.player.as_ref().map(|player| &player.account),
            key: self.key.as_ref(),
            seated_in: self.room.as_ref().filter(|room| room.token.is_some()).map(|room| room.room),
        }
    }

    /// Subscribes to a list. A player's own lists need a session.
    async fn subscribe(&mut self, topic: Topic) -> Result<(), Refusal> {
        self.subscriptions.allow(topic)?;
        let player = self.player.as_ref().map(|player| player.account.id);
        let feed = match (topic, player) {
            (Topic::Lobby, _) => Feed::Lobby,
            (Topic::Games, Some(player)) => Feed::Games(player),
            (Topic::Boards, Some(player)) => Feed::Boards(player),
            (Topic::Tournament(id), _) => Feed::Tournament(id),
            (Topic::TournamentBoards(id), _) => Feed::TournamentBoards(id),
            _ => return Err(Refusal::new(Code::NotSignedIn, "Only a player has that list. Sign in first.")),
        };
        let Self { caller, subscriptions, .. } = self;
        if let Feed::Tournament(id) | Feed::TournamentBoards(id) = feed {
            caller.allow_guess()?;
            caller
                .services
                .tournaments
                .view(id)
                .await
                .inspect_err(|refusal| caller.count_if_wrong_guess(refusal.code))?;
        }
        subscriptions.add(topic, caller.services.feeds.subscribe(feed), player);
        Ok(())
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

/// Whether somebody may chat, or offer or accept a rematch. Whoever offers one pays for its room.
async fn allow_contact(
    caller: &Caller,
    player: Option<&SignedIn>,
    room: &Membership,
    action: &Action,
) -> Result<(), Refusal> {
    let club = &caller.services.settings.club;
    match (action, player) {
        (Action::Chat(_), None) => return club.allow_chat(),
        (Action::Chat(_), Some(player)) => club.allow_chat().and(player.allow_chat())?,
        (_, None) => club.allow_guest()?,
        (_, Some(_)) => {}
    }
    let own = player.map(|player| player.account.id);
    let seated = caller.rooms().read(room.room, |room, _| room.accounts().map(|account| account.cloned())).await?;
    for other in seated.into_iter().flatten().filter(|other| Some(other.id) != own) {
        if caller.services.players.blocks.is_out_of_reach(own, other.id).await? {
            let fault = format!("{} has left this server, or one of you has blocked the other.", other.name);
            return Err(Refusal::new(Code::NotAllowed, fault));
        }
    }
    if matches!(action, Action::Offer { .. }) { caller.spend_on_room(0) } else { Ok(()) }
}
