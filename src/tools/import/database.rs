//! A connection that can only read one file, and only for so long.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
    time::{Duration, Instant},
};

use rusqlite::{
    Connection, OpenFlags, Statement,
    config::DbConfig,
    hooks::{AuthAction, AuthContext, Authorization},
    limits::Limit,
    types::{Value as Param, ValueRef},
};

use super::{
    failure::{self, Failure},
    functions,
    mapping::Sql,
};
use crate::pack::{Error, Result, Text, Value, bail};

/// What one query may use: so much in any file, and so much more for each byte of this one.
const STEPS: (f64, f64) = (2e7, 10.0);
const SECONDS: (f64, f64) = (10.0, 1e-6);
const RESULT_BYTES: (f64, f64) = (2e7, 30.0);

/// A step can take time in the square of a text's length, so texts are kept short.
const LONGEST_TEXT: i32 = 10_000;
const STEPS_BETWEEN_CHECKS: i32 = 1_000;

/// How SQLite's files begin, and the place of the byte that is 2 in one with a write-ahead log.
const MAGIC: &[u8] = b"SQLite format 3\0";
const READ_VERSION: usize = 19;

pub(super) struct Database {
    connection: Connection,
    /// What messages call the file.
    pub name: String,
    tables: Vec<String>,
    bytes: f64,
}

/// A query's result.
pub(super) struct Table {
    pub columns: Vec<Text>,
    pub rows: Vec<Vec<Value>>,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let unreadable = |cause: io::Error| Error::io("read", path, &cause);
        let (header, bytes) = header(path).map_err(unreadable)?;
        if !header.starts_with(MAGIC) {
            bail!("`{name}` is not an SQLite database");
        }
        let mut path = path.canonicalize().map_err(unreadable)?.into_os_string();
        let escaped: String =
            path.as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}")).collect();
        path.push("-wal");
        let log = fs::metadata(path).ok();
        if log.as_ref().is_some_and(|log| log.len() > 0) {
            let error = Error::new(format!("some of `{name}` is still in its write-ahead log"));
            return Err(error.help("close the program that has it open, or open and close it"));
        }
        // Even a reader makes a log and its index beside such a file, unless told it cannot change.
        let immutable = u8::from(log.is_some() || header.get(READ_VERSION) == Some(&2));
        let (connection, tables) = connect(&format!("file:{escaped}?immutable={immutable}"))
            .map_err(|cause| failure::of_file(&name, &cause))?;
        Ok(Self { connection, name, tables, bytes: bytes as f64 })
    }

    /// Runs a query to its end. `params` are those that it may use.
    pub fn select(&mut self, sql: &Sql, params: &[(&str, Param)]) -> Result<Table, Failure> {
        let allowed = |(base, each): (f64, f64)| base + each * self.bytes;
        let (mut steps, mut room) = (allowed(STEPS), allowed(RESULT_BYTES));
        let deadline = Instant::now() + Duration::from_secs_f64(allowed(SECONDS));
        let must_stop = move || {
            steps -= f64::from(STEPS_BETWEEN_CHECKS);
            steps < 0.0 || Instant::now() > deadline
        };
        self.connection
            .progress_handler(STEPS_BETWEEN_CHECKS, Some(must_stop))
            .and_then(|()| self.copy_tables(sql))
            .map_err(|cause| failure::of_file(&self.name, &cause))?;

        let failed = |cause| failure::of_query(&self.name, &self.tables, sql, &cause);
        let mut statement = self.connection.prepare(&sql.text).map_err(failed)?;
        if !statement.readonly() {
            return Err(sql.blame(failure::not_a_read()).into());
        }
        for (index, value) in bindings(&statement, sql, params)? {
            statement.raw_bind_parameter(index, value).map_err(failed)?;
        }
        let columns: Vec<Text> = statement.column_names().map(Text::from).collect();
        let (mut result, mut rows) = (statement.raw_query(), Vec::new());
        while let Some(row) = result.next().map_err(failed)? {
            let cells = (0..columns.len()).map(|index| row.get_ref(index).map(value));
            let cells: Vec<_> = cells.collect::<Result<_, _>>().map_err(failed)?;
            let size = |cell: &Value| size_of::<Value>() + cell.as_text().map_or(0, str::len);
            room -= cells.iter().map(size).sum::<usize>() as f64;
            if room < 0.0 {
                return Err(sql.blame(failure::runaway()).into());
            }
            rows.push(cells);
        }
        Ok(Table { columns, rows })
    }

    /// Hides each table that a query names behind a temporary copy, and then shuts out all but reads.
    ///
    /// A save's statistics may date from when it was small, and its indexes may narrow nothing.
    /// Either makes SQLite scan one table for each row of another. A copy has neither, so SQLite
    /// takes it to be large, and builds the index that each join needs.
    fn copy_tables(&mut self, sql: &Sql) -> rusqlite::Result<()> {
        let connection = &mut self.connection;
        connection.authorizer(None::<fn(AuthContext) -> Authorization>)?;
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, i32::MAX)?;
        for table in self.tables.iter().filter(|table| sql.names(table)) {
            // It is one word of the query, so it has no quotation mark.
            connection.execute_batch(&format!(
                r#"CREATE TEMP TABLE IF NOT EXISTS "{table}" AS SELECT * FROM main."{table}""#
            ))?;
        }
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_TEXT)?;
        connection.authorizer(Some(authorize))
    }
}

/// The first bytes and the length of a file. Anything else, such as a pipe, has none.
fn header(path: &Path) -> io::Result<(Vec<u8>, u64)> {
    let (mut header, metadata) = (Vec::new(), fs::metadata(path)?);
    if metadata.is_file() {
        File::open(path)?.take(READ_VERSION as u64 + 1).read_to_end(&mut header)?;
    }
    Ok((header, metadata.len()))
}

/// Also gives the names of the tables.
fn connect(uri: &str) -> rusqlite::Result<(Connection, Vec<String>)> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_URI
        | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(uri, flags)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    // Otherwise a missing column in double quotes is taken for text.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
    functions::register(&mut connection)?;

    // In one transaction every query sees the same save, even if the game is running.
    connection.execute_batch("BEGIN")?;
    let tables = connection
        .prepare(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
        )?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;

    connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    Ok((connection, tables))
}

fn authorize(context: AuthContext) -> Authorization {
    match context.action {
        AuthAction::Function { function_name: "load_extension" | "fts3_tokenizer" } => {
            Authorization::Deny
        }
        AuthAction::Select
        | AuthAction::Read { .. }
        | AuthAction::Function { .. }
        | AuthAction::Recursive => Authorization::Allow,
        _ => Authorization::Deny,
    }
}

/// The value for each parameter of a statement. SQLite would take an unknown one for NULL.
fn bindings<'a>(
    statement: &Statement,
    sql: &Sql,
    params: &'a [(&str, Param)],
) -> Result<Vec<(usize, &'a Param)>> {
    let binding = |index| {
        let name = statement.parameter_name(index).unwrap_or("?");
        let known = params.iter().find(|(known, _)| *known == name);
        known.map(|(_, value)| (index, value)).ok_or_else(|| {
            let error = Error::new(format!("there is no parameter `{name}`"));
            sql.blame_word(error.suggest(name, params.iter().map(|(name, _)| name)), name)
        })
    };
    (1..=statement.parameter_count()).map(binding).collect()
}

fn value(cell: ValueRef) -> Value {
    match cell {
        ValueRef::Null => Value::None,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => (&*String::from_utf8_lossy(bytes)).into(),
    }
}
