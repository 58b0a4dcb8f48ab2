//! The map of one system.

use super::{
    layout::Look,
    legs::{Leg, is_diverted, legs, spot},
    looks::Looks,
    scene::{Marker, Scene, View},
    scope::{address, description},
};
use crate::pack::Entity;

/// How many that have queues are drawn on one spot, so that a click can reach each.
const STACKED: usize = 12;

pub(super) fn draw(
    looks: &Looks,
    system: Entity,
    selected: Option<Entity>,
    view: Option<View>,
) -> Scene {
    let world = &looks.runtime.host.world;
    let mut map = SystemMap { looks, system, selected, scene: Scene::new(view) };
    let mut kinds = Vec::from_iter(world.schema.kinds.iter().filter_map(|kind| {
        let is_dragged =
            |tool: &super::layout::Tool| tool.drags && tool.kind.as_ref() == Some(&kind.name);
        let is_active = kind.queue.is_some() || looks.layout.tools.iter().any(is_dragged);
        Some((world.list(system, kind.site?.listed), is_active))
    }));
    // When there are too many to draw, the scenery of which there is most goes first.
    kinds.sort_by_key(|(members, is_active)| (!is_active, members.len()));

    selected.into_iter().for_each(|entity| map.entity(entity, u32::MAX, 1));
    for ((members, is_active), class) in kinds.into_iter().zip(0..) {
        for &entity in members.iter().filter(|entity| Some(**entity) != selected) {
            map.entity(entity, class, if is_active { STACKED } else { 1 });
        }
    }
    map.scene
}

struct SystemMap<'a> {
    looks: &'a Looks<'a>,
    system: Entity,
    selected: Option<Entity>,
    scene: Scene,
}

impl SystemMap<'_> {
    fn entity(&mut self, entity: Entity, class: u32, most: usize) {
        let (looks, runtime) = (self.looks, self.looks.runtime);
        let world = &runtime.host.world;
        let Some((system, at)) = spot(runtime, entity) else { return };
        let (look, is_selected) = (looks.of(entity), self.selected == Some(entity));
        if look.hidden == Some(true) && !is_selected {
            return;
        }
        let heading = self.queues(entity, (system, at));
        if system != self.system {
            return;
        }
        let here =
            |entity| spot(runtime, entity).filter(|spot| spot.0 == system).map(|spot| spot.1);
        let aim = looks.read(look.aims.as_ref(), entity).as_entity().and_then(here);
        aim.into_iter().for_each(|aim| self.scene.line(at, aim, "aim", is_selected));

        let place = world.schema[entity.kind()].place();
        let place = place.filter(|place| world.float(entity, place.radius) > 0.0);
        let orbit = place
            .map(|place| world.reference(entity, place.orbits).and_then(here).unwrap_or_default());
        let area = looks.read(look.area.as_ref(), entity).as_float();
        if look.named == Some(true) {
            self.scene.frame(at);
        }
        if self.scene.admits(at, area.unwrap_or_default(), class, most) {
            let side = looks.read(look.side.as_ref(), entity).as_entity();
            self.scene.markers.push(Marker {
                entity: address(runtime, entity),
                label: runtime.label(entity),
                moves: world.schema[entity.kind()].queue.is_some(),
                diverted: is_diverted(runtime, entity),
                side: side.map(|side| (side.id(), description(runtime, side))),
                heading: heading.or(aim),
                area,
                orbit,
                ..marker(look, at)
            });
        }
    }

    /// Draws an entity's queue, and then the one that it has parked. Gives the first point that it heads for.
    fn queues(&mut self, entity: Entity, start: (Entity, [f64; 2])) -> Option<[f64; 2]> {
        let (looks, runtime) = (self.looks, self.looks.runtime);
        let fields = runtime.packs().schema[entity.kind()].queue?;
        let is_selected = self.selected == Some(entity);
        let queue = legs(looks, entity, fields.queue, start);
        let parked = legs(looks, entity, fields.parked, queue.last().map_or(start, |leg| leg.to));
        let sort = if is_diverted(runtime, entity) { "diverted" } else { "leg" };
        let is_here = |leg: &&Leg| leg.from.0 == self.system && leg.to.0 == self.system;
        for (legs, sort) in [(&queue, sort), (&parked, "parked")] {
            for leg in legs.iter().filter(is_here) {
                let sort = if leg.order.is_some() { sort } else { "jump" };
                if is_selected {
                    self.scene.frame(leg.to.1);
                }
                self.scene.line(leg.from.1, leg.to.1, sort, is_selected);
            }
        }
        let stops = queue.iter().filter_map(|leg| Some((leg.order?, leg.to))).zip(1..);
        for ((order, (system, at)), number) in stops.filter(|_| is_selected) {
            if system == self.system && self.scene.admits(at, 0.0, u32::MAX - 1, 1) {
                let action =
                    runtime.host.world.reference(order, runtime.packs().schema.order.action);
                self.scene.markers.push(Marker {
                    entity: address(runtime, order),
                    label: action.map(|action| description(runtime, action)).unwrap_or_default(),
                    number: Some(number),
                    ..marker(Look::default(), at)
                });
            }
        }
        queue.iter().map(|leg| leg.to).find(|to| *to != start).map(|to| to.1)
    }
}

fn marker(look: Look, at: [f64; 2]) -> Marker {
    Marker {
        at,
        shape: look.shape.unwrap_or_default(),
        colour: look.colour.unwrap_or_default(),
        size: look.size.unwrap_or_default(),
        legend: look.label.unwrap_or_default(),
        named: look.named.unwrap_or_default(),
        ..Marker::default()
    }
}
