//! Keeps the browser client's `protocol.d.ts` the same as these types.

use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS};

/// The declarations of the listed types, each under its comment.
macro_rules! declarations {
    ($config:expr, $($name:ident)*) => {
        [$(format!("{}export {}\n", crate::$name::docs().unwrap_or_default(), crate::$name::decl($config))),*]
    };
}

/// The text of `protocol.d.ts`.
fn generate() -> String {
    let declarations = declarations!(
        &Config::new().with_large_int("number"),
        ActionId Analysis Verdict ChatLine ChatText ClientMessage Clocks Code Create Description Diagram Envelope Event
        Feature First Games Grade Grid Handoff HandoffCode History Layout Level Listing Lobby Name Offer Opponent Outcome
        PastMove Piece Player PlayerKind Presence Presets Proposal Reason RecordEntry Records Refusal RoomId SavedGame
        Seat Series ServerMessage Square State Status Step TimeControl Token Update Welcome
        Accounts Credentials GameList GameSummary GuestSeat Invitation Ladder LadderEntry Me PasswordCheck Profile Rating
        RatingChange Secret Seek SessionEntry SignUp SignedIn Tally Topic
        EntrantStatus NamedPlayer NewRound NewTournament Pairing PairingSystem Points Round SetResult Standing Tournament
        TournamentBoards TournamentEnding TournamentGame TournamentId TournamentList TournamentSummary Withdrawal
        Line LinePage LinePosition SquareValue Study StudyGame Values
    );
    let header = "// The protocol's types, generated from the Rust ones. To write this file again:\n\
        //   UPDATE_TYPES=1 cargo test --package oddclusters-protocol --lib\n";
    format!("{header}\n{}", declarations.join("\n")).lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// With `UPDATE_TYPES` set, this writes the file first.
#[test]
fn the_browsers_types_are_up_to_date() {
    let folder = Path::new("../client-web/types");
    // A packaged crate has no browser client beside it.
    if !folder.exists() {
        return;
    }
    let file = folder.join("protocol.d.ts");
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&file, generate()).unwrap();
    }
    let is_current = fs::read_to_string(&file).unwrap().lines().eq(generate().lines());
    assert!(is_current, "{} is out of date. Run this test again with UPDATE_TYPES=1.", file.display());
}
