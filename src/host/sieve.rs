//! A collection as one search sees it, with whatever the memo knows of its members.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Collection, Fingerprint, Func, Host,
    memo::{LinksId, Miss, SieveIds, Sifted, Spots},
    network::Network,
    route::Chart,
};
use crate::{
    pack::{Entity, Result},
    world::Point,
};

/// The members that have passed a collection's first filters, remembered by system. The rest of
/// its filters are tried only on those that matter.
pub(super) struct Sieve<'a> {
    host: &'a Host,
    /// The remembered sieve for one filter, for two, and so on; or just that for none.
    ids: SmallVec<[usize; 4]>,
    applied: usize,
}

impl<'a> Sieve<'a> {
    /// A filter after the first is applied ahead only while its inputs hold still. One that reads
    /// claims, say, would otherwise be run on every member after every order.
    #[inline]
    pub fn new(host: &'a Host, collection: &Collection) -> Self {
        let mut sieve = Self { host, ids: SmallVec::new(), applied: 0 };
        if !host.lowering.get() {
            return sieve;
        }
        let epoch = host.memo.borrow().epoch;
        match collection.sieves.get().filter(|known| known.epoch == epoch) {
            Some(known) => sieve.open(known, &[]),
            None => sieve.identify(collection, epoch),
        }
        sieve
    }

    fn identify(&mut self, collection: &Collection, epoch: u64) {
        let (host, mut print) = (self.host, Fingerprint::default());
        let Some(kind) = collection.fingerprint_source(host, &mut print) else { return };
        let (mut known, mut outside) = (
            SieveIds { epoch, ids: SmallVec::new(), unfiltered: false },
            SmallVec::<[u64; 4]>::new(),
        );
        for filter in &collection.filters {
            let Some(id) = filter
                .fingerprint(host, kind, &mut print)
                .and_then(|()| host.memo.borrow_mut().id_of(&print))
            else {
                break;
            };
            known.ids.push(id);
            outside.push(print.outside);
        }
        if known.ids.is_empty() {
            print = Fingerprint::default();
            known.ids.extend(
                collection
                    .fingerprint_source(host, &mut print)
                    .and_then(|_| host.memo.borrow_mut().id_of(&print)),
            );
            known.unfiltered = true;
        }
        self.open(&known, &outside);
        if !print.varies {
            collection.sieves.get_or_init(|| known);
        }
    }

    #[inline]
    fn open(&mut self, known: &SieveIds, outside: &[u64]) {
        let mut memo = self.host.memo.borrow_mut();
        for (index, &id) in known.ids.iter().enumerate() {
            if !memo.refresh(self.host, id, outside.get(index).copied().unwrap_or(0)) && index > 0 {
                break;
            }
            self.ids.push(id);
        }
        self.applied = if known.unfiltered { 0 } else { self.ids.len() };
    }

    /// The filters that have yet to be tried.
    pub fn rest<'c>(&self, collection: &'c Collection) -> &'c [Func] {
        &collection.filters[self.applied..]
    }

    pub fn members(
        &self,
        collection: &Collection,
        system: Entity,
    ) -> Result<Option<Arc<[Entity]>>> {
        self.members_after(self.ids.len(), collection, system)
    }

    fn members_after(
        &self,
        sieves: usize,
        collection: &Collection,
        system: Entity,
    ) -> Result<Option<Arc<[Entity]>>> {
        let host = self.host;
        let id = sieves.checked_sub(1).map(|last| self.ids[last]);
        if let Some(sifted) = id.as_ref().and_then(|id| {
            host.memo.borrow().sieves[*id]
                .systems
                .get(&system)
                .map(|sifted| (sifted.members.clone(), sifted.cost))
        }) {
            return host.meter.charge(sifted.1).map(|()| sifted.0);
        }
        let before = host.meter.work();
        let mut members: SmallVec<[Entity; 64]> = match sieves {
            0 | 1 => collection.candidates(host, Some(&system))?.collect(),
            _ => self
                .members_after(sieves - 1, collection, system)?
                .as_deref()
                .unwrap_or_default()
                .into(),
        };
        if self.applied > 0 && !members.is_empty() {
            // Rhai would not have tested them all, so an error here may be none at all.
            let sifted = collection.filters[sieves - 1].with_tester(host, &mut |test| {
                let mut kept = 0;
                for index in 0..members.len() {
                    members[kept] = members[index];
                    kept += usize::from(test(members[index])?);
                }
                members.truncate(kept);
                Ok(())
            });
            sifted.inspect_err(|_| host.meter.doubt())?;
        }
        if !members.is_sorted() {
            members.sort_unstable();
        }
        let members = (!members.is_empty()).then(|| Arc::<[Entity]>::from(&members[..]));
        if let Some(id) = id {
            let sifted = Sifted {
                members: members.clone(),
                cost: host.meter.work().saturating_sub(before),
                spots: None,
            };
            let size = 1 + members.as_ref().map_or(0, |members| members.len());
            host.memo.borrow_mut().grown(id, size).systems.insert(system, sifted);
        }
        Ok(members)
    }

    /// The members in a system, with their positions now.
    #[inline]
    pub fn spots(&self, collection: &Collection, system: Entity) -> Result<Option<Arc<Spots>>> {
        let host = self.host;
        if let Some(&id) = self.ids.last() {
            match host.memo.borrow().sieves[id].systems.get(&system) {
                Some(Sifted { members: None, cost, .. }) => {
                    return host.meter.charge(*cost).map(|()| None);
                }
                Some(Sifted { spots: Some((placed, spots)), cost, .. })
                    if *placed == self.geometry(spots.members[0]) =>
                {
                    return host.meter.charge(*cost).map(|()| Some(spots.clone()));
                }
                _ => {}
            }
        }
        self.spots_afresh(collection, system)
    }

    fn geometry(&self, member: Entity) -> (u64, u64) {
        (self.host.world.geometry_version(member.kind()), self.host.world.time.to_bits())
    }

    fn spots_afresh(&self, collection: &Collection, system: Entity) -> Result<Option<Arc<Spots>>> {
        let host = self.host;
        let Some(members) = self.members(collection, system)? else { return Ok(None) };
        let mut numbers = Box::default();
        if members.iter().any(|member| host.world.place_of(*member).is_some()) {
            let (chart, count) = (Chart::new(host, system), members.len());
            numbers = vec![0.0; 3 * count].into_boxed_slice();
            for (index, member) in members.iter().enumerate() {
                let point = host.point_of(*member).unwrap_or(Point { x: f64::NAN, y: f64::NAN });
                (numbers[index], numbers[count + index], numbers[2 * count + index]) =
                    (point.x, point.y, chart.origin(point).to_short_cut);
            }
        }
        let (placed, spots) = (self.geometry(members[0]), Arc::new(Spots { members, numbers }));
        if let Some(&id) = self.ids.last()
            && let Some(sifted) = host.memo.borrow_mut().sieves[id].systems.get_mut(&system)
        {
            sifted.spots = Some((placed, spots.clone()));
        }
        Ok(Some(spots))
    }

    /// The id under which whole collections, with no filter left to try, are remembered.
    fn whole(&self, collection: &Collection) -> Option<usize> {
        self.ids.last().copied().filter(|_| self.rest(collection).is_empty())
    }

    /// Takes out the routes from a system, to be explored further and put back.
    pub fn take_network(&self, links: &Collection, origin: Entity) -> Option<Box<Network>> {
        self.host.memo.borrow_mut().sieves[self.whole(links)?].networks.remove(&origin)
    }

    pub fn keep_network(&self, links: &Collection, origin: Entity, mut network: Box<Network>) {
        if let Some(id) = self.whole(links) {
            let grown = network.take_growth();
            self.host.memo.borrow_mut().grown(id, grown).networks.insert(origin, network);
        }
    }

    /// What identifies a collection of links while nothing that it depends on changes.
    pub fn identity(&self, links: &Collection) -> Option<LinksId> {
        let id = self.whole(links)?;
        Some(LinksId(id, self.host.memo.borrow().sieves[id].stamp?))
    }

    /// If a search has walked every link from here in vain: the only systems that may have members.
    /// It charges what that walk cost.
    pub fn missed(
        &self,
        collection: &Collection,
        links: LinksId,
        origin: Entity,
    ) -> Result<Option<Arc<[Entity]>>> {
        let (Some(&first), Some(&last)) = (self.ids.first(), self.ids.last()) else {
            return Ok(None);
        };
        let memo = self.host.memo.borrow();
        let numbers = memo.sieves[first].missed_from.iter().find(|(known, _)| *known == links);
        let Some(&number @ 1..) = numbers.and_then(|(_, numbers)| numbers.get(origin.slot()))
        else {
            return Ok(None);
        };
        let miss = &memo.sieves[first].misses[number as usize - 1];
        self.host.meter.charge(miss.cost)?;
        if let Some(systems) = if first == last || miss.systems.is_empty() {
            Some(&miss.systems)
        } else {
            memo.sieves[last].narrowed.get(&number)
        } {
            return Ok(Some(systems.clone()));
        }
        let wide = miss.systems.clone();
        drop(memo);
        let narrow = self.with_members(self.ids.len(), collection, &wide)?;
        self.host
            .memo
            .borrow_mut()
            .grown(last, 1 + narrow.len())
            .narrowed
            .insert(number, narrow.clone());
        Ok(Some(narrow))
    }

    /// Notes that a search found nothing. Whatever can be reached from one of its systems, it reached.
    pub fn keep_miss(
        &self,
        collection: &Collection,
        links: LinksId,
        reached: &[Entity],
        cost: u64,
    ) -> Result<()> {
        let Some(&first) = self.ids.first() else { return Ok(()) };
        let systems = self.with_members(1, collection, reached)?;
        let mut memo = self.host.memo.borrow_mut();
        let sieve = memo.grown(first, reached.len());
        sieve.misses.push(Miss { systems, cost });
        sieve.missed_from.retain(|(known, _)| known.0 != links.0 || *known == links);
        let known =
            sieve.missed_from.iter().position(|(known, _)| *known == links).unwrap_or_else(|| {
                sieve.missed_from.push((links, Vec::new()));
                sieve.missed_from.len() - 1
            });
        let numbers = &mut sieve.missed_from[known].1;
        for system in reached {
            numbers.resize(numbers.len().max(system.slot() + 1), 0);
            numbers[system.slot()] = sieve.misses.len() as u32;
        }
        Ok(())
    }

    fn with_members(
        &self,
        sieves: usize,
        collection: &Collection,
        systems: &[Entity],
    ) -> Result<Arc<[Entity]>> {
        let has_members =
            |system: &Entity| Ok(self.members_after(sieves, collection, *system)?.map(|_| *system));
        systems.iter().filter_map(|system| has_members(system).transpose()).collect()
    }
}
