//! The player's input and output. A line is read only when it is asked for, and no control character is written.

use std::future::pending;
use std::time::Duration;

use oddclusters_protocol::{Secret, TournamentId, printable};
use tokio::time::Instant;

use super::board::OutputStyle;
use super::reader::{LineReader, Reading};
use crate::client::{Challenges, MyGame};
use crate::error::Error;
use crate::streams::Streams;
use crate::text::table;

/// The player's input and output, for prompts and their answers.
pub(crate) struct Console {
    is_interactive: bool,
    style: OutputStyle,
    streams: Streams,
    reader: LineReader,
    /// Whether the cursor stands after a prompt.
    is_prompting: bool,
    /// The latest prompt, to repeat after a challenge has been announced.
    prompt: String,
    /// The challenges to announce while a line is awaited, and whether to ring for them.
    challenges: Option<(Challenges, bool)>,
    /// The tournament whose games the player is taken to, so that they need no announcing.
    pub(super) attended: Option<TournamentId>,
}

impl Console {
    /// The width to which prose is wrapped at a terminal.
    const WIDTH: usize = 79;

    /// Talks over these streams.
    pub(crate) fn new(streams: Streams) -> Self {
        Self {
            is_interactive: streams.is_interactive(),
            style: OutputStyle::of(&streams),
            reader: LineReader::new(&streams),
            streams,
            is_prompting: false,
            prompt: String::new(),
            challenges: None,
            attended: None,
        }
    }

    /// Has a person told of these challenges as they come, whatever they are being asked.
    pub(super) fn announce(&mut self, challenges: Option<Challenges>, rings: bool) {
        self.challenges = challenges.map(|challenges| (challenges, rings));
    }

    /// Whether challenges are being announced.
    pub(super) fn is_announcing(&self) -> bool {
        self.challenges.is_some()
    }

    /// The open challenge that was announced last.
    pub(super) fn latest_challenge(&self) -> Option<MyGame> {
        self.challenges.as_ref()?.0.latest().cloned()
    }

    /// The tournament's game that was announced last.
    pub(super) fn latest_pairing(&self) -> Option<MyGame> {
        self.challenges.as_ref()?.0.latest_pairing().cloned()
    }

    /// Whether input and output are both a terminal, so that a person can answer questions.
    pub(crate) fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    /// How long to wait for a server that is away. A script waits half a minute, and a person as long as they like.
    pub(super) fn patience(&self) -> Option<Duration> {
        (!self.is_interactive).then_some(Duration::from_secs(30))
    }

    /// What the output can show.
    pub(super) fn style(&self) -> OutputStyle {
        self.style
    }

    /// Whether the last thing written was a prompt that is still unanswered.
    pub(super) fn is_prompting(&self) -> bool {
        self.is_prompting
    }

    /// Writes one line. Control characters are replaced, so it may hold anybody's text.
    pub(super) fn say(&mut self, line: &str) -> Result<(), Error> {
        self.draw(&format!("{}\n", printable(line)))
    }

    /// Writes prose, wrapped at a terminal. A line end at its end leaves a blank line.
    pub(crate) fn explain(&mut self, text: &str) -> Result<(), Error> {
        let width = if self.style.is_terminal { Self::WIDTH } else { usize::MAX };
        self.wrapped(text.trim_end_matches('\n'), width, "")?;
        if text.ends_with('\n') { self.say("") } else { Ok(()) }
    }

    /// Writes rows in columns, under their headings.
    pub(super) fn table(
        &mut self,
        headings: Vec<String>,
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Result<(), Error> {
        table(&[headings].into_iter().chain(rows).collect::<Vec<_>>()).iter().try_for_each(|line| self.say(line))
    }

    /// Writes an item of a list, always wrapped.
    pub(super) fn item(&mut self, text: &str) -> Result<(), Error> {
        self.wrapped(&format!("- {text}"), Self::WIDTH, "  ")
    }

    /// Writes lines that are known to be safe, and may hold colours.
    pub(super) fn draw(&mut self, lines: &str) -> Result<(), Error> {
        let break_first = if std::mem::take(&mut self.is_prompting) { "\n" } else { "" };
        self.write(&format!("{break_first}{lines}"))
    }

    /// Rings a person's bell. The cursor stays where it is.
    pub(super) fn ring(&mut self) -> Result<(), Error> {
        if self.is_interactive { self.write("\x07") } else { Ok(()) }
    }

    /// Writes a prompt, and leaves the cursor after it.
    pub(super) fn prompt(&mut self, prompt: &str) -> Result<(), Error> {
        self.draw(&format!("{} ", printable(prompt)))?;
        self.is_prompting = true;
        prompt.clone_into(&mut self.prompt);
        Ok(())
    }

    /// The next line, trimmed, or `None` at the end of input. It is safe to cancel.
    pub(super) async fn line(&mut self) -> Result<Option<String>, Error> {
        let line = loop {
            tokio::select! {
                line = self.reader.read(Reading::Trimmed) => break line,
                (challenges, rings) = next_challenges(&mut self.challenges) => self.tell_of(&challenges, rings)?,
            }
        };
        let Some(line) = line else { return Ok(None) };
        // A terminal has shown what was typed. Elsewhere the transcript needs it written.
        if std::mem::take(&mut self.is_prompting) && !self.is_interactive {
            self.say(&line)?;
        }
        Ok(Some(line))
    }

    /// Announces new challenges and pairings, and repeats the prompt that this interrupts.
    fn tell_of(&mut self, challenges: &[MyGame], rings: bool) -> Result<(), Error> {
        let interrupted = self.is_prompting.then(|| self.prompt.clone());
        let attended = self.attended;
        let is_news = |game: &&MyGame| game.tournament().is_none_or(|it| Some(it.id) != attended);
        let news: Vec<_> = challenges.iter().filter(is_news).collect();
        if news.is_empty() {
            return Ok(());
        }
        for challenge in news.iter().filter(|game| game.is_challenge()) {
            self.explain(&challenge.challenge_sentence())?;
        }
        if news.iter().any(|game| game.is_challenge()) {
            self.say("Type challenge accept, challenge decline or challenge block.")?;
        }
        for pairing in news.iter().filter_map(|game| game.pairing_sentence(Instant::now())) {
            self.explain(&format!("{pairing} Type tournament to go there."))?;
        }
        if rings {
            self.ring()?;
        }
        interrupted.map_or(Ok(()), |prompt| self.prompt(&prompt))
    }

    /// Writes a warning to standard error, where a person sees it even if the output is redirected.
    pub(super) fn warn(&mut self, warning: &str) {
        self.streams.write_error(&format!("Warning: {}\n", printable(warning)));
    }

    /// Reads a password, which is never shown. A terminal is prompted, and anything else gives one line. `None` at the
    /// end of input, and after Ctrl-C.
    pub(super) async fn password(&mut self, prompt: &str) -> Result<Option<Secret>, Error> {
        let password = if self.is_typed_at() {
            self.reader.read_secret(&self.streams, prompt).await?
        } else {
            self.reader.read(Reading::Verbatim).await
        };
        Ok(password.map(Secret::from))
    }

    /// Whether the input comes from a terminal, wherever the output goes.
    pub(super) fn is_typed_at(&self) -> bool {
        self.streams.is_input_terminal()
    }

    /// Waits until the reader has caught up. A long text is written in parts, with this between them.
    pub(super) async fn drain(&self) {
        self.streams.drain().await;
    }

    /// Prints a file that the server gave. A pipe gets it byte for byte, and a terminal gets no control character.
    pub(super) async fn print_file(&mut self, text: &str) -> Result<(), Error> {
        for line in text.split_inclusive('\n') {
            if self.style().is_terminal {
                self.say(line.trim_end_matches(['\r', '\n']))?;
            } else {
                self.draw(line)?;
            }
            self.drain().await;
        }
        Ok(())
    }

    /// Prompts and reads.
    pub(super) async fn ask(&mut self, prompt: &str) -> Result<Option<String>, Error> {
        self.prompt(prompt)?;
        let line = self.line().await?;
        self.draw("")?;
        Ok(line)
    }

    /// Asks for yes or no. Enter takes the default, and the end of input is no.
    pub(super) async fn confirm(&mut self, question: &str, default: bool) -> Result<bool, Error> {
        loop {
            let answer = self.ask(&format!("{question} {}", if default { "[Y/n]" } else { "[y/N]" })).await?;
            match answer.map(|answer| answer.to_lowercase()).as_deref() {
                Some("") => return Ok(default),
                Some("y" | "yes") => return Ok(true),
                Some("n" | "no" | "q" | "quit") | None => return Ok(false),
                Some(_) => {}
            }
        }
    }

    /// Writes wrapped text. It breaks only at spaces, so that a link or a path stays whole.
    fn wrapped(&mut self, text: &str, width: usize, indent: &str) -> Result<(), Error> {
        let options = textwrap::Options::new(width)
            .subsequent_indent(indent)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&printable(text), options).iter().try_for_each(|line| self.say(line))
    }

    /// Writes text as it is.
    fn write(&self, text: &str) -> Result<(), Error> {
        self.streams.write(text).map_err(Error::Output)
    }
}

/// The next new challenges, and whether to ring for them. With none to listen for, this never completes.
async fn next_challenges(challenges: &mut Option<(Challenges, bool)>) -> (Vec<MyGame>, bool) {
    match challenges {
        Some((challenges, rings)) => (challenges.next().await, *rings),
        None => pending().await,
    }
}
