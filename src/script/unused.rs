//! Scripts that nothing runs, and params that nothing reads. Only the modder's own are reported,
//! since a mod may leave parts of its base idle on purpose.

use super::{
    check::{Readings, users},
    lower::Inspector,
};
use crate::pack::{AFTER_LOAD, Error, LIBRARIES, Packs, Row};

pub(super) fn scripts(packs: &Packs) -> Vec<Error> {
    let named: Vec<_> = users(packs).map(|(script, _)| &script.path).collect();
    let mut warnings = Vec::new();
    for (path, layers) in &packs.scripts {
        if named.contains(&path) || path.starts_with(LIBRARIES) || &**path == AFTER_LOAD {
            continue;
        }
        let warning = Error::new(format!("no row or step runs the script `{path}`"));
        // It may have been meant to replace another.
        let warning = match warning.suggest(path, &named) {
            near if near.is_near_miss() => near,
            other => other.help(format!("name it in a catalogue, as `script: \"{path}\"`")),
        };
        let files = layers.iter().map(|source| source.span(0..0));
        let own = files.filter(|file| packs.is_uppermost(file));
        warnings.extend(own.map(|file| warning.clone().at(&file).into_warning()));
    }
    warnings
}

pub(super) fn params(packs: &Packs, readings: &Readings, inspector: &Inspector) -> Vec<Error> {
    let mut rows: Vec<_> =
        packs.catalogues["schedule"].rows.values().map(|it| (None, it)).collect();
    for kind in packs.schema.kind_ids().filter(|kind| packs.schema[*kind].rows.is_some()) {
        let catalogue = &packs.catalogues[&packs.schema[kind].name];
        rows.extend(catalogue.rows.values().map(|row| (Some(kind), row)));
    }
    let mut warnings = Vec::new();
    while let Some((catalogue, row)) = rows.pop() {
        rows.extend(row.rows("steps").map(|step| (None, step)));
        let readings = readings.get(&(catalogue, &*row.key)).map_or(&[][..], Vec::as_slice);
        // A row that is never run is only data.
        if readings.is_empty() && catalogue.is_some() || readings.iter().any(|it| it.is_open) {
            continue;
        }
        let read: Vec<_> = readings.iter().flat_map(|reading| &reading.names).collect();
        let is_read = |param: &Row| {
            param.names().any(|it| read.contains(&&it) || inspector.may_read_key(&it))
        };
        for param in row.rows("params").filter(|it| packs.is_uppermost(&it.span) && !is_read(it)) {
            let warning = format!("no script of `{}` reads the param `{}`", row.key, param.key);
            let warning = Error::new(warning).at(&param.span).into_warning();
            let near = warning.clone().suggest(&param.key, &read);
            warnings.push(if near.is_near_miss() { near } else { warning });
        }
    }
    warnings
}
