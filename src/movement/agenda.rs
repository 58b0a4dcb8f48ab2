//! When each entity next needs attention. It is kept through an increment, so that a sub-pulse
//! looks only at those that are due, or that something has disturbed.

use crate::{
    host::{Host, Plan},
    pack::{Entity, KindId, Schema},
    world::{Trail, World},
};

#[derive(Clone, Default)]
pub(crate) struct Agenda {
    /// By slot: each entity, and a time before which it is not due.
    dues: Vec<Option<(Entity, f64)>>,
    earliest: f64,
    /// The world's version at the last look.
    seen: Option<u64>,
    /// How often activities had been set when the step last ended. Another step may set more.
    activities: u64,
    trails: Vec<Trail>,
}

impl Agenda {
    /// Those who are due between two times, and when.
    pub(super) fn due(
        &mut self,
        host: &Host,
        kind: KindId,
        now: f64,
        end: f64,
    ) -> Vec<(Entity, f64)> {
        let world = &host.world;
        let seen = self.seen.replace(world.version());
        let seen = seen.filter(|_| self.activities == host.activities_set());
        if seen
            .is_none_or(|seen| seen != world.version() && self.trace(world, kind, seen).is_none())
        {
            world.all(kind).for_each(|entity| self.disturb(entity));
        }
        let mut due = Vec::new();
        if self.earliest <= end {
            self.earliest = f64::INFINITY;
            for (entity, time) in self.dues.iter_mut().flatten() {
                if *time <= end {
                    *time = if world.holds(*entity) {
                        due_time(host, *entity, now)
                    } else {
                        f64::INFINITY
                    };
                    // Whoever is attended to needs a fresh look afterwards.
                    due.extend((*time <= end).then(|| (*entity, std::mem::take(time))));
                }
                self.earliest = self.earliest.min(*time);
            }
        }
        debug_assert_eq!(
            due.len(),
            world.all(kind).filter(|it| due_time(host, *it, now) <= end).count()
        );
        due
    }

    /// Notes that every activity set so far is accounted for.
    pub(super) fn close(&mut self, host: &Host) {
        self.activities = host.activities_set();
    }

    fn disturb(&mut self, entity: Entity) {
        self.dues.resize(self.dues.len().max(entity.slot() + 1), None);
        (self.dues[entity.slot()], self.earliest) = (Some((entity, 0.0)), 0.0);
    }

    /// Disturbs those on whom the changes since a version bear, unless there are too many.
    fn trace(&mut self, world: &World, kind: KindId, seen: u64) -> Option<()> {
        let mut trails = std::mem::take(&mut self.trails);
        if trails.is_empty() {
            trails = trails_to(&world.schema, kind);
        }
        let steps = self.dues.len();
        let traced = world.trace(&trails, seen, steps, |entity| {
            if entity.kind() == kind {
                self.disturb(entity);
            }
        });
        self.trails = trails;
        traced
    }
}

/// All that [`due_time`] reads of the world.
fn trails_to(schema: &Schema, kind: KindId) -> Vec<Trail> {
    let (order, own) = (&schema.order, &schema[kind]);
    let queue = own.queue.iter().flat_map(|fields| [fields.queue, fields.parked, fields.diverted]);
    let own = queue.chain(own.site.map(|site| site.system)).chain([own.membership()]);
    let targets = schema.kind_ids().filter_map(|target| {
        let back = [schema[order.target].reverse_on(target)?, order.owner];
        Some(Trail { field: schema[target].site?.system, back: back.into() })
    });
    own.map(|field| Trail { field, back: [].into() })
        .chain([Trail { field: order.target, back: [order.owner].into() }])
        .chain(targets)
        .collect()
}

fn due_time(host: &Host, entity: Entity, now: f64) -> f64 {
    let world = &host.world;
    match (host.activity(entity), head(world, entity)) {
        (None, None) => {
            let unsettled = world.schema[entity.kind()].queue.is_some_and(|fields| {
                world.flag(entity, fields.diverted) || !world.list(entity, fields.parked).is_empty()
            });
            if unsettled { now } else { f64::INFINITY }
        }
        (Some(activity), Some(order)) if activity.order == order => match activity.plan {
            Plan::Held => activity.until.max(now),
            Plan::Leg(leg) if leg.chases => now,
            _ if is_lost(world, entity, order) => now,
            _ => activity.until.max(now),
        },
        _ => now,
    }
}

pub(super) fn head(world: &World, entity: Entity) -> Option<Entity> {
    world.list(entity, world.schema[entity.kind()].queue.as_ref()?.queue).first().copied()
}

/// Whether an order's target is gone, or is in another system.
pub(super) fn is_lost(world: &World, entity: Entity, order: Entity) -> bool {
    world.reference(order, world.schema.order.target).is_some_and(|target| {
        !world.holds(target)
            || world
                .system_of(target)
                .zip(world.system_of(entity))
                .is_some_and(|(there, here)| there != here)
    })
}
