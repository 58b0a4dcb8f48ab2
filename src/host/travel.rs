//! Journeys within a system.
//!
//! A leg is a straight line to where the target will be, so a traveller in flight costs nothing
//! until it gets there: its position follows from the time. Legs last one increment at most and
//! are planned again from the world's fields, so none is ever saved.

use super::Host;
use crate::{
    pack::{Entity, FieldId, KindId, Result, bail},
    world::Point,
};

/// How near counts as there, as a share of the distance from the system's centre.
const TOLERANCE: f64 = 1e-10;

/// How many guesses are made at where a moving target can be met.
const AIMS: usize = 32;

/// What an entity is doing about the order at the head of its queue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Activity {
    pub entity: Entity,
    pub order: Entity,
    pub since: f64,
    /// When the entity next needs attention.
    pub until: f64,
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plan {
    /// It is at the target.
    Arrived,
    /// It has no speed, or nothing left to travel on.
    Stalled,
    /// Its order's action has asked it to wait.
    Working,
    /// It is held up, and gets no further with its order.
    Held,
    Leg(Leg),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    system: Option<Entity>,
    from: Point,
    to: Point,
    pub seconds: f64,
    /// Whether the target travels too, and so may turn.
    pub chases: bool,
}

#[derive(Debug, Default)]
pub(super) struct Activities {
    /// By kind, then by slot.
    kinds: Vec<Vec<Option<Activity>>>,
    times_set: u64,
}

impl Host {
    #[inline]
    pub fn activity(&self, entity: Entity) -> Option<&Activity> {
        let activity =
            self.activities.kinds.get(usize::from(entity.kind().0))?.get(entity.slot())?;
        activity.as_ref().filter(|activity| activity.entity == entity)
    }

    pub fn set_activity(&mut self, entity: Entity, activity: Option<Activity>) {
        let (kind, kinds) = (usize::from(entity.kind().0), &mut self.activities.kinds);
        kinds.resize_with(kinds.len().max(kind + 1), Vec::new);
        let slots = &mut kinds[kind];
        slots.resize(slots.len().max(entity.slot() + 1), None);
        slots[entity.slot()] = activity;
        self.activities.times_set += 1;
    }

    /// A number that grows whenever an activity is set.
    pub fn activities_set(&self) -> u64 {
        self.activities.times_set
    }

    /// The entities of a kind that are doing something, in id order.
    pub fn active(&self, kind: KindId) -> Vec<Entity> {
        let activities =
            self.activities.kinds.get(usize::from(kind.0)).into_iter().flatten().flatten();
        let mut active: Vec<Entity> = activities.map(|activity| activity.entity).collect();
        active.sort_unstable();
        active
    }

    /// The leg that a place is on, unless a script has since put it somewhere else.
    #[inline]
    fn leg(&self, place: Entity) -> Option<(&Activity, &Leg)> {
        let activity = self.activity(place)?;
        let Plan::Leg(leg) = &activity.plan else { return None };
        let undisturbed = self.world.position_at(place, activity.since) == leg.from
            && self.world.system_of(place) == leg.system;
        undisturbed.then_some((activity, leg))
    }

    fn position_at(&self, place: Entity, time: f64) -> Point {
        match self.leg(place) {
            Some((activity, leg)) if time >= activity.until => leg.to,
            Some((activity, leg)) => {
                leg.from.towards(leg.to, (time - activity.since) / leg.seconds)
            }
            None => self.world.position_at(place, time),
        }
    }

    /// Where a place is now.
    #[inline]
    pub fn position(&self, place: Entity) -> Point {
        match self.activity(place) {
            Some(Activity { plan: Plan::Leg(_), .. }) => self.position_at(place, self.world.time),
            _ => self.world.position(place, &self.orbits),
        }
    }

    /// Where an entity is now, if it is a place or is at one.
    #[inline]
    pub fn point_of(&self, entity: Entity) -> Option<Point> {
        self.world.place_of(entity).map(|place| self.position(place))
    }

    /// Writes down how far a traveller has come along its leg, and gives that distance.
    pub fn catch_up(&mut self, traveller: Entity) -> f64 {
        let Some(from) = self.leg(traveller).map(|(_, leg)| leg.from) else { return 0.0 };
        let point = self.position(traveller);
        if point != from {
            self.world.set_position(traveller, point, None);
        }
        from.distance(point)
    }

    /// Puts an entity at a place, in that place's system, riding with whatever the place does.
    pub fn put_at(&mut self, entity: Entity, target: Entity) -> Result<()> {
        let world = &self.world;
        let site = world.schema[entity.kind()].site.filter(|site| site.place.is_some());
        let (Some(site), Some(place)) = (site, world.place_of(target)) else {
            bail!("only a place can be put at another")
        };
        let (point, anchor, system) =
            (self.position(place), world.anchor_of(place), world.system_of(place));
        self.world.assign(entity, site.system, &system.into())?;
        self.world.set_position(entity, point, anchor);
        self.world.check_orbit(entity)
    }

    fn travel_limit(
        &self,
        traveller: Entity,
        field: Option<FieldId>,
        unlimited: f64,
    ) -> Result<f64> {
        let Some(field) = field else { return Ok(unlimited) };
        let value = self.get(traveller, field)?;
        match value.as_float() {
            Some(number) if !number.is_nan() => Ok(number),
            None if value == crate::pack::Value::None => Ok(unlimited),
            _ => bail!(
                "`{}` must be a number, but is {}",
                self.world.schema[field].name,
                value.describe()
            ),
        }
    }

    /// How a traveller gets to within `range` of a place in its system.
    pub fn plan(&self, traveller: Entity, target: Entity, range: f64) -> Result<Plan> {
        let now = self.world.time;
        let from = self.position(traveller);
        let tolerance = TOLERANCE * (1.0 + from.distance(Point::default()));
        if from.distance(self.position(target)) <= range + tolerance {
            return Ok(Plan::Arrived);
        }
        let fields = self.world.queue_fields(traveller)?;
        let speed = self.travel_limit(traveller, fields.speed, 0.0)?;
        let endurance = self.travel_limit(traveller, fields.endurance, f64::INFINITY)?;
        if speed <= 0.0 || endurance <= tolerance {
            return Ok(Plan::Stalled);
        }

        // Each guess closes the gap as fast as the two could, so none passes the first meeting.
        let quarry = self.leg(target).map(|(_, leg)| leg.from.distance(leg.to) / leg.seconds);
        let closing = speed + quarry.unwrap_or_else(|| self.world.orbital_speed(target));
        let (mut seconds, mut aim) = (0.0, from);
        let mut met = false;
        for _ in 0..AIMS {
            aim = self.position_at(target, now + seconds);
            let gap = from.distance(aim) - range - speed * seconds;
            met = gap <= tolerance / 4.0;
            if met {
                break;
            }
            seconds += gap / closing;
        }
        let whole = from.distance(aim);
        let length = (if met { whole - range } else { speed * seconds }).min(endurance);
        let seconds = if met && length < endurance { seconds } else { length / speed };
        let chases = self.world.schema[target.kind()].queue.is_some();
        Ok(Plan::Leg(Leg {
            system: self.world.system_of(traveller),
            from,
            to: from.towards(aim, length / whole),
            seconds,
            chases,
        }))
    }
}
