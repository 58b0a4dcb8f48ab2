//! Calls: of the script's own functions, which are inlined, of the host's, and of Rhai's.

use rhai::{Expr as Rhai, FnCallExpr, FnPtr, Position, ScriptFuncDef, ScriptFuncPayload, Stmt};

use super::{
    CALL_LEVELS, Lowerer, NODE_COST, Scope, builtins,
    statements::{assigned, assigns},
};
use crate::{
    expr::{Builtin, Closure, Effects, Expr, Op, Reads, Ty},
    host::{Body, Collection, Function, Intrinsic, Sig},
    pack::{KindId, Result, Span, Text, Value},
    script::{
        faults,
        sandbox::{MAX_CALL_LEVELS, Tree, Unit},
    },
};

/// A closure is lowered only once the kind of entity that it will be given is known.
pub(super) enum Argument<'a> {
    Value(Expr),
    Closure(&'a Tree, &'a ScriptFuncDef, Vec<Expr>),
}

impl<'a> Lowerer<'a> {
    /// Lowers a script's body, with its variables.
    pub(super) fn body(&mut self, unit: &'a Unit, given: Vec<(Text, Expr)>) -> Result<Expr> {
        let previous = unit.previous.as_deref().map(|previous| (previous, given.clone()));
        self.frame(&unit.tree, Some(unit.span.clone()), unit.tree.ast.statements(), given, previous)
    }

    pub(super) fn inline(
        &mut self,
        tree: &'a Tree,
        function: &'a ScriptFuncDef,
        args: Vec<Expr>,
    ) -> Result<Expr> {
        let ScriptFuncPayload::Statements(body) = &function.body;
        self.levels += CALL_LEVELS;
        self.most_levels = self.most_levels.max(self.levels);
        let file =
            self.sandbox.places.functions.get(&faults::function_key(&tree.source, &function.name));
        let given = function.params.iter().map(|name| name.as_str().into()).zip(args).collect();
        let result = match self.levels + CALL_LEVELS > MAX_CALL_LEVELS {
            true => self.refuse("recursion, or so deep a call,", body.position()),
            false => {
                self.frame(tree, file.map(|(file, _)| file.clone()), body.statements(), given, None)
            }
        };
        self.levels -= CALL_LEVELS;
        result
    }

    fn frame(
        &mut self,
        tree: &'a Tree,
        file: Option<Span>,
        statements: &'a [Stmt],
        given: Vec<(Text, Expr)>,
        previous: Option<(&'a Unit, Vec<(Text, Expr)>)>,
    ) -> Result<Expr> {
        let (exit, assigned) = ((self.label(), None), assigned(statements));
        self.scopes.push(Scope {
            tree,
            file,
            variables: Vec::new(),
            assigned,
            exit,
            loops: Vec::new(),
            previous,
        });
        self.cost += NODE_COST;
        let mut before = Vec::new();
        let declare = |(index, (name, value)): (u16, _)| {
            self.declare(name, value, Position::new(u16::MAX, index), &mut before)
        };
        let body = (1..).zip(given).try_for_each(declare).and_then(|()| self.block(statements));
        let (body, exit) = (body, self.scopes.pop().map(|scope| scope.exit));
        Ok(match (Expr::block(before, body?), exit) {
            // A constant that is returned at once is as good as one that is given.
            (Expr { op: Op::Jump(to, value), .. }, Some((label, _)))
                if to == label && value.constant().is_some() =>
            {
                *value
            }
            (body, Some((label, Some(returned)))) => {
                let ty = returned.join(&body.ty);
                Op::Labelled(label, Box::new(body)).typed(ty)
            }
            (body, _) => body,
        })
    }

    /// Works out each argument in turn, into `before`.
    pub(super) fn arguments(
        &mut self,
        args: &'a [Rhai],
        before: &mut Vec<Expr>,
    ) -> Result<Vec<Argument<'a>>> {
        let argument = |arg| match self.closure_literal(arg, before)? {
            Some(closure) => Ok(closure),
            None => self.expr(arg).map(|value| Argument::Value(self.pinned(value, before))),
        };
        args.iter().map(argument).collect()
    }

    /// Rhai writes a closure as a pointer to a function, with what it captures as first arguments.
    fn closure_literal(
        &mut self,
        expr: &'a Rhai,
        before: &mut Vec<Expr>,
    ) -> Result<Option<Argument<'a>>> {
        let (pointer, captured) = match expr {
            Rhai::Stmt(block)
                if let [Stmt::Share(_), Stmt::Expr(call)] = block.statements()
                    && let Rhai::FnCall(call, _) = &**call =>
            {
                (&call.args[0], &call.args[1..])
            }
            _ => (expr, &[][..]),
        };
        let Rhai::DynamicConstant(pointer, at) = pointer else { return Ok(None) };
        let tree = self.scope().tree;
        let Some(function) = pointer
            .read_lock::<FnPtr>()
            .and_then(|pointer| tree.function(pointer.fn_name(), captured.len() + 1))
        else {
            return Ok(None);
        };
        self.cost += NODE_COST * (3 + captured.len() as u64);
        let mut values = Vec::new();
        for variable in captured {
            let value = self.expr(variable)?;
            // Text, arrays and maps are shared with a closure, which would see a later assignment.
            let changes = matches!(variable, Rhai::Variable(name, ..) if self.scope().assigned.contains(name.1.as_str()));
            if changes && !value.ty.is_word() && !matches!(value.ty, Ty::Collection(_)) {
                return self
                    .refuse("a closure that uses text or an array that is assigned to", *at);
            }
            values.push(self.pinned(value, before));
        }
        Ok(Some(Argument::Closure(tree, function, values)))
    }

    pub(super) fn call(&mut self, call: &'a FnCallExpr, at: Position) -> Result<Expr> {
        self.cost += NODE_COST;
        let name = call.name.as_str();
        match (&call.args[..], call.op_token.is_some()) {
            ([x], true) => return self.expr(x).and_then(|x| self.unary(name, x, at)),
            ([x, y], true) if name != "contains" => {
                let (x, y) = (self.expr(x)?, self.expr(y)?);
                return self.operator(name, x, y, at);
            }
            _ if call.capture_parent_scope || call.args.iter().any(assigns) => {
                return self.refuse("this call", at);
            }
            _ => {}
        }
        let tree = match call.namespace.is_empty() {
            true => Some(self.scope().tree),
            false => self.sandbox.libraries.get(call.namespace.root()).map(|tree| &**tree),
        };
        if let Some((tree, function)) =
            tree.and_then(|tree| Some((tree, tree.function(name, call.args.len())?)))
        {
            let args = self.exprs(&call.args)?;
            return self.called_from(at, |lowerer| lowerer.inline(tree, function, args));
        }
        if let (true, "previous", []) = (call.namespace.is_empty(), name, &call.args[..])
            && let Some((unit, given)) = self.scope().previous.clone()
        {
            return self.called_from(at, |lowerer| lowerer.body(unit, given));
        }
        if !call.namespace.is_empty() {
            return self.refuse("this call", at);
        }

        // With no closure among them, the arguments can stay where they are.
        let mut before = Vec::new();
        let args = match call
            .args
            .iter()
            .any(|arg| matches!(arg, Rhai::Stmt(_) | Rhai::DynamicConstant(..)))
        {
            true => self.arguments(&call.args, &mut before)?,
            false => self.exprs(&call.args)?.into_iter().map(Argument::Value).collect(),
        };
        let result = self.native(name, args, at)?;
        Ok(Expr::block(before, result))
    }

    fn called_from(
        &mut self,
        at: Position,
        lower: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        self.path.push(at);
        let result = lower(self);
        self.path.pop();
        result
    }

    pub(super) fn method(
        &mut self,
        name: &str,
        this: Expr,
        mut args: Vec<Argument<'a>>,
        at: Position,
    ) -> Result<Expr> {
        if self.may_be_shadowed(name, args.len()) {
            return self.refuse("a script's function called as a method", at);
        }
        args.insert(0, Argument::Value(this));
        self.native(name, args, at)
    }

    /// Rhai looks among the functions of every caller before it looks at the host's and its own.
    fn may_be_shadowed(&self, name: &str, params: usize) -> bool {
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
    fn native(&mut self, name: &str, args: Vec<Argument<'a>>, at: Position) -> Result<Expr> {
        let first = if let Some(Argument::Value(first)) = args.first() {
            first.ty.present()
        } else {
            Ty::Any
        };
        let has_closure = args.iter().any(|arg| matches!(arg, Argument::Closure(..)));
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
                self.refuse(&format!("`{name}`, which a script defines too,"), at)
            }
            Some(function) => self.host_call(function, args, at),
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
            ("abs", 1, Ty::Int) => (builtins::abs, Ty::Int),
            ("abs", 1, Ty::Any) => (builtins::abs, Ty::Any),
            ("to_int", 1, _) => (builtins::to_int, Ty::Int),
            ("len", 1, Ty::Text | Ty::List(_)) => (builtins::len, Ty::Int),
            ("is_empty", 1, Ty::Text | Ty::List(_)) => (builtins::is_empty, Ty::Bool),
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
        args: Vec<Argument<'a>>,
        at: Position,
    ) -> Result<Expr> {
        if !self.writes && matches!(function.body, Body::Writes(_)) {
            return Ok(Expr::GIVE_UP);
        }
        let schema = &self.sandbox.schema;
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
                        lowerer
                            .called_from(at, |lowerer| lowerer.inline(tree, definition, captured))
                    });
                    closure = Some(Box::new(lowered?));
                }
                (Argument::Closure(..), _) | (_, Sig::Func) => {
                    return self.refuse("a closure that is not given straight to a collection", at);
                }
                (Argument::Value(name), Sig::Row(catalogue)) => {
                    let row = name.constant().and_then(|name| {
                        schema.resolve_row(schema.kind_named(catalogue).ok(), name).ok()
                    });
                    values.push(row.map_or(name, |row| self.constant(row.into())));
                }
                (Argument::Value(value), _) => values.push(value),
            }
        }

        let ty = result_type(function.returns, kind);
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
