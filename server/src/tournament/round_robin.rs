//! A round robin's schedule, by the circle method: one place stands still, and the others turn by one in each round.

use super::Draw;

/// How many rounds it takes for everybody to meet once. With an odd number of players, each has a bye in one.
pub(super) fn rounds(players: usize) -> usize {
    players.next_multiple_of(2) - 1
}

/// Who meets whom after `rounds_before` rounds, as places in the field. Once all have met it starts again, with the seats
/// swapped. Over one cycle, nobody opens more than one game more or fewer than they go second.
pub(super) fn draw(players: usize, rounds_before: usize) -> Draw {
    let circle = rounds(players);
    let turn = rounds_before % circle;
    let is_return_game = rounds_before / circle % 2 == 1;
    let seated = |first, second, parity: usize| {
        if parity.is_multiple_of(2) == is_return_game { [second, first] } else { [first, second] }
    };
    // The place that stands still is `circle`. With an odd number of players it is empty, and its opponent has the bye.
    let mut draw = Draw::default();
    if circle < players {
        draw.pairs.push(seated(turn, circle, turn));
    } else {
        draw.bye = Some(turn);
    }
    for offset in 1..=circle / 2 {
        draw.pairs.push(seated((turn + offset) % circle, (turn + circle - offset) % circle, offset));
    }
    draw
}
