//! Where a queue of orders leads.

use super::{looks::Looks, scene::pair};
use crate::{
    Runtime,
    pack::{Entity, FieldId},
};

/// A point in a system.
pub(super) type Spot = (Entity, [f64; 2]);

pub(super) struct Leg {
    pub from: Spot,
    pub to: Spot,
    /// The order that it is for. A crossing of a link or a short cut has none of its own.
    pub order: Option<Entity>,
}

pub(super) fn spot(runtime: &Runtime, entity: Entity) -> Option<Spot> {
    let entity = runtime.host.world.find(entity)?;
    Some((runtime.host.world.system_of(entity)?, pair(runtime.host.point_of(entity)?)))
}

pub(super) fn is_diverted(runtime: &Runtime, entity: Entity) -> bool {
    let world = &runtime.host.world;
    world.schema[entity.kind()].queue.is_some_and(|fields| world.flag(entity, fields.diverted))
}

/// The legs of one of an entity's lists of orders, from a spot on.
pub(super) fn legs(looks: &Looks, entity: Entity, list: FieldId, mut at: Spot) -> Vec<Leg> {
    let runtime = looks.runtime;
    let (world, fields) = (&runtime.host.world, runtime.host.world.schema.order);
    let mut legs = Vec::new();
    for &order in world.list(entity, list) {
        let look = looks.of(order);
        if look.hidden == Some(true) {
            continue;
        }
        let target = world.reference(order, fields.target).and_then(|target| world.find(target));
        let own = || Some((at.0, looks.own_point(&look, order)?));
        let Some(to) = target.and_then(|target| spot(runtime, target)).or_else(own) else {
            continue;
        };
        legs.push(Leg { from: at, to, order: Some(order) });
        at = to;

        let action = world.reference(order, fields.action);
        let far_end = world.schema.link.zip(target).and_then(|((link, far), target)| {
            let crosses = target.kind() == link.kind && action == Some(link.action);
            crosses.then(|| world.reference(target, far)).flatten()
        });
        let exit = far_end.or_else(|| world.reference(order, fields.exit));
        if let Some(to) = exit.and_then(|exit| spot(runtime, exit)) {
            legs.push(Leg { from: at, to, order: None });
            at = to;
        }
    }
    legs
}
