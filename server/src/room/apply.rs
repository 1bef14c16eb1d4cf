//! Applies stored entries to a room. Loading a room does the same for every row of its log.

use oddclusters_protocol::{ChatLine, Event, Offer, Outcome, RoomId, Seat, Square, Step, TimeControl};

use super::seating::{Occupant, Person, Seating};
use super::{Chat, Clock, DoneActions, Entry, ReplayError, Room};

impl Room {
    /// Rebuilds a room from the time and the text of each row of its log.
    pub(crate) fn replay<'a>(rows: impl IntoIterator<Item = (i64, &'a str)>) -> Result<Self, ReplayError> {
        let mut rows = rows.into_iter();
        let (created_at, first) = rows.next().ok_or(ReplayError::Misplaced)?;
        let mut room = Self::open(Entry::decode(first)?, created_at)?;
        for (at, text) in rows {
            room.apply(Entry::decode(text)?, at, &mut drop)?;
        }
        Ok(room)
    }

    /// Makes a room from the entries and the time of its log's first row.
    pub(crate) fn open(entries: Vec<Entry>, at: i64) -> Result<Self, ReplayError> {
        let mut entries = entries.into_iter();
        let Some(Entry::Created(terms)) = entries.next() else { return Err(ReplayError::Misplaced) };
        let mut room = Self {
            seq: 0,
            step: Step(0),
            game: terms.new_game()?,
            clock: terms.clock.map(|[initial_ms, increment_ms]| Clock::new(TimeControl { initial_ms, increment_ms })),
            terms: *terms,
            created_at: at,
            ended_at: None,
            is_declined: false,
            movers: Vec::new(),
            has_moved: [false; 2],
            chat: Chat::default(),
            next_room: None,
            seating: Seating::default(),
            offers: Vec::new(),
            offered: Vec::new(),
            declined: Vec::new(),
            done_actions: DoneActions::default(),
            result: None,
        };
        room.apply(entries, at, &mut drop)?;
        room.has_moved = [false; 2];
        Ok(room)
    }

    /// Applies the entries of a row that was made at the time `at`, and passes the events for clients to `emit`. After
    /// an error the room is half changed, and must be dropped.
    pub(crate) fn apply(
        &mut self,
        entries: impl IntoIterator<Item = Entry>,
        at: i64,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), ReplayError> {
        self.seq += 1;
        entries.into_iter().try_for_each(|entry| self.apply_entry(entry, emit))?;
        self.ended_at = self.ended_at.or(self.result.map(|_| at));
        Ok(())
    }

    /// Applies one entry, and passes its events to `emit`.
    fn apply_entry(&mut self, entry: Entry, emit: &mut impl FnMut(Event)) -> Result<(), ReplayError> {
        match entry {
            Entry::Created(_) => return Err(ReplayError::Misplaced),
            Entry::Moved(..) | Entry::TookBack { .. } | Entry::Ended { .. } if self.result.is_some() => {
                return Err(ReplayError::Misplaced);
            }
            Entry::Seated { seat, name, key } => {
                self.seat(seat.into(), Occupant::Person(Person { name, keys: vec![key], ..Person::default() }))?;
                emit(Event::Joined { seat: seat.into() });
            }
            Entry::PlayerSeated { seat, name, account } => {
                self.seat(seat.into(), Occupant::Person(Person::signed_in(name, account)))?;
                emit(Event::Joined { seat: seat.into() });
            }
            Entry::Adopted { seat, name, account } => {
                *self.seating.person_mut(seat.into()).ok_or(ReplayError::Misplaced)? = Person::signed_in(name, account);
                emit(Event::Adopted { seat: seat.into() });
            }
            Entry::InvitationDeclined => self.is_declined = true,
            Entry::Computer { seat, level } => self.seat(seat.into(), Occupant::Computer(level))?,
            Entry::Invited { seat, code, until } => {
                let person = self.seating.person_mut(seat.into()).ok_or(ReplayError::Misplaced)?;
                person.handoff_code = Some((code, until));
                person.handoffs += 1;
            }
            Entry::Keyed { seat, key } => {
                let person = self.seating.person_mut(seat.into()).ok_or(ReplayError::Misplaced)?;
                person.handoff_code = None;
                person.handoffs = person.handoffs.max(person.keys.len() as u32);
                person.keys.push(key);
                emit(Event::Redeemed { seat: seat.into() });
            }
            Entry::Moved(row, column) => {
                let made = self.game.play(Square::new(row, column))?;
                self.movers.push(made.seat);
                self.has_moved[made.seat] = true;
                self.begin_step();
                made.events().for_each(emit);
            }
            Entry::TookBack { keep } => {
                let undone = self.movers.len().checked_sub(keep).ok_or(ReplayError::Misplaced)?;
                self.game.rewind(keep);
                self.movers.truncate(keep);
                self.begin_step();
                emit(Event::TakenBack { moves: undone as u32 });
            }
            Entry::Timed(left, timer) => {
                let clock = self.clock.as_mut().ok_or(ReplayError::Misplaced)?;
                clock.left = left;
                clock.timer = timer;
                clock.is_paused &= timer.is_none();
            }
            Entry::Paused => {
                self.clock.as_mut().ok_or(ReplayError::Misplaced)?.is_paused = true;
                emit(Event::Paused);
            }
            Entry::Resumed => {
                self.clock.as_mut().ok_or(ReplayError::Misplaced)?.is_paused = false;
                emit(Event::Resumed);
            }
            Entry::Said { seat, text, at } => {
                self.chat.add(at, ChatLine::new(self.seq, seat.into(), &text));
                emit(Event::Chat { seat: seat.into(), text });
            }
            Entry::Rematched { room } => {
                let room = *self.next_room.insert(RoomId::from_bits(room));
                self.offers.clear();
                emit(Event::Rematch { room });
            }
            Entry::Offered { seat, what } => {
                let offer = Offer::new(seat.into(), what.into());
                self.offers.push(offer);
                self.offered.push(offer);
                emit(Event::Offered { seat: offer.seat, what: offer.what });
            }
            Entry::Declined { seat, what, why } => {
                let seat = Seat::from(seat);
                let what = what.into();
                let offer = Offer::new(seat.other(), what);
                self.offers.retain(|&open| open != offer);
                self.declined.push(offer);
                emit(Event::Declined { seat, what, why });
            }
            Entry::Withdrew { seat, what } => {
                let offer = Offer::new(seat.into(), what.into());
                self.offers.retain(|&open| open != offer);
                emit(Event::Withdrawn { seat: offer.seat, what: offer.what });
            }
            Entry::Named { seat, name } => {
                self.seating.person_mut(seat.into()).ok_or(ReplayError::Misplaced)?.name = Some(name);
                emit(Event::Named { seat: seat.into() });
            }
            Entry::Done(seat, id) => self.done_actions.add(seat.into(), id),
            Entry::Ended { winner, reason } => {
                self.result = Some(Outcome::new(winner.map(Seat::from), reason.into()));
                self.offers.clear();
                emit(Event::Ended);
            }
        }
        Ok(())
    }

    /// Fills a seat that must be free.
    fn seat(&mut self, seat: Seat, occupant: Occupant) -> Result<(), ReplayError> {
        self.seating.take(seat, occupant).then_some(()).ok_or(ReplayError::Misplaced)
    }

    /// Starts the step of a new position. The offers that were made in the old position lapse.
    fn begin_step(&mut self) {
        self.step.0 += 1;
        self.offers.clear();
        self.offered.clear();
        self.declined.clear();
    }
}
