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
    /// What a map with entries weighs besides them, if it is within another value.
    const INNER_MAP: usize = 256;
    pub(crate) const MAX_BYTES: usize = 64 << 20;
    /// Values are copied, compared and dropped by recursion, so this bounds the stack.
    pub(crate) const MAX_DEPTH: usize = 32;

    #[inline]
    pub(crate) fn add(&mut self, bytes: usize, depth: usize) -> Option<()> {
        (self.bytes, self.deepest) = (self.bytes + bytes, self.deepest.max(depth));
        (self.bytes <= Self::MAX_BYTES && depth <= Self::MAX_DEPTH).then_some(())
    }

    pub(crate) fn map<'a, T>(
        &mut self,
        entries: impl Iterator<Item = (&'a str, T)>,
        depth: usize,
        weigh: impl Fn(&mut Self, T, usize) -> Option<()>,
    ) -> Option<()> {
        entries.enumerate().try_for_each(|(index, (key, item))| {
            let own = if index == 0 && depth > 0 { Self::INNER_MAP } else { 0 };
            self.add(own + Self::ENTRY + key.len(), depth)?;
            weigh(self, item, depth + 1)
        })
    }

    pub(crate) fn value(&mut self, value: &Value, depth: usize) -> Option<()> {
        match value {
            Value::Text(text) => self.add(text.len(), depth),
            Value::List(items) => {
                self.add(items.len() * Self::ITEM, depth)?;
                items.iter().try_for_each(|item| self.value(item, depth + 1))
            }
            Value::Map(map) => {
                self.map(map.iter().map(|(key, item)| (&**key, item)), depth, Self::value)
            }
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
