//! The rules and the commands, in one screen.

use oddclusters_protocol::Description;

use crate::error::Error;
use crate::plain::console::Console;

/// Prints the current game's rules, and the commands.
pub(super) fn show(console: &mut Console, game: &Description) -> Result<(), Error> {
    console.say(&game.title)?;
    for rule in game.rules.iter().chain(&game.opening) {
        console.item(rule)?;
    }
    let square = if game.is_lettered() {
        ("d3", "play a square: its column's letter and its row's number")
    } else {
        ("6,7", "play a row and a column, or answer Row: and then Col:")
    };
    console.say("Commands")?;
    let commands = [
        square,
        ("board [N], moves", "show the board, now or after move N; list the moves"),
        ("end, takeback", "offer to end now and count; ask to undo your last move"),
        ("rematch", "after the end, offer another game with the seats swapped"),
        ("accept, decline", "answer an offer"),
        ("resign, abort", "give up, and lose; call it off before both have moved"),
        ("hint, claim", "suggest a move; win a timed game that the other has left"),
        ("say TEXT, mute", "chat; hide the chat until you type unmute"),
        ("device", "get a code that takes your seat to another machine"),
        ("save FILE", "save the game; transcript FILE, for other Othello programs"),
        ("quit", "leave for later; every move is already stored"),
    ];
    for (command, meaning) in commands {
        console.say(&format!("  {command:<18}{meaning}"))?;
    }
    Ok(())
}
