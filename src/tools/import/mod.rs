//! Reads a world out of a game's SQLite database, by the queries in the packs' `import` catalogue.

mod cells;
mod columns;
mod database;
mod failure;
mod functions;
mod games;
mod mapping;
mod report;
mod writer;

use std::path::Path;

use self::{database::Database, failure::Failure, mapping::Mapping, writer::Writer};
pub use self::{
    games::ImportedGame,
    report::{ImportReport, Omission, OmissionSubject},
};
use crate::{
    Runtime,
    pack::{Packs, Result},
};

/// Finds the mistakes in `import.ron` that show without a database.
pub(super) fn check(packs: &Packs) -> Result<()> {
    if packs.catalogues["import"].rows.is_empty() { Ok(()) } else { Mapping::read(packs).map(drop) }
}

/// Replaces the world with one game of a database, and tells what was left out.
///
/// `game` is a name or an id, and is needed only if the file has several. The file is never
/// written. After an error the old world is still there. `progress` is told how many queries are
/// done, and of how many.
pub fn import(
    runtime: &mut Runtime,
    database: impl AsRef<Path>,
    game: Option<&str>,
    mut progress: impl FnMut(usize, usize),
) -> Result<ImportReport> {
    let mapping = Mapping::read(runtime.packs())?;
    let mut database = Database::open(database.as_ref())?;
    let game = games::choose(&mut database, &mapping.games, game)?;
    let params = game.params();

    let mut world = runtime.program.host().world;
    world.set_time(game.time)?;
    world.chance.seed = runtime.host.world.chance.seed;
    let mut writer = Writer::new(world);
    let mut warnings = Vec::new();
    for (done, query) in mapping.queries.iter().enumerate() {
        progress(done, mapping.queries.len());
        match database.select(&query.sql, &params) {
            Ok(table) => writer.write(query, table)?,
            Err(Failure::Missing(error)) if query.optional => {
                warnings.push(error.note("the import goes on without it").into_warning());
            }
            Err(failure) => return Err(failure.into_error()),
        }
    }

    let (world, tally) = writer.finish();
    let report = tally.report(game, &world, warnings);
    runtime.program.move_in(&mut runtime.host, world);
    Ok(report)
}
