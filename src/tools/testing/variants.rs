//! The programs that tests make with `set`, kept because many tests set the same things.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::{pack::Result, script::Program};

/// How many are kept. A test can set ever new values.
const MAX_VARIANTS: usize = 32;

/// Those of one program, by all that is set in them.
#[derive(Clone, Default)]
pub(super) struct Variants(Arc<Mutex<FxHashMap<Vec<String>, Arc<Program>>>>);

impl Variants {
    /// That program or a variant of it, with one more thing set.
    pub fn with_set(&self, program: &Program, assignment: String) -> Result<Arc<Program>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let sets = [program.packs.sets(), std::slice::from_ref(&assignment)].concat();
        if let Some(known) = lock().get(&sets) {
            return Ok(known.clone());
        }
        let packs = program.packs.with_set(assignment)?;
        let variant = Arc::new(Program::with_api(packs, program.api().clone())?);
        let mut known = lock();
        if known.len() >= MAX_VARIANTS {
            known.clear();
        }
        Ok(known.entry(sets).or_insert(variant).clone())
    }
}
