//! The rules and the commands, in one screen.

use crate::error::Error;
use crate::plain::console::Console;
use crate::session::Room;

/// Prints the current game's rules, and the commands. For a player who has no files, saving prints the game.
pub(super) fn show(console: &mut Console, room: &Room, has_files: bool) -> Result<(), Error> {
    let game = &room.description;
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
    let offers = if !room.allows_takeback() {
        ("end", "offer to end now and count")
    } else {
        ("end, takeback", "offer to end now and count; ask to undo your last move")
    };
    let claim = ("claim, start", "with the other away: win a timed game; start paused clocks");
    let claim = room.state.days.is_none().then_some(claim);
    let elsewhere = if room.is_players_seat() {
        ("challenge WORD", "answer the latest challenge: accept, decline or block")
    } else {
        ("device", "get a code that takes your seat to another machine")
    };
    let is_friendly = room.state.tournament.is_none();
    let commands = [
        Some(square),
        Some(("board [N], moves", "show the board, now or after move N; list the moves")),
        Some(offers),
        is_friendly.then_some(("rematch", "after the end, offer another game with the seats swapped")),
        Some(("accept, decline", "answer an offer; withdraw takes back your own")),
        is_friendly.then_some(("resign, abort", "give up, and lose; call it off before both have moved")),
        (!is_friendly).then_some(("resign", "give up, and lose")),
        is_friendly.then_some(("hint, name TEXT", "suggest a move; give a name, if you have none")),
    ];
    let save = if has_files {
        ("save FILE", "save the game; transcript FILE, for other Othello programs")
    } else {
        ("save, transcript", "print the game; print its moves for other Othello programs")
    };
    let leaving = [elsewhere, save, ("quit", "leave for later; every move is already stored")];
    let chat = room.allows_chat.then_some(("say TEXT, mute", "chat; hide the chat until you type unmute"));
    for (command, meaning) in commands.into_iter().flatten().chain(claim).chain(leaving).chain(chat) {
        console.say(&format!("  {command:<18}{meaning}"))?;
    }
    Ok(())
}
