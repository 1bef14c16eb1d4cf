//! Portable SQL: statements that are written once, and run on either store. The tables of `store/*.sql` use it.
//!
//! Parameters are `$1`, `$2` and so on, and a list is given as `IN ($1)`. A column is a `bigint`, a `double precision`
//! or `text`, and a truth value is 0 or 1. Values travel as JSON values, so that serde can read a row into a type.

use std::borrow::Cow;

use serde_json::Value;

/// One statement with its parameters. [`statement!`] makes one.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    sql: Cow<'static, str>,
    pub(super) parameters: Vec<Value>,
    /// Whether its transaction is a conflict if it changes no row.
    pub(super) is_condition: bool,
    /// Whether it is a query that may read many rows, and so must not hold up a room or a sign-in.
    pub(super) is_long: bool,
}

/// Makes a [`Statement`] from its text and any parameters that can be serialised.
macro_rules! statement {
    ($sql:expr $(, $parameter:expr)* $(,)?) => {
        $crate::store::Statement::new($sql, vec![$(serde_json::json!($parameter)),*])
    };
}
pub(crate) use statement;

impl Statement {
    /// Each distinct text stays prepared, so never put a value in it.
    pub(crate) fn new(sql: impl Into<Cow<'static, str>>, mut parameters: Vec<Value>) -> Self {
        for parameter in &mut parameters {
            if let Value::Bool(is_true) = *parameter {
                *parameter = i64::from(is_true).into();
            }
        }
        Self { sql: sql.into(), parameters, is_condition: false, is_long: false }
    }

    /// The same statement as a compare-and-set: unless it changes a row, nothing in its transaction is stored.
    pub(crate) fn or_conflict(self) -> Self {
        Self { is_condition: true, ..self }
    }

    /// The same query, run on connections that are kept for those that may read many rows.
    pub(crate) fn long(self) -> Self {
        Self { is_long: true, ..self }
    }

    /// The text, with each `IN ($n)` of a list replaced by what `list_test` gives for `$n`.
    pub(super) fn text(&self, list_test: impl Fn(&str) -> String) -> Cow<'_, str> {
        let mut text = Cow::Borrowed(&*self.sql);
        for (number, _) in (1..).zip(&self.parameters).filter(|(_, parameter)| parameter.is_array()) {
            text = text.replace(&format!("IN (${number})"), &list_test(&format!("${number}"))).into();
        }
        text
    }
}

/// The names of the tables that are written in portable SQL.
pub(crate) fn portable_tables() -> impl Iterator<Item = &'static str> {
    let scripts = concat!(include_str!("players.sql"), include_str!("tournaments.sql"), include_str!("ssh.sql"));
    scripts.lines().filter_map(|line| line.strip_prefix("CREATE TABLE ")?.split(' ').next())
}
