//! Fills a world from the catalogues, and from a scenario or a save.

use super::{
    Chance, World,
    dormant::{KEPT, Warnings},
    save::{ENTITY_KEY, FORMAT},
};
use crate::pack::{
    At, Entity, Error, FieldId, KindId, Node, OnDelete, Pack, Packs, Pair, Result, Span, Storage,
    Type, Value, View, bail, gather, only,
};

/// The keys that are set aside together if one cannot be read, and what then becomes of their owner.
const RULE_KEYS: (&[&str], &str) =
    (&["order", "when", "params", "when_params"], "the rule is kept, but does not run");
const ORDER_KEYS: (&[&str], &str) = (
    &["action", "target", "exit"],
    "the order is kept, and its queue will wait when it comes to it",
);

const HEADER: [&str; 6] = ["time", "format", "packs", "dormant_packs", "next_ids", "random"];

impl World {
    /// A world with the catalogues' rows and nothing else.
    pub fn new(packs: &Packs) -> Result<Self> {
        let schema = &packs.schema;
        let mut reader = Reader::new(Self::blank(schema.clone()), false);
        let mut rows = Vec::new();
        for kind in schema.kind_ids().filter(|kind| schema[*kind].rows.is_some()) {
            for (index, row) in packs.catalogues[&schema[kind].name].rows.values().enumerate() {
                rows.push((reader.world.occupy(kind, Some(index as i64))?, row));
            }
        }
        gather(rows.into_iter().map(|(entity, row)| {
            let kind = &schema[entity.kind()];
            let params = schema.row(entity).map(|row| row.params.values.clone());
            reader.world.write(entity, kind.name_field, &row.key.clone().into());
            reader.world.write(entity, kind.field("params")?, &params.into());
            let rules = row.listed_rules();
            let entries = row.fields.values().filter(|entry| !entry.value.is_none()).chain(&rules);
            gather(entries.map(|entry| reader.fill(entity, [entry.into()].into_iter())))?;
            reader.world.finish(entity).at(&row.span)
        }))?;
        reader.world.commit();
        Ok(reader.world)
    }

    /// Refuses a save of a newer format, of which nothing else can be assumed.
    pub fn check_format(file: View) -> Result<()> {
        match file.get("format") {
            Some(format) if !(1..=FORMAT).contains(&format.int()?) => Err(Error::new(format!(
                "this save has format {}, and the newest known is {FORMAT}",
                format.int()?
            ))
            .help("open it with the version of Watchbill that saved it")
            .at(&format.span())),
            _ => Ok(()),
        }
    }

    /// This world, which must have no entities yet, with those of a file. Also gives any warnings.
    pub fn load(self, file: View, packs: &[Pack]) -> Result<(Self, Vec<Error>)> {
        let mut reader = Reader::new(self, file.get("format").is_some());
        reader.header(file)?;
        reader.packs(file, packs)?;

        // Everything gets its id and name first, since a reference may point further down the file.
        let mut entities = Vec::new();
        let mut orders = Vec::new();
        for (kind, rows) in reader.lists(file)? {
            for (entity, row) in reader.occupy_all(kind, rows.items())? {
                reader.fill(entity, row.pairs().find(|pair| pair.key == "name").into_iter())?;
                orders.extend(reader.orders_with_ids(entity, row));
                entities.push((entity, row));
                reader.world.commit();
            }
        }
        reader.occupy_all(reader.world.schema.order.kind, orders.into_iter())?;
        reader.next_ids(file)?;
        for &(entity, row) in &entities {
            reader.fill(entity, row.pairs().filter(|pair| !matches!(pair.key, "id" | "name")))?;
            reader.world.assume_system(entity);
            reader.world.commit();
        }
        for (entity, row) in entities {
            reader.world.finish(entity).at(row)?;
        }
        for (ghost, span) in &reader.ghosts {
            if reader.world.holds(*ghost) {
                let gone = |error: Error| error.note("it was deleted while a pack was not loaded");
                reader.world.delete(*ghost).map_err(gone).at(span)?;
            }
        }
        reader.world.commit();
        Ok((reader.world, reader.warnings.finish()))
    }
}

pub(super) struct Reader {
    pub world: World,
    /// A save may have been made with other packs; a scenario was written for these.
    pub is_save: bool,
    /// Whether a pack is loaded again that was not when the save was made.
    pub is_waking: bool,
    /// The deleted entities that such a pack's data refers to, and where.
    pub ghosts: Vec<(Entity, Span)>,
    pub warnings: Warnings,
}

impl Reader {
    fn new(world: World, is_save: bool) -> Self {
        Self { world, is_save, is_waking: false, ghosts: Vec::new(), warnings: Warnings::default() }
    }

    fn header(&mut self, file: View) -> Result<()> {
        if let Some(time) = file.get("time").map(View::node) {
            self.world.set_time(time.number()?).at(&time.span)?;
        }
        if let Some(random) = file.get("random").map(View::node) {
            only(random.entries()?, "`random`", &["seed", "draws"])?;
            let number = |key| random.get(key).map_or(Ok(0), Node::int).map(i64::cast_unsigned);
            self.world.chance = Chance { seed: number("seed")?, draws: number("draws")? };
        }
        Ok(())
    }

    /// The rows of each kind, in the schema's order whatever the file's.
    fn lists<'a>(&mut self, file: View<'a>) -> Result<Vec<(KindId, View<'a>)>> {
        let schema = self.world.schema.clone();
        let mut lists = Vec::new();
        for pair @ Pair { key, value, .. } in
            file.entries()?.filter(|pair| !HEADER.contains(&pair.key))
        {
            let Some(kind) = schema.kind_named(key).ok().filter(|kind| schema[*kind].is_listed())
            else {
                let known =
                    schema.kinds.iter().filter(|kind| kind.is_listed()).map(|kind| &*kind.name);
                let error = Error::new(format!("a world has no list `{key}`")).at(&pair.span());
                if !self.may_keep_kind(key) {
                    return Err(error.suggest(key, known.chain(HEADER)));
                }
                self.world
                    .dormant
                    .lists
                    .insert(key.into(), value.list()?.map(View::value).collect());
                self.warnings.add(error, KEPT);
                continue;
            };
            lists.push((kind, value.list().map(|_| value)?));
        }
        self.world.dormant.lists.sort_unstable_keys();
        lists.sort_by_key(|(kind, _)| kind.0);
        Ok(lists)
    }

    /// Makes an entity for each row, in id order.
    fn occupy_all<'a>(
        &mut self,
        kind: KindId,
        rows: impl Iterator<Item = View<'a>>,
    ) -> Result<Vec<(Entity, View<'a>)>> {
        let mut numbered = Vec::new();
        for row in rows {
            let Some(id) = row.entries()?.find(|pair| pair.key == "id") else {
                bail!(row.span() => "this `{}` needs `id`", self.world.schema[kind].name)
            };
            numbered.push((id.value.int()?, row));
        }
        numbered.sort_by_key(|(id, _)| *id);
        let occupy = |(id, row): (i64, View<'a>)| {
            let entity = self.world.occupy(kind, Some(id));
            self.world.commit();
            Ok((entity.map_err(|error| error.at(&row.get("id").unwrap_or(row).span()))?, row))
        };
        numbered.into_iter().map(occupy).collect()
    }

    fn orders_with_ids<'a>(
        &self,
        holder: Entity,
        row: View<'a>,
    ) -> impl Iterator<Item = View<'a>> + use<'a> {
        let has_queue = self.world.schema[holder.kind()].queue.is_some();
        let lists = ["queue", "parked"].into_iter().filter(move |_| has_queue);
        let orders = lists.filter_map(move |list| row.get(list)).flat_map(View::items);
        orders.filter(|order| order.get("id").is_some())
    }

    fn next_ids(&mut self, file: View) -> Result<()> {
        let Some(ids) = file.get("next_ids") else { return Ok(()) };
        for pair @ Pair { key, value, .. } in ids.entries()? {
            match self.world.schema.kind_named(key) {
                Err(_) if self.may_keep_kind(key) => {
                    self.world.dormant.next_ids.insert(key.into(), value.int()?.into());
                }
                kind => {
                    let kind = kind.at(&pair.span())?;
                    self.reserve(kind, value.int()?.saturating_sub(1)).at(value)?;
                }
            }
        }
        self.world.dormant.next_ids.sort_unstable_keys();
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

    fn fill<'a>(&mut self, entity: Entity, entries: impl Iterator<Item = Pair<'a>>) -> Result<()> {
        let mut kept = Vec::new();
        for entry in entries {
            match self.field(entity, entry) {
                Err(error) if self.may_keep(entity, entry) => {
                    kept.push(entry);
                    self.warnings.add(error, KEPT);
                }
                read => read?,
            }
        }
        self.keep(entity, &kept);
        Ok(())
    }

    fn field(&mut self, entity: Entity, pair @ Pair { key, value, .. }: Pair) -> Result<()> {
        let field = self.world.schema[entity.kind()].field(key);
        let field = field.map_err(|error| error.at(&pair.span()))?;
        let info = &self.world.schema[field];
        match info.storage {
            Storage::Owned(kind) => {
                value.list()?.try_for_each(|item| self.item(entity, field, kind, item))
            }
            _ if info.on_delete == OnDelete::Dangle && !value.is_none() => {
                let target = self.maybe_deleted(value)?;
                self.world.write(entity, field, &target.into());
                Ok(())
            }
            // A row's optional reference to one that a mod has removed is left empty.
            _ if self.world.schema[entity.kind()].rows.is_some()
                && matches!(info.domain.ty, Type::Optional(_))
                && self.names_removed_row(field, value) =>
            {
                Ok(())
            }
            _ => {
                if self.is_waking {
                    self.raise_ghosts(field, value)?;
                }
                let given = self.value(value)?;
                let put = self.world.put(entity, field, &given);
                put.map_err(|error| error.at(&self.culprit(field, pair)))
            }
        }
    }

    /// What to underline when a field cannot be set: its key, one item of its list, or its value.
    fn culprit(&self, field: FieldId, pair: Pair) -> Span {
        let field = &self.world.schema[field];
        let resolve = |kind, name: &Value| self.world.resolve(kind, name);
        let misfits = |item: &View| {
            field.domain.ty.listed().is_some()
                && field.domain.fit("", &vec![item.value()].into(), &resolve).is_err()
        };
        match field.is_writable() {
            true => pair.value.items().find(misfits).unwrap_or(pair.value).span(),
            false => pair.span(),
        }
    }

    fn value(&mut self, view: View) -> Result<Value> {
        if view.is_list() {
            view.items().map(|item| self.value(item)).collect()
        } else if !view.is_record() {
            Ok(view.value())
        } else if let Some(address) = view.get(ENTITY_KEY) {
            Ok(self.maybe_deleted(address)?.into())
        } else {
            let values = view.pairs().map(|pair| Ok((pair.key, self.value(pair.value)?)));
            Ok(Value::map(values.collect::<Result<Vec<_>>>()?))
        }
    }

    /// The entity at `"kind:id"`, which need not exist.
    fn maybe_deleted(&mut self, address: View) -> Result<Entity> {
        let (kind, name) = self.world.split_address(&address.value()).at(address)?;
        match (self.world.resolve(Some(kind), &name), name) {
            (Err(_), Value::Int(id)) if self.world.schema[kind].rows.is_none() => {
                self.reserve(kind, id)
            }
            (found, _) => found,
        }
        .at(address)
    }

    /// Reads one order of a queue, or one rule of a list.
    fn item(&mut self, holder: Entity, list: FieldId, kind: KindId, node: View) -> Result<()> {
        let is_rule = kind == self.world.schema.rule.kind;
        let item = match node.get("id").filter(|_| !is_rule) {
            Some(id) => self.world.resolve(Some(kind), &id.value()),
            None => self.world.occupy(kind, None),
        };
        let (item, index) = (item.at(node)?, self.world.list(holder, list).len());
        self.world.adopt(holder, list, index, item);
        if is_rule {
            self.world.write(item, self.world.schema.rule.priority, &(index as i64 + 1).into());
        }

        let (keys, outcome) = if is_rule { RULE_KEYS } else { ORDER_KEYS };
        let entries = node.entries()?.filter(|entry| is_rule || entry.key != "id");
        let vital = entries.clone().filter(|entry| keys.contains(&entry.key));
        let before = self.world.mark();
        let mut read = vital.clone().try_for_each(|entry| self.field(item, entry));
        if is_rule && self.lacks_pack() {
            read = read.and_then(|()| self.world.fit_rule_params(item)).at(node);
        }
        if let Err(error) = read {
            if !vital
                .clone()
                .any(|entry| self.may_keep(item, entry) || self.names_lost_row(item, entry))
            {
                return Err(error);
            }
            self.world.roll_back(before);
            self.keep(item, &Vec::from_iter(vital));
            self.warnings.add(error, outcome);
        }
        self.fill(item, entries.filter(|entry| !keys.contains(&entry.key)))?;
        self.world.finish(item).at(node)
    }
}
