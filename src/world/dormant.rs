//! What a file holds that no loaded pack knows. It is kept, reported, and saved again.

use indexmap::IndexMap;

use super::{World, load::Reader};
use crate::pack::{
    At, Entity, Entry, Error, FieldId, Map, Node, Pack, Pair, Result, Storage, Value, View,
    check_name,
};

/// What belongs to no entity. The rest is in each entity's `kept` column.
#[derive(Clone, Debug, Default)]
pub(super) struct Dormant {
    /// The versions of the packs that the save named, and that are not loaded.
    pub packs: Map,
    /// The rows of unknown kinds.
    pub lists: Map,
    pub next_ids: Map,
}

/// Warnings, each with how many times it has come up.
#[derive(Default)]
pub(super) struct Warnings(IndexMap<String, (Error, usize)>);

impl Warnings {
    pub fn add(&mut self, error: Error, outcome: &str) {
        let key = format!("{}{outcome}", error.message());
        self.0.entry(key).or_insert_with(|| (error.note(outcome).into_warning(), 0)).1 += 1;
    }

    pub fn finish(self) -> Vec<Error> {
        let counted = |(warning, count): (Error, usize)| match count {
            1 => warning,
            _ => warning.note(format!("the file has this {count} times")),
        };
        self.0.into_values().map(counted).collect()
    }
}

pub(super) const KEPT: &str = "it is kept, and will be saved again";

impl World {
    /// What a file gave for an entity that could not be used, by key.
    pub(super) fn kept(&self, entity: Entity) -> Option<&Map> {
        self.map(entity, self.schema[entity.kind()].kept)
    }
}

impl Reader {
    /// Compares the packs that a save names with those that are loaded.
    pub(super) fn packs(&mut self, file: View, loaded: &[Pack]) -> Result<()> {
        let is_loaded = |name: &str| loaded.iter().any(|pack| pack.name() == name);
        let named = file.get("packs").map(View::node);
        let named = named.as_ref().map_or(Ok(&[][..]), Node::entries)?;
        let lacking: Vec<_> = named.iter().filter(|pack| !is_loaded(&pack.key)).collect();
        let is_named = |pack: &Pack| named.iter().any(|named| &*named.key == pack.name());
        let shares_game = loaded.iter().any(|pack| is_named(pack) && !pack.is_library());
        if let Some(game) = lacking.first().filter(|_| !shares_game) {
            let error =
                Error::new(format!("this is a save of `{}`, which is not loaded", game.key));
            return Err(error.help("load that pack").at(&game.span));
        }
        for Entry { key, span, value } in lacking {
            let error = Error::new(format!("the pack `{key}` {} is not loaded", value.text()?));
            self.warnings.add(error.at(span), "whatever is its own in this save is kept");
            self.world.dormant.packs.insert(key.clone(), value.value());
        }
        let asleep =
            file.get("dormant_packs").map_or(Ok(Vec::new()), |names| names.node().texts())?;
        self.is_waking = asleep.iter().any(|name| is_loaded(name));
        Ok(())
    }

    pub(super) fn lacks_pack(&self) -> bool {
        !self.world.dormant.packs.is_empty()
    }

    pub(super) fn may_keep_kind(&self, name: &str) -> bool {
        let removed = self.world.schema.removed.iter().any(|kind| &**kind == name);
        removed || self.lacks_pack() && check_name(name).is_ok()
    }

    /// Whether an entry that cannot be read may be the work of other packs, and so no mistake.
    pub(super) fn may_keep(&self, entity: Entity, Pair { key, value, .. }: Pair) -> bool {
        let schema = &self.world.schema;
        let kind = &schema[entity.kind()];
        let Some(&field) = kind.names.get(key) else {
            let unknown = kind.removed.iter().any(|name| &**name == key) || self.lacks_pack();
            return kind.rows.is_none() && unknown && check_name(key).is_ok();
        };
        let ty = &schema[field].domain.ty;
        let target = ty.target().or(ty.listed()).flatten();
        let mut names = value.one_or_more();
        kind.rows.is_none()
            && schema[field].storage == Storage::Column
            && !target.is_some_and(|target| schema[target].is_listed())
            && (self.lacks_pack() || names.any(|name| self.names_removed_row(field, name)))
    }

    /// A rule also outlives a row that another version of the packs had. Only a key in a scenario
    /// that none is known to have had is a slip of the pen.
    pub(super) fn names_lost_row(&self, rule: Entity, Pair { key, value, .. }: Pair) -> bool {
        let schema = &self.world.schema;
        let rows = schema.rule.order_and_when().into_iter();
        rows.filter(|field| schema[*field].kind == rule.kind() && *schema[*field].name == *key).any(
            |field| {
                let catalogue = schema[field].domain.ty.target().flatten();
                (value.int().is_ok() || self.is_save && value.as_text().is_some())
                    && schema.resolve_row(catalogue, &value.value()).is_err()
            },
        )
    }

    pub(super) fn names_removed_row(&self, field: FieldId, name: View) -> bool {
        let (schema, ty) = (&self.world.schema, &self.world.schema[field].domain.ty);
        let rows =
            ty.target().or(ty.listed()).flatten().and_then(|kind| schema[kind].rows.as_ref());
        let name = name.as_text().map(String::from).or_else(|| Some(name.int().ok()?.to_string()));
        rows.zip(name)
            .is_some_and(|(rows, name)| rows.was_removed(&name) && rows.get(&name).is_none())
    }

    pub(super) fn keep(&mut self, entity: Entity, entries: &[Pair]) {
        if entries.is_empty() {
            return;
        }
        let mut kept = self.world.kept(entity).cloned().unwrap_or_default();
        kept.extend(entries.iter().map(|entry| (entry.key.into(), entry.value.value())));
        kept.sort_unstable_keys();
        self.world.write(entity, self.world.schema[entity.kind()].kept, &kept.into());
    }

    /// While a pack was not loaded, what its data refers to may have been deleted. That is put
    /// back for as long as the file is read, and then deleted again with all that follows.
    pub(super) fn raise_ghosts(&mut self, field: FieldId, value: View) -> Result<()> {
        let ty = &self.world.schema[field].domain.ty;
        let Some(target) = ty.target().or(ty.listed()) else { return Ok(()) };
        for node in value.one_or_more() {
            let address = match target {
                Some(kind) => Ok((kind, node.value())),
                None => self.world.split_address(&node.value()),
            };
            if let Ok((kind, name @ Value::Int(id))) = address
                && self.world.schema[kind].is_listed()
                && id <= self.world.last_id(kind).into()
                && self.world.resolve(Some(kind), &name).is_err()
            {
                let ghost = self.world.occupy(kind, Some(id)).at(node)?;
                self.ghosts.push((ghost, node.span()));
            }
        }
        Ok(())
    }
}
