//! Calls, and the inlining of a script's own functions.

use rhai::{Expr as Rhai, FnCallExpr, FnPtr, Position, ScriptFuncDef, ScriptFuncPayload, Stmt};

use super::{
    CALL_LEVELS, Flow, Lowerer, NODE_COST, Role, Scope, Spot, UNKNOWN,
    inspect::{Claim, altered, sketch},
    statements::{assigned, assigns},
};
use crate::{
    expr::{Expr, Op, Ty},
    host::Sig,
    pack::{Error, Result, Span, Text},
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

impl Argument<'_> {
    pub fn value(&self) -> Option<&Expr> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    pub fn ty(&self) -> Ty {
        self.value().map_or(Ty::Opaque(Sig::Func.noun()), |value| value.ty.clone())
    }
}

/// Whether any of some arguments may be a closure.
pub(super) fn has_closure(args: &[Rhai]) -> bool {
    args.iter().any(|arg| matches!(arg, Rhai::Stmt(_) | Rhai::DynamicConstant(..)))
}

/// A call as it is written.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub name: &'a str,
    pub at: Position,
    /// The arguments in its brackets.
    pub written: &'a [Rhai],
}

impl<'a> Call<'a> {
    pub fn of(call: &'a FnCallExpr, at: Position) -> Self {
        Self { name: &call.name, at, written: &call.args }
    }

    /// Whether the first of so many arguments stands before a dot.
    pub fn is_method(&self, args: usize) -> bool {
        args > self.written.len()
    }

    pub fn argument(&self, index: usize, args: usize) -> Spot<'a> {
        let written = index.checked_sub(usize::from(self.is_method(args)));
        written.and_then(|index| self.written.get(index)).map_or(Spot::token(self.at), Spot::whole)
    }
}

impl<'a> Lowerer<'a> {
    /// Lowers a script's body, with its variables.
    pub(super) fn body(&mut self, unit: &'a Unit, given: Vec<(Text, Expr)>) -> Result<Expr> {
        let previous = unit.previous.as_deref().map(|previous| (previous, given.clone()));
        let statements = unit.tree.ast.statements();
        self.frame((Role::Body, &unit.tree), Some(unit.span.clone()), statements, given, previous)
    }

    pub(super) fn inline(
        &mut self,
        tree: &'a Tree,
        function: &'a ScriptFuncDef,
        args: Vec<Expr>,
    ) -> Result<Expr> {
        let ScriptFuncPayload::Statements(body) = &function.body;
        let role = if function.name.contains('$') { Role::Closure } else { Role::Function };
        let levels = if role == Role::Closure { CALL_LEVELS } else { 1 };
        self.levels += levels;
        self.most_levels = self.most_levels.max(self.levels);
        // Two files can have a closure of one name.
        let file =
            self.file().filter(|_| role == Role::Closure).or(self.file_of(tree, function)).cloned();
        file.iter().for_each(|file| self.note_call(file, function));
        let given = function.params.iter().map(|name| name.as_str().into()).zip(args).collect();
        let is_again = |scope: &Scope| std::ptr::eq(scope.statements, body.statements());
        let is_too_deep = self.levels + CALL_LEVELS > MAX_CALL_LEVELS;
        let result = match is_too_deep || self.is_checking() && self.scopes.iter().any(is_again) {
            true => self.refuse("recursion, or so deep a call,", body.position()),
            false => self.frame((role, tree), file, body.statements(), given, None),
        };
        self.levels -= levels;
        result
    }

    fn file_of(&self, tree: &Tree, function: &ScriptFuncDef) -> Option<&'a Span> {
        let key = faults::function_key(&tree.source, &function.name);
        self.sandbox.places.functions.get(&key).map(|(file, _)| file)
    }

    fn frame(
        &mut self,
        (role, tree): (Role, &'a Tree),
        file: Option<Span>,
        statements: &'a [Stmt],
        given: Vec<(Text, Expr)>,
        previous: Option<(&'a Unit, Vec<(Text, Expr)>)>,
    ) -> Result<Expr> {
        let (exit, (assigned, nodes)) = ((self.label(), None), assigned(statements));
        if !self.has_time_for(nodes / 4) {
            return Err(self.refusal("so long a script", Position::START));
        }
        let altered =
            if self.is_checking() { altered(tree, statements) } else { Default::default() };
        self.scopes.push(Scope {
            role,
            statements,
            given: given.len(),
            calling: None,
            flow: Flow { altered, ..Flow::default() },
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
        body.iter().for_each(|body| self.check_result(body, statements.last()));
        let (exit, flow) = self.scopes.pop().map(|scope| (scope.exit, scope.flow)).unzip();
        Ok(match (Expr::block(before, body?), exit) {
            (body, _) if self.is_checking() => {
                let returned = flow.into_iter().flat_map(|flow| flow.returned);
                sketch(returned.fold(body, |one, other| Expr::choose(UNKNOWN, one, other)))
            }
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
    pub(super) fn closure_literal(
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
            .and_then(|pointer| tree.closure(pointer.fn_name()))
            .filter(|function| self.is_checking() || function.params.len() == captured.len() + 1)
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
                self.refuse("a closure that uses text or an array that is assigned to", *at)?;
            }
            values.push(self.pinned(value, before));
        }
        Ok(Some(Argument::Closure(tree, function, values)))
    }

    pub(super) fn call(&mut self, call: &'a FnCallExpr, at: Position) -> Result<Expr> {
        self.cost += NODE_COST;
        let name = call.name.as_str();
        match (&call.args[..], call.op_token.is_some()) {
            ([x], true) if name == "!" => return Ok(self.test(x)?.negated()),
            ([x], true) => return self.expr(x).and_then(|x| self.unary(name, x, at)),
            ([one, other], true) if name != "contains" => {
                let is_meant_whole = self.is_meant_whole(at);
                let (x, y) = (self.expr(one)?, self.expr(other)?);
                self.check_comparison(name, [(&x, one), (&y, other)], at);
                if name == "/" && !is_meant_whole {
                    self.check_division(&x, &y, at);
                }
                return self.operator(name, x, y, at);
            }
            // Such a function sees its caller's variables, and may change them.
            _ if call.capture_parent_scope => return self.refuse("this call", at),
            _ if call.args.iter().any(assigns) => drop(self.refuse("this call", at)?),
            ([only], false) => self.note_truncation(name, only),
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
            return self.called_from(at, &call.args, |lowerer| {
                lowerer.remembered(function, args, |lowerer, args| {
                    lowerer.inline(tree, function, args)
                })
            });
        }
        if let (true, "previous", []) = (call.namespace.is_empty(), name, &call.args[..]) {
            if let Some((unit, given)) = self.scope().previous.clone() {
                return self.called_from(at, &[], |lowerer| lowerer.body(unit, given));
            } else if self.scope().role == Role::Body {
                let error = Error::new("no earlier pack has a script at this path");
                self.judge(&Spot::token(at), Err((Claim::Fails, error)));
            }
        }
        if !call.namespace.is_empty() {
            self.refuse("this call", at)?;
            let args = self.arguments(&call.args, &mut Vec::new())?;
            return self.unfollowed("", args);
        }

        // With no closure among them, the arguments can stay where they are.
        let mut before = Vec::new();
        let args = match has_closure(&call.args) {
            true => self.arguments(&call.args, &mut before)?,
            false => self.exprs(&call.args)?.into_iter().map(Argument::Value).collect(),
        };
        let result = self.native(Call::of(call, at), args)?;
        Ok(Expr::block(before, result))
    }

    pub(super) fn called_from(
        &mut self,
        at: Position,
        args: &'a [Rhai],
        lower: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        self.path.push(at);
        self.scope().calling = Some((at, args));
        let result = lower(self);
        self.path.pop();
        result
    }

    pub(super) fn method(
        &mut self,
        call: Call<'a>,
        this: Expr,
        mut args: Vec<Argument<'a>>,
    ) -> Result<Expr> {
        let is_shadowed = self.may_be_shadowed(call.name, args.len());
        args.insert(0, Argument::Value(this));
        if is_shadowed {
            self.refuse("a script's function called as a method", call.at)?;
            return self.unfollowed("", args);
        }
        self.native(call, args)
    }
}
