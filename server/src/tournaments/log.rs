//! Reads and writes a tournament's log, and the rows of the other tables that follow from it.

use oddclusters_protocol::{Code, Refusal, RoomId, TournamentId};

use crate::players::Tables;
use crate::room::{PlayedResult, ReplayError};
use crate::store::{Statement, room_id, room_number, statement};
use crate::tournament::{Board, Entry, Tournament};

/// A tournament's ID as the tables hold it.
pub(crate) fn number(id: TournamentId) -> i64 {
    id.bits().cast_signed()
}

/// The inverse of [`number`].
pub(crate) fn tournament_id(number: i64) -> TournamentId {
    TournamentId::from_bits(number.cast_unsigned())
}

/// The time and the text of each row after this `seq`, in order. It is a refusal if there is no such tournament.
pub(crate) async fn read(tables: &Tables, id: TournamentId, after: u64) -> Result<Vec<(i64, String)>, Refusal> {
    let query = "SELECT at, entries FROM tournaments
                 LEFT JOIN tournament_log ON tournament = id AND tournament_log.seq > $2
                 WHERE id = $1 ORDER BY tournament_log.seq";
    let query = statement!(query, number(id), after);
    let rows: Vec<(Option<i64>, Option<String>)> = tables.rows(if after == 0 { query.long() } else { query }).await?;
    if rows.is_empty() {
        return Err(Refusal::new(Code::UnknownTournament, format!("There is no tournament {id}. Check the ID.")));
    }
    Ok(rows.into_iter().filter_map(|(at, entries)| at.zip(entries)).collect())
}

/// Applies rows to a tournament as it was before them, or else replays them from the first.
pub(crate) fn replay(
    id: TournamentId,
    before: Option<Tournament>,
    rows: &[(i64, String)],
) -> Result<Tournament, ReplayError> {
    let mut rows = rows.iter();
    let mut tournament = match before {
        Some(before) => before,
        None => {
            let (at, first) = rows.next().ok_or(ReplayError::Misplaced)?;
            Tournament::open(id, Entry::decode(first)?, *at)?
        }
    };
    for (at, entries) in rows {
        tournament.apply(Entry::decode(entries)?, *at)?;
    }
    Ok(tournament)
}

/// The statements that store the row which has made a tournament what it is. They are a conflict unless that row is the
/// next of its log.
pub(super) fn append(after: &Tournament, entries: &[Entry], at: i64) -> Vec<Statement> {
    let id = number(after.id());
    let summary = after.summary();
    let text = serde_json::to_string(&summary).expect("a summary is valid JSON");
    let head = match after.seq() {
        1 => statement!(
            "INSERT INTO tournaments (id, seq, organiser, is_public, is_over, created_at, changed_at, due_at, summary)
             VALUES ($1, 1, $2, $3, 0, $4, $4, $5, $6) ON CONFLICT DO NOTHING",
            id,
            after.organiser(),
            summary.public,
            at,
            after.due_at(),
            text,
        ),
        seq => statement!(
            "UPDATE tournaments SET seq = $2, is_over = $3, changed_at = $4, due_at = $5, summary = $6
             WHERE id = $1 AND seq = $2 - 1",
            id,
            seq,
            after.is_over(),
            at,
            after.due_at(),
            text,
        ),
    };
    let insert = "INSERT INTO tournament_log (tournament, seq, at, entries) VALUES ($1, $2, $3, $4)";
    let row = statement!(insert, id, after.seq(), at, Entry::encode(entries));
    [head.or_conflict(), row].into_iter().chain(entries.iter().filter_map(|entry| entrant_row(after, entry))).collect()
}

/// The statement that keeps `tournament_entrants` in step with an entry, if it needs one.
fn entrant_row(after: &Tournament, entry: &Entry) -> Option<Statement> {
    let (sql, player) = match *entry {
        Entry::Entered { ref account, .. } => {
            ("INSERT INTO tournament_entrants (player, tournament) VALUES ($1, $2) ON CONFLICT DO NOTHING", account.id)
        }
        Entry::Withdrew { player, .. } if !after.lists(player) => {
            ("DELETE FROM tournament_entrants WHERE player = $1 AND tournament = $2", player)
        }
        _ => return None,
    };
    Some(statement!(sql, player, number(after.id())))
}

/// The statement that ties a new room to its pairing.
pub(super) fn add_game(id: TournamentId, board: Board, room: RoomId) -> Statement {
    let insert = "INSERT INTO tournament_games (room, tournament, round, board) VALUES ($1, $2, $3, $4)";
    statement!(insert, room_number(room), number(id), board.round, board.number)
}

/// The entries for the results that rooms have left, and the statement that marks those as counted. `None` if none waits.
pub(super) async fn uncounted(tables: &Tables, id: TournamentId) -> Result<Option<(Vec<Entry>, Statement)>, Refusal> {
    let query = "SELECT room, round, board, result FROM tournament_games
                 WHERE tournament = $1 AND result IS NOT NULL AND is_counted = 0";
    let rows: Vec<(i64, u32, u32, String)> = tables.rows(statement!(query, number(id))).await?;
    let mut entries = Vec::new();
    for &(room, round, number, ref result) in &rows {
        let result: PlayedResult = serde_json::from_str(result).map_err(|error| {
            Refusal::new(Code::Unavailable, format!("The result of room {} cannot be read ({error}).", room_id(room)))
        })?;
        entries.push(Entry::Played(Board { round, number }, result));
    }
    let rooms: Vec<_> = rows.iter().map(|row| row.0).collect();
    let mark = statement!("UPDATE tournament_games SET is_counted = 1 WHERE room IN ($1)", rooms);
    Ok((!entries.is_empty()).then_some((entries, mark)))
}

/// The statements that delete all that is stored of a tournament, but for its rooms.
pub(crate) fn delete(id: TournamentId) -> Vec<Statement> {
    let deletes = [
        "DELETE FROM tournaments WHERE id = $1",
        "DELETE FROM tournament_log WHERE tournament = $1",
        "DELETE FROM tournament_entrants WHERE tournament = $1",
        "DELETE FROM tournament_games WHERE tournament = $1",
    ];
    deletes.map(|delete| statement!(delete, number(id))).into()
}
