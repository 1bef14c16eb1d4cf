//! Runs portable SQL on PostgreSQL.

use std::error::Error as StdError;

use deadpool_postgres::{Client, GenericClient};
use serde_json::Value;
use tokio_postgres::types::{IsNull, ToSql, Type, to_sql_checked};
use tokio_postgres::{Error, Row};
use tokio_util::bytes::BytesMut;

use crate::store::Statement;

/// The rows of a query, each as an array.
pub(super) async fn query(db: &impl GenericClient, statement: &Statement) -> Result<Vec<Value>, Error> {
    let parameters = parameters(statement);
    let rows = db.query(&prepare(db, statement).await?, &references(&parameters)).await?;
    rows.iter().map(|row| (0..row.len()).map(|column| value(row, column)).collect()).collect()
}

/// Runs statements in a transaction, and says whether their conditions held. If not, it is rolled back.
pub(super) async fn transact(mut db: Client, statements: &[Statement]) -> Result<bool, Error> {
    let db = db.transaction().await?;
    if !execute(&db, statements).await? {
        return Ok(false);
    }
    db.commit().await.map(|()| true)
}

/// Runs statements up to the first whose condition fails, and says whether there was none.
pub(super) async fn execute(db: &impl GenericClient, statements: &[Statement]) -> Result<bool, Error> {
    for statement in statements {
        let parameters = parameters(statement);
        let changed = db.execute(&prepare(db, statement).await?, &references(&parameters)).await?;
        if statement.is_condition && changed == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Prepares a statement for the types of its values. The server works out the type of a null or a list.
async fn prepare(db: &impl GenericClient, statement: &Statement) -> Result<tokio_postgres::Statement, Error> {
    let type_of = |value: &Value| match value {
        Value::Number(number) if number.is_f64() => Type::FLOAT8,
        Value::Number(_) => Type::INT8,
        Value::String(_) => Type::TEXT,
        _ => Type::UNKNOWN,
    };
    let types: Vec<_> = statement.parameters.iter().map(type_of).collect();
    db.prepare_typed_cached(&statement.text(|list| format!("= ANY({list})")), &types).await
}

/// A statement's values, in the form that the driver can send.
fn parameters(statement: &Statement) -> Vec<Parameter<'_>> {
    statement.parameters.iter().map(Parameter).collect()
}

/// The parameters as the driver takes them.
fn references<'a>(parameters: &'a [Parameter<'_>]) -> Vec<&'a (dyn ToSql + Sync)> {
    parameters.iter().map(|parameter| parameter as _).collect()
}

/// A column's value.
fn value(row: &Row, column: usize) -> Result<Value, Error> {
    Ok(match *row.columns()[column].type_() {
        Type::FLOAT8 => row.try_get::<_, Option<f64>>(column)?.into(),
        Type::TEXT => row.try_get::<_, Option<String>>(column)?.into(),
        _ => row.try_get::<_, Option<i64>>(column)?.into(),
    })
}

/// A JSON value as a statement's parameter.
#[derive(Debug)]
struct Parameter<'a>(&'a Value);

impl ToSql for Parameter<'_> {
    /// Writes the value as its Rust type would be written, which fails if the column has another type.
    fn to_sql(&self, wanted: &Type, out: &mut BytesMut) -> Result<IsNull, Box<dyn StdError + Sync + Send>> {
        match self.0 {
            Value::Number(number) if number.is_f64() => number.as_f64().to_sql_checked(wanted, out),
            Value::Number(number) => number.as_i64().to_sql_checked(wanted, out),
            Value::String(text) => text.to_sql_checked(wanted, out),
            Value::Array(list) => list.iter().map(Parameter).collect::<Vec<_>>().to_sql_checked(wanted, out),
            _ => Ok(IsNull::Yes),
        }
    }

    /// The type is checked when the value is written.
    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}
