//! Finds how an entity is drawn.

use super::{
    layout::{Layout, Look},
    scope::Scope,
};
use crate::{
    Runtime,
    pack::{Entity, Text, Value},
};

pub(super) struct Looks<'a> {
    pub runtime: &'a Runtime,
    pub layout: &'a Layout,
}

impl Looks<'_> {
    /// Every look that fits it, each laid over those before.
    pub fn of(&self, entity: Entity) -> Look {
        let runtime = self.runtime;
        let has = |(field, wanted): (&Text, &Value)| {
            let value = runtime.get(entity, field);
            value.and_then(|value| runtime.host.equal(&value, wanted)).unwrap_or_default()
        };
        let kind = &runtime.packs().schema[entity.kind()].name;
        let fitting =
            self.layout.looks.iter().filter(|look| look.kind == *kind && look.when.iter().all(has));
        fitting.fold(Look::default(), |under, over| Look {
            label: over.label.clone().or(under.label),
            shape: over.shape.clone().or(under.shape),
            colour: over.colour.clone().or(under.colour),
            size: over.size.or(under.size),
            hidden: over.hidden.or(under.hidden),
            named: over.named.or(under.named),
            side: over.side.clone().or(under.side),
            area: over.area.clone().or(under.area),
            aims: over.aims.clone().or(under.aims),
            at: over.at.clone().or(under.at),
            ..under
        })
    }

    /// What one of a look's paths gives. A map has no room for an error, so that gives nothing.
    pub fn read(&self, path: Option<&Value>, entity: Entity) -> Value {
        let read = |path| Scope::default().with(Some(entity)).read(self.runtime, path).ok();
        path.and_then(read).unwrap_or_default()
    }

    /// The point that a queued order carries in its own fields.
    pub fn own_point(&self, look: &Look, order: Entity) -> Option<[f64; 2]> {
        let [x, y] =
            look.at.as_ref()?.each_ref().map(|path| self.read(Some(path), order).as_float());
        Some([x?, y?])
    }
}
