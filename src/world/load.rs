//! Fills a world from the catalogues, and from a scenario or a save.

use std::sync::Arc;

use super::{
    Chance, World,
    save::{ENTITY_KEY, FORMAT},
};
use crate::pack::{
    At, Data, Entity, Entry, Error, FieldId, KindId, Node, OnDelete, Packs, Result, Source, Span,
    Storage, Type, Value, bail, only, parse,
};

/// A rule's keys that mean nothing without their rows.
const ROW_KEYS: [&str; 4] = ["order", "when", "params", "when_params"];

const HEADER: [&str; 5] = ["time", "format", "packs", "next_ids", "random"];

impl World {
    /// A world with the catalogues' rows and nothing else.
    pub fn new(packs: &Packs) -> Result<Self> {
        let schema = &packs.schema;
        let mut reader =
            Reader { world: Self::blank(schema.clone()), is_save: false, warnings: Vec::new() };
        let mut rows = Vec::new();
        for kind in schema.kind_ids().filter(|kind| schema[*kind].rows.is_some()) {
            for (index, row) in packs.catalogues[&schema[kind].name].rows.values().enumerate() {
                rows.push((reader.world.occupy(kind, Some(index as i64))?, row));
            }
        }
        for (entity, row) in rows {
            let kind = &schema[entity.kind()];
            let params = schema.row(entity).map(|row| row.params.values.clone());
            reader.world.write(entity, kind.name_field, &row.key.clone().into());
            reader.world.write(entity, kind.field("params")?, &params.into());
            reader.fill(entity, row.fields.values().filter(|entry| !entry.value.is_none()))?;
            reader.world.finish(entity).at(&row.span)?;
        }
        reader.world.commit();
        Ok(reader.world)
    }

    /// This world, which must have no entities yet, with those of a file. Also gives any warnings.
    pub fn load(self, source: &Arc<Source>) -> Result<(Self, Vec<Error>)> {
        let file = parse(source)?;
        let mut reader =
            Reader { world: self, is_save: file.get("format").is_some(), warnings: Vec::new() };
        reader.header(&file)?;

        // Everything gets its id and name first, since a reference may point further down the file.
        let mut entities = Vec::new();
        let mut orders = Vec::new();
        for (kind, rows) in reader.lists(&file)? {
            for (entity, row) in reader.occupy_all(kind, rows.iter())? {
                reader.fill(entity, row.entries()?.iter().filter(|entry| &*entry.key == "name"))?;
                orders.extend(reader.orders_with_ids(entity, row));
                entities.push((entity, row));
            }
        }
        reader.occupy_all(reader.world.schema.order.kind, orders.into_iter())?;
        reader.next_ids(&file)?;
        for &(entity, row) in &entities {
            reader.fill(
                entity,
                row.entries()?.iter().filter(|entry| !matches!(&*entry.key, "id" | "name")),
            )?;
            reader.world.commit();
        }
        for (entity, row) in entities {
            reader.world.finish(entity).at(&row.span)?;
        }
        reader.world.commit();
        Ok((reader.world, reader.warnings))
    }
}

struct Reader {
    world: World,
    /// A save may have been made with other packs; a scenario was written for these.
    is_save: bool,
    warnings: Vec<Error>,
}

impl Reader {
    fn header(&mut self, file: &Node) -> Result<()> {
        if let Some(format) = file.get("format")
            && !(1..=FORMAT).contains(&format.int()?)
        {
            let error = Error::new(format!(
                "this save has format {}, and the newest known is {FORMAT}",
                format.int()?
            ));
            return Err(error
                .help("open it with the version of Watchbill that saved it")
                .at(&format.span));
        }
        if let Some(time) = file.get("time") {
            self.world.set_time(time.number()?).at(&time.span)?;
        }
        if let Some(random) = file.get("random") {
            only(random.entries()?, "`random`", &["seed", "draws"])?;
            let number = |key| random.get(key).map_or(Ok(0), Node::int).map(i64::cast_unsigned);
            self.world.chance = Chance { seed: number("seed")?, draws: number("draws")? };
        }
        Ok(())
    }

    /// The rows of each kind, in the schema's order whatever the file's.
    fn lists<'a>(&self, file: &'a Node) -> Result<Vec<(KindId, &'a [Node])>> {
        let schema = &self.world.schema;
        let mut lists = Vec::new();
        for Entry { key, span, value } in
            file.entries()?.iter().filter(|entry| !HEADER.contains(&&*entry.key))
        {
            let Some(kind) = schema.kind_named(key).ok().filter(|kind| schema[*kind].is_listed())
            else {
                let known =
                    schema.kinds.iter().filter(|kind| kind.is_listed()).map(|kind| &*kind.name);
                return Err(Error::new(format!("a world has no list `{key}`"))
                    .suggest(key, known.chain(HEADER))
                    .at(span));
            };
            lists.push((kind, value.list()?));
        }
        lists.sort_by_key(|(kind, _)| kind.0);
        Ok(lists)
    }

    /// Makes an entity for each row, in id order.
    fn occupy_all<'a>(
        &mut self,
        kind: KindId,
        rows: impl Iterator<Item = &'a Node>,
    ) -> Result<Vec<(Entity, &'a Node)>> {
        let mut numbered = Vec::new();
        for row in rows {
            row.entries()?;
            let Some(id) = row.get("id") else {
                bail!(row.span => "this `{}` needs `id`", self.world.schema[kind].name)
            };
            numbered.push((id.int()?, &id.span, row));
        }
        numbered.sort_by_key(|(id, ..)| *id);
        numbered
            .into_iter()
            .map(|(id, span, row)| {
                Ok((self.world.occupy(kind, Some(id)).map_err(|error| error.at(span))?, row))
            })
            .collect()
    }

    fn orders_with_ids<'a>(
        &self,
        holder: Entity,
        row: &'a Node,
    ) -> impl Iterator<Item = &'a Node> + use<'a> {
        let has_queue = self.world.schema[holder.kind()].queue.is_some();
        let lists = ["queue", "parked"]
            .into_iter()
            .filter(move |_| has_queue)
            .filter_map(|list| row.get(list)?.list().ok());
        lists.flatten().filter(|order| order.get("id").is_some())
    }

    fn next_ids(&mut self, file: &Node) -> Result<()> {
        for Entry { key, span, value } in file.get("next_ids").map_or(Ok(&[][..]), Node::entries)? {
            let kind = self.world.schema.kind_named(key).at(span)?;
            self.reserve(kind, value.int()?.saturating_sub(1)).at(&value.span)?;
        }
        Ok(())
    }

    /// Makes sure that an id is never given out.
    fn reserve(&mut self, kind: KindId, id: i64) -> Result<Entity> {
        let Some(id) = u32::try_from(id).ok().filter(|id| *id < u32::MAX) else {
            bail!("{id} cannot be an id")
        };
        let table = &mut self.world.tables[usize::from(kind.0)];
        table.last_id = table.last_id.max(id);
        Ok(Entity::new(kind, id, Entity::NO_SLOT))
    }

    fn fill<'a>(&mut self, entity: Entity, entries: impl Iterator<Item = &'a Entry>) -> Result<()> {
        for Entry { key, span, value } in entries {
            let field = self.world.schema[entity.kind()].field(key).at(span)?;
            let info = &self.world.schema[field];
            match info.storage {
                Storage::Owned(kind) => {
                    for (index, item) in value.list()?.iter().enumerate() {
                        self.item(entity, field, kind, index, item)?;
                    }
                }
                _ if info.on_delete == OnDelete::Dangle && !value.is_none() => {
                    let target = self.maybe_deleted(value)?;
                    self.world.write(entity, field, &target.into());
                }
                // A row's optional reference to one that a mod has removed is left empty.
                _ if self.world.schema[entity.kind()].rows.is_some()
                    && matches!(info.domain.ty, Type::Optional(_))
                    && self.names_removed_row(field, value) => {}
                _ => {
                    let given = self.value(value)?;
                    self.world
                        .put(entity, field, &given)
                        .map_err(|error| error.at(self.culprit(field, span, value)))?;
                }
            }
        }
        Ok(())
    }

    fn names_removed_row(&self, field: FieldId, name: &Node) -> bool {
        let schema = &self.world.schema;
        let rows =
            schema[field].domain.ty.target().flatten().and_then(|kind| schema[kind].rows.as_ref());
        rows.zip(name.text().ok())
            .is_some_and(|(rows, key)| rows.was_removed(key) && rows.get(key).is_none())
    }

    /// What to underline when a field cannot be set: its key, one item of its list, or its value.
    fn culprit<'a>(&self, field: FieldId, key: &'a Span, value: &'a Node) -> &'a Span {
        let field = &self.world.schema[field];
        let resolve = |kind, name: &Value| self.world.resolve(kind, name);
        let misfits =
            |item: &&Node| field.domain.fit("", &vec![item.value()].into(), &resolve).is_err();
        let item = value
            .list()
            .ok()
            .filter(|_| field.domain.ty.listed().is_some())
            .and_then(|items| items.iter().find(misfits));
        if field.is_writable() { &item.unwrap_or(value).span } else { key }
    }

    fn value(&mut self, node: &Node) -> Result<Value> {
        match &node.data {
            Data::Scalar(value) => Ok(value.clone()),
            Data::List(items) => items.iter().map(|item| self.value(item)).collect(),
            Data::Record(entries) => match node.get(ENTITY_KEY) {
                Some(address) => Ok(self.maybe_deleted(address)?.into()),
                None => {
                    let values =
                        entries.iter().map(|entry| Ok((&*entry.key, self.value(&entry.value)?)));
                    Ok(Value::map(values.collect::<Result<Vec<_>>>()?))
                }
            },
        }
    }

    /// The entity at `"kind:id"`, which need not exist.
    fn maybe_deleted(&mut self, address: &Node) -> Result<Entity> {
        let (kind, name) = self.world.split_address(&address.value()).at(&address.span)?;
        match (self.world.resolve(Some(kind), &name), name) {
            (Err(_), Value::Int(id)) if self.world.schema[kind].rows.is_none() => {
                self.reserve(kind, id)
            }
            (found, _) => found,
        }
        .at(&address.span)
    }

    /// Reads one order of a queue, or one rule of a list.
    fn item(
        &mut self,
        holder: Entity,
        list: FieldId,
        kind: KindId,
        index: usize,
        node: &Node,
    ) -> Result<()> {
        let is_rule = kind == self.world.schema.rule.kind;
        let item = match node.get("id").filter(|_| !is_rule) {
            Some(id) => self.world.resolve(Some(kind), &id.value()),
            None => self.world.occupy(kind, None),
        };
        let item = item.at(&node.span)?;
        self.world.adopt(holder, list, self.world.list(holder, list).len(), item);
        let mut skipped: &[&str] = &["id"];
        if is_rule {
            self.world.write(item, self.world.schema.rule.priority, &(index as i64 + 1).into());
            skipped = if self.keep_dormant(item, node)? { &ROW_KEYS } else { &[] };
        }
        self.fill(item, node.entries()?.iter().filter(|entry| !skipped.contains(&&*entry.key)))?;
        self.world.finish(item).at(&node.span)
    }

    /// Sets a rule aside if it names a row that another version of the packs had. A key that none
    /// is known to have had is a slip of the pen in a scenario, and is left to fail.
    fn keep_dormant(&mut self, rule: Entity, node: &Node) -> Result<bool> {
        let schema = self.world.schema.clone();
        for (key, field) in [("order", schema.rule.order), ("when", schema.rule.when)] {
            let Some(given) =
                node.get(key).filter(|given| given.int().is_ok() || given.text().is_ok())
            else {
                continue;
            };
            let Some(kind) = schema[field].domain.ty.target().flatten() else { continue };
            let Err(error) = schema.resolve_row(Some(kind), &given.value()) else { continue };
            if self.is_save || given.text().is_err() || self.names_removed_row(field, given) {
                let kept = ROW_KEYS.iter().filter_map(|key| Some((*key, node.get(key)?.value())));
                self.world.write(rule, schema.rule.dormant, &Value::map(kept));
                self.warnings.push(
                    error.note("the rule is kept, but does not run").at(&given.span).into_warning(),
                );
                return Ok(true);
            }
        }
        Ok(false)
    }
}
