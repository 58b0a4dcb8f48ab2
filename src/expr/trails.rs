//! Works out how a filter gets from its member to each field that it reads, so that a write can be
//! traced back to the members whose answers it may change.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Closure, Expr, Local, Op, Reads, Ty};
use crate::{
    host::Fold,
    pack::{FieldId, Schema, Storage, Value},
    world::Trail,
};

/// The references and lists that lead back from an entity to the member, if they are known.
type Way = Option<Vec<FieldId>>;

/// The trails of each field that is only ever read at the end of a known way.
pub(super) fn trails(filter: &Closure, schema: &Schema) -> Arc<[Trail]> {
    let (ways, reassigned, trails, lost) = Default::default();
    let mut tracker = Tracker { schema, ways, reassigned, trails, lost };
    tracker.find_reassigned(&filter.body, &mut FxHashSet::default());
    tracker.closure(filter, Some(Vec::new()));
    tracker.trails.into_iter().filter(|trail| !tracker.lost.contains(&trail.field)).collect()
}

struct Tracker<'a> {
    schema: &'a Schema,
    ways: FxHashMap<Local, Way>,
    reassigned: FxHashSet<Local>,
    trails: Vec<Trail>,
    /// The fields that are also read in some other way.
    lost: FxHashSet<FieldId>,
}

impl Tracker<'_> {
    fn find_reassigned(&mut self, expr: &Expr, declared: &mut FxHashSet<Local>) {
        if let Op::Store(local, ..) = expr.op
            && !declared.insert(local)
        {
            self.reassigned.insert(local);
        }
        expr.parts().into_iter().for_each(|part| self.find_reassigned(part, declared));
    }

    fn closure(&mut self, closure: &Closure, member: Way) {
        self.ways.insert(closure.param, member);
        self.walk(&closure.body);
    }

    /// Notes what an expression reads, and gives the way back from its entity or its members.
    fn walk(&mut self, expr: &Expr) -> Way {
        match &expr.op {
            Op::Local(local) if self.reassigned.contains(local) => None,
            Op::Local(local) => self.ways.get(local)?.clone(),
            Op::Store(local, _, value) => {
                let way = self.walk(value);
                self.ways.insert(*local, way);
                None
            }
            Op::Block(items) => items.iter().fold(None, |_, item| self.walk(item)),
            Op::If(parts) => {
                let [_, yes, no] = parts.each_ref().map(|part| self.walk(part));
                match (parts[1].constant(), parts[2].constant()) {
                    (Some(Value::None), _) => no,
                    (_, Some(Value::None)) => yes,
                    _ => yes.filter(|yes| no.as_ref() == Some(yes)),
                }
            }
            Op::Field(holder, field) | Op::IsOneOf(holder, field, _) => {
                let way = self.read(holder, *field)?;
                Some([&[self.opposite(*field, &expr.ty)?], &way[..]].concat())
            }
            Op::Contains(holder, field, item) => {
                self.read(holder, *field);
                self.walk(item).and(None)
            }
            Op::Each(list, closure)
            | Op::Filter(list, closure)
            | Op::Fold(_, list, Some(closure)) => {
                let way = self.walk(list);
                self.closure(closure, way.clone());
                way.filter(|_| gives_members(&expr.op))
            }
            Op::Fold(_, list, None) => self.walk(list).filter(|_| gives_members(&expr.op)),
            op => {
                if let Op::Call(_, Reads::Fields(fields), _)
                | Op::Builtin(_, Reads::Fields(fields), _) = op
                {
                    self.lost.extend(fields);
                }
                expr.parts().into_iter().for_each(|part| drop(self.walk(part)));
                None
            }
        }
    }

    fn read(&mut self, holder: &Expr, field: FieldId) -> Way {
        use Storage::{Column, Managed, Owned, Reverse};
        let is_stored =
            matches!(self.schema[field].storage, Column | Managed | Reverse(_) | Owned(_));
        let way = self.walk(holder).filter(|_| is_stored);
        match way.as_deref().map(|back| Trail { field, back: back.into() }) {
            Some(trail) if self.trails.contains(&trail) => {}
            Some(trail) => self.trails.push(trail),
            None => drop(self.lost.insert(field)),
        }
        way
    }

    /// The field that leads from what a field holds back to its holder.
    fn opposite(&self, field: FieldId, gives: &Ty) -> Option<FieldId> {
        match (&self.schema[field].storage, gives) {
            (Storage::Reverse(reference), _) => Some(*reference),
            (Storage::Owned(kind), _) => self.schema[*kind].owner,
            (Storage::Column | Storage::Managed, Ty::Entity(Some(kind))) => {
                self.schema[field].reverse_on(*kind)
            }
            _ => None,
        }
    }
}

fn gives_members(op: &Op) -> bool {
    matches!(op, Op::Filter(..) | Op::Fold(Fold::Find | Fold::MinBy | Fold::MaxBy, ..))
}
