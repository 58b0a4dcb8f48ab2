//! Code for statements, logic, and loops over lists.

use super::{
    Closure, Expr, Op, Ty,
    compile::{Compiler, Home, give_up},
    frame::{Code, Stop, code, to_word},
    sequences::Goal,
    test,
    values::{bound, carry},
};
use crate::{
    host::Collection,
    pack::{Entity, Value},
};

impl Compiler<'_> {
    /// Code for what is not a sequence, and whose result is not wanted, if it does anything.
    pub(super) fn effect(&mut self, expr: &Expr) -> Option<Code<u64>> {
        Some(match &expr.op {
            Op::Const(_) | Op::Local(_) => return None,
            Op::Alive(entity) if self.is_subject(entity) => return None,
            Op::Call(function, reads, args) => {
                self.call(function, reads, args, |host, value| bound(host, value).map(|()| 0))
            }
            _ if expr.ty.is_word() => self.word(expr, &expr.ty),
            _ => {
                let value = self.value(expr);
                code(move |access, frame| value(access, frame).map(Value::discard).map(|()| 0))
            }
        })
    }

    pub(super) fn logic(&mut self, expr: &Expr) -> Code<u64> {
        match &expr.op {
            Op::Each(items, turn) => self.scope(|compiler| compiler.each(items, turn)),
            Op::And(_) | Op::Not(_) => {
                let tests = self.conjuncts(expr);
                code(move |access, frame| test::all(&tests, access, frame).map(u64::from))
            }
            Op::Or(parts) => {
                let tests: Vec<_> = parts.iter().map(|part| self.test(part).negated()).collect();
                code(move |access, frame| {
                    test::all(&tests, access, frame).map(|none| u64::from(!none))
                })
            }
            Op::IsNothing(inner) if let Ty::Entity(_) = inner.ty => {
                let inner = self.word(inner, &inner.ty);
                code(move |access, frame| Ok(u64::from(inner(access, frame)? == 0)))
            }
            Op::IsNothing(inner) => {
                let inner = self.value(inner);
                code(move |access, frame| {
                    Ok(u64::from(matches!(inner(access, frame)?, Value::None)))
                })
            }
            Op::Same(pair) if pair[0].ty == Ty::Bool => {
                let [one, other] = pair.each_ref().map(|flag| self.flag(flag));
                code(move |access, frame| {
                    Ok(u64::from(one(access, frame)? == other(access, frame)?))
                })
            }
            Op::Same(pair) => self.same_entity(pair),
            _ => give_up(),
        }
    }

    /// A loop goes over the items as they were when it began.
    fn each(&mut self, items: &Expr, turn: &Closure) -> Code<u64> {
        let members = matches!(items.ty, Ty::Collection(_)).then(|| self.collect(items));
        let items = match &items.op {
            _ if members.is_some() => give_up(),
            // Rhai charges for a list that a loop goes over once, and not at each step.
            Op::Call(function, reads, args) => self.call(function, reads, args, |host, list| {
                carry(host, list).map(|()| std::mem::take(list))
            }),
            _ => self.value(items),
        };
        let (home, ty, cost) =
            (self.declare(turn.param, &turn.param_ty), turn.param_ty.clone(), turn.cost);
        let body: Code<u64> = self.sequence(&turn.body, &Goal::Nowhere);
        if let (Some(members), Home::Word(slot)) = (members, home) {
            return code(move |access, frame| {
                let members = members(access, frame)?;
                access.host().meter.charge(cost * members.len() as u64)?;
                members.into_iter().try_for_each(|member: Entity| {
                    *frame.word(slot) = member.bits();
                    body(access, frame).map(drop)
                })?;
                Ok(0)
            });
        }
        code(move |access, frame| {
            let items = items(access, frame)?;
            let items = if items.as_object::<Collection>().is_some() {
                access.host().settled(&items)?
            } else {
                items
            };
            for item in items.as_list().ok_or(Stop)? {
                access.host().meter.charge(cost)?;
                match home {
                    Home::Word(slot) => *frame.word(slot) = to_word(access.host(), item, &ty)?,
                    Home::Value(slot) => {
                        bound(access.host(), item)?;
                        frame.keep(slot, item.clone());
                    }
                    Home::Captured(_) => return Err(Stop),
                }
                body(access, frame)?;
            }
            Ok(0)
        })
    }
}
