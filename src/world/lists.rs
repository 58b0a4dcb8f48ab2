//! Queues, rule lists and lists of references.

use super::World;
use crate::pack::{
    Entity, Error, FieldId, KindId, Map, QueueFields, Result, Stage, Storage, Value, bail,
};

/// The most orders in a queue, or rules in a list.
const MAX_OWNED: usize = 20_000;

impl World {
    #[inline(always)]
    fn check_room_in(&self, holder: Entity, list: FieldId) -> Result<()> {
        if self.list(holder, list).len() < MAX_OWNED { Ok(()) } else { Err(self.full(list)) }
    }

    #[cold]
    fn full(&self, list: FieldId) -> Error {
        Error::limit(format!("`{}` holds at most {MAX_OWNED} entries", self.schema[list].name))
    }

    #[inline]
    pub fn queue_fields(&self, entity: Entity) -> Result<QueueFields> {
        let kind = &self.schema[entity.kind()];
        let Some(fields) = kind.queue else { bail!("a `{}` has no queue", kind.name) };
        Ok(fields)
    }

    pub fn stage(&self, order: Entity) -> Stage {
        Stage::ALL[self.choice(order, self.schema.order.stage)]
    }

    pub fn set_stage(&mut self, order: Entity, stage: Stage) {
        self.write_word(order, self.schema.order.stage, stage as u64);
    }

    /// Whether the rule names a row that no loaded pack has.
    #[inline]
    pub fn is_dormant(&self, rule: Entity) -> bool {
        self.reference(rule, self.schema.rule.order).is_none()
    }

    /// Puts a new order or rule into its holder's list.
    #[inline(always)]
    pub(super) fn adopt(&mut self, holder: Entity, list: FieldId, index: usize, item: Entity) {
        if let Some(owner) = self.schema[item.kind()].owner {
            self.store_first_word(item, owner, holder.bits());
        }
        self.insert(holder, list, index, item);
    }

    /// Adds an order at a given place in a queue.
    pub fn enqueue(
        &mut self,
        holder: Entity,
        index: usize,
        action: Entity,
        target: Option<Entity>,
    ) -> Result<Entity> {
        let queue = self.queue_fields(holder)?.queue;
        self.check_room_in(holder, queue)?;
        let fields = self.schema.order;
        let order = self.occupy(fields.kind, None)?;
        self.adopt(holder, queue, index, order);
        self.store_first_word(order, fields.action, action.bits());
        self.store_first_word(order, fields.target, target.map_or(0, Entity::bits));
        self.enlist(order, fields.target);
        Ok(order)
    }

    /// Adds to the end of a list: a reference, or a new order or rule from its fields or from another.
    pub fn push(&mut self, holder: Entity, list: FieldId, item: &Value) -> Result<Entity> {
        let end = self.list(holder, list).len();
        let Some(kind) = self.owned_kind(holder, list)? else {
            let item = self.resolve(self.schema[list].domain.ty.listed().flatten(), item)?;
            self.insert(holder, list, end, item);
            return Ok(item);
        };
        self.check_room_in(holder, list)?;
        if let Some(model) = item.as_entity().filter(|model| model.kind() == kind) {
            return self.push_copy(holder, list, self.live(model)?);
        }
        let Some(fields) = item.as_map() else {
            bail!(
                "expected the fields of a new `{}`, found {}",
                self.schema[kind].name,
                item.describe()
            );
        };
        let item = self.occupy(kind, None)?;
        if kind == self.schema.rule.kind {
            let priority = self.schema.rule.priority;
            let last = self.list(holder, list).last().map_or(0, |last| self.int(*last, priority));
            self.write(item, priority, &last.saturating_add(1).into());
        }
        self.adopt(holder, list, end, item);
        self.fill(item, &**fields).map(|()| item)
    }

    /// The copy has made no progress, and remembers nothing.
    fn push_copy(&mut self, holder: Entity, list: FieldId, model: Entity) -> Result<Entity> {
        let schema = self.schema.clone();
        let (kind, order) = (&schema[model.kind()], &schema.order);
        let copy = self.occupy(model.kind(), None)?;
        self.adopt(holder, list, self.list(holder, list).len(), copy);
        for &field in &kind.fields {
            let fresh =
                [order.stage, order.remaining, order.woken, schema.rule.state].contains(&field);
            if field == kind.kept || schema[field].storage == Storage::Column && !fresh {
                self.write(copy, field, &self.get(model, field));
            }
        }
        if model.kind() == schema.rule.kind {
            self.finish_rule(copy)?;
        }
        Ok(copy)
    }

    pub fn remove(&mut self, holder: Entity, list: FieldId, item: Entity) -> Result<()> {
        if self.owned_kind(holder, list)?.is_none() {
            self.take_all(holder, list, |other| *other == item);
        } else if let Some(index) = self.list(holder, list).iter().position(|other| *other == item)
        {
            self.take(holder, list, index);
            self.discard(item);
        }
        Ok(())
    }

    /// Empties a list. Clearing a queue ends its holder's diversion.
    pub fn clear(&mut self, holder: Entity, list: FieldId) -> Result<()> {
        let owned = self.owned_kind(holder, list)?.is_some();
        for index in (0..self.list(holder, list).len()).rev() {
            let item = self.take(holder, list, index);
            if owned {
                self.discard(item);
            }
        }
        if let Some(fields) = self.schema[holder.kind()].queue.filter(|fields| fields.queue == list)
        {
            self.set_diversion(holder, fields, None);
        }
        Ok(())
    }

    /// Marks an entity as diverted by the rule of a given priority, or as not diverted.
    #[inline]
    pub fn set_diversion(&mut self, entity: Entity, fields: QueueFields, priority: Option<i64>) {
        self.write_word(entity, fields.diverted, priority.is_some().into());
        self.write_word(entity, fields.diverted_by, priority.unwrap_or(0).cast_unsigned());
    }

    /// What a list owns, or nothing if it holds references. Refuses a list that cannot be changed.
    fn owned_kind(&self, holder: Entity, list: FieldId) -> Result<Option<KindId>> {
        self.check_changeable(holder)?;
        match self.schema[list].storage {
            Storage::Owned(kind) => Ok(Some(kind)),
            Storage::Reverse(field) => {
                bail!(
                    "`{}` follows each member's `{}`: set that instead",
                    self.schema[list].name,
                    self.schema[field].name
                )
            }
            _ => Ok(None),
        }
    }

    /// The list that an order or a rule is in, and its place there.
    pub(super) fn holder_of(&self, item: Entity) -> Option<(Entity, FieldId, usize)> {
        let holder = self.reference(item, self.schema[item.kind()].owner?)?;
        let fields = self.schema[holder.kind()].fields.iter();
        fields.filter(|list| self.schema[**list].storage == Storage::Owned(item.kind())).find_map(
            |&list| {
                Some((
                    holder,
                    list,
                    self.list(holder, list).iter().rposition(|other| *other == item)?,
                ))
            },
        )
    }

    /// Checks a rule's params against its rows, and moves it to its place by priority.
    pub(super) fn finish_rule(&mut self, rule: Entity) -> Result<()> {
        let fields = self.schema.rule;
        self.fit_rule_params(rule)?;
        let Some((holder, list, index)) = self.holder_of(rule) else { return Ok(()) };
        self.take(holder, list, index);
        let priority = self.int(rule, fields.priority);
        match self
            .list(holder, list)
            .binary_search_by_key(&priority, |other| self.int(*other, fields.priority))
        {
            Ok(_) => {
                bail!("two rules in `{}` have the priority {priority}", self.schema[list].name)
            }
            Err(index) => self.insert(holder, list, index, rule),
        }
        Ok(())
    }

    pub(super) fn fit_rule_params(&mut self, rule: Entity) -> Result<()> {
        let fields = self.schema.rule;
        self.fit_params(rule, fields.order, fields.params)?;
        self.fit_params(rule, fields.when, fields.when_params)
    }

    fn fit_params(&mut self, rule: Entity, row: FieldId, params: FieldId) -> Result<()> {
        let Some(given) =
            self.get(rule, params).as_map().filter(|given| !given.is_empty()).cloned()
        else {
            return Ok(());
        };
        let Some(row) = self.reference(rule, row).and_then(|row| self.schema.row(row)) else {
            bail!("`{}` needs `{}`", self.schema[params].name, self.schema[row].name);
        };
        // An entity that a param named may since have been deleted.
        let resolve = |kind, name: &Value| match name {
            Value::Entity(entity) if self.find(*entity).is_none() => Ok(*entity),
            _ => self.resolve(kind, name),
        };
        let fit = |(name, value): (&crate::pack::Text, _)| {
            Ok((name.clone(), row.params.fit(&row.key, name, value, &resolve)?))
        };
        let fitted = given.iter().map(fit).collect::<Result<Map>>()?;
        self.write(rule, params, &fitted.into());
        Ok(())
    }
}
