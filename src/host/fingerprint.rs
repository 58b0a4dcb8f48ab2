//! What a filter's answers depend on, so that searches can tell when two are the same, and when
//! what they remember is out of date.

use smallvec::SmallVec;

use super::{Collection, Host};
use crate::pack::{Entity, FieldId, Value};

#[derive(Default)]
pub(crate) struct Fingerprint {
    /// Words that identify the computation and what it has captured.
    pub(super) key: SmallVec<[u64; 24]>,
    inputs: Inputs,
    /// The sum of the versions that a game gives for its own tests.
    pub(super) outside: u64,
    /// Whether the same collection might have another key later.
    pub(super) varies: bool,
}

/// What is read of the world, and how that stood when it was last looked at.
#[derive(Clone, Default)]
pub(super) struct Inputs {
    fields: SmallVec<[FieldId; 24]>,
    time: bool,
    everything: bool,
    /// The world's version, the time if it is read, and the sum of a game's own versions.
    seen: Option<(u64, u64, u64)>,
}

impl Inputs {
    /// Whether any has changed since the last time that this was asked.
    #[inline(always)]
    pub fn have_changed(&mut self, host: &Host, outside: u64) -> bool {
        let world = &host.world;
        let (version, time) = (world.version(), if self.time { world.time.to_bits() } else { 0 });
        let outside = outside.wrapping_add(if self.everything { host.era.get() } else { 0 });
        let Some(seen) = self.seen.replace((version, time, outside)) else { return true };
        let is_newer = |field: &FieldId| world.version_of(*field) > seen.0;
        (seen.1, seen.2) != (time, outside)
            || seen.0 != version && (self.everything || self.fields.iter().any(is_newer))
    }
}

impl Fingerprint {
    pub(super) fn inputs(&self) -> Inputs {
        let mut inputs = self.inputs.clone();
        inputs.fields.sort_unstable_by_key(|field| field.0);
        inputs.fields.dedup();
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
                let kind = collection.fingerprint_source(host, self)?;
                collection
                    .filters
                    .iter()
                    .try_for_each(|filter| filter.fingerprint(host, kind, self))?;
            }
        }
        Some(())
    }
}
