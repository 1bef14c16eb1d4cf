//! The study board's questions, and the server that answers them: the player's own, or else the private one.

use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;

use oddclusters_protocol::{Analysis, Games, Line, LinePage, Records, Study, Values, Verdict};
use tokio::sync::OnceCell;

use super::opening::Origin;
use crate::backend::SavedGame;
use crate::client::Client;
use crate::error::Error;
use crate::net::{RoomAddress, ServerUrl};
use crate::session::ServerHandle;

/// A game on the study board, and where it came from.
#[derive(Clone, Debug)]
pub(crate) struct StudiedGame {
    pub(crate) saved: Rc<dyn SavedGame>,
    pub(crate) origin: Origin,
}

impl PartialEq for StudiedGame {
    /// Whether both are the very same game in memory.
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.saved, &other.saved)
    }
}

/// Something that the study board wants to know.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    /// The position at a line's end, with the line's texts.
    Position(Line),
    /// The values of the position at a line's end, at this effort.
    Values(Line, u8),
    /// The verdict on each move of a game.
    Verdicts(StudiedGame),
}

/// What a [`Question`] of the same name has found.
#[derive(Debug)]
pub(crate) enum Answer {
    /// Its `link` is whole, with a server's address.
    Position(Box<LinePage>),
    Values(Values),
    Verdicts(Vec<Verdict>),
    /// The sentence that says why nothing was found.
    Failed(String),
}

/// The server that the study board asks. The private one runs for as long as this is kept.
pub(crate) struct StudyServer {
    client: Client,
    handle: ServerHandle,
    /// What it can do, once it has said so. A server of the first release has no study routes.
    study: OnceCell<Option<Study>>,
}

impl Client {
    /// Opens the server on which the player studies.
    pub(crate) fn study_server(&self) -> Result<StudyServer, Error> {
        let handle = self.open_server(&self.usual_place())?;
        Ok(StudyServer { client: self.clone(), handle, study: OnceCell::new() })
    }
}

impl StudyServer {
    /// Asks a question. Dropping the future closes the request, which stops the server's work on it.
    pub(crate) async fn answer(&self, question: &Question) -> Answer {
        let answer = match question {
            Question::Position(line) => self.position(line).await.map(|page| Answer::Position(page.into())),
            Question::Values(line, effort) => self.values(line, *effort).await.map(Answer::Values),
            Question::Verdicts(game) => self.verdicts(game).await.map(Answer::Verdicts),
        };
        answer.unwrap_or_else(|error| Answer::Failed(reason(&error)))
    }

    /// The games of a text. `query` may name the game to assume.
    pub(super) async fn records(&self, query: &str, text: &str) -> Result<Records, Error> {
        self.handle.server.post_text(&format!("/api/v1/records{query}"), text).await
    }

    /// The position at a line's end. A link that is made on the private server names the address of `serve`.
    pub(super) async fn position(&self, line: &Line) -> Result<LinePage, Error> {
        self.require_study("Variations, setting up and copying need").await?;
        let route = format!("/api/v1/study/positions?from={}", line.moves.len());
        let mut page: LinePage = self.handle.server.post(&route, line).await?;
        let local = || SocketAddr::from((Ipv4Addr::LOCALHOST, ServerUrl::DEFAULT_PORT)).into();
        if self.client.settings.command_in_place_of_links().is_none() {
            page.link = format!("{}/{}", self.client.lasting_server().unwrap_or_else(local), page.link);
        }
        Ok(page)
    }

    /// The values of the position at a line's end.
    async fn values(&self, line: &Line, effort: u8) -> Result<Values, Error> {
        self.require_computer("Values need").await?;
        self.handle.server.post(&format!("/api/v1/study/values?effort={effort}"), line).await
    }

    /// The verdicts on a game. If this server gives none, a room's come from the room's own server, and a file's are
    /// worked out on this machine.
    async fn verdicts(&self, game: &StudiedGame) -> Result<Vec<Verdict>, Error> {
        let Err(why) = self.require_computer("Verdicts on a pasted game need").await else {
            let line = game.saved.line();
            let server = &self.handle.server;
            return all_pages(async |from| server.post(&format!("/api/v1/study/review?from={from}"), &line).await)
                .await;
        };
        match &game.origin {
            Origin::Room(address) => self.verdicts_of_room(address).await,
            Origin::File if self.client.files().is_ok() => game.saved.analyse().recv().await.ok_or(why),
            Origin::File | Origin::Text => Err(why),
        }
    }

    /// The verdicts that a room's server has on its game.
    async fn verdicts_of_room(&self, address: &RoomAddress) -> Result<Vec<Verdict>, Error> {
        let handle = self.client.open_server(&self.client.locate(address)?.0)?;
        let route = format!("/api/v1/rooms/{}/analysis", address.room);
        all_pages(async |from| handle.server.get_slow_json(&format!("{route}?from={from}")).await).await
    }

    /// What the server's study board can do. If it has none, the error is a sentence that starts with `subject`.
    async fn require_study(&self, subject: &str) -> Result<Study, Error> {
        let ask = async || self.handle.server.get_json::<Games>("/api/v1/games").await.map(|games| games.study);
        let too_old = || Error::Other(format!("{subject} a newer server than {}.", self.handle.server.url.authority()));
        self.study.get_or_try_init(ask).await?.ok_or_else(too_old)
    }

    /// Fails unless the server's computer looks at any line. The error is a sentence that starts with `subject`.
    async fn require_computer(&self, subject: &str) -> Result<(), Error> {
        if self.require_study(subject).await?.evaluates {
            return Ok(());
        }
        Err(Error::Other(format!("{subject} the computer, which this server's operator has turned off for study.")))
    }
}

/// An error as a sentence that is short enough to stand beside the board.
fn reason(error: &Error) -> String {
    match error {
        Error::Unreachable { authority, .. } | Error::Lost { authority, .. } => {
            format!("The server at {authority} does not answer.")
        }
        error => error.to_string(),
    }
}

/// Every verdict of a review, which `page` gives a few at a time, from the move that follows so many.
async fn all_pages(page: impl AsyncFn(usize) -> Result<Analysis, Error>) -> Result<Vec<Verdict>, Error> {
    let mut verdicts = Vec::new();
    loop {
        let Analysis { total, verdicts: more, .. } = page(verdicts.len()).await?;
        let is_last = more.is_empty();
        verdicts.extend(more);
        if is_last || verdicts.len() >= total as usize {
            return Ok(verdicts);
        }
    }
}
