//! Yes-or-no questions, with the simplest answered in place rather than by a call.

use super::{
    Expr, Op, Ty,
    compile::{Compiler, Home, give_up},
    fields::{Holder, Operand, Referred, Variable, contains},
    frame::{Access, Code, Flow, Frame, entity},
};
use crate::pack::{Entity, FieldId, Storage, Type, Value};

pub(super) struct Test {
    question: Question,
    negated: bool,
}

#[repr(u8)]
enum Question {
    /// A variable holds `true`, or an entity.
    Set(usize),
    /// The entity in a variable has a flag set.
    Flag(usize, FieldId),
    /// The entity in one variable lists the entity in another.
    Lists(usize, FieldId, usize),
    /// The entity in a variable refers to a constant.
    Refers(Referred, u64),
    Other(Code<u64>),
}

impl Test {
    #[inline(always)]
    pub fn passes(&self, access: &mut Access, frame: &mut Frame) -> Flow<bool> {
        let answer = match &self.question {
            Question::Other(code) => code(access, frame)? != 0,
            Question::Lists(slot, field, item) => {
                contains(access.host(), *frame.word(*slot), *field, *frame.word(*item))?
            }
            Question::Refers(reference, other) => {
                Entity::are_same(reference.get(access, frame)?, *other)
            }
            Question::Set(slot) => *frame.word(*slot) != 0,
            Question::Flag(slot, field) => {
                access.host().world.flag(entity(*frame.word(*slot))?, *field)
            }
        };
        Ok(answer != self.negated)
    }

    pub fn of_variable(home: Home) -> Self {
        let question = if let Home::Word(slot) = home {
            Question::Set(slot)
        } else {
            Question::Other(give_up())
        };
        Self { question, negated: false }
    }

    /// The code that it calls and the answer that passes, if that is all that it does.
    pub fn into_code(self) -> Result<(Code<u64>, bool), Self> {
        if let Question::Other(code) = self.question {
            Ok((code, !self.negated))
        } else {
            Err(self)
        }
    }

    /// The test that passes when this one gives an answer.
    pub fn giving(self, answer: bool) -> Self {
        if answer { self } else { self.negated() }
    }

    pub fn negated(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

/// Whether every test passes, trying them in turn.
#[inline(always)]
pub(super) fn all(tests: &[Test], access: &mut Access, frame: &mut Frame) -> Flow<bool> {
    for test in tests {
        if !test.passes(access, frame)? {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Compiler<'_> {
    pub(super) fn test(&mut self, expr: &Expr) -> Test {
        let question = match (&expr.op, &expr.ty) {
            (Op::Not(inner), _) => return self.test(inner).negated(),
            (Op::IsNothing(inner), _)
                if let (Op::Local(local), Ty::Entity(_)) = (&inner.op, &inner.ty)
                    && let Home::Word(slot) = self.home(*local, &inner.ty, None) =>
            {
                return Test { question: Question::Set(slot), negated: true };
            }
            (Op::Local(local), Ty::Bool)
                if let Home::Word(slot) = self.home(*local, &Ty::Bool, None) =>
            {
                Question::Set(slot)
            }
            (&Op::Field(ref holder, field), _)
                if matches!(holder.op, Op::Local(_))
                    && (&self.schema[field].storage, &self.schema[field].domain.ty)
                        == (&Storage::Column, &Type::Bool)
                    && let Holder::Variable(Variable(slot)) = self.holder(holder, field) =>
            {
                Question::Flag(slot, field)
            }
            (&Op::Contains(ref holder, field, ref item), _)
                if let (Op::Local(_), Op::Local(_)) = (&holder.op, &item.op)
                    && let (Holder::Variable(holder), Holder::Variable(item)) = (
                        self.holder(holder, field),
                        self.entity_operand(item, &Ty::Entity(None)),
                    ) =>
            {
                Question::Lists(holder.0, field, item.0)
            }
            (Op::Same(pair), _)
                if let (Op::Field(holder, _), Some(Value::Entity(other))) =
                    (&pair[0].op, pair[1].constant())
                    && matches!(holder.op, Op::Local(_))
                    && let Holder::Referred(reference) =
                        self.entity_operand(&pair[0], &Ty::Entity(None)) =>
            {
                Question::Refers(reference, other.bits())
            }
            _ => Question::Other(self.flag(expr)),
        };
        Test { question, negated: false }
    }

    /// Tests that all pass just when the expression is true.
    pub(super) fn conjuncts(&mut self, expr: &Expr) -> Vec<Test> {
        match &expr.op {
            Op::And(parts) => parts.iter().flat_map(|part| self.conjuncts(part)).collect(),
            _ => vec![self.test(expr)],
        }
    }
}
