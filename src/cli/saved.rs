//! The arguments of the commands that read a saved game.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use oddclusters_client_cli::{Opening, Source};
use oddclusters_engine::Kind;

/// The arguments of `study`.
#[derive(Debug, clap::Args)]
pub(crate) struct StudyOptions {
    /// A file, - for standard input, a room's ID, a link, or the moves or the position itself [default: ask]
    #[arg(value_name = "GAME", allow_hyphen_values = true)]
    pub(crate) what: Option<String>,
    /// The game, where that does not say
    #[arg(long, requires = "what")]
    pub(crate) game: Option<Kind>,
}

/// The arguments of `replay`.
#[derive(Debug, clap::Args)]
pub(crate) struct ReplayOptions {
    #[command(flatten)]
    pub(crate) file: FileOptions,
    /// Print each game's last position as a line of JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Print each game as the one line of moves that other Othello programs take
    #[arg(long, conflicts_with = "json")]
    pub(crate) transcript: bool,
}

/// The arguments of `analyse`.
#[derive(Debug, clap::Args)]
pub(crate) struct AnalyseOptions {
    #[command(flatten)]
    pub(crate) file: FileOptions,
    /// Value every legal move of the position after N moves, and give the best line
    #[arg(long, value_name = "N")]
    pub(crate) at: Option<usize>,
    /// Print the result as one line of JSON
    #[arg(long)]
    pub(crate) json: bool,
}

/// Which saved game.
#[derive(Debug, clap::Args)]
pub(crate) struct SavedOptions {
    /// The saved game, or - for standard input; `replay` and `analyse` also take a room's ID or a link
    pub(crate) file: PathBuf,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    pub(crate) number: Option<NonZeroUsize>,
}

/// Which saved game, for a command that starts no room.
#[derive(Debug, clap::Args)]
pub(crate) struct FileOptions {
    #[command(flatten)]
    pub(crate) saved: SavedOptions,
    /// The game, where the file does not say
    #[arg(long)]
    pub(crate) game: Option<Kind>,
}

impl StudyOptions {
    /// What to open, if anything was named. `is_file` says whether a text is a file's name.
    pub(crate) fn into_opening(self, is_file: impl FnOnce(&str) -> bool) -> Option<Opening> {
        let text = self.what?;
        Some(if text == "-" || is_file(&text) {
            Opening::File(SavedOptions { file: text.into(), number: None }.into_source(self.game))
        } else {
            Opening::Text { text, game: self.game.map(|kind| kind.id().to_owned()) }
        })
    }
}

impl SavedOptions {
    /// Names the saved game for the client. `game` is the kind of game to assume if the file names none.
    pub(crate) fn into_source(self, game: Option<Kind>) -> Source {
        Source {
            file: self.file,
            text: None,
            game: game.map(|kind| kind.id().to_owned()),
            number: self.number.map(usize::from),
            at: None,
        }
    }
}
