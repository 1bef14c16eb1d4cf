//! `admin games`: lists the games of a player or a period, or exports them.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::pin::pin;

use anyhow::ensure;
use futures_util::TryStreamExt;
use jiff::civil::Date;
use oddclusters_protocol::{Outcome, Reason, printable};
use oddclusters_server::{Admin, Database, GameSelection, StoredGame};

use super::spreadsheet;
use super::wording::{counted, person, time};
use crate::cli::{GamesFormat, GamesOptions};
use crate::system::output::stdout_error;

/// Prints the selected games. `searched` is called before the first of them. If some room could not be read, this fails
/// after the last.
pub(super) async fn print(
    database: &Database,
    GamesOptions { player, from, to, format }: GamesOptions,
    progress: &dyn Fn(u64, u64),
    searched: impl FnOnce(),
) -> anyhow::Result<()> {
    let selection = GameSelection { player, period: period(from, to) };
    ensure!(!selection.period.is_empty(), "The day of --from is after that of --to. Swap them.");
    let admin = Admin::open(database, true).await?;
    let mut unreadable = 0;
    let rooms = admin.find_games(&selection, progress, |_| unreadable += 1).await?;
    searched();
    let mut out = BufWriter::new(io::stdout());
    if let GamesFormat::Csv = format {
        spreadsheet::write_heading(&mut out).map_err(stdout_error)?;
    }
    let mut games = pin!(admin.games(rooms));
    let mut printed = 0;
    while let Some(game) = games.try_next().await? {
        printed += 1;
        let written = match format {
            GamesFormat::Text => writeln!(out, "{}", printable(&line(&game))),
            GamesFormat::Csv => spreadsheet::write_game(&mut out, &game.summary),
            GamesFormat::Pgn => writeln!(out, "{}", game.record),
        };
        written.map_err(stdout_error)?;
    }
    if let GamesFormat::Text = format {
        writeln!(out, "{}.", counted(printed, "game")).map_err(stdout_error)?;
    }
    out.flush().map_err(stdout_error)?;
    ensure!(unreadable == 0, "Left out {} that cannot be read. Run `admin check`.", counted(unreadable, "room"));
    Ok(())
}

/// The milliseconds since 1970 from the start of one day to the end of another, in UTC.
fn period(from: Option<Date>, to: Option<Date>) -> Range<i64> {
    const DAY_MS: i64 = 86_400_000;
    let start = |day: Date| day.duration_since(Date::constant(1970, 1, 1)).as_secs() * 1_000;
    from.map_or(i64::MIN, start)..to.map_or(i64::MAX, |day| start(day) + DAY_MS)
}

/// A game in one line: its date, room, kind, players and result.
fn line(StoredGame { summary: game, date, .. }: &StoredGame) -> String {
    let names = game.players.each_ref().map(|holder| person(holder.as_ref()));
    let [first, second] = game.score;
    let result = match game.result {
        None => format!("unfinished after {}", counted(game.moves.into(), "move")),
        Some(Outcome { reason: Reason::Aborted, .. }) => "aborted".to_owned(),
        Some(Outcome { winner, reason, .. }) => {
            let how = if reason.is_counted() { format!("{first}-{second}") } else { reason.to_string() };
            winner.map_or_else(|| format!("drawn ({how})"), |seat| format!("{} won ({how})", names[seat]))
        }
    };
    let rated = if game.rated { ", rated" } else { "" };
    format!("{}  {}  {:<12}  {} v {}: {result}{rated}", time(*date), game.room, game.game, names[0], names[1])
}
