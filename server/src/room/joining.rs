//! The decisions that give somebody a seat, or a name in it.

use oddclusters_protocol::{Code, Name, Refusal, Seat};

use super::decide::{Decision, refuse};
use super::seating::Person;
use super::{Context, Entrant, Entry, Room, Seats, SecretHash};

impl Room {
    /// How long a code for another device works.
    pub(crate) const HANDOFF_MS: i64 = 300_000;
    /// The most such codes for one seat. Those that were used in earlier games of a series count.
    const MAX_HANDOFFS: u32 = 100;

    /// Gives a newcomer the free seat, if the room's terms let them have it.
    pub(super) fn join(&self, name: Option<&Name>, entrant: &Entrant) -> Decision {
        let Some(seat) = self.seating.free() else {
            return refuse(Code::RoomFull, "Both seats in this room are taken. You can still watch.");
        };
        if self.result.is_some() {
            return refuse(Code::GameOver, "This game is over. You can still watch.");
        }
        if let Some(invited) = self.invited().filter(|&invited| entrant.account() != Some(invited)) {
            let fault = format!("This seat is kept for {}. Sign in as that player, or watch.", invited.name);
            return refuse(Code::NotAllowed, &fault);
        }
        if self.terms.rated && entrant.account().is_none() {
            return refuse(Code::NotAllowed, "This game is rated. Sign in to play it, or watch.");
        }
        if let Some(host) = self.seating.account(seat.other()) {
            entrant.allow_meeting(host)?;
        }
        Ok(vec![Entry::seated_as_self(seat, name, entrant)])
    }

    /// Gives the free seat to a stranger from quick pairing, unless the player who waited has disconnected.
    pub(super) fn pair(&self, name: Option<&Name>, entrant: &Entrant, context: &Context) -> Decision {
        if self.seating.free().is_some_and(|free| context.gone_since[free.other()].is_some()) {
            return refuse(Code::NotAllowed, "The player who waited here has left. Ask for another.");
        }
        self.join(name, entrant)
    }

    /// Passes a guest's seats to the account of the player who has their token. Asking again changes nothing.
    ///
    /// A seat takes the account's name, but two people at one keyboard keep their own.
    pub(super) fn adopt(&self, entrant: &Entrant) -> Decision {
        let Some(account) = entrant.account() else { return refuse(Code::NotSignedIn, "Sign in first.") };
        let adopted = |seat: Seat, name| Entry::Adopted { seat: seat.into(), name, account: account.clone() };
        match (self.seating.opened_by_key(&entrant.key), self.seating.held_by(account)) {
            (Seats::None, Seats::None) => refuse(Code::BadToken, "That token opens no seat in this room."),
            (Seats::None, _) => Ok(Vec::new()),
            (Seats::One(seat), Seats::None) => Ok(vec![adopted(seat, Some(account.name.clone()))]),
            (Seats::Both, _) => Ok(Seat::BOTH
                .map(|seat| adopted(seat, self.seating.person(seat).and_then(|it| it.name.clone())))
                .into()),
            (Seats::One(_), _) => {
                refuse(Code::NotAllowed, "You have the other seat of this game, so this one stays a guest's.")
            }
        }
    }

    /// Names a person who has no name. `seat` says which of two at one keyboard is meant.
    pub(super) fn set_name(&self, seats: Seats, seat: Option<Seat>, name: &Name) -> Decision {
        let seat = match (seats, seat) {
            (_, Some(seat)) if seats.contains(seat) => seat,
            (Seats::One(seat), None) => seat,
            (_, None) => {
                return refuse(Code::BadMessage, "Two people play at this keyboard. Say which `seat` to name.");
            }
            (_, Some(_)) => return refuse(Code::NotAllowed, "You can name only your own seat."),
        };
        if !self.seating.is_unnamed(seat) {
            return refuse(Code::NotAllowed, "This player has a name already. Choose another for the next game.");
        }
        if !Person::is_own_name(name.as_str()) {
            return refuse(Code::BadMessage, "That is not a name of your own. Type another.");
        }
        Ok(vec![Entry::Named { seat: seat.into(), name: name.to_string() }])
    }

    /// Lets a code open these seats on another device for a while. It replaces any earlier code.
    pub(super) fn issue_handoff(&self, seats: Seats, code: &SecretHash, context: &Context) -> Decision {
        if seats.iter().any(|seat| self.seating.account(seat).is_some()) {
            return refuse(Code::NotAllowed, "This seat belongs to your account. Sign in on the other device.");
        }
        self.require_no_rematch()?;
        if seats.iter().any(|seat| self.seating.handoffs(seat) >= Self::MAX_HANDOFFS) {
            return refuse(Code::NotAllowed, "This seat has had all its codes. Go on from a device that has it.");
        }
        let until = context.at + Self::HANDOFF_MS;
        Ok(seats.iter().map(|seat| Entry::Invited { seat: seat.into(), code: code.clone(), until }).collect())
    }

    /// Adds a key to the seats that a code opens, and so uses the code up.
    pub(super) fn redeem(&self, code: &SecretHash, key: &SecretHash, context: &Context) -> Decision {
        let seats = Seat::BOTH.into_iter().filter(|&seat| self.seating.is_opened_by_code(seat, code, context.at));
        let entries: Vec<_> = seats.map(|seat| Entry::Keyed { seat: seat.into(), key: key.clone() }).collect();
        if entries.is_empty() {
            return refuse(
                Code::BadCode,
                "That code is wrong, used or expired. Ask for a new one on the other device.",
            );
        }
        self.require_no_rematch().map(|()| entries)
    }

    /// Refuses a handoff once a rematch has begun. The rematch copied the keys when it began, so a key that was added
    /// here afterwards would not open it.
    fn require_no_rematch(&self) -> Result<(), Refusal> {
        self.next_room.map_or(Ok(()), |next| {
            refuse(Code::NotAllowed, &format!("A rematch has begun. Ask for a new code in room {next}."))
        })
    }
}
