//! The kinds and fields that the engine and the host need, which no pack declares.

use super::{Field, OnDelete, Schema, Storage};
use crate::pack::{FieldId, KindId, Result, Text, Type, bail};

/// The catalogues that every pack has.
pub(super) const CATALOGUES: [&str; 6] =
    ["orders", "conditions", "actions", "events", "commands", "outcomes"];

/// The kinds that live in a queue or a rule list.
pub(super) const OWNED: [&str; 2] = ["order", "rule"];

/// How an entity is somewhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub system: FieldId,
    /// The list on a system of the entities of this kind in it.
    pub listed: FieldId,
    /// Its own position, or else `at` names the place that it shares.
    pub place: Option<PlaceFields>,
    pub at: Option<FieldId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaceFields {
    pub x: FieldId,
    pub y: FieldId,
    pub orbits: FieldId,
    pub radius: FieldId,
    pub period: FieldId,
    pub phase: FieldId,
}

impl PlaceFields {
    pub fn all(&self) -> [FieldId; 6] {
        [self.x, self.y, self.orbits, self.radius, self.period, self.phase]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct QueueFields {
    pub queue: FieldId,
    pub parked: FieldId,
    pub diverted: FieldId,
    pub diverted_by: FieldId,
    /// The pack's own fields that say how the entity travels.
    pub speed: Option<FieldId>,
    pub endurance: Option<FieldId>,
    pub links: Option<FieldId>,
    pub short_cuts: Option<FieldId>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OrderFields {
    pub kind: KindId,
    pub owner: FieldId,
    pub action: FieldId,
    pub target: FieldId,
    pub exit: FieldId,
    pub range: FieldId,
    pub stage: FieldId,
    pub remaining: FieldId,
    pub woken: FieldId,
    pub failure: FieldId,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RuleFields {
    pub kind: KindId,
    pub order: FieldId,
    pub when: FieldId,
    pub priority: FieldId,
    pub params: FieldId,
    pub when_params: FieldId,
    pub resume: FieldId,
    pub interrupts: FieldId,
    pub continues: FieldId,
    pub state: FieldId,
}

impl RuleFields {
    pub fn order_and_when(&self) -> [FieldId; 2] {
        [self.order, self.when]
    }
}

/// How far a queued order has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    Queued,
    Moving,
    Stalled,
    Arrived,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Queued, Self::Moving, Self::Stalled, Self::Arrived];

    pub fn name(self) -> &'static str {
        ["queued", "moving", "stalled", "arrived"][self as usize]
    }
}

impl Schema {
    pub fn is_built_in(kind: &str) -> bool {
        CATALOGUES.contains(&kind) || OWNED.contains(&kind)
    }

    /// Adds a field. With no name, only the world can reach it.
    pub(super) fn add(
        &mut self,
        kind: KindId,
        name: &str,
        ty: Type,
        storage: Storage,
        doc: &str,
    ) -> Result<FieldId> {
        let Ok(id) = u16::try_from(self.fields.len()).map(FieldId) else {
            bail!("the schema has too many fields")
        };
        self.fields.push(Field {
            name: name.into(),
            kind,
            default: ty.zero(),
            on_delete: if matches!(ty, Type::Ref(_)) { OnDelete::Refuse } else { OnDelete::Clear },
            domain: ty.into(),
            storage,
            default_from: None,
            saved: true,
            shapes_orbits: false,
            reverse: Vec::new(),
            doc: doc.into(),
        });
        self.kinds[usize::from(kind.0)].fields.push(id);
        if !name.is_empty() {
            self.name(id, name)?;
        }
        Ok(id)
    }

    pub(super) fn name(&mut self, field: FieldId, name: &str) -> Result<()> {
        let kind = self[field].kind;
        let kind = &mut self.kinds[usize::from(kind.0)];
        if kind.names.insert(name.into(), field).is_some() {
            bail!("`{}` already has a field `{name}`", kind.name);
        }
        Ok(())
    }

    pub(super) fn field_mut(&mut self, field: FieldId) -> &mut Field {
        &mut self.fields[usize::from(field.0)]
    }

    /// Gives each kind that a reference can point to a list of those that point to it.
    pub(super) fn index(&mut self, field: FieldId, name: &str, doc: &str) -> Result<()> {
        let Some(target) = self[field].domain.ty.target() else { return Ok(()) };
        let mut reverse = Vec::new();
        for kind in self.kind_ids() {
            // Rows are never deleted, so nothing needs to find what points to one unless asked.
            let wanted = match target {
                Some(target) => target == kind && (self[kind].rows.is_none() || !name.is_empty()),
                None => self[kind].is_listed(),
            };
            let list = Type::Ref(Some(self[field].kind)).list();
            reverse.push(
                wanted
                    .then(|| self.add(kind, name, list, Storage::Reverse(field), doc))
                    .transpose()?,
            );
        }
        self.field_mut(field).reverse = reverse;
        Ok(())
    }

    fn column(&mut self, kind: KindId, name: &str, ty: Type, doc: &str) -> Result<FieldId> {
        self.add(kind, name, ty, Storage::Column, doc)
    }

    fn amount(&mut self, kind: KindId, name: &str, doc: &str) -> Result<FieldId> {
        let field = self.column(kind, name, Type::Float, doc)?;
        self.field_mut(field).domain.min = 0.0;
        Ok(field)
    }

    fn reference(&self, kind: &str) -> Result<Type> {
        Ok(Type::Ref(Some(self.kind_named(kind)?)))
    }

    pub(super) fn add_identity(&mut self, kind: KindId) -> Result<()> {
        self.add(kind, "kind", Type::Text, Storage::KindName, "The name of its kind.")?;
        let name = if self[kind].rows.is_some() {
            self.column(
                kind,
                "id",
                Type::Int.optional(),
                "The original game's number for the row.",
            )?;
            self.column(kind, "description", Type::Text, "Its label.")?;
            self.column(
                kind,
                "script",
                Type::Text,
                "Its body: a path under `rules/`, without `.rhai`.",
            )?;
            self.add(
                kind,
                "params",
                Type::Map,
                Storage::Managed,
                "What its script sees as `params`.",
            )?;
            self.add(kind, "key", Type::Text, Storage::Managed, "Its key in the catalogue.")?
        } else {
            self.add(kind, "id", Type::Int, Storage::Id, "Its number, which is never used again.")?;
            self.column(kind, "name", Type::Text, "What files and reports can call it.")?
        };
        let kept = self.add(kind, "", Type::Map.optional(), Storage::Managed, "")?;
        let kind = &mut self.kinds[usize::from(kind.0)];
        (kind.name_field, kind.label, kind.kept) = (name, name, kept);
        Ok(())
    }

    /// Puts a kind in systems: with a position of its own, or wherever the field `at` points.
    pub(super) fn add_site(
        &mut self,
        kind: KindId,
        plural: &str,
        at: Option<FieldId>,
    ) -> Result<()> {
        let Some(system_kind) = self.system else {
            bail!("places need a kind with `role: \"system\"`")
        };
        let storage = if at.is_some() { Storage::Managed } else { Storage::Column };
        let system = self.add(
            kind,
            "system",
            Type::Ref(Some(system_kind)),
            storage,
            "The system that it is in.",
        )?;
        self.field_mut(system).on_delete =
            if at.is_some() { OnDelete::Clear } else { OnDelete::Delete };
        self.index(system, plural, "Those in the system.")?;
        let listed = self[system].reverse_on(system_kind).unwrap_or_default();
        let place = if at.is_some() { None } else { Some(self.add_position(kind)?) };
        self.kinds[usize::from(kind.0)].site = Some(Site { system, listed, place, at });
        Ok(())
    }

    fn add_position(&mut self, kind: KindId) -> Result<PlaceFields> {
        let centre = Type::Ref(Some(self.anchor.unwrap_or(kind))).optional();
        let place = PlaceFields {
            x: self.add(
                kind,
                "x",
                Type::Float,
                Storage::X,
                "Its position now. Setting it ends any orbit.",
            )?,
            y: self.add(
                kind,
                "y",
                Type::Float,
                Storage::Y,
                "Its position now. Setting it ends any orbit.",
            )?,
            orbits: self.column(
                kind,
                "orbits",
                centre,
                "The centre of its orbit, if not the system's.",
            )?,
            radius: self.amount(kind, "orbit_radius", "At 0 it rides with what it `orbits`.")?,
            period: self.column(
                kind,
                "orbit_period",
                Type::Float,
                "Seconds a turn; below 0 it turns backwards.",
            )?,
            phase: self.column(
                kind,
                "orbit_phase",
                Type::Float,
                "Degrees from the x axis at time 0.",
            )?,
        };
        self.index(place.orbits, "", "")?;
        Ok(place)
    }

    /// Marks the fields on which remembered positions depend.
    pub(super) fn mark_orbits(&mut self) {
        for kind in [self.anchor, self.short_cut.map(|passage| passage.kind)].into_iter().flatten()
        {
            let site = self[kind]
                .site
                .iter()
                .flat_map(|site| site.place.iter().flat_map(PlaceFields::all).chain([site.system]));
            for field in site.chain([self[kind].membership()]).collect::<Vec<_>>() {
                self.field_mut(field).shapes_orbits = true;
            }
        }
    }

    pub(super) fn add_partner(&mut self, kind: KindId) -> Result<FieldId> {
        let link = self.column(
            kind,
            "link",
            Type::Ref(Some(kind)).optional(),
            "Where crossing it leads.",
        )?;
        self.index(link, "", "").map(|()| link)
    }

    pub(super) fn add_list(
        &mut self,
        kind: KindId,
        name: &str,
        item: KindId,
        doc: &str,
    ) -> Result<FieldId> {
        self.add(kind, name, Type::Ref(Some(item)).list(), Storage::Owned(item), doc)
    }

    pub(super) fn add_queue(&mut self, kind: KindId) -> Result<()> {
        let order = self.kind_named("order")?;
        self.kinds[usize::from(kind.0)].queue = Some(QueueFields {
            queue: self.add_list(kind, "queue", order, "Its orders, the present one first.")?,
            parked: self.add_list(
                kind,
                "parked",
                order,
                "The orders that come back after a diversion.",
            )?,
            diverted: self.column(
                kind,
                "diverted",
                Type::Bool,
                "Whether a rule has diverted it.",
            )?,
            diverted_by: self.column(
                kind,
                "diverted_by",
                Type::Int,
                "The priority of that rule.",
            )?,
            speed: None,
            endurance: None,
            links: None,
            short_cuts: None,
        });
        Ok(())
    }

    fn add_owner(&mut self, kind: KindId, owners: &[KindId]) -> Result<FieldId> {
        let only = if let [only] = owners { Some(*only) } else { None };
        let owner =
            self.add(kind, "owner", Type::Ref(only), Storage::Managed, "Whose list it is in.")?;
        self.kinds[usize::from(kind.0)].owner = Some(owner);
        Ok(owner)
    }

    pub(super) fn add_orders_and_rules(&mut self, queue_holders: &[KindId]) -> Result<()> {
        let kind = self.kind_named("order")?;
        let stages = Type::Choice(Stage::ALL.map(|stage| Text::from(stage.name())).into());
        let anything = Type::Ref(None).optional();
        self.order = OrderFields {
            kind,
            owner: self.add_owner(kind, queue_holders)?,
            action: self.column(
                kind,
                "action",
                self.reference("actions")?,
                "What to do on arrival.",
            )?,
            target: self.column(
                kind,
                "target",
                anything.clone(),
                "Where to go. It may have been deleted.",
            )?,
            exit: self.column(kind, "exit", anything, "Where a short cut comes out.")?,
            range: self.amount(kind, "range", "How far from the target to stop.")?,
            stage: self.column(kind, "stage", stages, "How far the order has come.")?,
            remaining: self.amount(
                kind,
                "remaining",
                "Seconds left of the wait that its action asked for.",
            )?,
            woken: self.column(
                kind,
                "woken",
                Type::Bool,
                "Whether its action has asked to wait before.",
            )?,
            failure: self.add(
                kind,
                "failure",
                Type::Text,
                Storage::Managed,
                "Why it failed, in `on_failed`.",
            )?,
        };
        let OrderFields { target, exit, .. } = self.order;
        self.field_mut(target).on_delete = OnDelete::Dangle;
        self.field_mut(exit).on_delete = OnDelete::Dangle;

        let kind = self.kind_named("rule")?;
        self.add_owner(kind, &[])?;
        self.rule = RuleFields {
            kind,
            order: self.column(kind, "order", self.reference("orders")?, "What the rule does.")?,
            when: self.column(
                kind,
                "when",
                self.reference("conditions")?.optional(),
                "When, if not always.",
            )?,
            priority: self.column(kind, "priority", Type::Int, "The lowest runs first.")?,
            params: self.column(
                kind,
                "params",
                Type::Map,
                "Its own values for its order's params.",
            )?,
            when_params: self.column(
                kind,
                "when_params",
                Type::Map,
                "The same for its condition's.",
            )?,
            resume: self.column(
                kind,
                "resume",
                Type::Bool,
                "Whether the queue it interrupts comes back.",
            )?,
            interrupts: self.column(
                kind,
                "interrupts",
                Type::Bool,
                "Whether it can fire during a diversion.",
            )?,
            continues: self.column(
                kind,
                "continues",
                Type::Bool,
                "Whether the scan goes on after it, whatever came of it.",
            )?,
            state: self.column(kind, "state", Type::Map, "Saved memory for this one rule.")?,
        };
        self.index(target, "inbound", "The queued and parked orders that have it as their target.")
    }
}
