//! The menu that a terminal gets with no arguments. Enter always takes the default.

use std::str::FromStr;

use super::console::Console;
use crate::client::{Client, MyGame, NewGame, OpponentChoice, RoomRequest};
use crate::error::Error;
use crate::net::RoomAddress;
use crate::storage::Source;
use crate::text::{table, typed_path, wording};

/// What the player chose to do.
pub(crate) enum MenuChoice {
    Enter(RoomRequest),
    /// Continues a saved game.
    Load(Source),
}

/// Why the menu has no answer.
enum Stop {
    Quit,
    Failed(Error),
}

impl From<Error> for Stop {
    /// Wraps an error, so that `?` works in the menu's functions.
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Asks what to do. `None` if the player leaves.
pub(crate) async fn menu(client: &mut Client, console: &mut Console) -> Result<Option<MenuChoice>, Error> {
    let chosen = Menu { client, console }.start().await;
    console.say("")?;
    match chosen {
        Ok(choice) => Ok(Some(choice)),
        Err(Stop::Quit) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// The menu's questions, and the console that they are asked on.
struct Menu<'a> {
    client: &'a mut Client,
    console: &'a mut Console,
}

impl Menu<'_> {
    /// Asks the main question, and those that follow from its answer.
    async fn start(&mut self) -> Result<MenuChoice, Stop> {
        loop {
            match self.pick("Odd Clusters", &["New game", "Resume a game", "Join a game", "Load a saved game"]).await? {
                0 => return self.new_game().await,
                1 => match self.resume().await? {
                    Some(choice) => return Ok(choice),
                    None => self.console.explain("You have no unfinished game.\n")?,
                },
                2 => {
                    if let Some(address) = self.read::<RoomAddress>("Room ID or link:").await? {
                        self.ask_name().await?;
                        return Ok(MenuChoice::Enter(RoomRequest::Join(address)));
                    }
                }
                _ => {
                    if let Some(file) = self.read::<String>("File:").await? {
                        return Ok(MenuChoice::Load(Source { file: typed_path(&file), ..Source::default() }));
                    }
                }
            }
        }
    }

    /// Asks for the game and the opponent, and then for whichever of the other options apply.
    async fn new_game(&mut self) -> Result<MenuChoice, Stop> {
        let games = self.client.backend.games();
        let game = &games[self.pick("Game", &games.iter().map(|game| &game.title).collect::<Vec<_>>()).await?];
        let mut new = NewGame::new(game, &self.client.settings.preferences);
        let opponents = [
            ("Computer", OpponentChoice::Computer),
            ("A person at this keyboard", OpponentChoice::Local),
            ("A person on another machine", OpponentChoice::Invited),
        ];
        let opponent = self.pick_value("Opponent", &opponents).await?;
        new.set_opponent(opponent);
        if new.asks_who_opens() {
            let question = format!("Who opens, as Player 1? {}", game.opening.as_deref().unwrap_or_default());
            new.set_first(self.pick_value(question.trim_end(), &wording::first_choices()).await?);
        }
        let presets = self.client.presets().await;
        if new.asks_level() {
            let last = self.client.settings.preferences.last_game.as_ref().and_then(|last| last.level);
            let usual = presets.levels.iter().position(|&level| Some(level) == last).unwrap_or(0);
            let levels: Vec<_> = presets.levels.iter().map(|&level| wording::level(level)).collect();
            new.set_level(presets.levels[self.pick_from("Level", &levels, usual).await?]);
        }
        if let Some(turns) = new.suggested_turns() {
            let limited = (format!("{turns} turns each"), Some(turns));
            let unlimited = ("No limit: play until both agree to end".to_owned(), None);
            new.set_turns(self.pick_value("Match length", &[limited, unlimited]).await?);
        }
        let clocks = [None].into_iter().chain(presets.clocks.iter().copied().map(Some));
        let clocks: Vec<_> = clocks.map(|clock| (wording::clock(clock), clock)).collect();
        new.set_clock(self.pick_value("Clock: minutes each, and seconds added for each move", &clocks).await?);
        self.client.remember(&new)?;
        if opponent == OpponentChoice::Invited {
            self.ask_name().await?;
        }
        Ok(MenuChoice::Enter(new.request()))
    }

    /// Asks which unfinished game to resume. `None` if there is none.
    async fn resume(&mut self) -> Result<Option<MenuChoice>, Stop> {
        let games: Vec<_> = self.client.my_games().await?.into_iter().filter(MyGame::is_unfinished).collect();
        if games.is_empty() {
            return Ok(None);
        }
        let lines = table(&games.iter().map(MyGame::cells).collect::<Vec<_>>());
        let game = &games[self.pick("Which game?", &lines).await?];
        Ok(Some(MenuChoice::Enter(RoomRequest::Resume(game.resume()))))
    }

    /// Asks for the name that a remote opponent will see, unless one is set.
    async fn ask_name(&mut self) -> Result<(), Stop> {
        if self.client.settings.preferences.name.is_none() {
            self.client.settings.preferences.name = self.read("Your name, or Enter for none:").await?;
        }
        Ok(())
    }

    /// Asks a question whose answers each stand for a value, and returns the chosen value.
    async fn pick_value<T: Copy>(&mut self, question: &str, choices: &[(impl AsRef<str>, T)]) -> Result<T, Stop> {
        let words: Vec<_> = choices.iter().map(|(words, _)| words.as_ref()).collect();
        Ok(choices[self.pick(question, &words).await?].1)
    }

    /// Asks a numbered question whose first answer is the default, and returns the index of the answer.
    async fn pick(&mut self, question: &str, choices: &[impl AsRef<str>]) -> Result<usize, Stop> {
        self.pick_from(question, choices, 0).await
    }

    /// Asks a numbered question, and returns the index of the answer. That is typed as its number or its first letters,
    /// and Enter takes the answer at `default`.
    async fn pick_from(&mut self, question: &str, choices: &[impl AsRef<str>], default: usize) -> Result<usize, Stop> {
        let prompt = format!("Choose [{}]:", default + 1);
        self.console.explain(question)?;
        for (number, choice) in (1..).zip(choices) {
            self.console.say(&format!("  {number}. {}", choice.as_ref()))?;
        }
        loop {
            let Some(answer) = self.read::<String>(&prompt).await? else { return Ok(default) };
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
