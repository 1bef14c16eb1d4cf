//! Events and results as sentences.

use oddclusters_protocol::{Description, Event, Outcome, Proposal, Reason, Seat, Square, State};

/// What to say of an event, given the state that came with it. The end has [`ending`] instead.
pub(crate) fn event(event: &Event, state: &State, game: &Description) -> Option<String> {
    Some(match event {
        Event::Joined { seat } => format!("{} has joined.", state.name(*seat)),
        Event::Placed { seat, square } => format!("{} plays {}.", state.name(*seat), game.name(*square)?),
        Event::EvenCluster { seat, squares } => {
            let (name, size) = (state.name(*seat), squares.len());
            format!("{name} made an even cluster of {size}, which is cleared: {}.", list(squares, game))
        }
        Event::Flipped { squares, .. } => format!("That flips {}.", list(squares, game)),
        Event::Offered { seat, what } => format!("{} offers {}.", state.name(*seat), proposal(*what)?),
        Event::Declined { seat, why, .. } => {
            format!("{} declines. {}", state.name(*seat), why.as_deref().unwrap_or_default()).trim_end().to_owned()
        }
        _ => return None,
    })
}

/// Completes "Ada offers …".
pub(crate) fn proposal(what: Proposal) -> Option<&'static str> {
    match what {
        Proposal::End => Some("to end the game and count"),
        _ => None,
    }
}

/// Why the game ended, and then who won.
pub(crate) fn ending(result: Outcome, state: &State) -> [String; 2] {
    let loser = state.name(result.winner.map_or(Seat::First, Seat::other));
    let (why, is_counted) = match result.reason {
        Reason::BoardFull => ("The board is full.".to_owned(), true),
        Reason::Agreed => ("The players agreed to end and count.".to_owned(), true),
        Reason::TurnLimit => ("That was the last turn.".to_owned(), true),
        Reason::Resigned => (format!("{loser} resigned."), false),
        _ => ("The game is over.".to_owned(), false),
    };
    let verdict = match result.winner {
        Some(winner) if is_counted => {
            let [own, other] = [winner, winner.other()].map(|seat| state.score[seat]);
            format!("Congratulations to {}, who wins {own} to {other}!", state.name(winner))
        }
        Some(winner) => format!("Congratulations to {}, who wins!", state.name(winner)),
        None if is_counted => format!("It is a draw, {} each.", state.score[0]),
        None => "Nobody wins.".to_owned(),
    };
    [why, verdict]
}

/// Which turn is being played, where there is a limit.
pub(crate) fn turn(state: &State) -> Option<String> {
    state.turns.filter(|_| state.result.is_none()).map(|turns| format!("Turn {} of {turns}", state.moves / 2 + 1))
}

/// Squares by name. A name with a comma in it is set off by spaces alone.
fn list(squares: &[Square], game: &Description) -> String {
    let names: Vec<_> = squares.iter().filter_map(|&square| game.name(square)).collect();
    names.join(if game.is_lettered() { ", " } else { "  " })
}
