//! The first decision of a tournament: from its organiser's request to its terms.

use oddclusters_engine::Kind;
use oddclusters_protocol::{Code, Create, NewTournament, PairingSystem, Refusal, printable};

use super::entry::Terms;
use super::{Entry, Tournament};
use crate::room::{self, Account};

impl Tournament {
    /// The entries that open a tournament.
    pub(crate) fn plan(request: &NewTournament, organiser: Account) -> Result<Vec<Entry>, Refusal> {
        const FIRST_MOVE_SECONDS: u32 = 120;
        const DAY_SECONDS: u32 = 86_400;
        let system = request.system.try_into().map_err(|_| bad_request("Choose the system swiss or round_robin."))?;
        if let Some(fault) = fault(request) {
            return Err(bad_request(fault));
        }
        let games = game_terms(request, &organiser)?;
        let first_move_seconds = games.days.map(|days| days * DAY_SECONDS).or(request.first_move_seconds);
        let terms = Terms {
            name: request.name.trim().to_owned(),
            organiser,
            games,
            system,
            rounds: request.rounds,
            is_double: request.double,
            is_public: request.public,
            pause_seconds: request.pause_seconds,
            first_move_seconds: first_move_seconds.unwrap_or(FIRST_MOVE_SECONDS),
        };
        Ok(vec![Entry::Announced(terms.into())])
    }
}

/// What is wrong with the options that are a tournament's own, if anything is.
fn fault(request: &NewTournament) -> Option<String> {
    const LONGEST_PAUSE_SECONDS: u32 = 30 * 86_400;
    const LONGEST_FIRST_MOVE_SECONDS: u32 = 3 * 3_600;
    let name = request.name.trim();
    let is_swiss = request.system == PairingSystem::Swiss;
    let is_outside = |number: Option<u32>, most| number.is_some_and(|number| !(1..=most).contains(&number));
    let faults = [
        (!name.contains(char::is_alphanumeric), "A tournament needs a name, with a letter or a digit in it."),
        (
            name.chars().count() > NewTournament::MAX_NAME_CHARS,
            &format!("A tournament's name has at most {} characters. Make it shorter.", NewTournament::MAX_NAME_CHARS),
        ),
        (printable(name) != name, "A tournament's name cannot hold control characters. Type it again without them."),
        (request.clock.is_none() && request.days.is_none(), "A tournament needs a clock, or days for each move."),
        (!is_swiss && request.rounds.is_some(), "A round robin has the rounds that its entrants need. Give no number."),
        (is_swiss && request.double, "Nobody meets twice in a Swiss. Choose a round robin for that."),
        (
            is_outside(request.rounds, NewTournament::MAX_ROUNDS),
            &format!("A Swiss has from 1 to {} rounds.", NewTournament::MAX_ROUNDS),
        ),
        (request.pause_seconds > Some(LONGEST_PAUSE_SECONDS), "The pause between rounds is at most 30 days."),
        (
            is_outside(request.first_move_seconds, LONGEST_FIRST_MOVE_SECONDS),
            "The time for a first move is from one second to three hours.",
        ),
        (
            request.first_move_seconds.is_some() && request.days.is_some(),
            "In a slow game a first move has its days, as any move does. Give no other time for it.",
        ),
    ];
    faults.into_iter().find(|&(applies, _)| applies).map(|(_, fault)| fault.to_owned())
}

/// What the tournament's rooms are to be created with. Every game must end, so one that need not gets a turn limit.
fn game_terms(request: &NewTournament, organiser: &Account) -> Result<room::Terms, Refusal> {
    let kind: Kind = request.game.parse()?;
    let mut create = Create::default();
    create.game = Some(kind.id().to_owned());
    create.turns = request.turns.or_else(|| kind.description().match_turns?.try_into().ok());
    create.clock = request.clock;
    create.days = request.days;
    create.rated = request.rated;
    room::Terms::for_tournament(create, organiser).map_err(|refusal| bad_request(refusal.message))
}

/// A refusal of the options.
fn bad_request(message: impl Into<String>) -> Refusal {
    Refusal::new(Code::BadMessage, message)
}
