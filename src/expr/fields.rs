//! Code that reads columns.
//!
//! The commonest operands have types of their own, so that the code for `a.b.c < 5` is one
//! closure with no call in it.

use super::{
    Effects, Expr, Op, Ty,
    compile::{Compiler, Home, give_up},
    frame::{Access, Code, Flow, Frame, Stop, code, entity},
};
use crate::{
    host::Host,
    pack::{Entity, FieldId, OnDelete, Storage, Type},
};

/// Gives a word.
pub(super) trait Operand: Send + Sync + 'static {
    fn get(&self, access: &mut Access, frame: &mut Frame) -> Flow<u64>;
}

pub(super) struct Constant(pub u64);

#[derive(Clone, Copy)]
pub(super) struct Variable(pub usize);

/// A reference of what another refers to.
#[derive(Clone, Copy)]
pub(super) struct Twice(Referred, FieldId);

/// A reference of the entity in a variable.
#[derive(Clone, Copy)]
pub(super) struct Referred(pub usize, pub FieldId);

impl Operand for Constant {
    #[inline(always)]
    fn get(&self, _: &mut Access, _: &mut Frame) -> Flow<u64> {
        Ok(self.0)
    }
}

impl Operand for Variable {
    #[inline(always)]
    fn get(&self, _: &mut Access, frame: &mut Frame) -> Flow<u64> {
        Ok(*frame.word(self.0))
    }
}

impl Operand for Referred {
    #[inline(always)]
    fn get(&self, access: &mut Access, frame: &mut Frame) -> Flow<u64> {
        Ok(access.host().world.word(entity(*frame.word(self.0))?, self.1))
    }
}

impl Operand for Twice {
    #[inline(always)]
    fn get(&self, access: &mut Access, frame: &mut Frame) -> Flow<u64> {
        let holder = entity(self.0.get(access, frame)?)?;
        Ok(access.host().world.word(holder, self.1))
    }
}

impl Operand for Code<u64> {
    #[inline(always)]
    fn get(&self, access: &mut Access, frame: &mut Frame) -> Flow<u64> {
        self(access, frame)
    }
}

/// Gives an entity that is alive, or nothing.
pub(super) enum Holder {
    Variable(Variable),
    Referred(Referred),
    Twice(Twice),
    Other(Code<u64>),
}

/// Makes the code in `$body` once for each sort of holder.
macro_rules! with_holder {
    ($holder:expr, |$name:ident| $body:expr) => {
        match $holder {
            $crate::expr::fields::Holder::Variable($name) => $body,
            $crate::expr::fields::Holder::Referred($name) => $body,
            $crate::expr::fields::Holder::Twice($name) => $body,
            $crate::expr::fields::Holder::Other($name) => $body,
        }
    };
}
pub(super) use with_holder;

/// Any word, with the simplest found in place rather than by a call.
pub(super) enum Word {
    Constant(u64),
    Other(Holder),
}

impl Operand for Word {
    #[inline(always)]
    fn get(&self, access: &mut Access, frame: &mut Frame) -> Flow<u64> {
        match self {
            Self::Constant(word) => Ok(*word),
            Self::Other(other) => with_holder!(other, |other| other.get(access, frame)),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn operand(&mut self, expr: &Expr, ty: &Ty) -> Word {
        match expr.constant() {
            Some(value) if expr.ty.join(ty) == *ty => Word::Constant(value.to_word()),
            _ => Word::Other(self.entity_operand(expr, ty)),
        }
    }

    /// Whether it is the entity that the routine is called for, and nothing can have deleted that.
    pub(super) fn is_subject(&self, expr: &Expr) -> bool {
        matches!(expr.op, Op::Local(local) if local == self.subject) && self.is_alive(expr)
    }

    fn is_alive(&self, expr: &Expr) -> bool {
        match (&expr.op, &expr.ty) {
            (Op::Field(..) | Op::Fold(..) | Op::Call(..) | Op::Const(_), _) => true,
            (Op::Local(local), _) if self.members.contains(local) => true,
            (_, Ty::Entity(Some(kind))) if self.schema[*kind].owner.is_none() => {
                self.effects < Effects::Deletes
            }
            _ => self.effects == Effects::None,
        }
    }

    /// Whether a field is a plain reference, which never dangles.
    pub(super) fn is_reference(&self, field: FieldId) -> bool {
        let info = &self.schema[field];
        info.domain.ty.target().is_some()
            && info.on_delete != OnDelete::Dangle
            && info.default_from.is_none()
    }

    /// The entity whose field is about to be read. A list's members are not in a fingerprint, so
    /// only a field that is one word can stand in for a captured entity there.
    pub(super) fn holder(&mut self, expr: &Expr, field: FieldId) -> Holder {
        let is_word = self.is_reference(field)
            || matches!(self.schema[field].domain.ty, Type::Bool | Type::Int | Type::Float);
        let is_word = is_word && self.schema[field].storage == Storage::Column
            || self.schema[field].storage == Storage::KindName;
        if let Op::Local(local) = expr.op
            && expr.ty.is_word()
            && self.is_alive(expr)
            && let Home::Word(slot) = self.home(local, &expr.ty, is_word.then_some(field))
        {
            self.inputs.fields.extend((!is_word).then_some(field));
            return Holder::Variable(Variable(slot));
        }
        self.inputs.fields.push(field);
        let ty = Ty::Entity(Some(self.schema[field].kind));
        if self.is_alive(expr) {
            return self.entity_operand(expr, &ty);
        }
        let word = self.word(expr, &ty);
        Holder::Other(code(move |access, frame| {
            let word = word(access, frame)?;
            if access.host().world.holds(entity(word)?) { Ok(word) } else { Err(Stop) }
        }))
    }

    pub(super) fn entity_operand(&mut self, expr: &Expr, ty: &Ty) -> Holder {
        match &expr.op {
            _ if expr.ty.join(ty) != *ty => Holder::Other(self.word(expr, ty)),
            Op::Local(local) if let Home::Word(slot) = self.home(*local, &expr.ty, None) => {
                Holder::Variable(Variable(slot))
            }
            Op::Field(holder, field) if self.is_reference(*field) => {
                match self.holder(holder, *field) {
                    Holder::Variable(Variable(slot)) => Holder::Referred(Referred(slot, *field)),
                    Holder::Referred(first) => Holder::Twice(Twice(first, *field)),
                    other => Holder::Other(reference(other, *field)),
                }
            }
            _ => Holder::Other(self.word(expr, ty)),
        }
    }

    pub(super) fn same_entity(&mut self, [one, other]: &[Expr; 2]) -> Code<u64> {
        fn same(one: impl Operand, other: impl Operand) -> Code<u64> {
            code(move |access, frame| {
                Ok(u64::from(Entity::are_same(one.get(access, frame)?, other.get(access, frame)?)))
            })
        }
        let one = self.entity_operand(one, &Ty::Entity(None));
        match other.constant() {
            Some(other) => with_holder!(one, |one| same(one, Constant(other.to_word()))),
            None => {
                let other = self.entity_operand(other, &Ty::Entity(None));
                with_holder!(one, |one| with_holder!(other, |other| same(one, other)))
            }
        }
    }

    /// Whether a field is a float that is read straight from its column.
    pub(super) fn is_float(&self, field: FieldId) -> bool {
        self.schema[field].domain.ty == Type::Float && self.schema[field].storage == Storage::Column
    }

    /// Code for a read that needs nothing but a column.
    pub(super) fn column(&mut self, expr: &Expr) -> Option<Code<u64>> {
        macro_rules! read {
            ($holder:expr, $field:expr, |$world:ident, $entity:ident| $word:expr) => {
                with_holder!(self.holder($holder, $field), |holder| code(move |access, frame| {
                    let ($entity, $world) =
                        (entity(holder.get(access, frame)?)?, &access.host().world);
                    Ok($word)
                }))
            };
        }
        Some(match expr.op {
            Op::Field(ref holder, field) => {
                match (&self.schema[field].storage, &self.schema[field].domain.ty) {
                    _ if self.is_reference(field) => reference(self.holder(holder, field), field),
                    _ if self.is_float(field) => {
                        read!(holder, field, |world, entity| world.float(entity, field).to_bits())
                    }
                    (Storage::Column, Type::Bool) => {
                        read!(holder, field, |world, entity| u64::from(world.flag(entity, field)))
                    }
                    (Storage::Column, Type::Int) => read!(holder, field, |world, entity| world
                        .int(entity, field)
                        .cast_unsigned()),
                    _ => return None,
                }
            }
            Op::Alive(ref holder) if let Ty::Entity(Some(kind)) = holder.ty.present() => {
                let holder = self.holder(holder, self.schema[kind].membership());
                with_holder!(holder, |holder| code(move |access, frame| entity(
                    holder.get(access, frame)?
                )
                .map(|_| 0)))
            }
            Op::IsOneOf(ref holder, field, ref marked) => {
                let marked = marked.clone();
                read!(holder, field, |world, entity| u64::from(marked[world.choice(entity, field)]))
            }
            Op::Contains(ref holder, field, ref item) => {
                let (holder, item) =
                    (self.holder(holder, field), self.entity_operand(item, &Ty::Entity(None)));
                with_holder!(holder, |holder| with_holder!(item, |item| code(
                    move |access, frame| {
                        let (holder, item) = (holder.get(access, frame)?, item.get(access, frame)?);
                        contains(access.host(), holder, field, item).map(u64::from)
                    }
                )))
            }
            _ => give_up(),
        })
    }
}

#[inline(always)]
pub(super) fn contains(host: &Host, holder: u64, field: FieldId, item: u64) -> Flow<bool> {
    let list = host.world.list(entity(holder)?, field);
    host.meter.charge(1 + list.len() as u64)?;
    Ok(Entity::from_bits(item).is_some_and(|item| list.contains(&item)))
}

fn reference(holder: Holder, field: FieldId) -> Code<u64> {
    with_holder!(holder, |holder| code(move |access, frame| {
        let holder = entity(holder.get(access, frame)?)?;
        Ok(access.host().world.word(holder, field))
    }))
}
