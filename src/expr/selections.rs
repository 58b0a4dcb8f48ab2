//! Code that makes a lazy collection, with all its filters in one go.

use std::sync::Arc;

use super::{
    Expr, Op,
    bound::Maker,
    compile::Compiler,
    fields::{Operand, with_holder},
    frame::{Access, Code, Flow, Frame, Stop, code, entity},
    routine::unique_id,
    values::weigh,
};
use crate::{
    host::{Collection, Recipe},
    pack::{FieldId, Value},
};

enum Source {
    Constant(Collection),
    Field(FieldId),
    Other(Code<Value>),
}

struct Selection {
    source: Source,
    filters: Vec<Maker>,
}

impl Selection {
    fn make(&self, holder: u64, access: &mut Access, frame: &mut Frame) -> Flow<Arc<Collection>> {
        let mut collection = match &self.source {
            Source::Constant(collection) => collection.clone(),
            Source::Field(field) => Collection::field(entity(holder)?, *field),
            Source::Other(source) => source(access, frame)?.as_object().cloned().ok_or(Stop)?,
        };
        for filter in &self.filters {
            collection.filters.push((filter.make)(access, frame)?);
        }
        Ok(Arc::new(collection))
    }
}

impl Compiler<'_> {
    /// A collection never changes, so one that many entities would make alike is made once.
    pub(super) fn selection(&mut self, source: &Expr) -> Code<Value> {
        let (source, filters) = source.split_filters();
        let filters: Vec<_> = filters.into_iter().map(|filter| self.closure(filter)).collect();
        let (holder, source, is_shared) = match &source.op {
            Op::Field(holder, field) => {
                let word = with_holder!(self.holder(holder, *field), |holder| code(
                    move |access, frame| holder.get(access, frame)
                ));
                (Some(word), Source::Field(*field), self.is_shared(&holder.ty))
            }
            Op::Const(value) if let Some(collection) = value.as_object::<Collection>() => {
                self.note_constant(value);
                (None, Source::Constant(collection.clone()), true)
            }
            _ => (None, Source::Other(self.value(source)), false),
        };
        let holder = move |access: &mut Access, frame: &mut Frame| {
            holder.as_ref().map_or(Ok(0), |holder| holder(access, frame))
        };
        let slots = filters
            .iter()
            .map(|filter| filter.shared_by.as_deref())
            .collect::<Option<Vec<_>>>()
            .map(|slots| slots.concat());
        let may_swell =
            matches!(source, Source::Other(_)) || filters.iter().any(|filter| filter.holds_values);
        let selection = Selection { source, filters };
        let Some(slots) =
            slots.filter(|slots| is_shared && slots.len() + 2 <= Recipe::default().len())
        else {
            return code(move |access, frame| {
                let made = selection.make(holder(access, frame)?, access, frame)?.into();
                if may_swell {
                    weigh(access.host(), &made)?;
                }
                Ok(made)
            });
        };
        let id = unique_id();
        // With a mask for each, the recipe is put together in registers.
        let slots: [_; 4] =
            std::array::from_fn(|at| slots.get(at).map_or((0, 0), |slot| (*slot, u64::MAX)));
        code(move |access, frame| {
            let [a, b, c, d] = slots.map(|(slot, mask)| frame.read(slot) & mask);
            let recipe = [id, holder(access, frame)?, a, b, c, d];
            if let Some(collection) = access.host().made_before(&recipe) {
                return Ok(collection.into());
            }
            let collection = selection.make(recipe[1], access, frame)?;
            access.host().keep_made(recipe, &collection);
            Ok(collection.into())
        })
    }
}
