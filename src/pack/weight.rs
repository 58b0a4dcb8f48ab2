//! Roughly how much memory a value takes, counted alike on every platform.

use super::Value;

/// Adds up the parts of a value, and stops at one that is too large or too deep.
#[derive(Default)]
pub struct Scale {
    pub(crate) bytes: usize,
    pub(crate) deepest: usize,
}

impl Scale {
    /// What an item of a list weighs, besides what it holds.
    pub(crate) const ITEM: usize = 16;
    /// The same for an entry of a map, or a filter of a collection.
    pub(crate) const ENTRY: usize = 64;
    pub(crate) const MAX_BYTES: usize = 64 << 20;
    /// Values are copied, compared and dropped by recursion, so this bounds the stack.
    pub(crate) const MAX_DEPTH: usize = 32;

    #[inline]
    pub(crate) fn add(&mut self, bytes: usize, depth: usize) -> Option<()> {
        (self.bytes, self.deepest) = (self.bytes + bytes, self.deepest.max(depth));
        (self.bytes <= Self::MAX_BYTES && depth <= Self::MAX_DEPTH).then_some(())
    }

    pub(crate) fn value(&mut self, value: &Value, depth: usize) -> Option<()> {
        match value {
            Value::Text(text) => self.add(text.len(), depth),
            Value::List(items) => {
                self.add(items.len() * Self::ITEM, depth)?;
                items.iter().try_for_each(|item| self.value(item, depth + 1))
            }
            Value::Map(map) => map.iter().try_for_each(|(key, item)| {
                self.add(Self::ENTRY + key.len(), depth)?;
                self.value(item, depth + 1)
            }),
            Value::Object(object) => object.weigh(self, depth),
            _ => Some(()),
        }
    }
}

impl Value {
    #[inline]
    pub(crate) fn weight(&self) -> usize {
        let mut scale = Scale::default();
        scale.value(self, 0);
        scale.bytes
    }
}
