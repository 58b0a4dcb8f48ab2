//! What the host's functions are given: types, kinds, rows, and the fields of new entities.

use super::{is_number, sure};
use crate::{
    expr::{Expr, Op, Ty},
    host::{Function, Sig},
    pack::{Entity, Error, KindId, Storage, Value},
    script::lower::{
        Argument, Call, Lowerer, Referent,
        inspect::{Claim, Spot, Verdict},
    },
};

impl<'a> Lowerer<'a> {
    /// Says whether any argument is of the wrong type.
    pub fn check_arguments(
        &mut self,
        function: &Function,
        call: Call<'a>,
        args: &[Argument],
    ) -> bool {
        let mut is_wrong = false;
        for (index, (arg, (param, sig))) in args.iter().zip(&function.params).enumerate() {
            let (spot, ty) = (call.argument(index, args.len()), arg.ty().present());
            let error = match arg {
                Argument::Closure(_, closure, captured)
                    if *sig == Sig::Func && closure.params.len() != captured.len() + 1 =>
                {
                    Some("this closure must take exactly one argument".into())
                }
                _ if self.may_fit(&ty, *sig) => None,
                _ => Some(format!(
                    "`{param}` of `{}` must be {}, but this is {}",
                    function.name,
                    sig.noun(),
                    self.noun(&ty)
                )),
            };
            is_wrong |= error.is_some();
            self.judge(&spot, error.map_or(Ok(()), |error| Err((Claim::Fails, Error::new(error)))));
            arg.value().into_iter().for_each(|value| self.lose_sight_of(value));
        }
        is_wrong
    }

    fn may_fit(&self, ty: &Ty, sig: Sig) -> bool {
        match (sig, ty) {
            (Sig::Any, _) | (_, Ty::Any | Ty::Never) => true,
            (Sig::Optional(inner), _) => self.may_fit(ty, *inner),
            (Sig::Int | Sig::Float, _) => is_number(ty),
            (Sig::Row(catalogue), Ty::Entity(kind)) => {
                kind.is_none_or(|kind| &*self.sandbox.schema[kind].name == catalogue)
            }
            (Sig::Row(_), Ty::Text | Ty::Int | Ty::Float)
            | (Sig::Bool, Ty::Bool)
            | (Sig::Text, Ty::Text)
            | (Sig::Entity, Ty::Entity(_))
            | (Sig::Collection, Ty::Collection(_) | Ty::List(_))
            | (Sig::List | Sig::Groups, Ty::List(_))
            | (Sig::Map, Ty::Map(_))
            | (Sig::Func | Sig::Answer, Ty::Opaque(_)) => true,
            _ => false,
        }
    }

    /// Checks the names that a function is given, and gives its result as closely as it is known.
    /// `kind` is that of its collection, or the one that it names.
    pub fn checked_call(
        &mut self,
        function: &Function,
        call: Call<'a>,
        kind: Option<KindId>,
        args: &[Expr],
        ty: Ty,
    ) -> Expr {
        let (schema, spot) = (&self.sandbox.schema, |index| call.argument(index, args.len()));
        for (index, (arg, (param, sig))) in args.iter().zip(&function.params).enumerate() {
            match (*param, sig, &arg.op) {
                (_, Sig::Row(catalogue), _) => {
                    self.check_row(schema.kind_named(catalogue).ok(), arg, &spot(index));
                }
                ("kind", _, Op::Const(Value::Text(name))) => {
                    let verdict = schema.kind_named(name).map_err(|it| (Claim::Misspelt, it));
                    self.judge(&spot(index).naming(Some(name)), verdict.map(drop));
                }
                (_, _, Op::Closure(closure)) => {
                    self.check_closure(param, &closure.body, &spot(index));
                }
                _ => {}
            }
        }

        let ty = match (function.name, args, kind) {
            ("refuse", ..) => Ty::Never,
            ("get" | "contains", [_, name], _) => {
                self.check_row(kind, name, &spot(1));
                ty
            }
            ("lookup", [_, Expr { op: Op::Const(name), .. }], Some(kind))
                if schema[kind].rows.is_some() =>
            {
                return self.constant(schema.resolve_row(Some(kind), name).ok().into());
            }
            ("create", [_, fields], Some(kind)) => {
                let error = || format!("a `{}` cannot be made with `create`", schema[kind].name);
                self.judge(&spot(0), fails_unless(schema[kind].is_listed(), error));
                self.check_fields(kind, fields, &spot(1));
                ty
            }
            ("enqueue", [holder, rest @ ..], _) => {
                if let Ty::Entity(Some(kind)) = holder.ty {
                    let error = || format!("a `{}` has no queue", schema[kind].name);
                    self.judge(
                        &Spot::token(call.at),
                        fails_unless(schema[kind].queue.is_some(), error),
                    );
                }
                rest.get(2)
                    .into_iter()
                    .for_each(|it| self.check_fields(schema.order.kind, it, &spot(3)));
                Ty::Entity(Some(schema.order.kind))
            }
            ("push" | "insert", [list, .., item], Some(kind)) => {
                self.check_item(list, kind, item, &spot(args.len() - 1));
                ty
            }
            ("update", [_, name, Expr { op: Op::Closure(value), .. }], Some(kind)) => {
                let holder = Op::GiveUp.typed(Ty::Entity(Some(kind)));
                self.checked_member(&holder, name, &spot(1));
                self.check_assignment(&holder, name, &value.body, [&spot(1), &spot(2)]);
                ty
            }
            ("to_array", ..) => Ty::List(Box::new(Ty::Entity(kind))),
            ("map", [_, Expr { op: Op::Closure(value), .. }], _) => {
                Ty::List(Box::new(value.body.ty.clone()))
            }
            _ if function.returns == Sig::Answer => Ty::Opaque(Sig::Answer.noun()),
            _ => ty,
        };
        Op::GiveUp.typed(ty)
    }

    fn check_item(&mut self, list: &Expr, kind: KindId, item: &Expr, spot: &Spot<'a>) {
        let schema = &self.sandbox.schema;
        match list.op {
            _ if schema[kind].owner.is_some() => self.check_fields(kind, item, spot),
            Op::Field(_, field) if matches!(schema[field].storage, Storage::Column) => {
                let ty = crate::pack::Type::Ref(Some(kind));
                self.check_value(&schema[field].name, &ty.into(), item, spot);
            }
            _ => {}
        }
    }

    /// The closures of the host's functions have names that say what they give.
    fn check_closure(&mut self, param: &str, result: &Expr, spot: &Spot<'a>) {
        let Some(ty) = sure(result).or((result.ty == Ty::Unit).then_some(Ty::Unit)) else { return };
        let (fits, wanted) = match param {
            "test" => (ty == Ty::Bool, self.noun(&Ty::Bool)),
            "key" | "amount" => (is_number(&ty), self.noun(&Ty::Float)),
            "sort_key" => (is_number(&ty) || ty == Ty::Text, "a number or text".into()),
            _ => return,
        };
        let error = || format!("this closure must give {wanted}, but gives {}", self.noun(&ty));
        self.judge(&spot.naming(Some("")), fails_unless(fits, error));
    }

    /// Checks a key or an id that is written out, if the kind is a catalogue.
    pub(super) fn check_row(&mut self, kind: Option<KindId>, name: &Expr, spot: &Spot<'a>) {
        let schema = &self.sandbox.schema;
        let Some(name @ (Value::Text(_) | Value::Int(_))) = name.constant() else { return };
        if let Some(rows) = kind.and_then(|kind| schema[kind].rows.as_ref()) {
            let spot = spot.naming(name.as_text());
            match schema.resolve_row(kind, name) {
                Ok(row) => self.note_row(row, &spot),
                // A mod may remove a row, and accept that what needs it will fail.
                Err(error)
                    if name.as_text().is_some_and(|key| rows.was_removed(key))
                        && !self.is_uppermost() =>
                {
                    self.judge(&spot, Err((Claim::Doubtful, error.help("a mod has removed it"))));
                }
                Err(error) => self.judge(&spot, Err((Claim::Misspelt, error))),
            }
        }
    }

    fn note_row(&mut self, row: Entity, spot: &Spot<'a>) {
        let schema = &self.sandbox.schema;
        self.note_name(spot, || {
            let (catalogue, key) = (schema[row.kind()].name.clone(), schema.row(row)?.key.clone());
            Some(Referent::Row { catalogue, key })
        });
    }
}

pub(super) fn fails_unless(is_right: bool, error: impl FnOnce() -> String) -> Verdict {
    if is_right { Ok(()) } else { Err((Claim::Fails, Error::new(error()))) }
}
