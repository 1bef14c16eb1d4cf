//! The first decision of a room: from `create` and its saved game to the opening entries.

use oddclusters_engine::{Game, GameFile, Kind, Record};
use oddclusters_protocol::{Code, Create, First, Name, Opponent, PlayerKind, Refusal, Seat, TimeControl};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::decide::refuse;
use super::entry::Terms;
use super::{Account, Entrant, Entry, Room};

/// A request for a room, with the people in it looked up.
#[derive(Debug)]
pub(crate) struct NewRoom {
    pub(crate) create: Create,
    pub(crate) creator: Entrant,
    /// The player whom `create.invite` names.
    pub(crate) invited: Option<Account>,
}

impl Room {
    /// The entries that open a room. `random` tosses the coin where there is no seed.
    ///
    /// A timed room on a private server pauses while its players are away.
    pub(crate) fn plan(request: &NewRoom, random: u64, is_private: bool) -> Result<Vec<Entry>, Refusal> {
        let NewRoom { create, creator, .. } = request;
        if create.seed.is_some_and(|seed| seed > Create::MAX_SEED) {
            return Err(bad_message(format!("A seed is at most {}.", Create::MAX_SEED)));
        }
        let record = starting_point(create)?;
        let (opponent, seat) = sides(create, &record, random)?;
        let terms = terms(request, &record, is_private)?;
        allow_terms(request, &terms, record.game.kind(), opponent)?;
        let mut game = terms.new_game().expect("the record has started from this position");
        let person = |seat: Seat, given: Option<&Name>| {
            // Against the computer, the record's one person keeps their name in either seat.
            let is_swapped = opponent == Opponent::Computer && record.kinds[seat] == Some(PlayerKind::Computer);
            let recorded_seat = if is_swapped { seat.other() } else { seat };
            let name = given.cloned().map_or_else(|| recorded_name(&record, recorded_seat), |name| Ok(Some(name)))?;
            Ok::<_, Refusal>(Entry::seated(seat, name.as_ref(), creator))
        };
        let level = create.level.or(record.level.filter(|_| opponent == Opponent::Computer)).unwrap_or_default();
        let level = level.try_into().map_err(|_| {
            bad_message("This server has no such level. Choose random, easy, medium, hard, expert or master.")
        })?;

        let mut entries = vec![Entry::Created(terms.into())];
        entries.push(match creator.account() {
            Some(_) => Entry::seated_as_self(seat, None, creator),
            None => person(seat, create.name.as_ref())?,
        });
        match opponent {
            Opponent::Computer => entries.push(Entry::Computer { seat: seat.other().into(), level }),
            Opponent::Local => entries.push(person(seat.other(), None)?),
            _ => {}
        }
        for &square in record.game.moves() {
            game.play(square).map_err(|_| bad_record("The saved game is past that turn limit. Allow more turns."))?;
            entries.push(Entry::Moved(square.row, square.column));
        }
        entries.extend(game.outcome().map(Entry::ended));
        Ok(entries)
    }
}

impl Entry {
    /// The entry for somebody who sits down: a player under their account's name, and a guest under the one given.
    pub(super) fn seated_as_self(seat: Seat, name: Option<&Name>, entrant: &Entrant) -> Self {
        let own_name = entrant.account().and_then(|account| account.name.parse().ok());
        Self::seated(seat, own_name.as_ref().or(name), entrant)
    }

    /// The entry that gives somebody a seat under this name. An empty name is none.
    fn seated(seat: Seat, name: Option<&Name>, entrant: &Entrant) -> Self {
        let seat = seat.into();
        let name = name.map(Name::to_string).filter(|name| !name.is_empty());
        match entrant.account() {
            Some(account) => Self::PlayerSeated { seat, name, account: account.clone() },
            None => Self::Seated { seat, name, key: entrant.key.clone() },
        }
    }
}

/// The room's options. Where `create` is silent, they are as they were in the record.
fn terms(request: &NewRoom, record: &Record, is_private: bool) -> Result<Terms, Refusal> {
    const DAY_MS: u64 = 86_400_000;
    let create = &request.create;
    let kind = record.game.kind();
    let turns = create.turns.or(record.game.turns());
    if let (true, None, Some(turns)) = (create.public, turns, kind.description().match_turns) {
        return Err(bad_message(format!(
            "A public game must have an end. Give this one a turn limit, such as {turns}."
        )));
    }
    let clock = match create.days {
        Some(days @ 1..=Create::MAX_DAYS) => {
            Some(TimeControl { initial_ms: u64::from(days) * DAY_MS, increment_ms: 0 })
        }
        Some(_) => return Err(bad_message(format!("A slow game has from 1 to {} days a move.", Create::MAX_DAYS))),
        None => create.clock.or(record.clock).map(TimeControl::checked).transpose()?,
    };
    Ok(Terms {
        game: kind.id().to_owned(),
        turns,
        seed: create.seed,
        clock: clock.map(|clock| [clock.initial_ms, clock.increment_ms]),
        public: create.public,
        pauses: is_private && clock.is_some() && create.days.is_none(),
        series: None,
        rated: create.rated,
        days: create.days,
        invited: request.invited.clone(),
        start: record.game.own_start().map(|start| start.to_string()),
        tags: record.tags.clone(),
        tournament: None,
    })
}

/// Refuses a rated game, a slow game or a challenge whose other options do not suit it.
fn allow_terms(request: &NewRoom, terms: &Terms, kind: Kind, opponent: Opponent) -> Result<(), Refusal> {
    let NewRoom { create, creator, invited } = request;
    let is_remote = opponent == Opponent::Human;
    let has_end = terms.turns.is_some() || kind.description().match_turns.is_none();
    let faults = [
        (create.days.is_some() && create.clock.is_some(), "A game has a clock, or days for each move. Choose one."),
        (create.days.is_some() && !is_remote, "A slow game is against a person on another device."),
        (create.rated && creator.account().is_none(), "A rated game is between players. Sign in first."),
        (create.rated && !is_remote, "A rated game is against a player on another device."),
        (create.rated && create.record.is_some(), "A rated game begins at the start, and not from a saved game."),
        (create.rated && terms.clock.is_none(), "A rated game needs a clock, or days for each move."),
        (create.rated && !has_end, "A rated game must have an end. Give this one a turn limit."),
        (invited.is_some() && !is_remote, "A challenge is to a player on another device."),
        (invited.is_some() && create.public, "A challenge is for one player, so the lobby cannot list it."),
        (invited.is_some() && invited.as_ref() == creator.account(), "You cannot challenge yourself."),
    ];
    if let Some((_, fault)) = faults.into_iter().find(|&(applies, _)| applies) {
        return refuse(Code::NotAllowed, fault);
    }
    invited.as_ref().map_or(Ok(()), |invited| creator.allow_meeting(invited))
}

/// The saved game to continue, or else an empty one.
fn starting_point(create: &Create) -> Result<Record, Refusal> {
    let kind = create.game.as_deref().map(str::parse::<Kind>).transpose()?;
    let Some(text) = &create.record else {
        let kind = kind.ok_or_else(|| bad_message("`create` needs a `game`, or a `record` that names one."))?;
        return Ok(Record::new(Game::new(kind, None)));
    };
    let file = GameFile::from_text(text.clone());
    let mut games = file.games(kind);
    let record = games.next().ok_or_else(|| bad_record("The record is empty. Send a saved game."))?;
    let mut record = record.map_err(|error| bad_record(format!("The saved game, {error}")))?;
    if let Some(at) = create.at {
        let moves = record.game.moves().len();
        if at as usize > moves {
            return Err(bad_record(format!("The saved game has no move {at}. Choose from 0 to {moves}.")));
        }
        record.truncate(at as usize);
    }
    match kind {
        _ if games.next().is_some() => Err(bad_record("The record holds more than one game. Send just one.")),
        Some(kind) if kind != record.game.kind() => {
            Err(bad_record(format!("The saved game is {}, not {}.", record.game.kind().id(), kind.id())))
        }
        _ => Ok(record),
    }
}

/// The kind of opponent and the creator's seat. Where `create` is silent, they are as they were in the record.
fn sides(create: &Create, record: &Record, random: u64) -> Result<(Opponent, Seat), Refusal> {
    let (recorded_opponent, recorded_seat) = match (record.kinds, record.seat) {
        ([_, Some(PlayerKind::Computer)], _) => (Opponent::Computer, Seat::First),
        ([Some(PlayerKind::Computer), _], _) => (Opponent::Computer, Seat::Second),
        (_, Some(seat)) => (Opponent::Human, seat),
        ([Some(_), Some(_)], None) => (Opponent::Local, Seat::First),
        _ => (Opponent::Computer, Seat::First),
    };
    let opponent = create.opponent.or(create.record.is_some().then_some(recorded_opponent));
    let opponent = opponent.ok_or_else(|| bad_message("`create` needs an `opponent`: human, computer or local."))?;
    let seat = match create.first {
        None => recorded_seat,
        Some(First::Opponent) => Seat::Second,
        Some(First::Random) => {
            Seat::BOTH[usize::from(Xoshiro256PlusPlus::seed_from_u64(create.seed.unwrap_or(random)).random::<bool>())]
        }
        Some(_) => Seat::First,
    };
    Ok((opponent, seat))
}

/// The name of the person who had this seat in the record.
fn recorded_name(record: &Record, seat: Seat) -> Result<Option<Name>, Refusal> {
    let name = record.names[seat].as_ref().filter(|_| record.kinds[seat] != Some(PlayerKind::Computer));
    name.map(|name| name.parse()).transpose().map_err(|fault| bad_record(format!("The saved game, {seat}: {fault}")))
}

/// A refusal of the options.
fn bad_message(message: impl Into<String>) -> Refusal {
    Refusal::new(Code::BadMessage, message)
}

/// A refusal of the saved game.
fn bad_record(message: impl Into<String>) -> Refusal {
    Refusal::new(Code::BadRecord, message)
}
