//! A compiled closure with what it has captured, as the callback that a collection takes.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Closure, Effects, Local, Routine, Ty,
    compile::{Compiler, Form, Home, give_up},
    frame::{Access, Code, Flow, Frame, Stop, WORDS, code, to_word},
    routine::gave_up,
    sweep::{self, LANES},
};
use crate::{
    host::{Callback, Fingerprint, Func, Host, Tester},
    pack::{Entity, KindId, Result, Scale, Value},
};

/// What a closure has taken from outside, in the order of its inputs.
#[derive(Default)]
struct Captured {
    words: SmallVec<[u64; 4]>,
    values: SmallVec<[Value; 1]>,
}

impl Routine {
    /// Makes a callback of it. The input `Local(n)` is `inputs[n]`.
    pub fn bind(self: &Arc<Self>, host: &Host, inputs: &[Value]) -> Option<Func> {
        let words = self
            .inputs
            .words
            .iter()
            .map(|(Local(index), ty)| to_word(host, &inputs[*index], ty).ok());
        let values = self.inputs.values.iter().map(|Local(index)| inputs[*index].clone()).collect();
        Some(Func(Arc::new(Bound {
            routine: self.clone(),
            captured: Captured { words: words.collect::<Option<_>>()?, values },
        })))
    }
}

struct Bound {
    routine: Arc<Routine>,
    captured: Captured,
}

impl Bound {
    #[inline(always)]
    fn enter<T>(
        &self,
        host: &Host,
        run: impl FnOnce(&mut Access, &mut Frame) -> Flow<T>,
    ) -> Result<T> {
        let Self { routine, captured } = self;
        let result = routine.enter(&mut Access::Reads(host), &captured.values, |access, frame| {
            for (index, (word, (_, ty))) in
                captured.words.iter().zip(&routine.inputs.words).enumerate()
            {
                // Code that only reads takes every entity in a variable to be alive.
                if matches!(ty, Ty::Entity(_))
                    && Entity::from_bits(*word).is_some_and(|entity| !host.world.holds(entity))
                {
                    return Err(Stop);
                }
                *frame.word(WORDS - 1 - index) = *word;
            }
            run(access, frame)
        });
        result.map_err(|Stop| gave_up(host))
    }

    #[inline(always)]
    fn give(&self, member: Entity, access: &Access, frame: &mut Frame) -> Flow<()> {
        if matches!(self.routine.param_ty, Ty::Entity(Some(kind)) if kind != member.kind()) {
            return Err(Stop);
        }
        frame.words[0] = member.bits();
        Ok(access.host().meter.charge(self.routine.cost)?)
    }
}

impl Callback for Bound {
    fn call(&self, host: &Host, member: Entity) -> Result<Value> {
        self.enter(host, |access, frame| {
            self.give(member, access, frame).and_then(|()| self.routine.result(access, frame))
        })
    }

    fn test(&self, host: &Host, member: Entity) -> Result<bool> {
        self.enter(host, |access, frame| {
            self.give(member, access, frame).and_then(|()| self.routine.result(access, frame))
        })
    }

    fn call_each(&self, host: &Host, members: &[Entity]) -> Result<Vec<Value>> {
        if members.is_empty() {
            return Ok(Vec::new());
        }
        self.enter(host, |access, frame| {
            let mut values = Vec::with_capacity(members.len());
            for member in members {
                self.give(*member, access, frame)?;
                values.push(self.routine.result(access, frame)?);
            }
            Ok(values)
        })
    }

    fn with_tester(&self, host: &Host, work: &mut dyn FnMut(Tester) -> Result<()>) -> Result<()> {
        self.enter(host, |access, frame| {
            let mut test = |member| {
                self.give(member, access, frame).and_then(|()| self.routine.result(access, frame))
            };
            Ok(work(&mut |member| test(member).map_err(|Stop| gave_up(host))))
        })?
    }

    fn retain(&self, host: &Host, members: &mut [Entity]) -> Result<usize> {
        let routine = &*self.routine;
        let sweep = routine.sweep.as_ref().filter(|_| members.len() > 2);
        self.enter(host, |access, frame| {
            let mut kept = 0;
            for first in (0..members.len()).step_by(LANES) {
                let lanes = &members[first..members.len().min(first + LANES)];
                let mut mask = match sweep.and_then(|sweep| sweep.run(access, frame, lanes)) {
                    Some(mask) => {
                        host.meter.charge(routine.cost * lanes.len() as u64).map(|()| mask)?
                    }
                    None => lanes.iter().zip(0..).try_fold(0, |mask, (member, lane)| {
                        self.give(*member, access, frame)?;
                        Ok::<_, Stop>(
                            mask | sweep::Mask::from(routine.result::<bool>(access, frame)?)
                                << lane,
                        )
                    })?,
                };
                while mask != 0 {
                    members[kept] = members[first + mask.trailing_zeros() as usize];
                    (kept, mask) = (kept + 1, mask & (mask - 1));
                }
            }
            Ok(kept)
        })
    }

    fn fetch(&self, host: &Host, members: &[Entity]) {
        let own = self.routine.trails.iter().filter(|trail| trail.back.is_empty());
        own.for_each(|trail| host.world.fetch(trail.field, members));
    }

    fn weigh(&self, scale: &mut Scale, depth: usize) -> Option<()> {
        self.captured.values.iter().try_for_each(|value| scale.value(value, depth + 1))
    }

    /// Of an entity that is captured only for a field or two, it is those that count. So
    /// `|x| x.owner == me.owner` is one filter for all who share an owner.
    fn fingerprint(&self, host: &Host, kind: KindId, print: &mut Fingerprint) -> Option<()> {
        let inputs = &self.routine.inputs;
        print.words([self.routine.id]);
        for &(index, field) in &inputs.uses {
            // Where a word stands in the key says what type it is, so it needs no tag.
            let word = self.captured.words[index];
            match (
                Entity::from_bits(word).filter(|_| matches!(inputs.words[index].1, Ty::Entity(_))),
                field,
            ) {
                (Some(entity), Some(field)) => print.field(host, entity, field)?,
                (Some(entity), None) => print.entity(host, entity),
                _ => print.words([0, word]),
            }
        }
        self.captured.values.iter().try_for_each(|value| print.value(host, value))?;
        print.reads(&self.routine.untraced);
        print.follows(&self.routine.trails);
        if inputs.everything {
            print.reads_everything(host);
        } else if inputs.time {
            print.reads_time();
        }
        matches!(self.routine.param_ty, Ty::Entity(Some(own)) if own == kind).then_some(())
    }
}

/// Code that makes a callback.
pub(super) struct Maker {
    pub make: Code<Func>,
    /// The slots of all that it captures, if many entities are likely to make the very same one.
    pub shared_by: Option<Box<[usize]>>,
    /// Whether it captures anything but words.
    pub holds_values: bool,
}

impl Compiler<'_> {
    /// Whether many entities are likely to have the same value of this type.
    pub(super) fn is_shared(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Entity(Some(kind)) => {
                self.schema[*kind].queue.is_none() && self.schema[*kind].owner.is_none()
            }
            _ => matches!(ty, Ty::Bool | Ty::Unit),
        }
    }

    /// Code that makes a callback of a closure, with copies of the variables that it uses.
    pub(super) fn closure(&mut self, closure: &Closure) -> Maker {
        let Some(routine) = Routine::new(closure, self.schema, Effects::None).map(Arc::new) else {
            return Maker { make: give_up(), shared_by: None, holds_values: false };
        };
        let inner = &routine.inputs;
        self.inputs.fields.extend(
            inner.fields.iter().copied().chain(inner.uses.iter().filter_map(|(_, field)| *field)),
        );
        self.inputs.time |= inner.time;
        self.inputs.everything |= inner.everything;
        if inner.words.is_empty() && inner.values.is_empty() {
            let callback = Func(Arc::new(Bound { routine, captured: Captured::default() }));
            return Maker {
                make: code(move |_, _| Ok(callback.clone())),
                shared_by: Some(Box::default()),
                holds_values: false,
            };
        }
        let slot = |(local, ty): &(Local, Ty)| {
            if let Home::Word(slot) = self.home(*local, ty, None) { slot } else { 0 }
        };
        let words: Box<[usize]> = inner.words.iter().map(slot).collect();
        let values: Box<[_]> = inner
            .values
            .iter()
            .map(|local| Value::load(self.home(*local, &Ty::Any, None)))
            .collect();
        let is_shared = |(_, ty): &(Local, Ty)| self.is_shared(ty);
        let shared_by =
            (values.is_empty() && inner.words.iter().all(is_shared)).then(|| words.clone());
        let holds_values = !values.is_empty();
        let make = code(move |access, frame| {
            let mut captured = Captured::default();
            words.iter().for_each(|slot| captured.words.push(*frame.word(*slot)));
            for value in &values {
                captured.values.push(value(access, frame)?);
            }
            Ok(Func(Arc::new(Bound { routine: routine.clone(), captured })))
        });
        Maker { make, shared_by, holds_values }
    }
}
