//! Tests made of many members at once, one column at a time.
//!
//! A loop that tests member by member finds each column again for every member, and waits for one
//! read before it starts the next. A sweep covers only tests that read the member's own fields,
//! or those of what it refers to. It never fails: where a test might, it has no answer.

use super::{
    Arithmetic, Comparison, Expr, Local, Op, Ty,
    compile::Compiler,
    fields::{Holder, Operand, Word},
    frame::{Access, Frame},
};
use crate::{
    pack::{Entity, FieldId, Storage, Type, Value},
    world::{List, World},
};

/// How many members are tested at once.
pub(super) const LANES: usize = 64;

/// A bit for each of those.
pub(super) type Mask = u64;

/// A member passes if it passes every part. A `flip` with all bits set turns an answer round.
pub(super) struct Sweep {
    parts: Vec<(Part, Mask)>,
    flip: Mask,
}

enum Part {
    Nested(Sweep),
    /// A flag or a reference is set.
    Set(Read),
    Same(Read, Word),
    OneOf(Read, Vec<bool>),
    Lists(FieldId, Word),
    /// The limit is the same for every member, and is multiplied by the sign.
    Exceeds(Scaled, Word, f64),
    ExceedsOwn(Scaled, Scaled),
}

/// A field of the member, or of what one of its references names.
#[derive(Clone, Copy)]
struct Read {
    via: Option<FieldId>,
    field: FieldId,
}

/// A float field times a constant.
#[derive(Clone, Copy)]
struct Scaled(Read, f64);

fn whole(members: &[Entity]) -> Mask {
    Mask::MAX.unbounded_shr((LANES - members.len()) as u32)
}

/// A [`Read`] with its columns at hand.
#[derive(Clone, Copy)]
struct Columns<'a> {
    via: &'a [u64],
    field: &'a [u64],
}

impl Columns<'_> {
    /// Gives nothing if the reference is not set.
    #[inline(always)]
    fn word<const VIA: bool>(self, member: Entity) -> Option<u64> {
        let cell = |column: &[u64], entity: Entity| column.get(entity.slot()).copied().unwrap_or(0);
        Some(cell(
            self.field,
            if VIA { Entity::from_bits(cell(self.via, member))? } else { member },
        ))
    }
}

/// Makes the code in `$body` once for each sort of read.
macro_rules! with_read {
    ($read:expr, $world:expr, |$word:ident| $body:expr) => {{
        let field = $world.words($read.field);
        match $read.via {
            None => {
                let $word = move |member| Columns { via: &[], field }.word::<false>(member);
                $body
            }
            Some(via) => {
                let via = $world.words(via);
                let $word = move |member| Columns { via, field }.word::<true>(member);
                $body
            }
        }
    }};
}

/// Each loop is a function of its own, so that it has the registers to itself.
#[inline(never)]
fn mask_of(members: &[Entity], test: impl Fn(Entity) -> Option<bool>) -> Option<Mask> {
    members.iter().try_rfold(0, |mask, member| Some(mask << 1 | Mask::from(test(*member)?)))
}

/// The members whose lists have an item, and how many items they have between them.
#[inline(never)]
fn listing(lists: &[List], members: &[Entity], item: Entity) -> (Mask, usize) {
    // Both handles are live, so their slots agree too.
    let is_it = |own: &Entity| own.bits() == item.bits();
    // Neighbours' lists are often alike, so it looks first where it last found the item.
    let mut last = 0;
    members.iter().zip(0..).fold((0, 0), |(mask, items), (member, lane)| {
        let list = lists.get(member.slot()).map_or(&[][..], |list| list);
        let has = list.get(last).is_some_and(is_it)
            || list.iter().position(is_it).inspect(|index| last = *index).is_some();
        (mask | Mask::from(has) << lane, items + list.len())
    })
}

impl Read {
    #[inline(always)]
    fn mask(
        self,
        world: &World,
        members: &[Entity],
        test: impl Fn(u64) -> Option<bool> + Copy,
    ) -> Option<Mask> {
        // A field that the world does not use has an empty column, and is zero for all.
        if self.via.is_none() && world.words(self.field).is_empty() {
            return test(0).map(|passes| if passes { Mask::MAX } else { 0 });
        }
        with_read!(self, world, |word| mask_of(members, move |member| test(word(member)?)))
    }
}

impl Sweep {
    /// Which of up to [`LANES`] live members pass.
    pub fn run(&self, access: &mut Access, frame: &mut Frame, members: &[Entity]) -> Option<Mask> {
        let mut mask = whole(members);
        for (part, flip) in &self.parts {
            mask &= part.run(access, frame, members)? ^ flip;
            if mask == 0 {
                break;
            }
        }
        Some((mask ^ self.flip) & whole(members))
    }

    pub fn negated(mut self) -> Self {
        match &mut self.parts[..] {
            [(_, flip)] => *flip = !*flip,
            _ => self.flip = !self.flip,
        }
        self
    }

    fn of(part: Part) -> Self {
        Self { parts: vec![(part, 0)], flip: 0 }
    }

    fn all(sweeps: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        let mut parts = Vec::new();
        for sweep in sweeps {
            match sweep? {
                Self { parts: more, flip: 0 } => parts.extend(more),
                other => parts.push((Part::Nested(other), 0)),
            }
        }
        Some(Self { parts, flip: 0 })
    }
}

impl Part {
    #[inline(always)]
    fn run(&self, access: &mut Access, frame: &mut Frame, members: &[Entity]) -> Option<Mask> {
        match self {
            Self::Nested(sweep) => sweep.run(access, frame, members),
            Self::Set(read) => read.mask(&access.host().world, members, |word| Some(word != 0)),
            Self::Same(read, other) => {
                let other = other.get(access, frame).ok()?;
                read.mask(&access.host().world, members, |word| Some(Entity::are_same(word, other)))
            }
            Self::OneOf(read, marked) => {
                read.mask(&access.host().world, members, |word| Some(marked[word as usize]))
            }
            Self::Lists(field, item) => {
                let (item, host) =
                    (Entity::from_bits(item.get(access, frame).ok()?)?, access.host());
                let lists = host.world.lists(*field);
                let (mask, items) =
                    if lists.is_empty() { (0, 0) } else { listing(lists, members, item) };
                host.meter.charge((members.len() + items) as u64).ok().map(|()| mask)
            }
            &Self::Exceeds(Scaled(read, factor), ref limit, sign) => {
                let (limit, world) =
                    (f64::from_bits(limit.get(access, frame).ok()?) * sign, &access.host().world);
                read.mask(world, members, move |x| exceeds(f64::from_bits(x) * factor, limit))
            }
            &Self::ExceedsOwn(Scaled(read, factor), Scaled(other, other_factor)) => {
                let world = &access.host().world;
                with_read!(read, world, |x| with_read!(other, world, |y| mask_of(
                    members,
                    move |member| {
                        exceeds(
                            f64::from_bits(x(member)?) * factor,
                            f64::from_bits(y(member)?) * other_factor,
                        )
                    }
                )))
            }
        }
    }
}

/// Floats that are nearly equal are left to the code that tests one member at a time.
#[inline(always)]
fn exceeds(x: f64, y: f64) -> Option<bool> {
    let gap = x - y;
    (gap.abs() > (y.abs() + 1.0) * 4e-15 || gap == 0.0).then_some(gap > 0.0)
}

impl Compiler<'_> {
    /// A sweep for a test of the member that a variable holds, if the test is simple enough.
    pub(super) fn sweep(&mut self, test: &Expr, member: Local) -> Option<Sweep> {
        Some(Sweep::of(match &test.op {
            _ if test.ty != Ty::Bool => return None,
            Op::And(parts) => {
                let mut parts = Vec::from_iter(parts);
                parts.sort_by_key(|part| self.is_guard(part, member));
                return Sweep::all(parts.into_iter().map(|part| self.sweep(part, member)));
            }
            Op::Or(parts) => {
                let parts = parts.iter().map(|part| self.sweep(part, member).map(Sweep::negated));
                return Sweep::all(parts).map(Sweep::negated);
            }
            Op::Not(inner) => return self.sweep(inner, member).map(Sweep::negated),
            Op::Field(_, field) if self.schema[*field].domain.ty == Type::Bool => {
                Part::Set(self.read(test, member)?)
            }
            Op::IsNothing(inner) => {
                return Some(Sweep::of(Part::Set(self.reference(inner, member)?)).negated());
            }
            Op::Same(pair) if matches!(pair[1].ty, Ty::Entity(_)) && is_fixed(&pair[1], member) => {
                Part::Same(self.reference(&pair[0], member)?, self.operand(&pair[1], &pair[1].ty))
            }
            Op::IsOneOf(holder, field, marked) => {
                Part::OneOf(self.path(holder, *field, member)?, marked.clone())
            }
            Op::Contains(holder, field, item)
                if is_member(holder, member) && is_fixed(item, member) =>
            {
                Part::Lists(*field, self.operand(item, &item.ty))
            }
            Op::Compare(how, pair) => {
                let [x, y] = &**pair;
                // `x < y` is `-x > -y`, and `x <= y` is not `x > y`.
                let sign =
                    if matches!(how, Comparison::Less | Comparison::AtLeast) { -1.0 } else { 1.0 };
                let x = self.scaled(x, sign, member).filter(|_| *how != Comparison::Equal)?;
                let exceeds = match is_fixed(y, member) {
                    true if let Some(limit) = y.constant().and_then(Value::as_float) => {
                        Part::Exceeds(x, Word::Constant(limit.to_bits()), sign)
                    }
                    true => Part::Exceeds(x, Word::Other(Holder::Other(self.float(y))), sign),
                    false => Part::ExceedsOwn(x, self.scaled(y, sign, member)?),
                };
                if matches!(how, Comparison::AtMost | Comparison::AtLeast) {
                    return Some(Sweep::of(exceeds).negated());
                }
                exceeds
            }
            _ => return None,
        }))
    }

    /// Nearly all pass a test such as `x.size > 0`, so it is best made last. It must be one that
    /// cannot fail, or leaving it out would hide an error.
    fn is_guard(&self, test: &Expr, member: Local) -> bool {
        let Op::Compare(Comparison::Greater, pair) = &test.op else { return false };
        let is_sure = |via: FieldId| {
            let target = self.schema[via].domain.ty.target().flatten();
            self.schema[via].is_required()
                && target.is_some_and(|kind| self.schema[kind].is_listed())
        };
        pair[1].constant().and_then(Value::as_float) == Some(0.0)
            && self.read(&pair[0], member).is_some_and(|read| read.via.is_none_or(is_sure))
    }

    fn scaled(&self, expr: &Expr, sign: f64, member: Local) -> Option<Scaled> {
        let (read, factor) = match &expr.op {
            Op::Arithmetic(Arithmetic::Multiply, pair) => {
                (&pair[0], pair[1].constant()?.as_float()?)
            }
            _ => (expr, 1.0),
        };
        let read = self.read(read, member).filter(|read| self.is_float(read.field))?;
        Some(Scaled(read, factor * sign))
    }

    fn reference(&self, expr: &Expr, member: Local) -> Option<Read> {
        self.read(expr, member).filter(|read| self.is_reference(read.field))
    }

    fn read(&self, expr: &Expr, member: Local) -> Option<Read> {
        let Op::Field(holder, field) = &expr.op else { return None };
        let is_stored = matches!(self.schema[*field].storage, Storage::Column | Storage::Managed);
        self.path(holder, *field, member).filter(|_| is_stored)
    }

    fn path(&self, holder: &Expr, field: FieldId, member: Local) -> Option<Read> {
        match &holder.op {
            Op::Field(inner, via) if is_member(inner, member) && self.is_reference(*via) => {
                Some(Read { via: Some(*via), field })
            }
            _ => is_member(holder, member).then_some(Read { via: None, field }),
        }
    }
}

fn is_member(expr: &Expr, member: Local) -> bool {
    matches!(&expr.op, Op::Local(local) if *local == member)
}

/// Whether it plainly has the same value for every member.
fn is_fixed(expr: &Expr, member: Local) -> bool {
    match &expr.op {
        Op::Const(_) | Op::Now => true,
        Op::Local(local) => *local != member,
        Op::Field(holder, _) => expr.ty.is_word() && is_fixed(holder, member),
        Op::Arithmetic(_, pair) => pair.iter().all(|operand| is_fixed(operand, member)),
        _ => false,
    }
}
