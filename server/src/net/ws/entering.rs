//! The messages by which a socket enters a room, and the checks on who may.

use oddclusters_engine::{Kind, Record};
use oddclusters_protocol::{ClientMessage, Code, Create, Refusal, RoomId, Seek, Token};

use crate::config::Club;
use crate::net::caller::Caller;
use crate::room::{Account, Entrant, JoinMethod, NewRoom, SecretHash};
use crate::rooms::{EntryRequest, Failure, Membership};

/// Somebody who asks to enter a room.
pub(super) struct Entering<'a> {
    pub(super) caller: &'a Caller,
    /// A guest has none.
    pub(super) account: Option<&'a Account>,
    /// The hash of the club's key, as this client has it.
    pub(super) key: Option<&'a SecretHash>,
    /// The room in which the socket has a seat now.
    pub(super) seated_in: Option<RoomId>,
}

impl Entering<'_> {
    /// Enters the room that a message asks for.
    pub(super) async fn enter(&self, message: ClientMessage) -> Result<Membership, Failure> {
        match message {
            ClientMessage::Create(create) => self.create(*create).await,
            ClientMessage::Seek(seek) => self.seek(*seek).await,
            ClientMessage::Quick { game, name, token, avoid } => {
                let mut seek = Seek::default();
                seek.game = game;
                seek.name = name;
                seek.token = token;
                seek.avoid = avoid;
                self.seek(seek).await
            }
            ClientMessage::Join { room, name, token } => {
                self.by_id(room, EntryRequest::Seat(self.newcomer(token).await?, JoinMethod::Join(name))).await
            }
            // A code only opens a guest's seat on one more device, so a server that admits no guests allows it too.
            ClientMessage::Redeem { room, code, token } => {
                let guest = Entrant::from(token.unwrap_or_else(Token::generate)).held_by(self.caller.ssh_visitor());
                self.by_id(room, EntryRequest::Seat(guest, JoinMethod::Redeem(SecretHash::of_code(code)))).await
            }
            ClientMessage::Resume { room, token } => self.by_id(room, self.returning(token)).await,
            ClientMessage::Watch { room } => self.by_id(room, EntryRequest::Watch).await,
            _ => Err(Refusal::new(Code::BadMessage, "This server does not take that message.").into()),
        }
    }

    /// The request that returns to a seat.
    pub(super) fn returning(&self, token: Token) -> EntryRequest {
        let entrant = match self.account {
            Some(account) => Entrant::signed_in(token, account.clone(), Vec::new()),
            None => token.into(),
        };
        EntryRequest::Seat(entrant.held_by(self.caller.ssh_visitor()), JoinMethod::Resume)
    }

    /// This client as somebody who may be given a new seat.
    async fn newcomer(&self, token: Option<Token>) -> Result<Entrant, Refusal> {
        let services = &self.caller.services;
        let token = token.unwrap_or_else(Token::generate);
        let entrant = match self.account {
            Some(account) => {
                Entrant::signed_in(token, account.clone(), services.players.blocks.either_way(account.id).await?)
            }
            None => services.settings.club.allow_guest().map(|()| token.into())?,
        };
        Ok(entrant.held_by(self.caller.ssh_visitor()))
    }

    /// Makes a room, and takes a seat in it.
    async fn create(&self, mut create: Create) -> Result<Membership, Failure> {
        let creator = self.newcomer(create.token).await?;
        self.allow_room(create.record.as_ref().map_or(0, String::len))?;
        let invited = match &create.invite {
            Some(name) => Some(self.challenged(name, &creator).await?),
            None => None,
        };
        if create.random_opening {
            create.record = Some(self.random_opening(&create).await?.to_string());
        }
        self.caller.rooms().create(NewRoom { create, creator, invited }).await
    }

    /// The game that a room with a random opening starts from, unless its other options rule that out.
    async fn random_opening(&self, create: &Create) -> Result<Record, Refusal> {
        let refusal = |fault: String| Refusal::new(Code::BadMessage, fault);
        if create.record.is_some() || create.rated {
            return Err(refusal("A random opening is for a new game that is not rated.".into()));
        }
        let (Some(game), Some(_)) = (&create.game, create.opponent) else {
            return Err(refusal("A random opening needs a `game` and an `opponent`.".into()));
        };
        let kind = game.parse::<Kind>()?;
        let description = kind.description();
        if !description.random_opening {
            return Err(refusal(format!("{} has no random opening. Start it as usual.", description.title)));
        }
        let opening = self.caller.services.computer.opening(self.caller.requester, kind, create.seed).await?;
        Ok(Record::after_opening(&opening))
    }

    /// The player with this name, if this client may challenge them.
    async fn challenged(&self, name: &str, creator: &Entrant) -> Result<Account, Refusal> {
        let services = &self.caller.services;
        let challenger =
            self.account.ok_or_else(|| Refusal::new(Code::NotAllowed, "Sign in to challenge a player."))?;
        let invited = services.players.accounts.require(name).await?;
        if invited.is_banned {
            return Err(Refusal::new(Code::NotAllowed, format!("{} cannot play on this server.", invited.name)));
        }
        // A `create` that is sent again makes no new challenge, so the limit must not refuse it.
        let is_repeated = matches!(services.logs.room_of_key(creator.idempotency_key()).await, Ok(Some(_)));
        if !is_repeated {
            services.players.lists.allow_challenge(challenger.id, &invited.account()).await?;
        }
        Ok(invited.account())
    }

    /// Pairs with a stranger, or waits for one.
    async fn seek(&self, mut seek: Seek) -> Result<Membership, Failure> {
        let entrant = self.newcomer(seek.token).await?;
        self.allow_room(0)?;
        seek.avoid.extend(self.seated_in);
        self.caller.services.pairing.seek(seek, entrant).await
    }

    /// Whether this client may make a room, from a saved game of so many bytes.
    fn allow_room(&self, record_bytes: usize) -> Result<(), Refusal> {
        self.caller.check_key(self.key, Club::allow_creator)?;
        let most = self.caller.services.settings.limits.max_record_bytes;
        if record_bytes > most as usize {
            return Err(Refusal::new(Code::BadRecord, format!("A saved game has at most {most} bytes.")));
        }
        self.caller.spend_on_room(record_bytes)
    }

    /// Enters a room by its ID, which may be a guess. An address with no guess left learns nothing, but its seats open.
    async fn by_id(&self, room: RoomId, request: EntryRequest) -> Result<Membership, Failure> {
        let rooms = self.caller.rooms();
        let Err(limited) = self.caller.allow_guess() else {
            let entered = rooms.enter(room, request).await;
            if let Err(Failure::Refused(refusal)) = &entered {
                self.caller.count_if_wrong_guess(refusal.code);
            }
            return entered;
        };
        let EntryRequest::Seat(entrant, _) = request else { return Err(limited.into()) };
        match rooms.enter(room, EntryRequest::Seat(entrant, JoinMethod::Resume)).await {
            Err(Failure::Refused(refusal)) if refusal.code != Code::Unavailable => Err(limited.into()),
            resumed => resumed,
        }
    }
}
