//! Finds what lies within a distance of a place, without looking at the whole of a crowded system.

use rustc_hash::FxHashMap;

use super::{Collection, Host, crowd::Crowd};
use crate::{
    pack::{Entity, KindId, Result},
    world::Point,
};

/// So few are quicker to look at than to index.
const FEW: usize = 48;

/// By kind and system.
#[derive(Default)]
pub(super) struct Maps(FxHashMap<(KindId, Entity), Map>);

/// Where the entities of one kind were in one system. Some may since have been deleted.
#[derive(Default)]
struct Map {
    stamp: [u64; 3],
    paid_by: Option<u64>,
    crowd: Crowd<Entity>,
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
        let is_near = |entity: &Entity| {
            self.point_of(*entity).is_some_and(|point| point.distance(centre) <= range)
        };
        let Some((kind, belongs)) = list.as_subset(self, system) else {
            let found = list.candidates(self, Some(&system))?.filter(is_near);
            return Ok(list.with_items(found.collect()));
        };
        let mut found = self.around(kind, system, centre, range)?;
        found.retain(|entity| self.world.holds(*entity) && is_near(entity));
        self.meter.charge(1 + found.len() as u64)?;
        found.retain(|entity| belongs(*entity));
        found.sort_unstable();
        Ok(list.with_items(found))
    }

    /// At least those of a kind that are in a square about a point.
    fn around(&self, kind: KindId, system: Entity, at: Point, range: f64) -> Result<Vec<Entity>> {
        let world = &self.world;
        let Some(site) = world.schema[kind].site else { return Ok(Vec::new()) };
        let members = world.list(system, site.listed);
        if members.len() <= FEW {
            return Ok(members.into());
        }
        let stamp =
            [world.geometry_version(kind), world.version_of(site.system), world.time.to_bits()];
        let mut maps = self.maps.borrow_mut();
        let map = maps.0.entry((kind, system)).or_default();
        if map.stamp != stamp {
            *map = Map { stamp, ..Map::default() };
        }
        // Each script pays for an index whether or not one was left for it, so that no limit depends on that.
        if map.paid_by.replace(self.meter.script()) != Some(self.meter.script()) {
            self.meter.charge(members.len() as u64)?;
        }
        let points = members.iter().filter_map(|&entity| Some((self.point_of(entity)?, entity)));
        Ok(map.crowd.index(points).map_or_else(|| members.into(), |index| index.around(at, range)))
    }
}
