//! Code for blocks, branches, jumps, loops and logic.

use super::{
    Closure, Expr, Label, Op, Ty,
    compile::{Compiler, Form, Home, give_up},
    frame::{Code, Stop, code, to_word},
};
use crate::{
    host::Collection,
    pack::{Entity, Value},
};

impl Compiler<'_> {
    /// The nodes that hand on the result of another, in whatever form is wanted.
    pub(super) fn control<F: Form>(&mut self, expr: &Expr, ty: &Ty) -> Option<Code<F>> {
        Some(match &expr.op {
            Op::GiveUp => give_up(),
            Op::Block(items) => self.scope(|compiler| {
                compiler.block(items, |compiler, last| F::compile(compiler, last, ty))
            }),
            Op::If(parts) => self.branch(parts, |compiler, part| F::compile(compiler, part, ty)),
            Op::Labelled(label, body) => self.scope(|compiler| {
                let home = compiler.allocate(F::IS_WORD);
                compiler.labels.insert(*label, Some((home, ty.clone())));
                catch(*label, F::compile(compiler, body, ty), F::load(home))
            }),
            Op::Jump(label, value) => {
                let carry = match self.labels.get(label).cloned().flatten() {
                    Some((home, ty)) => self.store(home, &ty, value),
                    None => self.statement(value),
                };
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
    fn statement(&mut self, expr: &Expr) -> Code<u64> {
        match &expr.op {
            Op::Block(items) => self.scope(|compiler| compiler.block(items, Self::statement)),
            Op::If(parts) => self.branch(parts, Self::statement),
            Op::Labelled(label, body) => {
                self.labels.insert(*label, None);
                catch(*label, self.statement(body), code(|_, _| Ok(0)))
            }
            _ if expr.ty.is_word() && !matches!(expr.op, Op::Call(..)) => self.word(expr, &expr.ty),
            _ => {
                let value = if matches!(expr.op, Op::Call(..)) {
                    self.own_value(expr)
                } else {
                    self.value(expr)
                };
                code(move |access, frame| value(access, frame).map(|_| 0))
            }
        }
    }

    fn block<T: 'static>(
        &mut self,
        items: &[Expr],
        result: impl FnOnce(&mut Self, &Expr) -> Code<T>,
    ) -> Code<T> {
        let Some((last, before)) = items.split_last() else { return give_up() };
        let before: Box<[_]> = before.iter().map(|item| self.statement(item)).collect();
        let last = result(self, last);
        code(move |access, frame| {
            for statement in &before {
                statement(access, frame)?;
            }
            last(access, frame)
        })
    }

    fn branch<T: 'static>(
        &mut self,
        [test, yes, no]: &[Expr; 3],
        mut part: impl FnMut(&mut Self, &Expr) -> Code<T>,
    ) -> Code<T> {
        let (test, yes, no) = match &test.op {
            Op::Not(inner) => (self.flag(inner), part(self, no), part(self, yes)),
            _ => (self.flag(test), part(self, yes), part(self, no)),
        };
        code(
            move |access, frame| {
                if test(access, frame)? != 0 { yes(access, frame) } else { no(access, frame) }
            },
        )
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
            Op::And(parts) => self.until(parts, 0),
            Op::Or(parts) => self.until(parts, 1),
            Op::Not(inner) => {
                let inner = self.flag(inner);
                code(move |access, frame| Ok(inner(access, frame)? ^ 1))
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

    /// Tests the parts in turn until one gives the deciding answer, with any `!` folded in.
    fn until(&mut self, parts: &[Expr], deciding: u64) -> Code<u64> {
        let parts: Box<[_]> = parts
            .iter()
            .map(|part| self.signed(part))
            .map(|(test, negated)| (test, deciding ^ negated))
            .collect();
        code(move |access, frame| {
            for (test, decides) in &parts {
                if test(access, frame)? == *decides {
                    return Ok(deciding);
                }
            }
            Ok(deciding ^ 1)
        })
    }

    /// A test without any `!` around it, and 1 if there was one.
    pub(super) fn signed(&mut self, test: &Expr) -> (Code<u64>, u64) {
        if let Op::Not(inner) = &test.op { (self.flag(inner), 1) } else { (self.flag(test), 0) }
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

fn catch<T: 'static>(Label(label): Label, body: Code<T>, carried: Code<T>) -> Code<T> {
    code(move |access, frame| match body(access, frame) {
        Err(Stop) if frame.jumping == Some(label) => {
            frame.jumping = None;
            carried(access, frame)
        }
        result => result,
    })
}
