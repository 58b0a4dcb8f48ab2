//! Where things are: systems, positions and orbits.

use std::{cell::RefCell, f64::consts::TAU};

use prefetch_index::prefetch_index;

use super::World;
use crate::pack::{Entity, FieldId, KindId, PlaceFields, Result, Value, bail};

/// How many orbits can nest: a satellite of a satellite of a satellite is three.
const MAX_ORBIT_DEPTH: usize = 16;

/// A position within a system.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// The length of the straight line to another point.
    pub fn distance(self, other: Self) -> f64 {
        let (dx, dy) = (self.x - other.x, self.y - other.y);
        (dx * dx + dy * dy).sqrt()
    }

    /// The point a given share of the way to another.
    pub fn towards(self, other: Self, share: f64) -> Self {
        if share >= 1.0 {
            return other;
        }
        Self { x: self.x + (other.x - self.x) * share, y: self.y + (other.y - self.y) * share }
    }
}

/// The positions of anchors and of short cuts by slot, each with the time and version that it is of.
#[derive(Default)]
pub(crate) struct Orbits([RefCell<Vec<Placed>>; 2]);

type Placed = ((u64, u64), Point);

impl World {
    /// The system that an entity is in, or the entity itself if it is one.
    #[inline]
    pub fn system_of(&self, entity: Entity) -> Option<Entity> {
        match &self.schema[entity.kind()].site {
            Some(site) => self.reference(entity, site.system),
            None => Some(entity).filter(|_| self.schema.system == Some(entity.kind())),
        }
    }

    /// Puts a new place that names no system in the world's only one, if it has only one.
    pub(super) fn assume_system(&mut self, entity: Entity) {
        if let Some(site) = self.schema[entity.kind()].site.filter(|site| site.place.is_some())
            && self.reference(entity, site.system).is_none()
            && let Some(kind) = self.schema.system.filter(|kind| self.table(*kind).len() == 1)
        {
            let only = self.all(kind).next();
            self.write(entity, site.system, &only.into());
        }
    }

    /// The place whose position an entity has: itself, or the one that it is `at`.
    #[inline]
    pub fn place_of(&self, entity: Entity) -> Option<Entity> {
        match self.schema[entity.kind()].site.as_ref()?.at {
            Some(at) => self.reference(entity, at),
            None => Some(entity),
        }
    }

    /// The place, then the centre of its orbit, then the centre of that one's, and so on.
    fn orbit_chain(&self, place: Entity) -> impl Iterator<Item = (Entity, &PlaceFields)> {
        let with_fields = |place: Entity| Some((place, self.schema[place.kind()].place()?));
        std::iter::successors(with_fields(place), move |(place, fields)| {
            with_fields(self.reference(*place, fields.orbits)?)
        })
    }

    /// Where a place is at a given time, if it makes no journey.
    pub fn position_at(&self, place: Entity, time: f64) -> Point {
        self.locate(place, time, |centre| self.position_at(centre, time))
    }

    /// The same at the present time. Sines are dear, so orbits are worked out once for each time.
    #[inline]
    pub fn position(&self, place: Entity, known: &Orbits) -> Point {
        let (schema, kind) = (&self.schema, Some(place.kind()));
        let is_short_cut = kind == schema.short_cut.as_ref().map(|passage| passage.kind);
        if kind != schema.anchor && !is_short_cut {
            return self.locate_now(place, known);
        }
        let (cells, stamp) =
            (&known.0[usize::from(is_short_cut)], (self.time.to_bits(), self.orbits_version));
        let cell =
            cells.borrow().get(place.slot()).filter(|cell| cell.0 == stamp).map(|cell| cell.1);
        cell.unwrap_or_else(|| self.remember(place, known, cells))
    }

    /// Asks the processor for what is known of it.
    #[inline]
    pub fn fetch_position(&self, place: Entity, known: &Orbits) {
        if self.schema.anchor == Some(place.kind()) {
            prefetch_index(&*known.0[0].borrow(), place.slot());
        }
    }

    fn locate_now(&self, place: Entity, known: &Orbits) -> Point {
        self.locate(place, self.time, |centre| self.position(centre, known))
    }

    #[inline(never)]
    fn remember(&self, place: Entity, known: &Orbits, cells: &RefCell<Vec<Placed>>) -> Point {
        let point = self.locate_now(place, known);
        let mut cells = cells.borrow_mut();
        if cells.len() <= place.slot() {
            cells.resize(self.table(place.kind()).slots.len(), Default::default());
        }
        cells[place.slot()] = ((self.time.to_bits(), self.orbits_version), point);
        point
    }

    /// A number that grows whenever an entity of a kind may have been moved, other than by time.
    pub fn geometry_version(&self, kind: KindId) -> u64 {
        let site = self.schema[kind].site.as_ref();
        let shared = site.and_then(|site| site.at);
        let own = match shared.and_then(|at| self.schema[at].domain.ty.target().flatten()) {
            Some(place) => self.geometry_version(place),
            None if Some(kind) == self.schema.anchor => 0,
            None => site
                .and_then(|site| {
                    site.place.as_ref()?.all().map(|field| self.version_of(field)).into_iter().max()
                })
                .unwrap_or(0),
        };
        own.max(self.orbits_version).max(shared.map_or(0, |at| self.version_of(at)))
    }

    #[inline]
    fn locate(&self, place: Entity, time: f64, position_of: impl FnOnce(Entity) -> Point) -> Point {
        let Some(fields) = self.schema[place.kind()].place() else { return Point::default() };
        let radius = self.float(place, fields.radius);
        let centre = match self.reference(place, fields.orbits) {
            Some(centre) => position_of(centre),
            None if radius > 0.0 => Point::default(),
            None => {
                return Point { x: self.float(place, fields.x), y: self.float(place, fields.y) };
            }
        };
        if radius == 0.0 {
            return centre;
        }
        let period = self.float(place, fields.period);
        let turns = if period == 0.0 { 0.0 } else { (time / period).fract() };
        // libm gives the same bits on every platform, which the standard library does not promise.
        let (sin, cos) = libm::sincos(TAU * (turns + self.float(place, fields.phase) / 360.0));
        Point { x: centre.x + radius * cos, y: centre.y + radius * sin }
    }

    /// The greatest speed that its orbits can give a place.
    pub fn orbital_speed(&self, place: Entity) -> f64 {
        let speed = |(place, fields): (Entity, &PlaceFields)| match self.float(place, fields.period)
        {
            0.0 => 0.0,
            period => TAU * self.float(place, fields.radius) / period.abs(),
        };
        self.orbit_chain(place).map(speed).sum()
    }

    /// What something that stops at this place rides with from then on.
    pub fn anchor_of(&self, place: Entity) -> Option<Entity> {
        if self.schema.anchor == Some(place.kind()) {
            return Some(place);
        }
        let fields = self.schema[place.kind()].place()?;
        self.reference(place, fields.orbits).filter(|_| self.float(place, fields.radius) == 0.0)
    }

    /// Puts a place at a point, on no orbit of its own, riding with `anchor` if there is one.
    pub fn set_position(&mut self, place: Entity, point: Point, anchor: Option<Entity>) {
        let Some(&fields) = self.schema[place.kind()].place() else { return };
        self.write_word(place, fields.x, point.x.to_bits());
        self.write_word(place, fields.y, point.y.to_bits());
        self.write_word(place, fields.radius, 0);
        self.write_word(place, fields.orbits, anchor.map_or(0, Entity::bits));
    }

    /// Keeps a place where it is when a change is about to end its orbit.
    pub(super) fn before_moving(&mut self, entity: Entity, field: FieldId, value: &Value) {
        let Some(site) = self.schema[entity.kind()].site else { return };
        let Some(fields) = site.place else { return };
        let changes_system = field == site.system
            && self.resolve(self.schema.system, value).ok() != self.system_of(entity);
        let leaves_centre = field == fields.orbits && *value == Value::None;
        if changes_system {
            for satellite in self.satellites(entity) {
                self.set_position(satellite, self.position_at(satellite, self.time), None);
            }
        }
        if field == fields.x || field == fields.y || changes_system || leaves_centre {
            self.set_position(entity, self.position_at(entity, self.time), None);
        } else if field == fields.radius {
            let point = self.position_at(entity, self.time);
            self.write(entity, fields.x, &point.x.into());
            self.write(entity, fields.y, &point.y.into());
        }
    }

    fn satellites(&self, centre: Entity) -> Vec<Entity> {
        let lists = self
            .schema
            .kinds
            .iter()
            .filter_map(|kind| self.schema[kind.place()?.orbits].reverse_on(centre.kind()));
        lists.flat_map(|list| self.list(centre, list)).copied().collect()
    }

    pub fn check_orbit(&self, place: Entity) -> Result<()> {
        for (depth, (centre, _)) in self.orbit_chain(place).enumerate().skip(1) {
            if centre == place || depth > MAX_ORBIT_DEPTH {
                bail!(
                    "this orbit is centred on itself, or nested more than {MAX_ORBIT_DEPTH} deep"
                );
            }
            if self.system_of(centre) != self.system_of(place) {
                bail!("`{}`, which this orbits, is in another system", self.schema.address(centre));
            }
        }
        Ok(())
    }

    /// Keeps whatever is `at` a place in that place's system, after a reference has changed.
    pub(super) fn share_system(&mut self, entity: Entity, field: FieldId) {
        let Some(site) = self.schema[entity.kind()].site else { return };
        if site.at == Some(field) {
            let system = self.reference(entity, field).and_then(|place| self.system_of(place));
            self.write(entity, site.system, &system.into());
        } else if site.system == field && site.place.is_some() {
            let schema = self.schema.clone();
            for at in schema.kinds.iter().filter_map(|kind| kind.site?.at) {
                let Some(list) = schema[at].reverse_on(entity.kind()) else { continue };
                for sharer in self.list(entity, list).to_vec() {
                    self.share_system(sharer, at);
                }
            }
        }
    }
}
