//! Code for the fields that fit in a word but are more than a column: positions, ids, references
//! that may dangle, and those of an entity whose kind is not known.

use super::{
    Expr, Op, Ty,
    compile::Compiler,
    fields::{Operand, with_holder},
    frame::{Code, Stop, code, entity, entity_word},
};
use crate::{
    host::Host,
    pack::{Entity, FieldId, Schema, Storage},
    world::Sort,
};

/// Gives what [`Host::get`] does, without making a value of it.
#[derive(Clone, Copy)]
enum Reader {
    X,
    Y,
    Id,
    Column(FieldId),
    Reference(FieldId),
}

impl Reader {
    fn of(schema: &Schema, field: FieldId) -> Option<Self> {
        let info = &schema[field];
        Some(match (&info.storage, Sort::of(info)) {
            _ if info.default_from.is_some() => return None,
            (Storage::X, _) => Self::X,
            (Storage::Y, _) => Self::Y,
            (Storage::Id, _) => Self::Id,
            (_, Sort::Bool | Sort::Int | Sort::Float) => Self::Column(field),
            (_, Sort::Ref) => Self::Reference(field),
            _ => return None,
        })
    }

    #[inline(always)]
    fn read(self, host: &Host, holder: Entity) -> u64 {
        let world = &host.world;
        match self {
            Self::X => host.position(holder).x.to_bits(),
            Self::Y => host.position(holder).y.to_bits(),
            Self::Id => holder.id().into(),
            Self::Column(field) => world.word(holder, field),
            Self::Reference(field) => {
                entity_word(world.reference(holder, field).filter(|target| world.holds(*target)))
            }
        }
    }
}

impl Compiler<'_> {
    /// Notes a field's dependence on more than its own column.
    pub(super) fn note_field(&mut self, field: FieldId) {
        let info = &self.schema[field];
        let anchored = matches!(info.storage, Storage::X | Storage::Y | Storage::Derived(_));
        // A reference that may dangle changes when its target's deletion is undone, which no column records.
        self.inputs.everything |=
            anchored || info.default_from.is_some() || info.domain.ty.target().is_some();
    }

    pub(super) fn word_field(&mut self, expr: &Expr) -> Option<Code<u64>> {
        match expr.op {
            Op::Field(ref holder, field) => {
                let reader = Reader::of(self.schema, field)?;
                self.note_field(field);
                Some(with_holder!(self.holder(holder, field), |holder| code(
                    move |access, frame| {
                        let holder = entity(holder.get(access, frame)?)?;
                        Ok(reader.read(access.host(), holder))
                    }
                )))
            }
            Op::FieldByKind(ref holder, ref fields) => {
                let reader = |field: &Option<_>| {
                    field.map_or(Some(None), |it| Reader::of(self.schema, it).map(Some))
                };
                let readers: Box<[_]> = fields.iter().map(reader).collect::<Option<_>>()?;
                self.inputs.everything = true;
                let holder = self.operand(holder, &Ty::Entity(None));
                Some(code(move |access, frame| {
                    let (holder, host) = (entity(holder.get(access, frame)?)?, access.host());
                    let reader =
                        readers[usize::from(holder.kind().0)].filter(|_| host.world.holds(holder));
                    Ok(reader.ok_or(Stop)?.read(host, holder))
                }))
            }
            _ => None,
        }
    }
}
