//! Calls of the host's functions, and of Rhai's.

use rhai::Position;

use super::{Argument, Call, Lowerer, NODE_COST, Spot, builtins};
use crate::{
    expr::{Builtin, Closure, Effects, Expr, Op, Reads, Ty},
    host::{Body, Collection, Fold, Function, Intrinsic, Sig},
    pack::{FieldId, KindId, Result, Type, Value},
    script::sandbox::Tree,
};

impl<'a> Lowerer<'a> {
    /// Rhai looks among the functions of every caller before it looks at the host's and its own.
    pub(super) fn may_be_shadowed(&self, name: &str, params: usize) -> bool {
        let defines = |tree: &Tree| {
            tree.ast
                .iter_fn_def()
                .any(|function| function.name == name && function.params.len() == params)
        };
        match self.is_closure {
            true => self.sandbox.trees.iter().any(|tree| defines(tree)),
            false => self.scopes.iter().any(|scope| defines(scope.tree)),
        }
    }

    /// A function of the host, or of Rhai.
    pub(super) fn native(&mut self, call: Call<'a>, args: Vec<Argument<'a>>) -> Result<Expr> {
        let Call { name, at, .. } = call;
        let first = if let Some(Argument::Value(first)) = args.first() {
            first.ty.present()
        } else {
            Ty::Any
        };
        // Checking cannot give up, so it must allow for an array.
        let has_closure = !self.is_checking() && args.iter().any(|arg| arg.value().is_none());
        let takes = |function: &&Function| {
            function.name == name
                && function.params.len() == args.len()
                && match function.params.first() {
                    Some((_, Sig::Collection)) => {
                        matches!(first, Ty::Collection(_)) || has_closure && first == Ty::Any
                    }
                    _ => {
                        !matches!(first, Ty::List(_) | Ty::Map(_))
                            && (name != "get" || first == Ty::Text)
                    }
                }
        };
        match self.sandbox.api.functions.iter().find(takes) {
            _ if self.may_be_shadowed(name, args.len()) => {
                self.refuse(&format!("`{name}`, which a script defines too,"), at)?;
                self.unfollowed("", args)
            }
            Some(function) => self.host_call(function, call, args),
            None if self.is_checking() => self.checked_builtin(call, args),
            None => {
                let values = args
                    .into_iter()
                    .map(|arg| if let Argument::Value(value) = arg { Some(value) } else { None });
                match values.collect() {
                    Some(values) => self.builtin(name, values, at),
                    None => self.refuse(&format!("`{name}` with a closure"), at),
                }
            }
        }
    }

    fn checked_builtin(&mut self, call: Call<'a>, args: Vec<Argument<'a>>) -> Result<Expr> {
        let values: Option<Vec<_>> = args.iter().map(|arg| arg.value().cloned()).collect();
        if let Some(values) = values {
            if let ("contains", [list, item], [.., written]) =
                (call.name, &values[..], call.written)
            {
                self.check_membership(list, (item, written), &call.argument(0, 2));
            }
            if let ("get" | "contains", Some(Value::Text(key)), Some(notes)) =
                (call.name, values.last().and_then(Expr::constant), &mut self.notes)
            {
                notes.reads_key(key);
            }
            if let Some(value) = self.folded(call.name, &values) {
                return Ok(value);
            }
            let value = self.builtin(call.name, values, call.at)?;
            if !matches!(value.op, Op::GiveUp) && value.ty != Ty::Never {
                self.judge(&Spot::token(call.at), Ok(()));
                args.iter().filter_map(Argument::value).for_each(|arg| self.lose_sight_of(arg));
                return Ok(value);
            }
        }
        self.check_function(call, &args);
        self.unfollowed(call.name, args)
    }

    fn builtin(&mut self, name: &str, mut args: Vec<Expr>, at: Position) -> Result<Expr> {
        let first = args.first().map_or(Ty::Unit, |first| first.ty.present());
        let of_float = |function, args: &mut Vec<Expr>| {
            Ok(Op::OfFloat(function, Box::new(args.remove(0))).typed(Ty::Float))
        };
        let (builtin, ty): (Builtin, _) = match (name, args.len(), first) {
            ("min" | "max", 2, _) => {
                return self.operator(name, args.remove(0), args.remove(0), at);
            }
            ("abs", 1, Ty::Float) => return of_float(f64::abs, &mut args),
            ("floor", 1, Ty::Float) => return of_float(f64::floor, &mut args),
            ("ceiling", 1, Ty::Float) => return of_float(f64::ceil, &mut args),
            ("round", 1, Ty::Float) => return of_float(f64::round, &mut args),
            ("sqrt", 1, Ty::Float) => return of_float(f64::sqrt, &mut args),
            ("to_float", 1, Ty::Float | Ty::Int) => return of_float(|number| number, &mut args),
            ("to_string", 1, Ty::Int | Ty::Float | Ty::Bool | Ty::Text | Ty::Entity(_)) => {
                return self.text(args, at);
            }
            ("to_int", 1, _) if args[0].ty == Ty::Int => return Ok(args.remove(0)),
            ("abs", 1, Ty::Int) => (builtins::abs, Ty::Int),
            ("abs", 1, Ty::Any) => (builtins::abs, Ty::Any),
            ("to_int", 1, _) => (builtins::to_int, Ty::Int),
            ("len", 1, Ty::Text | Ty::List(_)) => (builtins::len, Ty::Int),
            ("is_empty", 1, Ty::Text | Ty::List(_)) => (builtins::is_empty, Ty::Bool),
            ("is_empty", 1, _) if let Some(test) = self.is_empty_map(&args[0]) => return Ok(test),
            ("get", 2, Ty::Map(_)) => (builtins::get, Ty::Any),
            ("contains", 2, Ty::List(_) | Ty::Map(_) | Ty::Text) => {
                let options = match args[0].constant() {
                    Some(Value::Map(map)) => Some(map.keys().cloned().map(Value::Text).collect()),
                    Some(Value::List(items)) => Some(items.to_vec()),
                    _ => None,
                };
                if let Some((options, test)) = options
                    .and_then(|options| Some((options.len(), self.is_one_of(&args[1], &options)?)))
                {
                    self.cost += NODE_COST * options as u64;
                    return Ok(test);
                }
                (builtins::contains, Ty::Bool)
            }
            (_, _, Ty::Never) => return Ok(Expr::block(args, Expr::GIVE_UP)),
            _ => return self.refuse(&format!("`{name}` of this type"), at),
        };
        Ok(Op::Builtin(builtin, Reads::Fields(Vec::new()), args).typed(ty))
    }

    fn host_call(
        &mut self,
        function: &Function,
        call: Call<'a>,
        args: Vec<Argument<'a>>,
    ) -> Result<Expr> {
        let (schema, at) = (&self.sandbox.schema, call.at);
        let writes = matches!(function.body, Body::Writes(_));
        if self.is_checking() {
            if writes {
                self.check_write(&format!("`{}`", function.name), at);
            }
            if self.check_arguments(function, call, &args) {
                return self.unfollowed("", args);
            }
        } else if writes && !self.writes {
            return Ok(Expr::GIVE_UP);
        }
        if function.intrinsic == Some(Intrinsic::Deletes) {
            self.effects = Effects::Deletes;
        }
        let kind = self.kind_concerned(function, &args);
        let (mut values, mut closure) = (Vec::new(), None::<Box<Closure>>);
        for (arg, (_, sig)) in args.into_iter().zip(&function.params) {
            match (arg, sig) {
                (Argument::Closure(tree, definition, mut captured), Sig::Func) => {
                    let lowered = self.function_of(Ty::Entity(kind), false, |lowerer, member| {
                        captured.push(member);
                        lowerer.called_from(at, &[], |lowerer| {
                            lowerer.inline(tree, definition, captured)
                        })
                    });
                    closure = Some(Box::new(lowered?));
                }
                (Argument::Closure(..), _) | (_, Sig::Func) => {
                    values.push(
                        self.refuse("a closure that is not given straight to a collection", at)?,
                    );
                }
                (Argument::Value(name), Sig::Row(catalogue)) if !self.is_checking() => {
                    let row = name.constant().and_then(|name| {
                        schema.resolve_row(schema.kind_named(catalogue).ok(), name).ok()
                    });
                    values.push(row.map_or(name, |row| self.constant(row.into())));
                }
                (Argument::Value(value), _) => values.push(value),
            }
        }

        let ty = result_type(function.returns, kind);
        if self.is_checking() {
            values.extend(closure.map(|closure| Op::Closure(closure).typed(Ty::Any)));
            return Ok(self.checked_call(function, call, kind, &values, ty));
        }
        let is_collection = matches!(values.first(), Some(Expr { ty: Ty::Collection(_), .. }));
        let op = match (function.intrinsic, &mut values[..], closure) {
            (Some(Intrinsic::Now), ..) => Op::Now,
            (Some(Intrinsic::All), ..) if let Some(kind) = kind => {
                Op::Const(Collection::kind(kind).into())
            }
            (Some(Intrinsic::Filter), _, Some(test)) if is_collection => {
                Op::Filter(Box::new(values.remove(0)), test)
            }
            (Some(Intrinsic::Fold(fold)), _, closure) if is_collection => {
                Op::Fold(fold, Box::new(values.remove(0)), closure)
            }
            (Some(Intrinsic::Contains), [Expr { op: Op::Field(holder, field), .. }, item], _)
                if is_collection && matches!(item.ty, Ty::Entity(_)) =>
            {
                Op::Contains(holder.clone(), *field, Box::new(item.clone()))
            }
            (Some(Intrinsic::Label), [row, column, params], _)
                if let Some(field) = self.label_column(row, column)
                    && let Some(test) = self.is_empty_map(params) =>
            {
                let mut before = Vec::new();
                values[0] = self.pinned(values[0].clone(), &mut before);
                let plain = Op::Field(Box::new(values[0].clone()), field).typed(Ty::Text);
                let filled = Op::Call(function.clone(), Reads::Everything, values).typed(Ty::Text);
                return Ok(Expr::block(before, Expr::choose(test, plain, filled)));
            }
            (_, _, Some(_)) if !is_collection => {
                return self.refuse("a closure given to what may not be a collection", at);
            }
            (intrinsic, _, closure) => {
                values.extend(closure.map(|closure| Op::Closure(closure).typed(Ty::Any)));
                let site = kind
                    .filter(|_| intrinsic == Some(Intrinsic::Within))
                    .and_then(|kind| schema[kind].site);
                Op::Call(
                    function.clone(),
                    site.map_or(Reads::Everything, |site| Reads::Fields(vec![site.system])),
                    values,
                )
            }
        };
        Ok(op.typed(ty))
    }

    /// The column of text that a constant names in a catalogue's row.
    fn label_column(&self, row: &Expr, column: &Expr) -> Option<FieldId> {
        let (schema, Ty::Entity(Some(kind))) = (&self.sandbox.schema, &row.ty) else { return None };
        let field = *schema[*kind].names.get(column.constant()?.as_text()?)?;
        let is_text = schema[field].is_column_of(&Type::Text);
        (is_text && schema[*kind].rows.is_some()).then_some(field)
    }

    /// A test of the map in a variable's field, which makes no copy of it.
    fn is_empty_map(&self, map: &Expr) -> Option<Expr> {
        let Op::Field(holder, field) = &map.op else { return None };
        let is_map = self.sandbox.schema[*field].is_column_of(&Type::Map);
        (is_map && matches!(holder.op, Op::Local(_)))
            .then(|| Op::Fold(Fold::IsEmpty, Box::new(map.clone()), None).typed(Ty::Bool))
    }

    /// The kind of a function's first argument's members, or that the argument names. Any entity
    /// or collection that the function gives is of that kind.
    fn kind_concerned(&self, function: &Function, args: &[Argument]) -> Option<KindId> {
        let Argument::Value(first) = args.first()? else { return None };
        match (function.params[0].0, first.ty.present()) {
            (_, Ty::Collection(kind)) => kind,
            ("kind", _) => self.sandbox.schema.kind_named(first.constant()?.as_text()?).ok(),
            _ => None,
        }
    }
}

fn result_type(sig: Sig, kind: Option<KindId>) -> Ty {
    match sig {
        Sig::Nothing => Ty::Unit,
        Sig::Bool => Ty::Bool,
        Sig::Int => Ty::Int,
        Sig::Float => Ty::Float,
        Sig::Text => Ty::Text,
        Sig::Entity => Ty::Entity(kind),
        Sig::Collection => Ty::Collection(kind),
        Sig::List => Ty::List(Box::new(Ty::Any)),
        Sig::Groups => Ty::List(Box::new(Ty::Collection(kind))),
        Sig::Map => Ty::Map(Default::default()),
        Sig::Optional(inner) => result_type(*inner, kind).join(&Ty::Unit),
        Sig::Func | Sig::Answer | Sig::Row(_) | Sig::Any => Ty::Any,
    }
}
