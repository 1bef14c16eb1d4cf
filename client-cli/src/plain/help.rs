//! The rules and the commands, in one screen.

use oddclusters_protocol::Description;

use super::console::Console;
use crate::Error;

/// Explains the game in hand.
pub(super) fn show(console: &mut Console, game: &Description) -> Result<(), Error> {
    console.say(&game.title)?;
    game.rules.iter().chain(&game.opening).try_for_each(|rule| console.item(rule))?;
    let square = if game.is_lettered() {
        ("d3", "play a square: its column's letter and its row's number")
    } else {
        ("6,7", "play a row and a column, or answer Row: and then Col:")
    };
    console.say("Commands")?;
    [
        square,
        ("board", "show the board again; [ ] marks the last move"),
        ("end", "offer to end the game now and count"),
        ("accept, decline", "answer an offer"),
        ("resign", "give up, and lose"),
        ("save FILE", "write the game to a file, for `load` and `replay`"),
        ("quit", "leave for later; every move is already stored"),
    ]
    .iter()
    .try_for_each(|(command, meaning)| console.say(&format!("  {command:<17}{meaning}")))
}
