//! Blocks, variables, branches and loops.

use rhai::{
    ASTFlags, ASTNode, BinaryExpr, Expr as Rhai, FlowControl, Ident, OpAssignment, Position, Stmt,
};
use rustc_hash::FxHashSet;

use super::{Lowerer, NODE_COST, Role, Variable, sketch, store};
use crate::{
    expr::{Arithmetic, Comparison, Expr, Label, Op, Ty},
    pack::{Result, Text, Type, Value},
};

/// A loop over a constant list this short is written out, so that its items are constants too.
const MAX_UNROLLED: usize = 4;

/// The variables that some statements assign to, and how many nodes were looked at.
pub(super) fn assigned(statements: &[Stmt]) -> (FxHashSet<Text>, usize) {
    let (mut names, mut nodes) = (FxHashSet::default(), 0);
    for statement in statements {
        statement.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
            if let Some(ASTNode::Stmt(Stmt::Assignment(assignment))) = path.last()
                && let Rhai::Variable(variable, ..) = &assignment.1.lhs
            {
                names.insert(variable.1.as_str().into());
            }
            nodes += 1;
            true
        });
    }
    (names, nodes)
}

impl<'a> Lowerer<'a> {
    pub(super) fn block(&mut self, statements: &'a [Stmt]) -> Result<Expr> {
        self.scoped(|lowerer| {
            let mut before = Vec::new();
            let mut result = Expr::UNIT;
            for (index, statement) in statements.iter().enumerate() {
                before.push(std::mem::replace(&mut result, Expr::UNIT));
                result = lowerer.statement(statement, &mut before)?;
                if result.ty == Ty::Never {
                    if index + 1 < statements.len() {
                        lowerer.unreached(|lowerer| lowerer.block(&statements[index + 1..]));
                    }
                    break;
                }
            }
            Ok(Expr::block(before, result))
        })
    }

    pub(super) fn scoped(&mut self, lower: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let known = self.scope().variables.len();
        let lowered = lower(self);
        self.scope().variables.truncate(known);
        lowered
    }

    /// Gives a name a value. One that is never assigned to again needs no local of its own.
    pub(super) fn declare(
        &mut self,
        name: Text,
        value: Expr,
        at: Position,
        before: &mut Vec<Expr>,
    ) -> Result<()> {
        if self.scope().variables.len() > 200 {
            self.refuse("so many variables", at)?;
        }
        // A body's `params` are a constant to Rhai.
        let is_fixed = self.scope().role != Role::Function && &*name == "params";
        let is_altered = !is_fixed && self.scope().flow.altered.contains(&name);
        let value = if is_altered { self.loosened(value) } else { value };
        let variable = if self.scope().assigned.contains(&name) {
            self.lose_sight_of(&value);
            let site = [&self.path[..], &[at]].concat();
            let (local, ty) = (
                self.local(),
                self.widened.get(&site).map_or(value.ty.clone(), |wider| wider.join(&value.ty)),
            );
            before.push(store(local, ty.clone(), value));
            Variable { name, value: Op::Local(local).typed(ty), site: Some(site) }
        } else {
            Variable { name, value: self.pinned(value, before), site: None }
        };
        self.scope().variables.push(variable);
        Ok(())
    }

    fn statement(&mut self, statement: &'a Stmt, before: &mut Vec<Expr>) -> Result<Expr> {
        let at = statement.position();
        self.count(at)?;
        match statement {
            Stmt::Noop(_) => Ok(Expr::UNIT),
            Stmt::Expr(expr) => self.expr(expr),
            Stmt::FnCall(call, at) => self.call(call, *at),
            Stmt::Block(block) => self.block(block.statements()),
            Stmt::Var(declaration, flags, _) => {
                let (name, value) = (declaration.0.as_str(), self.expr(&declaration.1)?);
                if flags.contains(ASTFlags::CONSTANT) && self.scope().assigned.contains(name) {
                    self.refuse("a constant with the name of a variable", at)?;
                }
                self.declare(name.into(), value, at, before).map(|()| Expr::UNIT)
            }
            Stmt::Assignment(assignment) => self.assignment(&assignment.0, &assignment.1),
            Stmt::If(flow, _) => {
                let test = self.test(&flow.expr)?;
                match test.constant() {
                    Some(Value::Bool(holds)) => {
                        let (taken, skipped) = if *holds {
                            (&flow.body, &flow.branch)
                        } else {
                            (&flow.branch, &flow.body)
                        };
                        self.unreached(|lowerer| lowerer.block(skipped.statements()));
                        self.block(taken.statements())
                    }
                    _ => Ok(Expr::choose(
                        test,
                        self.block(flow.body.statements())?,
                        self.block(flow.branch.statements())?,
                    )),
                }
            }
            Stmt::Switch(switch, _) if self.is_checking() => {
                self.any_switch(&switch.0, &switch.1, at)
            }
            Stmt::Switch(switch, _) => self.switch(&switch.0, &switch.1, at),
            Stmt::While(flow, _) => self.looped(|lowerer, out| {
                lowerer.repeat(|lowerer| {
                    let test = lowerer.test(&flow.expr)?;
                    if test.constant() == Some(&false.into()) {
                        lowerer.unreached(|lowerer| lowerer.loop_body(flow, out));
                        return Ok(jump(out, Expr::UNIT));
                    }
                    Ok(Expr::choose(test, lowerer.loop_body(flow, out)?, jump(out, Expr::UNIT)))
                })
            }),
            Stmt::For(parts, _) => self
                .looped(|lowerer, out| lowerer.for_loop(&parts.0, parts.1.as_ref(), &parts.2, out)),
            Stmt::BreakLoop(None, flags, _)
                if let Some(&(out, next)) = self.scope().loops.last() =>
            {
                if !flags.contains(ASTFlags::BREAK) {
                    return Ok(jump(next, Expr::UNIT));
                }
                self.note_break(out);
                Ok(jump(out, Expr::UNIT))
            }
            Stmt::Return(thrown, flags, _) if flags.contains(ASTFlags::BREAK) => {
                if let Some(thrown) = thrown.as_ref().filter(|_| self.is_checking()) {
                    self.expr(thrown)?;
                }
                Ok(Expr::GIVE_UP)
            }
            Stmt::Return(value, ..) => {
                let value = value.as_deref().map_or(Ok(Expr::UNIT), |value| self.expr(value))?;
                if self.is_checking() {
                    self.check_result(&value, Some(statement));
                    self.scope().flow.returned.push(sketch(value));
                    return Ok(Expr::GIVE_UP);
                }
                let (label, ty) = &mut self.scope().exit;
                *ty = Some(value.ty.join(ty.as_ref().unwrap_or(&Ty::Never)));
                Ok(jump(*label, value))
            }
            _ if self.is_checking() => self.unlowered_statement(statement),
            Stmt::TryCatch(..) => self.refuse("`try`", at),
            Stmt::Share(_) => {
                self.refuse("a closure that is not given straight to a collection", at)
            }
            _ => self.refuse("this kind of statement", at),
        }
    }

    fn assignment(
        &mut self,
        how: &'a OpAssignment,
        BinaryExpr { lhs, rhs }: &'a BinaryExpr,
    ) -> Result<Expr> {
        let operator = how.get_op_assignment_info().map(|info| info.5);
        let (at, value) = (how.position(), self.expr(rhs)?);
        self.cost += 2 * NODE_COST;
        let Rhai::Variable(variable, ..) = lhs else {
            return self.chain(lhs, Some((operator, value, rhs)));
        };
        let known =
            self.scope().variables.iter().rfind(|known| *known.name == *variable.1).cloned();
        let Some(Variable {
            value: old @ Expr { op: Op::Local(local), .. }, site: Some(site), ..
        }) = known
        else {
            return self.refuse("an assignment to this name", at);
        };
        let (ty, mut before) = (old.ty.clone(), Vec::new());
        let value = match operator {
            // The right side comes first, and might itself assign to the variable.
            Some(operator) if assigns(rhs) => {
                let value = self.pinned(value, &mut before);
                self.operator(operator, old, value, at)?
            }
            Some(operator) => self.operator(operator, old, value, at)?,
            None => value,
        };
        self.lose_sight_of(&value);
        if ty.join(&value.ty) != ty {
            let wider = self.widened.entry(site).or_insert(Ty::Never);
            *wider = wider.join(&ty).join(&value.ty);
        }
        Ok(Expr::block(before, store(local, ty, value)))
    }

    pub(super) fn looped(
        &mut self,
        lower: impl FnOnce(&mut Self, Label) -> Result<Expr>,
    ) -> Result<Expr> {
        let out = self.label();
        let turns = self.scoped(|lowerer| lower(lowerer, out))?;
        if self.is_checking() {
            return Ok(Op::GiveUp.typed(self.loop_type(out, &turns)));
        }
        Ok(Op::Labelled(out, Box::new(Expr::block(vec![turns], Expr::UNIT))).typed(Ty::Unit))
    }

    fn repeat(&mut self, turn: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let turn = self.turn(Ty::Unit, |lowerer, _| turn(lowerer))?;
        Ok(Op::Repeat(turn.cost, Box::new(turn.body)).typed(Ty::Never))
    }

    pub(super) fn loop_body(&mut self, flow: &'a FlowControl, out: Label) -> Result<Expr> {
        let next = self.label();
        self.scope().loops.push((out, next));
        let body = self.block(flow.body.statements());
        self.scope().loops.pop();
        Ok(Op::Labelled(next, Box::new(Expr::block(vec![body?], Expr::UNIT))).typed(Ty::Unit))
    }

    fn for_loop(
        &mut self,
        item: &Ident,
        counter: Option<&Ident>,
        flow: &'a FlowControl,
        out: Label,
    ) -> Result<Expr> {
        let mut before = Vec::new();
        let turns =
            counter.map(|counter| (counter, self.counter(self.constant(0.into()), &mut before)));
        let turn = |lowerer: &mut Self, value: Expr| {
            lowerer.scoped(|lowerer| {
                let mut before = Vec::new();
                lowerer.declare(item.as_str().into(), value, item.pos, &mut before)?;
                if let Some((name, turns)) = &turns {
                    let count = lowerer.step(turns, &mut before);
                    lowerer.declare(name.as_str().into(), count, name.pos, &mut before)?;
                }
                Ok(Expr::block(before, lowerer.loop_body(flow, out)?))
            })
        };

        if let Rhai::FnCall(range, _) = &flow.expr
            && let (".." | "..=", [from, to]) = (range.name.as_str(), &range.args[..])
        {
            let (from, to) = (self.expr(from)?, self.expr(to)?);
            if from.ty != Ty::Int || to.ty != Ty::Int {
                self.refuse("a range of what may not be whole numbers", flow.expr.position())?;
            }
            self.cost += 2 * NODE_COST;
            let (next, to) = (self.counter(from, &mut before), self.pinned(to, &mut before));
            let within = Op::Compare(
                if range.name == ".." { Comparison::Less } else { Comparison::AtMost },
                Box::new([next.clone(), to]),
            );
            let turns = self.repeat(|lowerer| {
                let mut before = Vec::new();
                let value = lowerer.step(&next, &mut before);
                Ok(Expr::choose(
                    within.typed(Ty::Bool),
                    Expr::block(before, turn(lowerer, value)?),
                    jump(out, Expr::UNIT),
                ))
            })?;
            return Ok(Expr::block(before, turns));
        }

        let items = self.expr(&flow.expr)?;
        self.check_loop(&items, &flow.expr);
        if items.constant().and_then(Value::as_list).is_some_and(<[_]>::is_empty) {
            self.unreached(|lowerer| turn(lowerer, super::UNKNOWN));
        }
        if let Some(items) =
            items.constant().and_then(Value::as_list).filter(|items| items.len() <= MAX_UNROLLED)
        {
            for item in items {
                self.cost += 2 * NODE_COST;
                let item = self.constant(item.clone());
                before.push(turn(self, item)?);
            }
            return Ok(Expr::block(before, Expr::UNIT));
        }
        let ty = match items.ty.present() {
            Ty::Collection(kind) => Ty::Entity(kind),
            Ty::List(item) => *item,
            Ty::Any | Ty::Never => Ty::Any,
            _ => self.refuse("a loop over this", flow.expr.position())?.ty,
        };
        let turn = self.turn(ty, turn)?;
        Ok(Expr::block(before, Op::Each(Box::new(items), Box::new(turn)).typed(Ty::Unit)))
    }

    /// A hidden whole number that a loop counts with.
    fn counter(&mut self, first: Expr, before: &mut Vec<Expr>) -> Expr {
        let local = self.local();
        before.push(store(local, Ty::Int, first));
        Op::Local(local).typed(Ty::Int)
    }

    /// Adds one to a counter, and gives what it was.
    fn step(&mut self, counter: &Expr, before: &mut Vec<Expr>) -> Expr {
        let was = self.counter(counter.clone(), before);
        let next =
            Op::Arithmetic(Arithmetic::Add, Box::new([counter.clone(), self.constant(1.into())]))
                .typed(Ty::Int);
        if let Op::Local(local) = counter.op {
            before.push(store(local, Ty::Int, next));
        }
        was
    }

    /// Rhai keeps only the hashes of the cases, so the subject's possible values must be known.
    fn switch(
        &mut self,
        subject: &'a Rhai,
        cases: &'a rhai::SwitchCasesCollection,
        at: Position,
    ) -> Result<Expr> {
        let subject = self.expr(subject)?;
        let choices = match &subject.op {
            Op::Const(Value::Text(text)) => vec![text.clone()],
            Op::Field(_, field)
                if let Type::Choice(choices) = &self.sandbox.schema[*field].domain.ty =>
            {
                choices.to_vec()
            }
            _ => return self.refuse("a `switch` on anything but a field with choices", at),
        };
        let mut arms = Vec::new();
        for choice in &choices {
            let case = self
                .sandbox
                .case_hash(choice)
                .map(|hash| cases.cases.get(&hash).map(|case| &case.blocks[..]));
            arms.push(match case {
                Some(None) => cases.def_case,
                Some(Some(&[arm]))
                    if matches!(cases.expressions[arm].lhs, Rhai::BoolConstant(true, _)) =>
                {
                    Some(arm)
                }
                _ => return self.refuse("a `switch` with a guard", at),
            });
        }
        let mut before = Vec::new();
        let subject = match subject.op {
            Op::Field(holder, field) => Some((self.pinned(*holder, &mut before), field)),
            _ => None,
        };
        let mut result = None;
        for (index, arm) in
            arms.iter().enumerate().filter(|(index, arm)| !arms[..*index].contains(arm))
        {
            let value = arm.map_or(Ok(Expr::UNIT), |arm| self.expr(&cases.expressions[arm].rhs))?;
            result = Some(match (result, &subject) {
                (Some(otherwise), Some((holder, field))) => {
                    let marked = arms.iter().map(|other| *other == arms[index]).collect();
                    Expr::choose(
                        Op::IsOneOf(Box::new(holder.clone()), *field, marked).typed(Ty::Bool),
                        value,
                        otherwise,
                    )
                }
                // The field is read even if every choice has the same arm, since reading it may fail.
                (_, Some((holder, field))) => Expr::block(
                    vec![
                        Op::IsOneOf(Box::new(holder.clone()), *field, vec![true; arms.len()])
                            .typed(Ty::Bool),
                    ],
                    value,
                ),
                _ => value,
            });
        }
        Ok(Expr::block(before, result.unwrap_or(Expr::UNIT)))
    }
}

/// Whether an expression has an assignment anywhere in it.
pub(super) fn assigns(expr: &Rhai) -> bool {
    !expr.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
        !matches!(path.last(), Some(ASTNode::Stmt(Stmt::Assignment(_))))
    })
}

fn jump(label: Label, value: Expr) -> Expr {
    Op::Jump(label, Box::new(value)).typed(Ty::Never)
}
