//! Runs portable SQL on SQLite.

use rusqlite::types::{Value as Cell, ValueRef};
use rusqlite::{CachedStatement, Connection, params_from_iter};
use serde_json::Value;

use crate::store::Statement;

/// The rows of a query, each as an array.
pub(super) fn query(db: &Connection, statement: &Statement) -> rusqlite::Result<Vec<Value>> {
    let mut query = prepare(db, statement)?;
    let columns = query.column_count();
    let row = |row: &rusqlite::Row| (0..columns).map(|column| row.get_ref(column).map(value)).collect();
    query.query_map(params_from_iter(statement.parameters.iter().map(cell)), row)?.collect()
}

/// Runs statements inside the writer's transaction, and says whether their conditions held. If not, they are undone.
pub(super) fn transact(db: &Connection, statements: &[Statement]) -> rusqlite::Result<bool> {
    all_or_nothing(db, || execute(db, statements))
}

/// Writes inside the writer's transaction, and undoes that if `write` says that it could not finish.
pub(super) fn all_or_nothing(
    db: &Connection,
    write: impl FnOnce() -> rusqlite::Result<bool>,
) -> rusqlite::Result<bool> {
    db.execute_batch("SAVEPOINT portable")?;
    let is_done = write()?;
    db.execute_batch(if is_done { "RELEASE portable" } else { "ROLLBACK TO portable; RELEASE portable" })?;
    Ok(is_done)
}

/// Runs statements up to the first whose condition fails, and says whether there was none.
pub(super) fn execute(db: &Connection, statements: &[Statement]) -> rusqlite::Result<bool> {
    for statement in statements {
        let changed = prepare(db, statement)?.execute(params_from_iter(statement.parameters.iter().map(cell)))?;
        if statement.is_condition && changed == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Prepares a statement. SQLite would number `$2` by where it first appears, so it is written as `?2`.
fn prepare<'db>(db: &'db Connection, statement: &Statement) -> rusqlite::Result<CachedStatement<'db>> {
    db.prepare_cached(&statement.text(|list| format!("IN (SELECT value FROM json_each({list}))")).replace('$', "?"))
}

/// A parameter as SQLite takes it. A list is JSON text.
fn cell(parameter: &Value) -> Cell {
    match parameter {
        Value::Null => Cell::Null,
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Cell::Integer),
        Value::String(text) => Cell::Text(text.clone()),
        list => Cell::Text(list.to_string()),
    }
}

/// A column's value.
pub(super) fn value(cell: ValueRef<'_>) -> Value {
    match cell {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into(),
    }
}
