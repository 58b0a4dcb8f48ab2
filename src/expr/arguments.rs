//! Gathers the arguments of a call, lending what it can rather than copying it.

use std::mem::ManuallyDrop;

use super::{
    Expr, Local, Op, Ty,
    compile::{Compiler, Home},
    fields::{Operand, Word},
    frame::{Access, Code, Flow, Frame, from_word},
};
use crate::pack::{Entity, Value};

/// No function takes more.
const FEW: usize = 4;

/// Where an argument is, once all have been worked out.
#[repr(u8)]
enum Argument {
    Constant(Value),
    Entity(usize),
    Word(usize, Ty),
    Value(usize),
    Captured(usize),
}

/// Works an argument out into a variable of its own.
enum Preparation {
    Word(usize, Word),
    Value(usize, Code<Value>),
}

pub(super) struct Arguments {
    preparations: Box<[Preparation]>,
    arguments: Box<[Argument]>,
}

impl Arguments {
    #[inline(always)]
    pub fn with<T>(
        &self,
        access: &mut Access,
        frame: &mut Frame,
        call: impl FnOnce(&mut Access, &[&Value]) -> Flow<T>,
    ) -> Flow<T> {
        for preparation in &self.preparations {
            match preparation {
                Preparation::Word(slot, word) => *frame.word(*slot) = word.get(access, frame)?,
                Preparation::Value(slot, code) => {
                    let value = code(access, frame)?;
                    frame.keep(*slot, value);
                }
            }
        }
        // A value made of a word owns nothing.
        let mut made = [const { ManuallyDrop::new(Value::None) }; FEW];
        let mut lent = [&Value::None; FEW];
        for ((argument, made), lent) in self.arguments.iter().zip(&mut made).zip(&mut lent) {
            *lent = match argument {
                Argument::Constant(value) => value,
                Argument::Value(slot) => &frame.values[*slot],
                Argument::Captured(index) => &frame.captured[*index],
                Argument::Entity(slot) => {
                    *made = ManuallyDrop::new(Entity::from_bits(frame.read(*slot)).into());
                    made
                }
                Argument::Word(slot, ty) => {
                    *made = ManuallyDrop::new(from_word(frame.read(*slot), ty));
                    made
                }
            };
        }
        call(access, &lent[..self.arguments.len().min(FEW)])
    }
}

impl Compiler<'_> {
    pub(super) fn arguments(&mut self, exprs: &[Expr]) -> Arguments {
        debug_assert!(exprs.len() <= FEW);
        let mut preparations = Vec::new();
        let arguments = self.scope(|compiler| {
            let argument = |(index, expr): (usize, &Expr)| {
                let home = match expr.op {
                    Op::Const(ref value) => {
                        compiler.note_constant(value);
                        return Argument::Constant(value.clone());
                    }
                    Op::Local(local) if !exprs[index..].iter().any(|it| assigns(it, local)) => {
                        compiler.home(local, &expr.ty, None)
                    }
                    _ => compiler.prepare(expr, &mut preparations),
                };
                match (home, &expr.ty) {
                    (Home::Word(slot), Ty::Entity(_)) => Argument::Entity(slot),
                    (Home::Word(slot), ty) => Argument::Word(slot, ty.clone()),
                    (Home::Value(slot), _) => Argument::Value(slot),
                    (Home::Captured(index), _) => Argument::Captured(index),
                }
            };
            exprs.iter().enumerate().map(argument).collect()
        });
        Arguments { preparations: preparations.into(), arguments }
    }

    fn prepare(&mut self, expr: &Expr, preparations: &mut Vec<Preparation>) -> Home {
        let home = self.allocate(expr.ty.is_word() && !expr.is_call());
        preparations.push(match home {
            Home::Word(slot) => Preparation::Word(slot, self.operand(expr, &expr.ty)),
            Home::Value(slot) | Home::Captured(slot) => Preparation::Value(slot, self.item(expr)),
        });
        home
    }
}

fn assigns(expr: &Expr, variable: Local) -> bool {
    matches!(expr.op, Op::Store(local, ..) if local == variable)
        || expr.parts().into_iter().any(|part| assigns(part, variable))
}
