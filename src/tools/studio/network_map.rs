//! The map of the route network. Systems have no positions, so they go in rings by their distance from the first.

use std::f64::consts::TAU;

use indexmap::{IndexMap, IndexSet};

use super::{
    legs::{is_diverted, legs, spot},
    looks::Looks,
    scene::{Marker, Scene, View},
    scope::address,
};
use crate::{pack::Entity, world::World};

/// Each ring is turned by so many radians, so that a chain of systems is not a flat line.
const TWIST: f64 = 0.45;

pub(super) fn draw(looks: &Looks, selected: Option<Entity>, view: Option<View>) -> Scene {
    let (runtime, mut scene) = (looks.runtime, Scene::new(view));
    let world = &runtime.host.world;
    let points = arrange(world);
    let mut crossings = IndexSet::new();
    for (&system, &at) in &points {
        for far in neighbours(world, system) {
            // A link that runs both ways is drawn from its lower end.
            if system < far || !neighbours(world, far).any(|back| back == system) {
                scene.line(at, points[&far], "link", false);
            }
        }
        let mut counts = [0, 0];
        for kind in &world.schema.kinds {
            let Some((fields, site)) = kind.queue.zip(kind.site) else { continue };
            for &entity in world.list(system, site.listed) {
                let diverted = is_diverted(runtime, entity);
                counts = [counts[0] + 1, counts[1] + usize::from(diverted)];
                let route =
                    spot(runtime, entity).map(|start| legs(looks, entity, fields.queue, start));
                let route = route.into_iter().flatten().filter(|leg| leg.from.0 != leg.to.0);
                crossings.extend(
                    route.map(|leg| (leg.from.0, leg.to.0, diverted, selected == Some(entity))),
                );
            }
        }
        scene.frame(at);
        if scene.admits(at, 0.0, u32::from(counts[0] > 0), 1) {
            scene.markers.push(Marker {
                entity: address(runtime, system),
                label: runtime.label(system),
                at,
                named: true,
                counts: Some(counts),
                ..Marker::default()
            });
        }
    }
    for (from, to, diverted, is_selected) in crossings {
        scene.line(
            points[&from],
            points[&to],
            if diverted { "diverted" } else { "leg" },
            is_selected,
        );
    }
    scene
}

fn neighbours(world: &World, system: Entity) -> impl Iterator<Item = Entity> {
    world.schema.link.into_iter().flat_map(move |(link, far)| {
        let ends = world.list(system, link.listed).iter();
        ends.filter_map(move |end| world.system_of(world.find(world.reference(*end, far)?)?))
    })
}

struct Node {
    parent: Option<usize>,
    depth: usize,
    leaves: f64,
    /// Where the next child's wedge begins, in leaves.
    next: f64,
}

/// Grows a tree breadth first, and gives each branch a wedge as wide as its share of the leaves.
fn arrange(world: &World) -> IndexMap<Entity, [f64; 2]> {
    let node = |parent, depth| Node { parent, depth, leaves: 0.0, next: 0.0 };
    let mut nodes = IndexMap::<Entity, Node>::new();
    let mut visited = 0;
    for root in world.schema.system.into_iter().flat_map(|kind| world.all(kind)) {
        // A part that no link joins to the first hangs from it all the same.
        let first = if nodes.is_empty() { node(None, 0) } else { node(Some(0), 1) };
        nodes.entry(root).or_insert(first);
        while let Some((&system, &Node { depth, .. })) = nodes.get_index(visited) {
            for far in neighbours(world, system) {
                nodes.entry(far).or_insert(node(Some(visited), depth + 1));
            }
            visited += 1;
        }
    }
    let mut radii = vec![0.0; nodes.values().map(|node| node.depth + 1).max().unwrap_or_default()];
    for index in (0..nodes.len()).rev() {
        nodes[index].leaves = nodes[index].leaves.max(1.0);
        radii[nodes[index].depth] += 1.0 / TAU;
        if let Some(parent) = nodes[index].parent {
            nodes[parent].leaves += nodes[index].leaves;
        }
    }
    radii.iter_mut().fold(None, |inner: Option<f64>, radius| {
        *radius = inner.map_or(0.0, |inner| radius.max(inner + 1.0));
        Some(*radius)
    });
    let mut points = IndexMap::new();
    for index in 0..nodes.len() {
        let Node { parent, depth, leaves, .. } = nodes[index];
        if let Some(parent) = parent {
            nodes[index].next = nodes[parent].next;
            nodes[parent].next += leaves;
        }
        let all = nodes[0].leaves;
        let angle = TAU * (nodes[index].next + leaves / 2.0) / all - TAU / 4.0
            + 2.0 * TWIST * depth as f64 / all;
        let system = nodes.get_index(index).map(|(system, _)| *system);
        points
            .extend(system.map(|system| {
                (system, [angle.cos(), angle.sin()].map(|part| part * radii[depth]))
            }));
    }
    points
}
