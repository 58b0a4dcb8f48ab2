//! Code for what does not fit in a word: lists, maps, collections and calls of the host.

use std::mem::take;

use super::{
    Expr, Op, Reads, Ty,
    compile::{Compiler, Form, give_up},
    fields::{Operand, with_holder},
    frame::{Access, Code, Flow, Stop, code, entity, from_word},
};
use crate::{
    host::{Body, Collection, Function, Host},
    pack::{Entity, FieldId, Map, Scale, Storage, Text, Type, Value},
};

/// The most bytes of text that one value of a script may hold.
pub(crate) const MAX_TEXT: usize = 1 << 20;
/// The same for the items of arrays and maps.
pub(crate) const MAX_ITEMS: usize = 1 << 20;

/// Leaves any value that might be over those limits to the interpreter. Like the two that follow,
/// it borrows the value, since moving one that has only just been made is slow.
#[inline(always)]
pub(super) fn bound(host: &Host, value: &Value) -> Flow<()> {
    match value {
        Value::Text(text) => bound_text(host, text),
        Value::List(_) | Value::Map(_) => weigh(host, value),
        _ => Ok(()),
    }
}

/// The same, looking into collections and closures too.
pub(super) fn weigh(host: &Host, value: &Value) -> Flow<()> {
    weight(value).map(|bytes| host.meter.foresee(bytes))
}

/// The same for a value that is used only once.
pub(super) fn carry(host: &Host, value: &Value) -> Flow<()> {
    Ok(host.meter.carry(weight(value)?)?)
}

#[inline(always)]
pub(super) fn bound_text(host: &Host, text: &str) -> Flow<()> {
    (text.len() <= MAX_TEXT).then(|| host.meter.foresee(text.len())).ok_or(Stop)
}

#[inline(always)]
fn bounded(host: &Host, value: Value) -> Flow<Value> {
    bound(host, &value).map(|()| value)
}

fn weight(value: &Value) -> Flow<usize> {
    let mut scale = Scale::default();
    scale.value(value, 0).ok_or(Stop)?;
    let fits = scale.bytes <= MAX_TEXT.min(MAX_ITEMS) && scale.deepest <= Scale::MAX_DEPTH / 2;
    if fits { Ok(scale.bytes) } else { Err(Stop) }
}

impl Compiler<'_> {
    pub(super) fn note_constant(&mut self, value: &Value) {
        let kind = value.as_object::<Collection>().and_then(|list| list.member_kind(self.schema));
        self.inputs.fields.extend(kind.map(|kind| self.schema[kind].membership()));
    }

    pub(super) fn own_value(&mut self, expr: &Expr) -> Code<Value> {
        match &expr.op {
            Op::Const(value) => {
                self.note_constant(value);
                let value = value.clone();
                code(move |_, _| Ok(value.clone()))
            }
            Op::Local(local) => Value::load(self.home(*local, &expr.ty, None)),
            &Op::Field(ref holder, field) if self.schema[field].is_column_of(&Type::Text) => {
                with_holder!(self.holder(holder, field), |holder| code(move |access, frame| {
                    let (holder, host) = (entity(holder.get(access, frame)?)?, access.host());
                    let Value::Text(text) = host.world.value(holder, field) else {
                        return Err(Stop);
                    };
                    bound_text(host, text).map(|()| Value::Text(text.clone()))
                }))
            }
            &Op::Field(ref holder, field) => {
                self.note_field(field);
                with_holder!(self.holder(holder, field), |holder| code(move |access, frame| {
                    let holder = entity(holder.get(access, frame)?)?;
                    bounded(access.host(), access.host().get(holder, field)?)
                }))
            }
            Op::FieldByKind(holder, fields) => {
                self.inputs.everything = true;
                let (holder, fields) = (self.word(holder, &Ty::Entity(None)), fields.clone());
                code(move |access, frame| {
                    let (holder, host) = (entity(holder(access, frame)?)?, access.host());
                    let field =
                        fields[usize::from(holder.kind().0)].filter(|_| host.world.holds(holder));
                    bounded(host, host.get(holder, field.ok_or(Stop)?)?)
                })
            }
            Op::Set(parts) if let Some(set) = self.set_word(parts) => set,
            Op::Set(parts) => {
                let parts = self.arguments(&**parts);
                code(move |access, frame| parts.with(access, frame, set))
            }
            Op::Text(parts, float) => self.text(parts, *float),
            Op::List(items) => {
                let items: Box<[_]> = items.iter().map(|item| self.item(item)).collect();
                code(move |access, frame| {
                    let list = items.iter().map(|item| item(access, frame)).collect::<Flow<_>>()?;
                    bounded(access.host(), list)
                })
            }
            Op::Map(entries) => {
                let entry = |(key, item): &(Text, Expr)| (key.clone(), self.item(item));
                let entries: Box<[_]> = entries.iter().map(entry).collect();
                code(move |access, frame| {
                    let made =
                        entries.iter().map(|(key, item)| Ok((key.clone(), item(access, frame)?)));
                    let mut map = made.collect::<Flow<Map>>()?;
                    // A script's maps are in the order of their keys, whatever order they were written in.
                    map.sort_unstable_keys();
                    bounded(access.host(), map.into())
                })
            }
            Op::Builtin(builtin, reads, args) => {
                self.note(reads);
                let (builtin, args) = (*builtin, self.arguments(args));
                code(move |access, frame| {
                    args.with(access, frame, |access, args| {
                        bounded(access.host(), builtin(access.host(), args).ok_or(Stop)?)
                    })
                })
            }
            Op::Call(function, reads, args) => self.call(function, reads, args, |host, value| {
                bound(host, value).map(|()| take(value))
            }),
            Op::Closure(closure) => {
                let make = self.closure(closure).make;
                code(move |access, frame| make(access, frame).map(Value::from))
            }
            Op::Filter(..) => self.selection(expr),
            Op::Fold(fold, source, closure) => {
                self.fold_to_value(*fold, source, closure.as_deref())
            }
            _ => give_up(),
        }
    }

    /// What is handed on as it is. A call may give a deleted entity, which no word can hold.
    pub(super) fn item(&mut self, expr: &Expr) -> Code<Value> {
        if expr.is_call() { self.own_value(expr) } else { self.value(expr) }
    }

    /// A call of the host, whose result is put straight into the form that is wanted.
    pub(super) fn call<T: 'static>(
        &mut self,
        function: &Function,
        reads: &Reads,
        args: &[Expr],
        form: impl Fn(&Host, &mut Value) -> Flow<T> + Send + Sync + 'static,
    ) -> Code<T> {
        self.note(reads);
        let (args, body) = (self.arguments(args), function.body.clone());
        code(move |access, frame| {
            args.with(access, frame, |access, args| {
                let mut result = match &body {
                    Body::Reads(body) => body(access.host(), args),
                    Body::Writes(body) => body(access.host_mut()?, args),
                };
                form(access.host(), result.as_mut().map_err(|_| Stop)?)
            })
        })
    }

    /// An assignment of a flag or a number to a plain field, which usually changes nothing.
    fn set_word(&mut self, [holder, name, value]: &[Expr; 3]) -> Option<Code<Value>> {
        let Ty::Entity(Some(kind)) = holder.ty else { return None };
        let field = *self.schema[kind].names.get(name.constant()?.as_text()?)?;
        let ty = Ty::of_field(&self.schema[field].domain.ty);
        if self.schema[field].storage != Storage::Column
            || ty != value.ty
            || !matches!(ty, Ty::Bool | Ty::Int | Ty::Float)
        {
            return None;
        }
        let (holder, value) = (self.word(holder, &holder.ty), self.word(value, &ty));
        Some(code(move |access, frame| {
            let (holder, word) = (entity(holder(access, frame)?)?, value(access, frame)?);
            let world = &access.host().world;
            if !world.holds(holder) {
                return Err(Stop);
            }
            if world.word(holder, field) != word {
                assign(access, holder, field, &from_word(word, &ty))?;
            }
            Ok(Value::None)
        }))
    }
}

fn set(access: &mut Access, parts: &[&Value]) -> Flow<Value> {
    let [Value::Entity(entity), Value::Text(name), value] = parts else { return Err(Stop) };
    let world = &access.host().world;
    let (entity, field) = (world.live(*entity)?, world.schema[entity.kind()].field(name)?);
    assign(access, entity, field, value).map(|()| Value::None)
}

fn assign(access: &mut Access, entity: Entity, field: FieldId, value: &Value) -> Flow<()> {
    if access.host().would_change(entity, field, value) {
        access.host_mut()?.set(entity, field, value)?;
    }
    Ok(())
}
