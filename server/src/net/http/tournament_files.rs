//! A tournament's two downloads: its games, and its standings.

use std::convert::Infallible;

use axum::body::Body;
use axum::extract::Path;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::Response;
use futures_util::{StreamExt, stream};
use oddclusters_protocol::{Pairing, RoomId, Standing, TournamentId, printable};

use super::response::{Refused, uncached};
use super::visitor::Visitor;
use crate::rooms::Registry;

/// `GET /tournaments/{id}/games`: every game that has a move, as one file. Each room is read as the client takes the one
/// before.
pub(super) async fn games(visitor: Visitor, Path(id): Path<String>) -> Result<Response, Refused> {
    let id = id.parse()?;
    let view = visitor.caller.services.tournaments.view(id).await?;
    let pairings = view.rounds().iter().flat_map(|round| &round.pairings);
    let rooms: Vec<_> = pairings.filter_map(|pairing| Some((pairing.room?, remark(pairing)))).collect();
    let registry = visitor.caller.rooms();
    let games = stream::iter(rooms).then(move |(room, remark)| saved_game(registry.clone(), room, remark));
    Ok(download(id, "pgn", "text/plain", Body::from_stream(games.map(Ok::<_, Infallible>))))
}

/// The comment that goes before a game whose result the organiser has set, since the game itself stays as it was played.
fn remark(pairing: &Pairing) -> String {
    match pairing.points.filter(|_| pairing.set) {
        Some([first, second]) => format!("# The organiser set this game's result to {first}-{second}.\n"),
        None => String::new(),
    }
}

/// A room's part of the file, which is empty if nobody moved. One that cannot be read is named in a comment.
async fn saved_game(registry: Registry, room: RoomId, remark: String) -> String {
    let text = match registry.read(room, |room, _| room.step().0 > 0).await {
        Ok(false) => return String::new(),
        Ok(true) => registry.record(room, None).await,
        Err(refusal) => Err(refusal),
    };
    match text {
        Ok(text) => format!("{remark}{text}\n"),
        Err(refusal) => format!("# Room {room} is missing here. {}\n\n", printable(&refusal.message)),
    }
}

/// `GET /tournaments/{id}/standings`: the standings as CSV.
pub(super) async fn standings(visitor: Visitor, Path(id): Path<String>) -> Result<Response, Refused> {
    let id = id.parse()?;
    let view = visitor.caller.services.tournaments.view(id).await?;
    Ok(download(id, "csv", "text/csv", table(view.standings()).into()))
}

/// The standings as CSV, after the byte-order mark without which Excel does not read UTF-8.
///
/// No cell can be a formula. The only text is players' names, which start with a letter or a digit and hold no separator.
fn table(standings: &[Standing]) -> Vec<u8> {
    const IN_MEMORY: &str = "a row of numbers and text can be written to memory";
    let heading = "\u{feff}rank,player,points,buchholz,piece_difference,rating,bot,withdrawn\n";
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::from(heading));
    for line in standings {
        let scores = (line.points.to_string(), line.buchholz.to_string(), line.piece_difference);
        let row = (line.rank, &line.player, scores, line.rating, line.bot, line.withdrawn.is_some());
        table.serialize(row).expect(IN_MEMORY);
    }
    table.into_inner().expect(IN_MEMORY)
}

/// A file to save, named after the tournament's ID, since its name is somebody's text.
fn download(id: TournamentId, extension: &str, media_type: &str, body: Body) -> Response {
    let headers = [
        (CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"tournament-{id}.{extension}\"")),
    ];
    uncached((headers, body))
}
