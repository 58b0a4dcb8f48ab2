//! Which of a file's games is meant.

use rusqlite::types::Value as Param;
use serde::Serialize;

use super::{
    cells::{number_in, text_in},
    database::{Database, Table},
    failure::Failure,
    mapping::Sql,
};
use crate::pack::{Error, Result, bail};

/// One game of a database.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ImportedGame {
    /// Its number in the file.
    pub id: i64,
    /// Its name.
    pub name: String,
    /// Seconds since it began.
    pub time: f64,
}

impl ImportedGame {
    /// What a query can ask about the game.
    pub(super) fn params(&self) -> [(&'static str, Param); 3] {
        [
            (":game", self.id.into()),
            (":game_name", self.name.clone().into()),
            (":time", self.time.into()),
        ]
    }
}

pub(super) fn choose(
    database: &mut Database,
    sql: &Sql,
    wanted: Option<&str>,
) -> Result<ImportedGame> {
    let table = database.select(sql, &[]).map_err(Failure::into_error)?;
    let games = read(table).map_err(|error| sql.blame(error))?;
    let file = &database.name;
    let mut meant: Vec<_> =
        games.iter().filter(|game| wanted.is_none_or(|name| game.name == name)).collect();
    if meant.is_empty() {
        meant.extend(games.iter().filter(|game| Some(&*game.id.to_string()) == wanted));
    }
    let (message, advice) = match (&meant[..], wanted) {
        ([game], _) => return Ok((*game).clone()),
        _ if games.is_empty() => bail!("`{file}` has no games"),
        (_, None) => (format!("`{file}` has {} games", games.len()), "name"),
        ([], Some(name)) => (format!("`{file}` has no game `{name}`"), "name"),
        (_, Some(name)) => (format!("`{file}` has {} games named `{name}`", meant.len()), "id"),
    };
    let error =
        Error::new(message).help(format!("choose one of these by its {advice}, with `--game`"));
    Err(games
        .iter()
        .fold(error, |error, game| error.note(format!("`{}` (id {})", game.name, game.id))))
}

fn read(table: Table) -> Result<Vec<ImportedGame>> {
    if !table.columns.iter().map(|column| &**column).eq(["id", "name", "time"]) {
        bail!("the list of games needs the columns `id`, `name` and `time`, in that order");
    }
    let game = |row: &Vec<_>| {
        let [id, name, time] = &row[..] else { return None };
        Some(ImportedGame {
            id: number_in(id)?.as_int()?,
            name: text_in(name).to_string(),
            time: number_in(time).and_then(|time| time.as_float()).unwrap_or(0.0),
        })
    };
    Ok(table.rows.iter().filter_map(game).collect())
}
