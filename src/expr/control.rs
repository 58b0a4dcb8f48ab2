//! Code for jumps, loops and logic.

use super::{
    Closure, Expr, Label, Op, Ty,
    compile::{Compiler, Form, Home, give_up},
    frame::{Code, Stop, code, to_word},
    sequences::Ending,
    test,
    values::weighed,
};
use crate::{
    host::Collection,
    pack::{Entity, Value},
};

impl Compiler<'_> {
    /// The nodes that hand on the result of another, in whatever form is wanted.
    pub(super) fn control<F: Form>(&mut self, expr: &Expr, ty: &Ty) -> Option<Code<F>> {
        let result = &|compiler: &mut Compiler, expr: &Expr| F::compile(compiler, expr, ty);
        Some(match &expr.op {
            Op::GiveUp => give_up(),
            Op::Block(_) | Op::If(_) => self.sequence(expr, &Ending { label: None, result }),
            Op::Labelled(label, body) => self.scope(|compiler| {
                let home = compiler.allocate(F::IS_WORD);
                compiler.labels.insert(*label, Some((home, ty.clone())));
                let body = compiler.sequence(body, &Ending { label: Some(*label), result });
                compiler.catch(*label, body, F::load(home))
            }),
            Op::Jump(label, value) => {
                let carry = match self.labels.get(label).cloned().flatten() {
                    Some((home, ty)) => self.store(home, &ty, value),
                    None => self.statement(value),
                };
                self.jumped_to.insert(*label);
                let label = label.0;
                code(move |access, frame| {
                    carry(access, frame)?;
                    frame.jumping = Some(label);
                    Err(Stop)
                })
            }
            _ => return None,
        })
    }

    /// Code whose result is not wanted.
    pub(super) fn statement(&mut self, expr: &Expr) -> Code<u64> {
        let result = &|compiler: &mut Compiler, expr: &Expr| compiler.statement(expr);
        match &expr.op {
            Op::Block(items) if let [only, Expr { op: Op::Const(_), .. }] = &items[..] => {
                self.scope(|compiler| compiler.statement(only))
            }
            Op::Block(_) | Op::If(_) => self.sequence(expr, &Ending { label: None, result }),
            Op::Labelled(label, body) => {
                self.labels.insert(*label, None);
                let body = self.sequence(body, &Ending { label: Some(*label), result });
                self.catch(*label, body, code(|_, _| Ok(0)))
            }
            Op::Call(function, reads, args) => self.call(function, reads, args, |_, value| {
                value.discard();
                Ok(0)
            }),
            _ if expr.ty.is_word() => self.word(expr, &expr.ty),
            _ => {
                let value = self.value(expr);
                code(move |access, frame| value(access, frame).map(Value::discard).map(|()| 0))
            }
        }
    }

    fn catch<T: 'static>(&self, label: Label, body: Code<T>, carried: Code<T>) -> Code<T> {
        if !self.jumped_to.contains(&label) {
            return body;
        }
        code(move |access, frame| match body(access, frame) {
            Err(Stop) if frame.jumping == Some(label.0) => {
                frame.jumping = None;
                carried(access, frame)
            }
            result => result,
        })
    }

    fn store(&mut self, home: Home, ty: &Ty, value: &Expr) -> Code<u64> {
        match home {
            Home::Word(slot) => {
                let value = self.word(value, ty);
                code(move |access, frame| {
                    *frame.word(slot) = value(access, frame)?;
                    Ok(0)
                })
            }
            Home::Value(slot) => {
                let value = self.value(value);
                code(move |access, frame| {
                    frame.values[slot] = value(access, frame)?;
                    Ok(0)
                })
            }
            Home::Captured(_) => give_up(),
        }
    }

    pub(super) fn logic(&mut self, expr: &Expr) -> Code<u64> {
        match &expr.op {
            // Only by assigning to it again can a script make a collection hold ever more others.
            Op::Store(local, ty, value)
                if self.is_declared(*local)
                    && let Home::Value(slot) = self.declare(*local, ty) =>
            {
                let value = self.value(value);
                code(move |access, frame| {
                    let value = value(access, frame)?;
                    frame.values[slot] = weighed(access.host(), value)?;
                    Ok(0)
                })
            }
            Op::Store(local, ty, value) => {
                let home = self.declare(*local, ty);
                self.store(home, ty, value)
            }
            Op::Repeat(cost, body) => {
                let (cost, body) = (*cost, self.statement(body));
                code(move |access, frame| {
                    loop {
                        access.host().meter.charge(cost)?;
                        body(access, frame)?;
                    }
                })
            }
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
        let items = if members.is_some() { give_up() } else { self.value(items) };
        let (home, ty, cost) =
            (self.declare(turn.param, &turn.param_ty), turn.param_ty.clone(), turn.cost);
        let body = self.statement(&turn.body);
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
                    Home::Value(slot) => frame.values[slot] = item.clone(),
                    Home::Captured(_) => return Err(Stop),
                }
                body(access, frame)?;
            }
            Ok(0)
        })
    }
}
