//! Code for what does not fit in a word: text, lists, maps, collections and calls of the host.

use std::{fmt::Write, sync::Arc};

use super::{
    Expr, Op, Reads, Ty,
    compile::{Compiler, Form, give_up},
    fields::{Operand, with_holder},
    frame::{Access, Code, Flow, Stop, code, entity, from_word},
};
use crate::{
    host::{Body, Collection, Function, Host},
    pack::{Entity, FieldId, Map, Scale, Storage, Value},
};

/// The most bytes of text that one value of a script may hold.
pub(crate) const MAX_TEXT: usize = 1 << 20;
/// The same for the items of arrays and maps.
pub(crate) const MAX_ITEMS: usize = 1 << 20;

/// Leaves any value that might be over those limits to the interpreter.
#[inline(always)]
fn bounded(host: &Host, value: Value) -> Flow<Value> {
    match &value {
        Value::Text(_) | Value::List(_) | Value::Map(_) => weighed(host, value),
        _ => Ok(value),
    }
}

/// The same, looking into collections and closures too.
pub(super) fn weighed(host: &Host, value: Value) -> Flow<Value> {
    let mut scale = Scale::default();
    scale.value(&value, 0).ok_or(Stop)?;
    if scale.bytes > MAX_TEXT.min(MAX_ITEMS) || scale.deepest > Scale::MAX_DEPTH / 2 {
        return Err(Stop);
    }
    host.meter.foresee(scale.bytes);
    Ok(value)
}

/// One part of a text.
enum Part {
    Fixed(Box<str>),
    Other(Code<Value>),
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
            &Op::Field(ref holder, field) => {
                let info = &self.schema[field];
                let anchored =
                    matches!(info.storage, Storage::X | Storage::Y | Storage::Derived(_));
                // A reference that may dangle changes with the life of its target, which no column records.
                self.inputs.everything |=
                    anchored || info.default_from.is_some() || info.domain.ty.target().is_some();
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
                let parts = self.arguments(&parts.each_ref());
                code(move |access, frame| parts.with(access, frame, set))
            }
            Op::Text(parts, float) => self.text(parts, *float),
            Op::List(items) => {
                let items = self.arguments(&Vec::from_iter(items));
                code(move |access, frame| {
                    items.with(access, frame, |access, items| {
                        bounded(access.host(), items.iter().copied().cloned().collect())
                    })
                })
            }
            Op::Map(entries) => {
                let items = self.arguments(&Vec::from_iter(entries.iter().map(|(_, item)| item)));
                // A script's maps are in the order of their keys, whatever order they were written in.
                let mut keys: Vec<_> =
                    entries.iter().map(|(key, _)| key.clone()).zip(0..).collect();
                keys.sort();
                code(move |access, frame| {
                    items.with(access, frame, |access, items| {
                        bounded(
                            access.host(),
                            keys.iter()
                                .map(|(key, index)| (key.clone(), Value::clone(items[*index])))
                                .collect::<Map>()
                                .into(),
                        )
                    })
                })
            }
            Op::Builtin(builtin, reads, args) => {
                self.note(reads);
                let (builtin, args) = (*builtin, self.arguments(&Vec::from_iter(args)));
                code(move |access, frame| {
                    args.with(access, frame, |access, args| {
                        bounded(access.host(), builtin(access.host(), args).ok_or(Stop)?)
                    })
                })
            }
            Op::Call(function, reads, args) => {
                self.call(function, reads, args, |_, value| Ok(value))
            }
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

    /// A call of the host, whose result is put straight into the form that is wanted.
    pub(super) fn call<T: 'static>(
        &mut self,
        function: &Function,
        reads: &Reads,
        args: &[Expr],
        form: impl Fn(&Host, Value) -> Flow<T> + Send + Sync + 'static,
    ) -> Code<T> {
        self.note(reads);
        let (args, body) = (self.arguments(&Vec::from_iter(args)), function.body.clone());
        code(move |access, frame| {
            args.with(access, frame, |access, args| {
                let value = match &body {
                    Body::Reads(body) => body(access.host(), args),
                    Body::Writes(body) => body(access.host_mut()?, args),
                };
                form(access.host(), bounded(access.host(), value?)?)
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

    fn text(&mut self, parts: &[Expr], float: fn(f64) -> String) -> Code<Value> {
        self.inputs.everything |=
            parts.iter().any(|part| !matches!(part.ty, Ty::Text | Ty::Int | Ty::Float | Ty::Bool));
        let part = |part: &Expr| {
            part.constant()
                .and_then(Value::as_text)
                .map_or_else(|| Part::Other(self.value(part)), |text| Part::Fixed(text.into()))
        };
        let parts: Box<[Part]> = parts.iter().map(part).collect();
        code(move |access, frame| {
            let mut text = String::with_capacity(200);
            for part in &parts {
                let value = match part {
                    Part::Fixed(fixed) => {
                        text.push_str(fixed);
                        continue;
                    }
                    Part::Other(value) => value(access, frame)?,
                };
                match value {
                    _ if text.len() > MAX_TEXT => return Err(Stop),
                    Value::None => {}
                    Value::Text(part) => text.push_str(&part),
                    Value::Entity(entity) => match access.host().stored_label(entity) {
                        Some(label) => text.push_str(label),
                        None => text.push_str(&access.host().label(entity)),
                    },
                    Value::Float(number) => text.push_str(&float(number)),
                    Value::Int(number) => write!(text, "{number}").map_err(|_| Stop)?,
                    Value::Bool(flag) => write!(text, "{flag}").map_err(|_| Stop)?,
                    _ => return Err(Stop),
                }
            }
            bounded(access.host(), Value::Text(Arc::from(text)))
        })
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
