//! What plain mode prints of a game: who plays, how to invite, and each change.

use std::time::Duration;

use oddclusters_protocol::{Event, Handoff, RoomId, Seat, printable};

use super::board;
use super::console::Console;
use crate::client::{Invitation, Settings, SshInvitation};
use crate::error::Error;
use crate::storage::Place;
use crate::text::{Label, Narrator};

/// Says who has which piece, and so which count. The counts go by seat, whatever the players are called.
pub(super) fn players(console: &mut Console, narrator: Narrator<'_>) -> Result<(), Error> {
    let Narrator { state, game, own, .. } = narrator;
    for seat in Seat::BOTH {
        let who = match (&state.players[seat], narrator.label(seat)) {
            (None, _) if let Some(invited) = &state.invitation => format!("{seat}: kept for {}", invited.player),
            (None, _) => format!("{seat}: the seat is free"),
            (_, Label::You) => seat.to_string(),
            (_, Label::Opponent) => format!("{seat} (your opponent)"),
            (_, Label::Name(name)) if name == seat.to_string() => name,
            (Some(player), Label::Name(name)) if player.unnamed => format!("{name}, counted in this game as {seat}"),
            (_, Label::Name(name)) => format!("{seat}: {name}"),
        };
        let you = if own == [seat] { " (you)" } else { "" };
        let tag = narrator.tag(seat).map(|tag| format!(", a {tag}")).unwrap_or_default();
        let words = printable(&format!("{who}{you}, {}{tag}", game.pieces[seat].colour));
        console.draw(&format!("  {} {words}\n", console.style().piece(seat, game)))?;
    }
    Ok(())
}

/// Says what the other player must type.
pub(super) fn invitation(console: &mut Console, room: RoomId, place: &Place, settings: &Settings) -> Result<(), Error> {
    let Invitation { commands, ssh, link, note, .. } = Invitation::new(room, None, place, settings);
    if let (None, Some(note)) = (&link, note) {
        console.explain(note)?;
    }
    console.say(match place.servers().first().filter(|_| link.is_some()) {
        None => "In another terminal, the other player types:",
        Some(server) if server.is_loopback() => "The other player, on this machine, types:",
        Some(_) => "The other player types:",
    })?;
    for (index, command) in commands.iter().enumerate() {
        if index == 1 {
            console.say("From this machine's other networks:")?;
        }
        console.say(&format!("  {command}"))?;
    }
    ssh_command(console, ssh)?;
    if let (Some(_), Some(note)) = (&link, note) {
        console.say(note)?;
    }
    Ok(())
}

/// Gives the command that enters the room over ssh, if there is one.
fn ssh_command(console: &mut Console, ssh: Option<SshInvitation>) -> Result<(), Error> {
    let Some(SshInvitation { command, host_key }) = ssh else { return Ok(()) };
    console.say("Or, with nothing installed:")?;
    console.say(&format!("  {command}"))?;
    host_key.map_or(Ok(()), |key| console.say(&format!("The host key is {key}")))
}

/// Says what to type on the other device.
pub(super) fn handoff(
    console: &mut Console,
    handoff: Handoff,
    room: RoomId,
    place: &Place,
    settings: &Settings,
) -> Result<(), Error> {
    let Invitation { commands, ssh, note, .. } = Invitation::new(room, Some(handoff.code), place, settings);
    let minutes = handoff.expires_in_ms.div_ceil(60_000);
    console.explain(&format!("Whoever types this within {minutes} minutes can play your seat. It works once."))?;
    for command in &commands {
        console.say(&format!("  {command}"))?;
    }
    ssh_command(console, ssh)?;
    if let Some(note) = note {
        console.explain(note)?;
    }
    Ok(())
}

/// Whether an event calls for a new picture of the board.
pub(super) fn changes_board(event: &Event) -> bool {
    matches!(event, Event::Placed { .. } | Event::TakenBack { .. })
}

/// Tells the events, and only then shows the board that they led to, and the result.
pub(super) fn change(console: &mut Console, happened: &[Event], narrator: Narrator<'_>) -> Result<(), Error> {
    if happened.iter().any(changes_board) {
        console.say("")?;
        events(console, happened, narrator)?;
        return position(console, narrator, Duration::ZERO);
    }
    events(console, happened, narrator)?;
    // The time for a first move starts with the update that seats the opponent, or with one that has no event.
    if happened.iter().all(|event| matches!(event, Event::Joined { .. }))
        && let Some(limit) = narrator.first_move_limit(Duration::ZERO)
    {
        console.say(&limit)?;
    }
    if happened.contains(&Event::Ended) { result(console, narrator) } else { Ok(()) }
}

/// Tells events, a line each.
pub(super) fn events(console: &mut Console, events: &[Event], narrator: Narrator<'_>) -> Result<(), Error> {
    events.iter().filter_map(|event| narrator.event(event)).try_for_each(|line| console.say(&line))
}

/// Shows the board, the counts, the clocks of a state of this age, and the result if there is one.
pub(super) fn position(console: &mut Console, narrator: Narrator<'_>, age: Duration) -> Result<(), Error> {
    console.draw(&board::draw(narrator.state, narrator.game, console.style()))?;
    for line in narrator.clocks(age).into_iter().chain(narrator.first_move_limit(age)) {
        console.say(&line)?;
    }
    result(console, narrator)
}

/// Says how the game ended, if it has, and how that leaves a series.
fn result(console: &mut Console, narrator: Narrator<'_>) -> Result<(), Error> {
    let Some(result) = narrator.state.result else { return Ok(()) };
    narrator.ending(result).into_iter().chain(narrator.series()).try_for_each(|line| console.say(&line))
}
