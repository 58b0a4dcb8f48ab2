//! Code for what does not fit in a word: text, lists, maps, collections and calls of the host.

use std::{fmt::Write, sync::Arc};

use smallvec::SmallVec;

use super::{
    Expr, Op, Ty,
    compile::{Compiler, Form, give_up},
    fields::{Operand, with_holder},
    frame::{Access, Code, Flow, Frame, Stop, code, entity},
};
use crate::{
    host::{Body, Collection, Func},
    pack::{Map, Storage, Value},
};

/// The most bytes of text that one value of a script may hold.
pub(crate) const MAX_TEXT: usize = 1 << 20;
/// The same for the items of arrays and maps.
pub(crate) const MAX_ITEMS: usize = 1 << 20;

/// Leaves any value that might be over those limits to the interpreter.
#[inline]
fn bounded(value: Value) -> Flow<Value> {
    fn size(value: &Value) -> usize {
        match value {
            Value::Text(text) => text.len(),
            Value::List(items) => items.iter().map(|item| 1 + size(item)).sum(),
            Value::Map(map) => map.iter().map(|(key, item)| 1 + key.len() + size(item)).sum(),
            _ => 0,
        }
    }
    match &value {
        Value::Text(_) | Value::List(_) | Value::Map(_)
            if size(&value) > MAX_TEXT.min(MAX_ITEMS) =>
        {
            Err(Stop)
        }
        _ => Ok(value),
    }
}

struct Arguments(Box<[Code<Value>]>);

impl Arguments {
    #[inline(always)]
    fn with<T>(
        &self,
        access: &mut Access,
        frame: &mut Frame,
        call: impl FnOnce(&mut Access, &[Value]) -> Flow<T>,
    ) -> Flow<T> {
        match &*self.0 {
            [a] => {
                let args = [a(access, frame)?];
                call(access, &args)
            }
            [a, b] => {
                let args = [a(access, frame)?, b(access, frame)?];
                call(access, &args)
            }
            [a, b, c] => {
                let args = [a(access, frame)?, b(access, frame)?, c(access, frame)?];
                call(access, &args)
            }
            codes => {
                let args = codes
                    .iter()
                    .map(|code| code(access, frame))
                    .collect::<Flow<SmallVec<[Value; 4]>>>()?;
                call(access, &args)
            }
        }
    }
}

/// One part of a text.
enum Part {
    Fixed(Box<str>),
    Other(Code<Value>),
}

impl Compiler<'_> {
    fn arguments<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Arguments {
        Arguments(exprs.into_iter().map(|expr| self.value(expr)).collect())
    }

    pub(super) fn own_value(&mut self, expr: &Expr) -> Code<Value> {
        match &expr.op {
            Op::Const(value) => {
                let kind =
                    value.as_object::<Collection>().and_then(|list| list.member_kind(self.schema));
                self.inputs.fields.extend(kind.map(|kind| self.schema[kind].membership()));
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
                    bounded(access.host().get(holder, field)?)
                }))
            }
            Op::Set(parts) => {
                let parts = self.arguments(&**parts);
                code(move |access, frame| parts.with(access, frame, set))
            }
            Op::Text(parts, float) => self.text(parts, *float),
            Op::List(items) => {
                let items = self.arguments(items);
                code(move |access, frame| {
                    items.with(access, frame, |_, items| bounded(Value::List(items.into())))
                })
            }
            Op::Map(entries) => {
                let items = self.arguments(entries.iter().map(|(_, item)| item));
                // A script's maps are in the order of their keys, whatever order they were written in.
                let mut keys: Vec<_> =
                    entries.iter().map(|(key, _)| key.clone()).zip(0..).collect();
                keys.sort();
                code(move |access, frame| {
                    items.with(access, frame, |_, items| {
                        bounded(
                            keys.iter()
                                .map(|(key, index)| (key.clone(), Value::clone(&items[*index])))
                                .collect::<Map>()
                                .into(),
                        )
                    })
                })
            }
            Op::Builtin(builtin, reads, args) => {
                self.note(reads);
                let (builtin, args) = (*builtin, self.arguments(args));
                code(move |access, frame| {
                    args.with(access, frame, |access, args| {
                        bounded(builtin(access.host(), args).ok_or(Stop)?)
                    })
                })
            }
            Op::Call(function, reads, args) => {
                self.note(reads);
                let args = self.arguments(args);
                match function.body.clone() {
                    Body::Reads(body) => code(move |access, frame| {
                        args.with(access, frame, |access, args| bounded(body(access.host(), args)?))
                    }),
                    Body::Writes(body) => code(move |access, frame| {
                        args.with(access, frame, |access, args| {
                            bounded(body(access.host_mut()?, args)?)
                        })
                    }),
                }
            }
            Op::Closure(closure) => {
                let make = self.closure(closure);
                code(move |access, frame| make(access, frame).map(Value::from))
            }
            Op::Filter(..) => self.selection(expr),
            Op::Fold(fold, source, closure) => {
                self.fold_to_value(*fold, source, closure.as_deref())
            }
            _ => give_up(),
        }
    }

    /// Makes a collection with all its filters in one go.
    fn selection(&mut self, mut source: &Expr) -> Code<Value> {
        let mut filters = Vec::<Code<Func>>::new();
        while let Op::Filter(inner, filter) = &source.op {
            filters.insert(0, self.closure(filter));
            source = inner;
        }
        let start = match source.op {
            Op::Field(ref holder, field) => {
                with_holder!(self.holder(holder, field), |holder| code(move |access, frame| {
                    Ok(Collection::field(entity(holder.get(access, frame)?)?, field))
                }))
            }
            _ => {
                let source = self.value(source);
                code(move |access, frame| source(access, frame)?.as_object().cloned().ok_or(Stop))
            }
        };
        code(move |access, frame| {
            let mut collection: Collection = start(access, frame)?;
            for filter in &filters {
                collection.filters.push(filter(access, frame)?);
            }
            Ok(collection.into())
        })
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
                    Value::None => {}
                    Value::Text(part) => text.push_str(&part),
                    Value::Entity(entity) => text.push_str(&access.host().label(entity)),
                    Value::Float(number) => text.push_str(&float(number)),
                    Value::Int(number) => write!(text, "{number}").map_err(|_| Stop)?,
                    Value::Bool(flag) => write!(text, "{flag}").map_err(|_| Stop)?,
                    _ => return Err(Stop),
                }
            }
            bounded(Value::Text(Arc::from(text)))
        })
    }
}

fn set(access: &mut Access, parts: &[Value]) -> Flow<Value> {
    let [Value::Entity(entity), Value::Text(name), value] = parts else { return Err(Stop) };
    let world = &access.host().world;
    let (entity, field) = (world.live(*entity)?, world.schema[entity.kind()].field(name)?);
    if access.host().would_change(entity, field, value) {
        access.host_mut()?.set(entity, field, value)?;
    }
    Ok(Value::None)
}
