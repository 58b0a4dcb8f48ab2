//! Finds what lies within a distance of a place, without looking at the whole of a crowded system.

use rstar::{AABB, RTree, primitives::GeomWithData};
use rustc_hash::FxHashMap;

use super::{Collection, Host};
use crate::{
    pack::{Entity, KindId, Result},
    world::Point,
};

/// So few are quicker to look at than to index.
const FEW: usize = 48;

/// An index is made once it has been wanted this often with nothing moving in between.
const PATIENCE: u32 = 8;

/// By kind and system.
#[derive(Default)]
pub(super) struct Maps(FxHashMap<(KindId, Entity), Map>);

/// Where the entities of one kind were in one system. Some may since have been deleted.
#[derive(Default)]
struct Map {
    stamp: [u64; 3],
    wanted: u32,
    tree: Option<RTree<GeomWithData<[f64; 2], Entity>>>,
}

impl Host {
    /// Those of a collection that are no further than `range` from a point. Its tests are still to be made.
    pub(super) fn near(
        &self,
        list: &Collection,
        system: Entity,
        centre: Point,
        range: f64,
    ) -> Result<Collection> {
        // This counts the same work with or without an index, so that no limit depends on having one.
        let candidates = list.candidates(self, Some(&system))?;
        let is_near = |entity: &Entity| {
            self.point_of(*entity).is_some_and(|point| point.distance(centre) <= range)
        };
        let indexed = list.as_subset(self, system).and_then(|(kind, belongs)| {
            let mut found = self.look_up(kind, system, centre, range)?;
            found.retain(|entity| self.world.holds(*entity) && belongs(*entity) && is_near(entity));
            found.sort_unstable();
            Some(found)
        });
        Ok(list.with_items(indexed.unwrap_or_else(|| candidates.filter(is_near).collect())))
    }

    /// Those in a square about a point, if they are worth an index.
    fn look_up(&self, kind: KindId, system: Entity, at: Point, range: f64) -> Option<Vec<Entity>> {
        let (world, site) = (&self.world, self.world.schema[kind].site?);
        let members =
            Some(world.list(system, site.listed)).filter(|members| members.len() > FEW)?;
        let stamp =
            [world.geometry_version(kind), world.version_of(site.system), world.time.to_bits()];
        let mut maps = self.maps.borrow_mut();
        let map = maps.0.entry((kind, system)).or_default();
        if map.stamp != stamp {
            *map = Map { stamp, ..Map::default() };
        }
        if map.tree.is_none() && map.wanted < PATIENCE {
            map.wanted += 1;
            return None;
        }
        let spot = |&entity: &Entity| {
            self.point_of(entity).map(|Point { x, y }| GeomWithData::new([x, y], entity))
        };
        let tree = map
            .tree
            .get_or_insert_with(|| RTree::bulk_load(members.iter().filter_map(spot).collect()));
        // The margin covers the rounding of a distance.
        let half = range.max(0.0) + (range.abs() + at.x.abs() + at.y.abs()) * 1e-12;
        let square = AABB::from_corners([at.x - half, at.y - half], [at.x + half, at.y + half]);
        Some(tree.locate_in_envelope(square).map(|spot| spot.data).collect())
    }
}
