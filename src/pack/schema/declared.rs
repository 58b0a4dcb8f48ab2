//! Builds the schema from `schema.ron`.

use indexmap::IndexMap;

use super::{
    Code, Kind, OnDelete, Passage, Rows, Schema, Storage,
    built_in::{CATALOGUES, OWNED},
};
use crate::pack::{
    Arguments, At, Catalogue, DIRECTIVES, Domain, Error, FieldId, KindId, Node, Result, Row, Text,
    Tunables, Type, Value, bail, gather,
};

/// The other keys at the top of a world file, and the catalogues that hold no rows.
const RESERVED: [&str; 11] = [
    "time",
    "format",
    "packs",
    "dormant_packs",
    "import",
    "next_ids",
    "random",
    "pack",
    "schema",
    "schedule",
    "settings",
];

pub(crate) const KIND_KEYS: [&str; 13] = [
    "doc",
    "fields",
    "catalogue",
    "role",
    "action",
    "at",
    "plural",
    "label",
    "queue",
    "speed",
    "endurance",
    "links",
    "short_cuts",
];

pub(crate) const FIELD_KEYS: [&str; 11] = [
    "doc",
    "type",
    "one_of",
    "min",
    "max",
    "default",
    "default_from",
    "derived",
    "reverse",
    "on_delete",
    "saved",
];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    System,
    Place,
    Anchor,
    Link,
    ShortCut,
}

const ROLES: [(&str, Role); 5] = [
    ("system", Role::System),
    ("place", Role::Place),
    ("anchor", Role::Anchor),
    ("link", Role::Link),
    ("short_cut", Role::ShortCut),
];

impl Schema {
    pub fn read(catalogues: &IndexMap<Text, Catalogue>) -> Result<Self> {
        let none = Catalogue::default();
        let catalogue = |name: &str| catalogues.get(name).unwrap_or(&none);
        let mut schema = Self::default();
        for name in CATALOGUES.into_iter().chain(OWNED) {
            schema.add_kind(name, CATALOGUES.contains(&name).then(|| catalogue(name)))?;
        }

        schema.actions = schema.kind_named("actions")?;
        schema.conditions = schema.kind_named("conditions")?;
        schema.events = schema.kind_named("events")?;
        schema.commands = schema.kind_named("commands")?;
        schema.add_outcome_columns()?;
        schema.removed = catalogue("schema").removed.iter().flat_map(Row::names).collect();

        let mut declared = Vec::new();
        for row in catalogue("schema").rows.values() {
            let kind = match schema.names.get(&row.key) {
                Some(&kind) => row.only("a built-in kind", &["doc", "fields"]).map(|()| kind)?,
                None => {
                    row.only("a kind", &KIND_KEYS)?;
                    let rows = row.flag("catalogue")?.then(|| catalogue(&row.key));
                    let kind = schema.add_kind(&row.key, rows).at(&row.span)?;
                    schema.kinds[usize::from(kind.0)].first_name = row.first_key.clone();
                    kind
                }
            };
            schema.names.extend(row.aliases.iter().map(|alias| (alias.clone(), kind)));
            let removed = row.nested.get("fields").into_iter().flat_map(|fields| &fields.removed);
            schema.kinds[usize::from(kind.0)].removed = removed.flat_map(Row::names).collect();
            declared.push((kind, row));
        }
        schema.add_roles(&declared)?;
        let fields =
            declared.iter().flat_map(|(kind, row)| row.rows("fields").map(|it| (*kind, it)));
        gather(fields.map(|(kind, field)| schema.add_declared(kind, field).at(&field.span)))?;
        for &(kind, row) in &declared {
            schema.add_shared_site(kind, row)?;
        }
        for &(kind, row) in &declared {
            schema.connect(kind, row)?;
        }
        let read = |row: &Row| {
            let params = Tunables::read(row.rows("params"), &schema)?;
            Ok((params, Arguments::read(row.rows("args"), &schema)?))
        };
        let kinds = schema.kinds.iter().filter(|kind| kind.rows.is_some());
        let read = gather(kinds.flat_map(|kind| catalogue(&kind.name).rows.values()).map(read))?;
        let rows =
            schema.kinds.iter_mut().flat_map(|kind| &mut kind.rows).flat_map(|it| &mut it.rows);
        rows.zip(read).for_each(|(row, read)| (row.params, row.args) = read);
        Ok(schema)
    }

    fn add_kind(&mut self, name: &str, rows: Option<&Catalogue>) -> Result<KindId> {
        check_name(name)?;
        if RESERVED.contains(&name) || Type::NAMES.contains(&name) || name == "params" {
            bail!("`{name}` has a meaning of its own, and cannot name a kind");
        }
        let Ok(kind) = u8::try_from(self.kinds.len()).map(KindId) else {
            bail!("the schema has too many kinds")
        };
        let rows = rows.map(|rows| Rows::index(kind, rows)).transpose()?;
        self.kinds.push(Kind {
            name: name.into(),
            first_name: name.into(),
            rows,
            ..Kind::default()
        });
        self.names.insert(name.into(), kind);
        self.add_identity(kind).map(|()| kind)
    }

    fn add_roles(&mut self, declared: &[(KindId, &Row)]) -> Result<()> {
        let mut roles = Vec::new();
        let mut queue_holders = Vec::new();
        for &(kind, row) in declared {
            if let Some(node) = ["role", "queue", "at"].iter().find_map(|key| row.get(key))
                && self[kind].rows.is_some()
            {
                bail!(node.span => "a catalogue's rows are not in the world");
            }
            if row.flag("queue")? {
                self.add_queue(kind)?;
                queue_holders.push(kind);
            }
            let Some(node) = row.get("role") else { continue };
            let role = node.choice(&ROLES)?;
            if role != Role::Place && roles.iter().any(|(_, _, taken)| *taken == role) {
                bail!(node.span => "only one kind can have the role `{}`", node.text()?);
            }
            if role != Role::Place && self[kind].queue.is_some() {
                bail!(node.span => "a kind with a queue can only have the role `place`");
            }
            roles.push((kind, row, role));
        }
        let with =
            |wanted| roles.iter().find(|(_, _, role)| *role == wanted).map(|(kind, ..)| *kind);
        (self.system, self.anchor) = (with(Role::System), with(Role::Anchor));
        for &(kind, row, role) in roles.iter().filter(|(.., role)| *role != Role::System) {
            self.add_site(kind, text(row, "plural")?, None).at(&row.span)?;
            match role {
                Role::Link => self.link = Some((self.passage(kind, row)?, self.add_partner(kind)?)),
                Role::ShortCut => self.short_cut = Some(self.passage(kind, row)?),
                _ => {}
            }
        }
        self.mark_orbits();
        self.add_orders_and_rules(&queue_holders)
    }

    fn passage(&self, kind: KindId, row: &Row) -> Result<Passage> {
        let Some(action) = row.get("action") else {
            bail!(row.span => "`{}` needs the `action` that routes queue to pass through it", row.key);
        };

        Ok(Passage {
            kind,
            listed: self[kind].site.map(|site| site.listed).unwrap_or_default(),
            action: self.resolve_row(Some(self.actions), &action.value()).at(&action.span)?,
        })
    }

    fn add_declared(&mut self, kind: KindId, row: &Row) -> Result<()> {
        row.only("a field's declaration", &FIELD_KEYS)?;
        check_name(&row.key)?;
        if self[kind].rows.is_some() && DIRECTIVES.contains(&&*row.key) {
            bail!(
                "`{}` has a meaning of its own in a catalogue, and cannot name a column",
                row.key
            );
        }
        let doc = text(row, "doc")?;
        let built_in = self[kind].names.get(&row.key).filter(|_| row.only("", &["saved"]).is_ok());
        let field = if let Some(&field) = built_in {
            if self[field].storage != Storage::Column || self[field].is_required() {
                bail!("`{}` of `{}` is always saved", row.key, self[kind].name);
            }
            field
        } else if let Some(code) = row.get("derived") {
            row.only("a derived field", &["derived", "doc"])?;
            let code = Code { text: code.text()?.into(), span: code.span.clone() };
            self.add(kind, &row.key, Type::Any, Storage::Derived(code), doc)?
        } else if text(row, "type")? == "rules" {
            if self[kind].owner.is_some() {
                bail!("an order or a rule cannot hold a rule list");
            }
            self.add_list(kind, &row.key, self.rule.kind, doc)?
        } else {
            self.add_stored(kind, row, doc)?
        };
        self.field_mut(field).saved = row.get("saved").map_or(Ok(true), Node::flag)?;
        row.aliases.iter().try_for_each(|alias| self.name(field, alias))
    }

    fn add_stored(&mut self, kind: KindId, row: &Row, doc: &str) -> Result<FieldId> {
        let mut domain = Domain::read(row, self, None)?;
        if row.get("default_from").is_some() && !matches!(domain.ty, Type::Optional(_)) {
            domain.ty = domain.ty.optional();
        }
        if domain
            .ty
            .target()
            .or(domain.ty.listed())
            .flatten()
            .is_some_and(|target| self[target].owner.is_some())
        {
            bail!("a field cannot refer to a queued order or a rule");
        }
        let field = self.add(kind, &row.key, domain.ty.clone(), Storage::Column, doc)?;
        let (default, span) = row
            .get("default")
            .map_or((domain.ty.zero(), &row.span), |node| (node.value(), &node.span));
        if default != Value::None {
            let resolve = |kind, name: &Value| self.resolve_row(kind, name);
            self.field_mut(field).default = domain.fit(&row.key, &default, &resolve).at(span)?;
        }
        if let Some(node) = row.get("on_delete") {
            let mut choices = vec![("refuse", OnDelete::Refuse), ("delete", OnDelete::Delete)];
            choices.extend(
                matches!(domain.ty, Type::Optional(_)).then_some(("clear", OnDelete::Clear)),
            );
            self.field_mut(field).on_delete = node.choice(&choices)?;
        }
        if let Some(node) = row.get("reverse").or(row.get("on_delete"))
            && domain.ty.target().is_none()
        {
            bail!(node.span => "only a single reference takes `reverse` or `on_delete`");
        }
        if self[field].is_required() && !row.get("saved").map_or(Ok(true), Node::flag)? {
            bail!("a reference that is required must be saved");
        }
        self.reference_lists.extend(domain.ty.listed().map(|_| field));
        self.field_mut(field).domain = domain;
        let doc = format!("Each `{}` whose `{}` it is.", self[kind].name, row.key);
        self.index(field, text(row, "reverse")?, &doc).map(|()| field)
    }

    fn add_shared_site(&mut self, kind: KindId, row: &Row) -> Result<()> {
        let Some(node) = row.get("at") else { return Ok(()) };
        let at = self.field_named(kind, node)?;
        if !matches!(self[at].domain.ty, Type::Ref(Some(place)) if self[place].place().is_some()) {
            bail!(node.span => "`at` names a required reference to a kind of place");
        }
        self.add_site(kind, text(row, "plural")?, Some(at)).at(&node.span)
    }

    /// Resolves the names of fields, now that all of them exist.
    fn connect(&mut self, kind: KindId, row: &Row) -> Result<()> {
        let named = |key| row.get(key).map(|node| self.field_named(kind, node)).transpose();
        let label = named("label")?.unwrap_or(self[kind].label);
        let travel = [named("speed")?, named("endurance")?, named("links")?, named("short_cuts")?];
        let entry = &mut self.kinds[usize::from(kind.0)];
        entry.label = label;
        match &mut entry.queue {
            Some(queue) => [queue.speed, queue.endurance, queue.links, queue.short_cuts] = travel,
            None if travel.iter().any(Option::is_some) => {
                bail!(row.span => "only a kind with `queue: true` travels")
            }
            None => {}
        }
        for field in row.rows("fields") {
            let Some(node) = field.get("default_from") else { continue };
            let source = self.field_named(kind, node)?;
            if !matches!(self[source].storage, Storage::Derived(_)) {
                bail!(node.span => "`default_from` names a derived field");
            }
            self.field_mut(self[kind].field(&field.key)?).default_from = Some(source);
        }
        Ok(())
    }

    fn field_named(&self, kind: KindId, name: &Node) -> Result<FieldId> {
        self[kind].field(name.text()?).at(&name.span)
    }
}

fn text<'a>(row: &'a Row, key: &str) -> Result<&'a str> {
    row.get(key).map_or(Ok(""), Node::text)
}

/// Scripts and saves write these names without quotes.
pub(crate) fn check_name(name: &str) -> Result<()> {
    let plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if plain && name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Ok(());
    }
    Err(Error::new(format!("`{name}` cannot name a kind, a field or an argument"))
        .help("use letters, digits and `_`, with a letter first"))
}
