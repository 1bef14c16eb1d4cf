//! The engine's saved games, as the client's crate takes them.

use std::num::NonZeroUsize;
use std::sync::Arc;

use oddclusters_client_cli::{SavedGame, SavedGames};
use oddclusters_engine::{Kind, Record, Review};
use oddclusters_protocol::{Description, Level, Line, PastMove, Update, Verdict};
use tokio::sync::mpsc;

use crate::saved_file::SavedFile;

/// Describes each of the engine's games, with its diagrams.
pub(crate) fn guides() -> Vec<Description> {
    Kind::ALL.iter().map(|kind| kind.guide()).collect()
}

/// Reads the first game of a record's text. `None` if it cannot be read.
pub(crate) fn parse(record: &str) -> Option<Box<dyn SavedGame>> {
    Some(Box::new(EngineRecord(Record::read(record, None).next()?.ok()?)))
}

/// A file's games. Every one is replayed, so that a fault shows before the player chooses one.
pub(crate) fn all_in(file: &SavedFile) -> SavedGames {
    file.games().map(|game| game.map(|record| Box::new(EngineRecord(record)) as _)).collect()
}

/// The engine's [`Record`], behind the client's [`SavedGame`] trait.
#[derive(Debug)]
struct EngineRecord(Record);

impl SavedGame for EngineRecord {
    /// Describes the kind of game that was played.
    fn description(&self) -> Description {
        self.0.game.kind().description()
    }

    /// What a watcher would have seen after this many moves.
    fn update_at(&self, moves: u32) -> Update {
        self.0.update_at(moves as usize)
    }

    /// What a watcher would have seen, had no result been declared.
    fn position_at(&self, moves: u32) -> Update {
        Record::new(self.0.game.clone()).update_at(moves as usize)
    }

    /// The start, the turn limit and the moves.
    fn line(&self) -> Line {
        self.0.game.line()
    }

    /// The computer's level and the time control, where the game has them, and then the tags that were kept.
    fn tags(&self) -> Vec<(String, String)> {
        let level = self.0.level.map(|level| ("Level".to_owned(), level.to_string()));
        let clock = self.0.clock.map(|clock| ("Clock".to_owned(), clock.to_string()));
        level.into_iter().chain(clock).chain(self.0.tags.iter().cloned()).collect()
    }

    /// Every move, with the score after it.
    fn moves(&self) -> Vec<PastMove> {
        self.0.game.past(0).collect()
    }

    /// Reviews the game at the highest level, on a thread for each core.
    fn analyse(&self) -> mpsc::Receiver<Vec<Verdict>> {
        let review = Arc::new(Review::new(self.0.game.clone(), Level::Master));
        let (sender, receiver) = mpsc::channel(1);
        for _ in 0..std::thread::available_parallelism().map_or(1, NonZeroUsize::get) {
            let (review, sender) = (Arc::clone(&review), sender.clone());
            std::thread::spawn(move || {
                if let Some(verdicts) = review.work(&|| sender.is_closed()) {
                    _ = sender.try_send(verdicts);
                }
            });
        }
        receiver
    }

    /// The moves as other Othello programs take them. `None` for any game but classic Othello.
    fn transcript(&self) -> Option<String> {
        self.0.transcript()
    }

    /// The game's text in our own format, whatever the file's was.
    fn record(&self) -> String {
        self.0.to_string()
    }
}
