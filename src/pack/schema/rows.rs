//! Catalogue rows as entities: their names, scripts and params.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Schema;
use crate::pack::{
    Arguments, Catalogue, Entity, Error, KindId, Result, ScriptRef, Span, Text, Tunables, Value,
    bail,
};

#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub rows: Vec<RowInfo>,
    /// By key, earlier key and id.
    names: FxHashMap<Text, Entity>,
    removed: FxHashSet<Text>,
}

#[derive(Debug)]
pub(crate) struct RowInfo {
    pub key: Text,
    pub span: Span,
    pub script: Option<ScriptRef>,
    /// The columns that show a param, as they are written.
    pub labels: IndexMap<Text, Text>,
    pub params: Tunables,
    /// For a command, what the player gives it.
    pub args: Arguments,
}

impl Rows {
    /// Indexes the rows. Their params wait until every catalogue can be named.
    pub(super) fn index(kind: KindId, catalogue: &Catalogue) -> Result<Self> {
        let mut rows = Self::default();
        for (slot, row) in catalogue.rows.values().enumerate() {
            for name in row.names() {
                let entity = Entity::new(kind, slot as u32, slot);
                if let Some(other) =
                    rows.names.insert(name.clone(), entity).filter(|other| *other != entity)
                {
                    let other = &rows.rows[other.slot()];
                    let error =
                        Error::new(format!("`{name}` already names the row `{}`", other.key));
                    let span = row.get("id").map_or(&row.span, |id| &id.span);
                    return Err(error.note(format!("that row is at {}", other.span)).at(span));
                }
            }
            let script = row.get("script").map(ScriptRef::read).transpose()?;
            rows.rows.push(RowInfo {
                key: row.key.clone(),
                span: row.span.clone(),
                script,
                labels: IndexMap::new(),
                params: Tunables::default(),
                args: Arguments::default(),
            });
        }
        rows.removed = catalogue.removed.iter().flat_map(|row| row.names()).collect();
        Ok(rows)
    }

    pub fn get(&self, name: &str) -> Option<Entity> {
        self.names.get(name).copied()
    }

    /// Whether a mod took out the row of this name.
    pub fn was_removed(&self, name: &str) -> bool {
        self.removed.contains(name)
    }
}

impl Schema {
    pub fn row(&self, entity: Entity) -> Option<&RowInfo> {
        self[entity.kind()].rows.as_ref()?.rows.get(entity.slot())
    }

    pub fn command(&self, name: &str) -> Result<(Entity, &RowInfo)> {
        let entity = self.resolve_row(Some(self.commands), &name.into())?;
        let row = self.row(entity).ok_or_else(|| Error::new("a command must be a row"))?;
        Ok((entity, row))
    }

    /// The row with a key or an id.
    pub fn resolve_row(&self, kind: Option<KindId>, name: &Value) -> Result<Entity> {
        let Some((catalogue, rows)) =
            kind.and_then(|kind| Some((&self[kind].name, self[kind].rows.as_ref()?)))
        else {
            bail!("a catalogue can name rows, but not the entities of a world");
        };
        let id = name.as_int().map(|id| id.to_string());
        let Some(name) = name.as_text().or(id.as_deref()) else {
            bail!("expected the key or id of a row of `{catalogue}`, found {}", name.describe());
        };
        rows.get(name).ok_or_else(|| {
            let keys = rows.rows.iter().map(|row| &row.key);
            Error::new(format!("`{catalogue}` has no row `{name}`")).suggest(name, keys)
        })
    }
}
