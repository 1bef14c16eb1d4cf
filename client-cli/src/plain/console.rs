//! Standard input and output. A line is read only when it is asked for, and no control character is written.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc as blocking;
use std::time::Duration;

use oddclusters_protocol::printable;
use tokio::sync::mpsc;

use super::board::OutputStyle;
use crate::error::Error;

/// Standard input and output, for prompts and their answers.
pub(crate) struct Console {
    is_interactive: bool,
    style: OutputStyle,
    requests: blocking::Sender<()>,
    lines: mpsc::Receiver<String>,
    /// Whether a line has been requested and not yet taken.
    is_reading: bool,
    /// Whether the cursor stands after a prompt.
    is_prompting: bool,
}

impl Console {
    /// The width to which prose is wrapped at a terminal.
    const WIDTH: usize = 79;

    /// Starts a thread that reads a line whenever one is asked for. A pending read does not keep the process alive.
    pub(crate) fn new() -> Self {
        let (requests, requested) = blocking::channel();
        let (read, lines) = mpsc::channel(1);
        std::thread::spawn(move || {
            for () in requested {
                let Some(line) = read_line(&mut io::stdin().lock()) else { break };
                if read.blocking_send(line).is_err() {
                    break;
                }
            }
        });
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { is_interactive, style: OutputStyle::detect(), requests, lines, is_reading: false, is_prompting: false }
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

    /// Writes an item of a list, always wrapped.
    pub(super) fn item(&mut self, text: &str) -> Result<(), Error> {
        self.wrapped(&format!("- {text}"), Self::WIDTH, "  ")
    }

    /// Writes lines that are known to be safe, and may hold colours.
    pub(super) fn draw(&mut self, lines: &str) -> Result<(), Error> {
        let break_first = if std::mem::take(&mut self.is_prompting) { "\n" } else { "" };
        write(&format!("{break_first}{lines}"))
    }

    /// Rings a person's bell. The cursor stays where it is.
    pub(super) fn ring(&mut self) -> Result<(), Error> {
        if self.is_interactive { write("\x07") } else { Ok(()) }
    }

    /// Writes a prompt, and leaves the cursor after it.
    pub(super) fn prompt(&mut self, prompt: &str) -> Result<(), Error> {
        self.draw(&format!("{} ", printable(prompt)))?;
        self.is_prompting = true;
        Ok(())
    }

    /// The next line, trimmed, or `None` at the end of input. It is safe to cancel.
    pub(super) async fn line(&mut self) -> Result<Option<String>, Error> {
        if !std::mem::replace(&mut self.is_reading, true) {
            _ = self.requests.send(());
        }
        let Some(line) = self.lines.recv().await else { return Ok(None) };
        self.is_reading = false;
        // A terminal has shown what was typed. Elsewhere the transcript needs it written.
        if std::mem::take(&mut self.is_prompting) && !self.is_interactive {
            self.say(&line)?;
        }
        Ok(Some(line))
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
}

/// Writes to standard output and flushes. A closed pipe is an error, where `print!` would panic.
fn write(text: &str) -> Result<(), Error> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes()).and_then(|()| output.flush()).map_err(Error::Output)
}

/// Reads one trimmed line. One over 8 KiB is skipped, and returned as a placeholder that matches no command.
fn read_line(input: &mut impl BufRead) -> Option<String> {
    const MAX_BYTES: u64 = 8192;
    let mut bytes = Vec::new();
    let length = input.take(MAX_BYTES).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    if length as u64 == MAX_BYTES && bytes.last() != Some(&b'\n') {
        input.skip_until(b'\n').ok()?;
        return Some(format!("(over {MAX_BYTES} bytes)"));
    }
    Some(
        String::from_utf8_lossy(&bytes).trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').replace('\t', " "),
    )
}
