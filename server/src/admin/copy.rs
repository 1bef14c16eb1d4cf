//! The jobs that copy a whole SQLite database: to a backup file, or into PostgreSQL.

use std::path::Path;
use std::pin::pin;

use futures_util::TryStreamExt;
use oddclusters_protocol::Status;

use super::error::AdminError;
use super::scan::{Progress, replay_rows, rooms, stored_snapshot};
use super::{Admin, Totals, existing};
use crate::store::{
    self, Access, AdminStore, Database, Export, Import, ReadError, SqliteAdmin, Summary, portable_tables,
};

impl Admin {
    /// Copies a SQLite database, as it is at one moment, to a new file. It blocks.
    pub fn back_up(database: &Database, copy: &Path, progress: Progress) -> Result<(), AdminError> {
        let Database::File(path) = database else {
            return Err(AdminError::Failed(
                "Only a SQLite file can be backed up here. For PostgreSQL, use pg_dump.".into(),
            ));
        };
        if Database::is_url(&copy.to_string_lossy()) {
            return Err(AdminError::Failed("A backup goes to a file. To fill PostgreSQL, use `admin copy`.".into()));
        }
        if copy.symlink_metadata().is_ok() {
            return Err(AdminError::Failed(format!("{} exists already. Choose a new name.", copy.display())));
        }
        Ok(store::back_up(existing(path)?, copy, progress)?)
    }

    /// Copies a SQLite database that nobody is using into an empty PostgreSQL one, all or nothing.
    pub async fn copy(from: &Database, to: &Database, progress: Progress<'_>) -> Result<Totals, AdminError> {
        let (Database::File(path), Database::Postgres(address)) = (from, to) else {
            let advice = "A copy must go from a SQLite file to a postgres:// URL. To make a file, use `admin backup`.";
            return Err(AdminError::Failed(advice.into()));
        };
        let source = SqliteAdmin::open(existing(path)?, Access::Copy)?;
        let import = Import::begin(address).await?;
        let copied = Self::fill(&source, import, progress).await;
        copied.map_err(|error| AdminError::Failed(format!("{error} Nothing was copied.")))
    }

    /// Copies every room, player and tournament in one transaction, which is given up if anything writes to the file meanwhile.
    async fn fill(source: &SqliteAdmin, import: Import, progress: Progress<'_>) -> Result<Totals, AdminError> {
        let in_use =
            || AdminError::Failed("A server is using the SQLite file. Stop it, or its next moves are lost.".into());
        let before = source.state_if_unused().await?.ok_or_else(in_use)?;
        let mut copied = Totals::default();
        let exports = rooms(source, progress).and_then(|summary| export(source, summary));
        let mut pages = pin!(exports.try_chunks(Self::AT_ONCE));
        while let Some(page) = pages.try_next().await.map_err(|failed| failed.1)? {
            import.add(&page).await.map_err(refused)?;
            copied.rooms += page.len() as u64;
        }
        if source.has_players() {
            for table in portable_tables() {
                let rows = copy_table(source, &import, table).await?;
                match table {
                    "players" => copied.players = rows,
                    "tournaments" => copied.tournaments = rows,
                    _ => {}
                }
            }
        }
        if source.state_if_unused().await? != Some(before) {
            return Err(in_use());
        }
        import.finish(before.0).await.map_err(refused).map(|()| copied)
    }
}

/// Copies one of the portable tables as it is, and counts its rows.
async fn copy_table(source: &SqliteAdmin, import: &Import, table: &str) -> Result<u64, AdminError> {
    import.clear_table(table).await.map_err(refused)?;
    let mut copied = 0;
    let mut after = 0;
    loop {
        let (numbers, rows): (Vec<_>, Vec<_>) = source.table_rows(table, after).await?.into_iter().unzip();
        let Some(&last) = numbers.last() else { return Ok(copied) };
        copied += rows.len() as u64;
        after = last;
        import.add_to_table(table, rows).await.map_err(refused)?;
    }
}

/// The error for a statement that PostgreSQL refused.
fn refused(cause: String) -> AdminError {
    AdminError::Failed(format!("The PostgreSQL database cannot be filled: {cause}."))
}

/// All that is stored of a room. Whether it is unjoined comes from its log, since an older file's summary does not say.
async fn export(source: &SqliteAdmin, summary: Summary) -> Result<Export, AdminError> {
    let rows = source.log(summary.room).await.map_err(|error| match error {
        ReadError::Broken(_) => {
            AdminError::Failed(format!("Room {} is damaged ({error}). Restore or delete it.", summary.room))
        }
        error => error.into(),
    })?;
    let is_unjoined = summary.status != Status::Playing && replay_rows(&rows).is_ok_and(|room| room.is_unplayed());
    let snapshot = if source.has_players() { stored_snapshot(source, summary.room).await? } else { None };
    let claimants = source.claimants(summary.room).await?;
    Ok(Export { summary, rows, claimants, is_unjoined, snapshot: snapshot.and_then(|stored| stored.text) })
}
