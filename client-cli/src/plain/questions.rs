//! The numbered questions and typed answers of which plain mode's menus are made.

use std::str::FromStr;

use super::challenge;
use super::console::Console;
use crate::client::{Client, RoomRequest};
use crate::error::Error;

/// Why the menu has no answer.
pub(super) enum Stop {
    Quit,
    /// The player has accepted a challenge in place of answering.
    Accepted(Box<RoomRequest>),
    Failed(Error),
}

impl From<Error> for Stop {
    /// Wraps an error, so that `?` works in the menu's functions.
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// A menu's questions, and the console that they are asked on.
pub(super) struct Menu<'a> {
    pub(super) client: &'a mut Client,
    pub(super) console: &'a mut Console,
}

impl Menu<'_> {
    /// Asks a question whose answers each stand for a value, and returns the chosen value.
    pub(super) async fn pick_value<T: Copy>(
        &mut self,
        question: &str,
        choices: &[(impl AsRef<str>, T)],
    ) -> Result<T, Stop> {
        let words: Vec<_> = choices.iter().map(|(words, _)| words.as_ref()).collect();
        Ok(choices[self.pick(question, &words).await?].1)
    }

    /// Asks a numbered question whose first answer is the default, and returns the index of the answer.
    pub(super) async fn pick(&mut self, question: &str, choices: &[impl AsRef<str>]) -> Result<usize, Stop> {
        self.pick_from(question, choices, 0).await
    }

    /// Asks a numbered question, and returns the index of the answer. That is typed as its number or its first letters,
    /// and Enter takes the answer at `default`.
    pub(super) async fn pick_from(
        &mut self,
        question: &str,
        choices: &[impl AsRef<str>],
        default: usize,
    ) -> Result<usize, Stop> {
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
    pub(super) async fn read<T: FromStr<Err: ToString>>(&mut self, prompt: &str) -> Result<Option<T>, Stop> {
        loop {
            match self.console.ask(prompt).await?.as_deref() {
                None | Some("q" | "quit" | "exit") => return Err(Stop::Quit),
                Some("") => return Ok(None),
                Some(line) if let Some(answer) = challenge::Answer::parse(line) => {
                    if let Some(request) = challenge::answer_latest(self.client, self.console, answer).await? {
                        return Err(Stop::Accepted(request.into()));
                    }
                }
                Some(line) => match line.parse::<T>() {
                    Ok(value) => return Ok(Some(value)),
                    Err(fault) => self.console.explain(&fault.to_string())?,
                },
            }
        }
    }
}
