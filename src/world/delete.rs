//! Deleting an entity, and what that does to those that refer to it.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Layout, World, journal::Notice};
use crate::pack::{Entity, FieldId, OnDelete, Result, Storage, Value, bail};

/// How many items or lists can be searched for an effort of one.
const SEARCHED: usize = 8;

impl World {
    pub fn delete(&mut self, entity: Entity) -> Result<()> {
        self.check_changeable(entity)?;
        if let Some((holder, list, _)) = self.holder_of(entity) {
            return self.remove(holder, list, entity);
        }
        let mut doomed = IndexSet::<Entity, FxBuildHasher>::from_iter([entity]);
        let mut references = Vec::new();
        let mut next = 0;
        while let Some(&target) = doomed.get_index(next) {
            for (referrer, field) in self.referrers(target) {
                match self.schema[field].on_delete {
                    OnDelete::Delete => drop(doomed.insert(referrer)),
                    _ => references.push((referrer, field, target)),
                }
            }
            next += 1;
        }
        self.effort += doomed.len() + references.len();
        references.retain(|(referrer, ..)| !doomed.contains(referrer));
        for (referrer, field, target) in references {
            match self.schema[field].on_delete {
                OnDelete::Refuse => bail!(
                    "`{}` cannot be deleted while it is the `{}` of `{}`",
                    self.schema.address(target),
                    self.schema[field].name,
                    self.schema.address(referrer)
                ),
                OnDelete::Clear => {
                    self.before_moving(referrer, field, &Value::None);
                    self.write(referrer, field, &Value::None);
                }
                // It stays as it is, but reads as nothing.
                OnDelete::Dangle => self.touch(referrer, field),
                OnDelete::Delete => {}
            }
        }
        self.unlist(&doomed);
        // The last of a list is the cheapest to take out of it.
        for &entity in doomed.iter().take(1).chain(doomed.iter().skip(1).rev()) {
            if let Some((holder, list, index)) =
                self.holds(entity).then(|| self.holder_of(entity)).flatten()
            {
                self.take(holder, list, index);
            }
            self.discard(entity);
        }
        Ok(())
    }

    fn referrers(&self, target: Entity) -> impl Iterator<Item = (Entity, FieldId)> {
        let lists = self.schema[target.kind()].fields.iter();
        let lists = lists.filter_map(|&list| match self.schema[list].storage {
            Storage::Reverse(field) => Some((list, field)),
            _ => None,
        });
        lists.flat_map(move |(list, field)| {
            self.list(target, list).iter().map(move |referrer| (*referrer, field))
        })
    }

    /// Takes the doomed out of every list of references. Those have no index, so this is a scan.
    fn unlist(&mut self, doomed: &IndexSet<Entity, FxBuildHasher>) {
        let schema = self.schema.clone();
        for &field in &schema.reference_lists {
            let listed = schema[field].domain.ty.listed().flatten();
            if listed.is_some_and(|kind| doomed.iter().all(|entity| entity.kind() != kind)) {
                continue;
            }
            for holder in self.all(schema[field].kind).collect::<Vec<_>>() {
                self.take_all(holder, field, |item| doomed.contains(item));
            }
            self.effort += self.table(schema[field].kind).len() / SEARCHED;
        }
    }

    /// Takes some items out of a list of references.
    pub(super) fn take_all(
        &mut self,
        holder: Entity,
        list: FieldId,
        goes: impl Fn(&Entity) -> bool,
    ) {
        self.effort += self.list(holder, list).len().div_ceil(SEARCHED);
        if self.list(holder, list).iter().any(&goes) {
            let rest = self.list(holder, list).iter().copied().filter(|item| !goes(item));
            self.write(holder, list, &rest.collect());
        }
    }

    /// Frees an entity that is in no list, with the orders and rules that it holds.
    pub fn discard(&mut self, entity: Entity) {
        if !self.holds(entity) {
            return;
        }
        for index in 0..self.schema[entity.kind()].fields.len() {
            let field = self.schema[entity.kind()].fields[index];
            let &Layout { sort, default, .. } = self.layout(field);
            if sort.is_word() && self.word(entity, field) != default {
                self.change_word(entity, field, default, Notice::Nobody);
            } else if entity.slot() < self.lists(field).len().max(self.columns.values(field).len())
            {
                self.wipe(entity, field);
            }
        }
        self.vacate(entity);
    }

    fn wipe(&mut self, entity: Entity, field: FieldId) {
        if let Storage::Owned(_) = self.schema[field].storage {
            for item in self.list(entity, field).to_vec() {
                self.discard(item);
            }
        }
        self.store_value(entity, field, &self.schema[field].default.clone(), Notice::Nobody);
    }
}
