//! The ways in which a program forfeits a game.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use oddclusters_protocol::printable;

/// What a program did wrong. Each message is written to follow the program's name.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Fault {
    #[error("cannot start ({0}). Check its path, and that it may be executed.")]
    Unstartable(io::Error),
    #[error("crashed or quit ({0}). It must keep running until its input ends.")]
    Crashed(ExitStatus),
    #[error("closed its output. It must keep answering until its input ends.")]
    Closed,
    #[error("hung: no answer came in {} s. It must flush each line, or have a longer --timeout.", .0.as_secs_f64())]
    Hung(Duration),
    #[error("flooded its output with more than one answer. Anything else belongs on standard error.")]
    Flooded,
    #[error("answered nonsense: \"{}\". It must name a square, such as {example}.", excerpt(answer))]
    Nonsense { answer: String, example: &'static str },
    #[error("answered an illegal square: {}.", excerpt(.0))]
    Illegal(String),
    #[error("answered nonsense: \"{}\". A GTP reply starts with = or ?.", excerpt(.0))]
    NotGtp(String),
    #[error("refused `{command}`: \"{}\".", excerpt(reply))]
    Refused { command: String, reply: String },
    #[error("cannot play this game: it starts from a position of its own, which GTP cannot set up.")]
    OwnStart,
    #[error("gave up.")]
    Resigned,
}

/// The start of a program's output, made safe to quote.
fn excerpt(text: &str) -> String {
    printable(&text.chars().take(60).collect::<String>())
}
