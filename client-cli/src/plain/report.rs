//! What plain mode prints of a game: who plays, how to invite, and each change.

use oddclusters_protocol::{Description, Event, RoomId, Seat, State, printable};

use super::board;
use super::console::Console;
use crate::book::Place;
use crate::{Error, Settings, invitation, wording};

/// Says who has which piece.
pub(super) fn players(console: &mut Console, state: &State, game: &Description, own: &[Seat]) -> Result<(), Error> {
    for seat in Seat::BOTH {
        let who = match &state.players[seat] {
            None => format!("{seat}: the seat is free"),
            Some(player) if player.name == seat.to_string() => player.name.clone(),
            Some(player) => format!("{seat}: {}", player.name),
        };
        let you = if own == [seat] { " (you)" } else { "" };
        let words = printable(&format!("{who}{you}, {}", game.pieces[seat].colour));
        console.draw(&format!("  {} {words}\n", console.look().piece(seat, game)))?;
    }
    Ok(())
}

/// Says what the other player must type.
pub(super) fn invitation(console: &mut Console, room: RoomId, place: &Place, settings: &Settings) -> Result<(), Error> {
    let servers = invitation::servers(place);
    let Some((likeliest, others)) = servers.split_first() else {
        console.explain(match place {
            Place::Private => "Only this machine can join this room. To play across a network, use `oddclusters host`.",
            _ => "This machine has no network address, so only it can join this room.",
        })?;
        console.say("In another terminal, the other player types:")?;
        return console.say(&format!("  {} join {room}{}", settings.program, settings.options));
    };
    console.say(if likeliest.is_loopback() {
        "The other player, on this machine, types:"
    } else {
        "The other player types:"
    })?;
    console.say(&format!("  oddclusters join {}", likeliest.link(room)))?;
    if !others.is_empty() {
        console.say("From this machine's other networks:")?;
        others.iter().try_for_each(|server| console.say(&format!("  oddclusters join {}", server.link(room))))?;
    }
    match place {
        Place::Hosted(_) => console.say("While you are away, the game is paused."),
        _ => Ok(()),
    }
}

/// Tells the events, and only then shows the board that they led to, and the result.
pub(super) fn change(console: &mut Console, events: &[Event], state: &State, game: &Description) -> Result<(), Error> {
    let has_moved = events.iter().any(|event| matches!(event, Event::Placed { .. }));
    if has_moved {
        console.say("")?;
    }
    events.iter().filter_map(|event| wording::event(event, state, game)).try_for_each(|line| console.say(&line))?;
    if has_moved { position(console, state, game) } else { result(console, state) }
}

/// Shows the board and the counts, and the result if there is one.
pub(super) fn position(console: &mut Console, state: &State, game: &Description) -> Result<(), Error> {
    console.draw(&board::draw(state, game, console.look()))?;
    result(console, state)
}

/// Says how the game ended, if it has.
fn result(console: &mut Console, state: &State) -> Result<(), Error> {
    state.result.iter().flat_map(|&result| wording::ending(result, state)).try_for_each(|line| console.say(&line))
}
