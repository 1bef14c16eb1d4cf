//! The menu that a terminal gets with no arguments. Enter always takes the default.

use std::net::Ipv4Addr;
use std::num::NonZeroU32;
use std::str::FromStr;

use oddclusters_protocol::{Create, First, Level, Opponent};

use super::console::Console;
use crate::columns::table;
use crate::listing::Listed;
use crate::save::typed_path;
use crate::{Client, Command, Error, Resume, RoomAddress, ServerUrl, Source, wording};

/// Why the menu has no answer.
enum Stop {
    Quit,
    Failed(Error),
}

impl From<Error> for Stop {
    /// Lets a question use `?`.
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Asks what to do. `None` if the player leaves.
pub(super) async fn choose(client: &mut Client, console: &mut Console) -> Result<Option<Command>, Error> {
    let chosen = Menu { client, console }.start().await;
    console.say("")?;
    match chosen {
        Ok(command) => Ok(Some(command)),
        Err(Stop::Quit) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// The questions.
struct Menu<'a> {
    client: &'a mut Client,
    console: &'a mut Console,
}

impl Menu<'_> {
    /// The first question, and those that follow from it.
    async fn start(&mut self) -> Result<Command, Stop> {
        loop {
            match self.pick("Odd Clusters", &["New game", "Resume a game", "Join a game", "Load a saved game"]).await? {
                0 => return self.new_game().await,
                1 => match self.resume().await? {
                    Some(command) => return Ok(command),
                    None => self.console.explain("You have no unfinished game.\n")?,
                },
                2 => {
                    if let Some(address) = self.read::<RoomAddress>("Room ID or link:").await? {
                        self.ask_name().await?;
                        return Ok(Command::Join(address));
                    }
                }
                _ => {
                    if let Some(file) = self.read::<String>("File:").await? {
                        let load = Some(Source { file: typed_path(&file), ..Source::default() });
                        return Ok(Command::Play { create: Box::default(), load, host: None });
                    }
                }
            }
        }
    }

    /// The game, the opponent, who opens, and for a game with no natural end its length.
    async fn new_game(&mut self) -> Result<Command, Stop> {
        let games = self.client.backend.games();
        let game = &games[self.pick("Game", &games.iter().map(|game| &game.title).collect::<Vec<_>>()).await?];
        let opponents = ["Computer", "A person at this keyboard", "A person on another machine"];
        let opponent =
            [Opponent::Computer, Opponent::Local, Opponent::Human][self.pick("Opponent", &opponents).await?];
        let mut create = Create::default();
        (create.game, create.opponent) = (Some(game.game.clone()), Some(opponent));
        if opponent != Opponent::Local {
            let question = format!("Who opens, as Player 1? {}", game.opening.as_deref().unwrap_or_default());
            let choice = self.pick(question.trim_end(), &["Me", "My opponent", "Toss a coin"]).await?;
            create.first = Some([First::Me, First::Opponent, First::Random][choice]);
        }
        if opponent == Opponent::Computer {
            let (names, levels): (Vec<_>, Vec<_>) = wording::levels().unzip();
            create.level = Some(levels[self.pick("Level", &names).await?]);
        }
        if let Some(turns) = game.match_turns {
            let mut lengths =
                [("No limit: play until both agree to end".to_owned(), 0), (format!("{turns} turns each"), turns)];
            // Skill shows best in a match of fixed length, so against a level with any, that is the default.
            lengths.rotate_left(create.level.is_some_and(|level| level != Level::Random).into());
            let chosen = self.pick("Match length", &lengths.each_ref().map(|(words, _)| words)).await?;
            create.turns = NonZeroU32::new(lengths[chosen].1);
        }
        if opponent == Opponent::Human {
            self.ask_name().await?;
        }
        let is_hosted = opponent == Opponent::Human && self.client.settings.preferences.server.is_none();
        let host = is_hosted.then(|| (Ipv4Addr::UNSPECIFIED, ServerUrl::DEFAULT_PORT).into());
        Ok(Command::Play { create: create.into(), load: None, host })
    }

    /// One of the unfinished games, if there are any.
    async fn resume(&mut self) -> Result<Option<Command>, Stop> {
        let games: Vec<_> = self.client.listing().await?.into_iter().filter(Listed::is_unfinished).collect();
        if games.is_empty() {
            return Ok(None);
        }
        let lines = table(&games.iter().map(Listed::cells).collect::<Vec<_>>());
        let ticket = &games[self.pick("Which game?", &lines).await?].ticket;
        let room = ticket.room.map(|room| RoomAddress { room, server: None, code: None });
        Ok(Some(Command::Resume(Resume { room, seat: ticket.seats.first().copied(), ..Resume::default() })))
    }

    /// The name that a remote opponent will see, unless one is set.
    async fn ask_name(&mut self) -> Result<(), Stop> {
        if self.client.settings.preferences.name.is_none() {
            self.client.settings.preferences.name = self.read("Your name, or Enter for none:").await?;
        }
        Ok(())
    }

    /// The index of a choice, given by its number or by the start of its words.
    async fn pick(&mut self, question: &str, choices: &[impl AsRef<str>]) -> Result<usize, Stop> {
        self.console.explain(question)?;
        (1..)
            .zip(choices)
            .try_for_each(|(number, choice)| self.console.say(&format!("  {number}. {}", choice.as_ref())))?;
        loop {
            let Some(answer) = self.read::<String>("Choose [1]:").await? else { return Ok(0) };
            let by_number = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let by_words =
                || choices.iter().position(|it| it.as_ref().to_lowercase().starts_with(&answer.to_lowercase()));
            match by_number.filter(|&index| index < choices.len()).or_else(by_words) {
                Some(index) => return Ok(index),
                None => self.console.say(&format!("Type a number from 1 to {}, or quit.", choices.len()))?,
            }
        }
    }

    /// A value, asked for until it is valid. `None` for an empty line.
    async fn read<T: FromStr<Err: ToString>>(&mut self, prompt: &str) -> Result<Option<T>, Stop> {
        loop {
            match self.console.ask(prompt).await?.as_deref() {
                None | Some("q" | "quit" | "exit") => return Err(Stop::Quit),
                Some("") => return Ok(None),
                Some(line) => match line.parse::<T>() {
                    Ok(value) => return Ok(Some(value)),
                    Err(fault) => self.console.explain(&fault.to_string())?,
                },
            }
        }
    }
}
