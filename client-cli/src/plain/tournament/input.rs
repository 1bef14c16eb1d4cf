//! What a typed line means between a tournament's games.

use crate::client::Followed;
use crate::plain::challenge::Answer;

/// One line, understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Blank,
    Standings,
    Pairings,
    /// Watches the game at this board.
    Watch(u32),
    Enter,
    Withdraw,
    /// Starts the next round.
    Next,
    /// The answer to a challenge, or to a call from another tournament.
    Answer(Answer),
    Quit,
}

impl Input {
    /// Reads a line. `None` if it is no command.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = line.to_lowercase();
        Some(match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Self::Blank,
            ["standings"] => Self::Standings,
            ["pairings" | "watch"] => Self::Pairings,
            ["watch", board] => Self::Watch(board.parse().ok()?),
            ["enter"] => Self::Enter,
            ["withdraw"] => Self::Withdraw,
            ["next"] => Self::Next,
            ["quit" | "exit" | "q"] => Self::Quit,
            _ => Self::Answer(Answer::parse(&line)?),
        })
    }
}

/// The sentence that lists the commands which apply now.
pub(super) fn advice(followed: &Followed) -> String {
    let commands = [
        followed.may_enter().then(|| "enter".to_owned()),
        followed.startable_round().map(|number| format!("next to start round {number}")),
        (followed.tournament.unfinished > 0).then(|| "watch and a board's number".to_owned()),
        Some("standings".to_owned()),
        followed.round().map(|_| "pairings".to_owned()),
        followed.is_entered().then(|| "withdraw".to_owned()),
    ];
    format!("Type {}, or quit.", commands.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
