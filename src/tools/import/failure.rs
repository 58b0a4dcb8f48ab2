//! SQLite's errors, in the words of a player or a modder.

use rusqlite::{Error as Cause, ErrorCode};

use super::mapping::Sql;
use crate::pack::Error;

pub(super) enum Failure {
    /// The file lacks a table or a column, as one from another version of the game may.
    Missing(Error),
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl Failure {
    pub fn into_error(self) -> Error {
        match self {
            Self::Missing(error) => {
                error.help("the file may be of another game, or of another version of this one")
            }
            Self::Other(error) => error,
        }
    }
}

pub(super) fn not_a_read() -> Error {
    Error::new("an import query may only read the database").help("write one `SELECT`")
}

pub(super) fn runaway() -> Error {
    Error::new("this query does far more work than a database of this size calls for")
        .help("look for a recursion with no end, or a join with no condition")
}

pub(super) fn of_file(file: &str, cause: &Cause) -> Error {
    match cause.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            Error::new(format!("the database `{file}` is damaged"))
        }
        Some(ErrorCode::DatabaseBusy) => Error::new(format!("`{file}` is being written"))
            .help("wait until the game has finished saving"),
        Some(ErrorCode::ReadOnly) => Error::new(format!("a write to `{file}` was cut short"))
            .help("open it in the game, which will mend it"),
        _ => Error::new(format!("cannot read `{file}`: {cause}")),
    }
}

pub(super) fn of_query(file: &str, tables: &[String], sql: &Sql, cause: &Cause) -> Failure {
    let message = match cause {
        Cause::SqlInputError { msg, .. } => msg.clone(),
        _ => cause.to_string(),
    };
    if let Some(table) = message.strip_prefix("no such table: ") {
        let error = Error::new(format!("`{file}` has no table `{table}`"));
        return Failure::Missing(sql.blame_word(error, table));
    }
    let of_column = ["no such column: ", "cannot join using column "];
    if let Some(path) = of_column.iter().find_map(|start| message.strip_prefix(start)) {
        let path = path.split(" - ").next().unwrap_or(path).trim_matches('"');
        let column = path.rsplit('.').next().unwrap_or(path);
        let read: Vec<_> =
            tables.iter().map(String::as_str).filter(|table| sql.names(table)).collect();
        let error = Error::new(match read[..] {
            [table] => format!("the table `{table}` of `{file}` has no column `{column}`"),
            _ => format!("`{file}` has no column `{column}`"),
        });
        let error = match read.len() {
            0 | 1 => error,
            _ => error.note(format!("the query reads `{}`", read.join("`, `"))),
        };
        return Failure::Missing(sql.blame_word(error, path));
    }
    let error = match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt) => return of_file(file, cause).into(),
        Some(ErrorCode::OperationInterrupted) => runaway(),
        Some(ErrorCode::AuthorizationForStatementDenied) => not_a_read(),
        _ if message.starts_with("not authorized") => not_a_read(),
        _ if matches!(cause, Cause::MultipleStatement | Cause::Empty) => not_a_read(),
        _ => Error::foreign(&message),
    };
    sql.blame(error).into()
}
