//! Writes a world in RON or JSON, one entity to a line.

use std::{io, rc::Rc};

use super::World;
use crate::pack::{Entity, Field, FieldId, Format, KindId, Map, Pack, Storage, Type, Value};

/// The version of the format that saves are written in.
pub(super) const FORMAT: i64 = 1;

/// Marks a reference in a map, where no type says what is one: `{"$entity": "ship:3"}`.
pub(super) const ENTITY_KEY: &str = "$entity";

impl World {
    pub fn save_text(&self, packs: &[Pack], format: Format) -> String {
        self.text(packs, Writer::new(self, format, false))
    }

    /// A save in JSON that also has the fields that saves leave out.
    pub fn whole_text(&self, packs: &[Pack]) -> String {
        self.text(packs, Writer::new(self, Format::Json, true))
    }

    fn text(&self, packs: &[Pack], writer: Writer) -> String {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail, and only text is written.
        let _ = self.write_out(packs, writer, &mut bytes);
        String::from_utf8(bytes).unwrap_or_default()
    }

    pub fn save(&self, packs: &[Pack], format: Format, out: &mut dyn io::Write) -> io::Result<()> {
        self.write_out(packs, Writer::new(self, format, false), out)
    }

    fn write_out(
        &self,
        packs: &[Pack],
        mut writer: Writer,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        writer.bracket("(", "{");
        for (index, (key, value)) in self.header(packs).iter().enumerate() {
            writer.text.push_str(if index == 0 { "\n    " } else { ",\n    " });
            writer.key(key);
            writer.value(value, &Type::Any);
        }
        for kind in self.schema.kind_ids().filter(|kind| self.schema[*kind].is_listed()) {
            writer.list(&self.schema[kind].name, self.all(kind), Writer::entity, out)?;
        }
        for (kind, rows) in &self.dormant.lists {
            let rows = rows.as_list().unwrap_or_default().iter();
            writer.list(kind, rows, |writer, row| writer.value(row, &Type::Any), out)?;
        }
        writer.bracket("\n)\n", "\n}\n");
        out.write_all(writer.text.as_bytes())
    }

    fn header(&self, packs: &[Pack]) -> Vec<(&str, Value)> {
        let (schema, dormant) = (&self.schema, &self.dormant);
        let and_kept = |known: Map, kept: &Map| {
            Value::from(known.into_iter().chain(kept.clone()).collect::<Map>())
        };
        let packs =
            packs.iter().map(|pack| (pack.name().into(), pack.version().to_string().into()));
        let counted = schema.kind_ids().filter(|&kind| {
            (schema[kind].is_listed() || kind == schema.order.kind) && self.last_id(kind) > 0
        });
        let next_ids =
            counted.map(|kind| (schema[kind].name.clone(), (self.last_id(kind) + 1).into()));
        let random = [("seed", self.chance.seed), ("draws", self.chance.draws)];
        let mut header =
            vec![("format", FORMAT.into()), ("packs", and_kept(packs.collect(), &dormant.packs))];
        if !dormant.packs.is_empty() {
            header.push(("dormant_packs", dormant.packs.keys().cloned().collect()));
        }
        header.extend([
            ("time", self.time.into()),
            ("random", Value::map(random.map(|(key, number)| (key, number.cast_signed().into())))),
            ("next_ids", and_kept(next_ids.collect(), &dormant.next_ids)),
        ]);
        header
    }

    /// Most fields have an empty column, and then what is left out for one entity is left out for all.
    fn saved_fields(&self, kind: KindId, is_whole: bool) -> Rc<[FieldId]> {
        let Some(first) = self.all(kind).next() else { return Rc::default() };
        let is_saved = |field: &FieldId| {
            matches!(self.schema[*field].storage, Storage::X | Storage::Y)
                || !self.columns.is_empty(*field)
                || self.saved_value(first, *field, is_whole).is_some()
        };
        self.schema[kind].fields.iter().copied().filter(is_saved).collect()
    }

    /// A field's value, unless a save leaves it out. A default other than zero is written, so
    /// that a pack can change it without changing what a save means.
    fn saved_value(&self, entity: Entity, field: FieldId, is_whole: bool) -> Option<Value> {
        let info = &self.schema[field];
        let value = match info.storage {
            // Nothing refers to a rule, and its id would change when a mod adds rules to a catalogue.
            Storage::Id if entity.kind() != self.schema.rule.kind => {
                return Some(entity.id().into());
            }
            Storage::X => self.position_at(entity, self.time).x.into(),
            Storage::Y => self.position_at(entity, self.time).y.into(),
            Storage::Column | Storage::Owned(_) if info.saved || is_whole => {
                self.get(entity, field)
            }
            _ => return None,
        };
        let implied = field != self.schema.rule.priority
            && value == info.default
            && value == info.domain.ty.zero();
        (!implied).then_some(value)
    }
}

/// The field names come from the schema, and serde can write a RON struct only with static ones.
struct Writer<'a> {
    world: &'a World,
    format: Format,
    is_whole: bool,
    text: String,
    /// By kind, the fields that any entity may have to write.
    fields: Vec<Rc<[FieldId]>>,
    /// Where a JSON scalar is put together.
    bytes: Vec<u8>,
}

impl<'a> Writer<'a> {
    fn new(world: &'a World, format: Format, is_whole: bool) -> Self {
        let fields = world.schema.kind_ids().map(|kind| world.saved_fields(kind, is_whole));
        let (fields, text, bytes) = (fields.collect(), String::new(), Vec::new());
        Self { world, format, is_whole, text, fields, bytes }
    }

    fn bracket(&mut self, ron: &str, json: &str) {
        self.text.push_str(if self.format == Format::Ron { ron } else { json });
    }

    fn key(&mut self, key: &str) {
        let quote = if self.format == Format::Ron { "" } else { "\"" };
        self.text.extend([quote, key, quote, ": "]);
    }

    fn each<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.text.push_str(if index == 0 { "" } else { ", " });
            write(self, item);
        }
    }

    /// Writes a list with one row to a line, unless it is empty.
    fn list<T>(
        &mut self,
        key: &str,
        rows: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T),
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        let mut rows = rows.enumerate().peekable();
        if rows.peek().is_none() {
            return Ok(());
        }
        self.text.push_str(",\n    ");
        self.key(key);
        for (index, row) in rows {
            self.text.push_str(if index == 0 { "[\n        " } else { ",\n        " });
            write(self, row);
            out.write_all(self.text.as_bytes())?;
            self.text.clear();
        }
        self.text.push_str("\n    ]");
        Ok(())
    }

    /// What was kept for a known field is written in its place, until the field is given a value.
    fn entity(&mut self, entity: Entity) {
        let (world, schema, is_whole) = (self.world, &self.world.schema, self.is_whole);
        let (kind, kept) = (&schema[entity.kind()], world.kept(entity));
        let unset = |field: FieldId| world.get(entity, field) == schema[field].default;
        let fields = self.fields[usize::from(entity.kind().0)].clone();
        let fields = fields.iter().filter_map(|&field| {
            let Field { name, domain, .. } = &schema[field];
            let replaced = kept.is_some_and(|kept| kept.contains_key(name) && unset(field));
            Some((
                name,
                world.saved_value(entity, field, is_whole).filter(|_| !replaced)?,
                &domain.ty,
            ))
        });
        let kept = kept.into_iter().flatten();
        let kept = kept.filter(|(key, _)| kind.names.get(*key).is_none_or(|field| unset(*field)));
        let kept = kept.map(|(key, value)| (key, value.clone(), &Type::Any));
        self.bracket("(", "{");
        self.each(fields.chain(kept), |writer, (key, value, ty)| {
            writer.key(key);
            writer.value(&value, ty);
        });
        self.bracket(")", "}");
    }

    fn value(&mut self, value: &Value, ty: &Type) {
        let schema = &self.world.schema;
        match (value, ty) {
            (_, Type::Optional(inner)) => self.value(value, inner),
            (Value::Entity(entity), Type::Ref(Some(kind))) if schema[*kind].owner.is_some() => {
                self.entity(*entity)
            }
            (Value::Entity(entity), Type::Ref(Some(kind))) if schema[*kind].rows.is_none() => {
                self.scalar(&entity.id().into())
            }
            (Value::Entity(entity), Type::Ref(Some(_))) => {
                self.scalar(&schema.address(*entity).into())
            }
            (Value::Entity(entity), _) => {
                let row = schema
                    .row(*entity)
                    .map(|row| format!("{}:{}", schema[entity.kind()].name, row.key));
                let address = row.unwrap_or_else(|| schema.address(*entity)).into();
                let tagged = if *ty == Type::Ref(None) {
                    address
                } else {
                    Value::map([(ENTITY_KEY, address)])
                };
                self.value(&tagged, &Type::Any);
            }
            (Value::List(items), _) => {
                let ty = if let Type::List(item) = ty { item } else { ty };
                self.text.push('[');
                self.each(&**items, |writer, item| writer.value(item, ty));
                self.text.push(']');
            }
            (Value::Map(map), _) => {
                self.text.push('{');
                self.each(&**map, |writer, (key, item)| {
                    writer.scalar(&key.clone().into());
                    writer.text.push_str(": ");
                    writer.value(item, &Type::Any);
                });
                self.text.push('}');
            }
            _ => self.scalar(value),
        }
    }

    /// Neither serializer can fail on a scalar that a field holds.
    fn scalar(&mut self, value: &Value) {
        if self.format == Format::Ron {
            let _ = ron::ser::to_writer(&mut self.text, value);
        } else {
            self.bytes.clear();
            let _ = serde_json::to_writer(&mut self.bytes, value);
            self.text.push_str(str::from_utf8(&self.bytes).unwrap_or_default());
        }
    }
}
