//! Gathers the arguments of a call, lending what it can rather than copying it.

use super::{
    Expr, Op, Ty,
    compile::{Compiler, Home},
    fields::{Holder, Operand, Variable, Word},
    frame::{Access, Code, Flow, Frame, from_word},
};
use crate::pack::Value;

enum Argument {
    Constant(Value),
    Lent(Home),

    Word(Word, Ty),
    Value(Code<Value>),
}

pub(super) struct Arguments(Box<[Argument]>);

impl Argument {
    #[inline(always)]
    fn make(&self, access: &mut Access, frame: &mut Frame) -> Flow<Value> {
        match self {
            Self::Constant(_) | Self::Lent(_) => Ok(Value::None),

            Self::Word(word, ty) => Ok(from_word(word.get(access, frame)?, ty)),
            Self::Value(code) => code(access, frame),
        }
    }

    #[inline(always)]
    fn lend<'a>(&'a self, made: &'a Value, frame: &'a Frame) -> &'a Value {
        match self {
            Self::Constant(value) => value,
            Self::Lent(Home::Value(slot)) => &frame.values[*slot],
            Self::Lent(Home::Captured(index)) => &frame.captured[*index],
            _ => made,
        }
    }
}

impl Arguments {
    #[inline(always)]
    pub fn with<T>(
        &self,
        access: &mut Access,
        frame: &mut Frame,
        call: impl FnOnce(&mut Access, &[&Value]) -> Flow<T>,
    ) -> Flow<T> {
        macro_rules! gather {
            ($($argument:ident $made:ident),*) => {{
                $(let $made = $argument.make(access, frame)?;)*
                let result = call(access, &[$($argument.lend(&$made, frame)),*]);
                $($made.discard();)*
                result
            }};
        }
        match &*self.0 {
            [a] => gather!(a w),
            [a, b] => gather!(a w, b x),
            [a, b, c] => gather!(a w, b x, c y),
            [a, b, c, d] => gather!(a w, b x, c y, d z),
            all => {
                let made = all
                    .iter()
                    .map(|argument| argument.make(access, frame))
                    .collect::<Flow<Vec<_>>>()?;
                call(
                    access,
                    &all.iter()
                        .zip(&made)
                        .map(|(argument, made)| argument.lend(made, frame))
                        .collect::<Vec<_>>(),
                )
            }
        }
    }
}

impl Compiler<'_> {
    pub(super) fn arguments(&mut self, exprs: &[&Expr]) -> Arguments {
        let argument = |(index, expr): (usize, &&Expr)| match &expr.op {
            Op::Const(value) => {
                self.note_constant(value);
                Argument::Constant(value.clone())
            }
            Op::Local(local) => match self.home(*local, &expr.ty, None) {
                Home::Word(slot) => {
                    Argument::Word(Word::Other(Holder::Variable(Variable(slot))), expr.ty.clone())
                }
                // A later argument with statements in it could assign to the variable.
                home if exprs[index..]
                    .iter()
                    .all(|later| matches!(later.op, Op::Const(_) | Op::Local(_))) =>
                {
                    Argument::Lent(home)
                }
                _ => Argument::Value(self.value(expr)),
            },
            Op::Call(..) | Op::Builtin(..) => Argument::Value(self.own_value(expr)),
            _ if expr.ty.is_word() => Argument::Word(self.operand(expr, &expr.ty), expr.ty.clone()),
            _ => Argument::Value(self.value(expr)),
        };
        Arguments(exprs.iter().enumerate().map(argument).collect())
    }
}
