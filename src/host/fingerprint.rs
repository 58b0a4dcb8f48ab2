//! What a filter's answers depend on, so that searches can tell when two are the same, and when
//! what they remember is out of date.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Collection, Host};
use crate::{
    pack::{Entity, FieldId, Value},
    world::{Trail, World},
};

#[derive(Default)]
pub(crate) struct Fingerprint {
    /// Words that identify the computation and what it has captured.
    pub(super) key: SmallVec<[u64; 24]>,
    inputs: Inputs,
    trails: SmallVec<[Arc<[Trail]>; 4]>,
    listed: Option<FieldId>,
    /// The sum of the versions that a game gives for its own tests.
    pub(super) outside: u64,
    /// Whether the same collection might have another key later.
    pub(super) varies: bool,
    /// How many captured collections it is within. Their trails lead to their own members.
    nesting: u32,
}

/// What is read of the world, and how that stood when it was last looked at.
#[derive(Clone, Default)]
pub(super) struct Inputs {
    /// Those whose writes cannot be traced to a member.
    fields: SmallVec<[FieldId; 24]>,
    pub trails: Vec<Trail>,
    time: bool,
    everything: bool,
    seen: Option<Stamp>,
    /// The world's version when it was last asked whether the trails hold still.
    glanced: u64,
}

/// The world's version, the time if it is read, and the sum of a game's own versions.
pub(super) type Stamp = (u64, u64, u64);

/// What has happened to some inputs since they were last looked at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    None,
    /// Fields that have trails have been written since this version.
    Since(u64),
    Any,
}

impl Inputs {
    #[inline(always)]
    pub fn stamp(&self, host: &Host, outside: u64) -> Stamp {
        let time = if self.time { host.world.time.to_bits() } else { 0 };
        let era = if self.everything { host.era.get() } else { 0 };
        (host.world.version(), time, outside.wrapping_add(era))
    }

    #[inline(always)]
    pub fn change(&self, world: &World, now: Stamp) -> Change {
        let Some(seen) = self.seen.filter(|seen| (seen.1, seen.2) == (now.1, now.2)) else {
            return Change::Any;
        };
        let is_newer = |field: &FieldId| world.version_of(*field) > seen.0;
        if seen.0 == now.0 {
            Change::None
        } else if self.everything || self.fields.iter().any(is_newer) {
            Change::Any
        } else if self.trails.iter().any(|trail| is_newer(&trail.field)) {
            Change::Since(seen.0)
        } else {
            Change::None
        }
    }

    #[inline(always)]
    pub fn see(&mut self, now: Stamp) {
        self.seen = Some(now);
    }

    /// Whether no field with a trail has been written since this was last asked.
    #[inline]
    pub fn hold_still(&mut self, world: &World) -> bool {
        let glanced = std::mem::replace(&mut self.glanced, world.version());
        self.trails.iter().rev().all(|trail| world.version_of(trail.field) <= glanced)
    }
}

impl Fingerprint {
    pub(super) fn inputs(&self) -> Inputs {
        let mut inputs = self.inputs.clone();
        inputs.fields.sort_unstable_by_key(|field| field.0);
        inputs.fields.dedup();
        inputs.trails.extend(self.listed.map(|field| Trail { field, back: [].into() }));
        inputs.trails.extend(self.trails.iter().flat_map(|trails| trails.iter().cloned()));
        inputs
    }

    #[inline]
    pub fn words<const N: usize>(&mut self, words: [u64; N]) {
        words.into_iter().for_each(|word| self.key.push(word));
    }

    #[inline]
    pub fn reads(&mut self, fields: &[FieldId]) {
        self.inputs.fields.extend_from_slice(fields);
    }

    /// Adds the fields that are read by way of the member.
    #[inline]
    pub fn follows(&mut self, trails: &Arc<[Trail]>) {
        match self.nesting {
            0 => self.trails.push(trails.clone()),
            _ => self.inputs.fields.extend(trails.iter().map(|trail| trail.field)),
        }
    }

    /// Adds the field of each system that lists its candidates.
    #[inline]
    pub(super) fn reads_of_system(&mut self, listed: FieldId) {
        self.listed = Some(listed);
    }

    /// Whether it is at the collection that is searched, rather than one that a filter has captured.
    #[inline]
    pub(super) fn is_outermost(&self) -> bool {
        self.nesting == 0
    }

    pub fn reads_time(&mut self) {
        self.inputs.time = true;
    }

    pub fn reads_everything(&mut self, host: &Host) {
        self.words([host.increment.to_bits()]);
        (self.inputs.everything, self.inputs.time, self.varies) = (true, true, true);
    }

    pub fn outside(&mut self, key: u64, version: u64) {
        self.words([u64::MAX, key]);
        (self.outside, self.varies) = (self.outside.wrapping_add(version), true);
    }

    /// Adds a captured entity. Deleting it counts as a change.
    #[inline]
    pub fn entity(&mut self, host: &Host, entity: Entity) {
        self.words([entity.bits()]);
        self.reads(&[host.world.schema[entity.kind()].membership()]);
    }

    /// Adds one field of a captured entity, in place of the entity.
    #[inline]
    pub fn field(&mut self, host: &Host, entity: Entity, field: FieldId) -> Option<()> {
        self.varies = true;
        host.world.holds(entity).then(|| self.words([1, host.world.word(entity, field)]))
    }

    /// Adds a captured value, unless it is of a sort that cannot be told apart cheaply.
    /// Each begins with a tag, which is smaller than any entity's bits.
    pub fn value(&mut self, host: &Host, value: &Value) -> Option<()> {
        match value {
            Value::Entity(entity) => self.entity(host, *entity),
            Value::None => self.words([0]),
            Value::Bool(flag) => self.words([1, u64::from(*flag)]),
            Value::Int(number) => self.words([2, number.cast_unsigned()]),
            Value::Float(number) => self.words([3, number.to_bits()]),
            Value::Text(text) if text.len() <= 32 => {
                self.words([4, text.len() as u64]);
                self.key.extend(
                    text.as_bytes().chunks(8).map(|chunk| {
                        chunk.iter().fold(0, |word, byte| word << 8 | u64::from(*byte))
                    }),
                );
            }
            Value::List(items) if items.len() <= 16 => {
                self.words([5, items.len() as u64]);
                items.iter().try_for_each(|item| self.value(host, item))?;
            }
            Value::Map(map) if map.len() <= 16 => {
                self.words([6, map.len() as u64]);
                map.iter().try_for_each(|(key, item)| {
                    self.value(host, &key.clone().into()).and(self.value(host, item))
                })?;
            }
            _ => {
                let collection =
                    value.as_object::<Collection>().filter(|_| self.key.len() < 128)?;
                self.words([7, collection.filters.len() as u64]);
                self.nesting += 1;
                let printed = collection.fingerprint_source(host, self).and_then(|kind| {
                    let mut filters = collection.filters.iter();
                    filters.try_for_each(|filter| filter.fingerprint(host, kind, self))
                });
                self.nesting -= 1;
                printed?;
            }
        }
        Some(())
    }
}
