//! Follows types through the code that is never lowered, or never reached.

use rhai::{Expr as Rhai, FlowControl, Position, Stmt, SwitchCasesCollection};

use super::{Depth, Spot, UNKNOWN, spots::Cut};
use crate::{
    expr::{Expr, Label, Op, Ty},
    pack::{Result, Text, Value},
    script::{
        lower::{Argument, Lowerer},
        tokens::Class,
    },
};

impl<'a> Lowerer<'a> {
    /// Reads code that cannot run with these params and kinds, for its slips and what it names.
    /// Nothing in it bears on the rest, so the errors are the same whether it is read or not.
    pub fn unreached(&mut self, read: impl FnOnce(&mut Self) -> Result<Expr>) {
        let Some(notes) = self.notes.as_ref().filter(|notes| notes.inspector.depth > Depth::Errors)
        else {
            return;
        };
        let noted = (notes.row_reads, notes.undecided, notes.broken.clone(), notes.returns);
        let (widened, nodes, scope) = (self.widened.clone(), self.nodes, self.scope());
        let flow = (scope.exit.clone(), scope.flow.clone());
        // Too long a stretch is left unread.
        drop(self.excused(read));
        (self.widened, self.nodes) = (widened, nodes);
        let scope = self.scope();
        (scope.exit, scope.flow) = flow;
        if let Some(notes) = &mut self.notes {
            (notes.row_reads, notes.undecided, notes.broken, notes.returns) = noted;
        }
    }

    fn excused(&mut self, read: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let was = self.notes.as_mut().map(|notes| std::mem::replace(&mut notes.is_excused, true));
        let value = read(self);
        self.notes.iter_mut().zip(was).for_each(|(notes, was)| notes.is_excused = was);
        value
    }

    /// What decides a branch.
    pub fn decider(&mut self, expr: &'a Rhai) -> Result<Expr> {
        let undecided = |lowerer: &Self| lowerer.notes.as_ref().map(|notes| notes.undecided);
        let (before, value) = (undecided(self), self.expr(expr)?);
        if self.is_checking() && value.constant().is_none() {
            // It may really be the same every time, and then one branch is never taken.
            self.scope().flow.may_be_unreachable |= undecided(self) != before;
            self.scope().flow.has_branched = true;
        }
        Ok(value)
    }

    /// The result of a call that is not followed.
    pub fn unfollowed(&mut self, name: &str, args: Vec<Argument<'a>>) -> Result<Expr> {
        let constants =
            args.iter().all(|arg| arg.value().is_some_and(|it| it.constant().is_some()));
        // Arrays have these with the meaning that they have for collections.
        let is_listed = self.sandbox.api.functions.iter().any(|function| function.name == name);
        let item = match args.first().and_then(Argument::value).map(|first| first.ty.present()) {
            Some(Ty::List(item)) if is_listed && *item != Ty::Never => *item,
            _ => Ty::Any,
        };
        if let Some(notes) = &mut self.notes {
            notes.undecided += usize::from(constants && !args.is_empty());
            notes.reading.is_open |= name == "previous";
        }
        for arg in args {
            match arg {
                Argument::Value(value) => self.lose_sight_of(&value),
                Argument::Closure(tree, function, mut given) => {
                    let own = function.params.len().saturating_sub(given.len());
                    let ty = if own == 1 { item.clone() } else { Ty::Any };
                    given.resize(function.params.len(), Expr { ty, ..UNKNOWN });
                    self.called_from(function.body.start_position(), &[], |lowerer| {
                        lowerer.inline(tree, function, given)
                    })?;
                }
            }
        }
        Ok(UNKNOWN)
    }

    pub fn unlowered_statement(&mut self, statement: &'a Stmt) -> Result<Expr> {
        match statement {
            Stmt::TryCatch(flow, at) => {
                self.excused(|lowerer| lowerer.block(flow.body.statements()))?;
                self.scoped(|lowerer| {
                    if let Rhai::Variable(name, ..) = &flow.expr {
                        lowerer.declare(name.1.as_str().into(), UNKNOWN, *at, &mut Vec::new())?;
                    }
                    lowerer.block(flow.branch.statements())
                })?;
            }
            Stmt::Do(flow, ..) => drop(self.looped(|lowerer, out| lowerer.do_loop(flow, out))?),
            Stmt::BreakLoop(Some(value), ..) => {
                self.expr(value)?;
                let loops = self.scope().loops.clone();
                loops.last().into_iter().for_each(|(out, _)| self.note_break(*out));
                return Ok(Expr::GIVE_UP);
            }
            _ => {}
        }
        Ok(UNKNOWN)
    }

    fn do_loop(&mut self, flow: &'a FlowControl, out: Label) -> Result<Expr> {
        self.loop_body(flow, out)?;
        self.test(&flow.expr)
    }

    pub fn note_break(&mut self, out: Label) {
        self.notes.iter_mut().for_each(|notes| notes.broken.push(out));
    }

    /// What a loop gives: anything if it is broken out of, since `break` may carry a value.
    pub fn loop_type(&self, out: Label, turns: &Expr) -> Ty {
        match (&self.notes, &turns.op) {
            (Some(notes), _) if notes.broken.contains(&out) => Ty::Any,
            (Some(_), Op::Repeat(_, turn)) if matches!(&turn.op, Op::If(parts) if parts[0].constant() == Some(&true.into())) => {
                Ty::Never
            }
            _ => Ty::Unit,
        }
    }

    /// A `switch` on anything, with or without guards.
    pub fn any_switch(
        &mut self,
        written: &'a Rhai,
        cases: &'a SwitchCasesCollection,
        at: Position,
    ) -> Result<Expr> {
        let subject = self.decider(written)?;
        let texts = match (subject.constant(), &subject.ty) {
            (Some(Value::Text(text)), _) => Some(std::slice::from_ref(text)),
            (None, Ty::Choice(choice)) => Some(&choice.1[..]),
            _ => None,
        };
        let hashes = texts.and_then(|texts| self.case_hashes(texts));
        self.scope().flow.may_be_unreachable |= subject.constant().is_some() && hashes.is_none();
        self.check_cases(&subject, written, cases, at);

        let is_sure =
            |arm: &usize| matches!(cases.expressions[*arm].lhs, Rhai::BoolConstant(true, _));
        let mut taken = Vec::new();
        match hashes {
            Some(hashes) => {
                for hash in hashes {
                    let arms = cases.cases.get(&hash).map_or(&[][..], |case| &case.blocks);
                    taken.extend(arms.iter().copied().map(Some));
                    taken.extend((!arms.iter().any(is_sure)).then_some(cases.def_case));
                }
            }
            None => taken.extend((0..cases.expressions.len()).map(Some).chain([cases.def_case])),
        }
        let mut result = taken.contains(&None).then_some(Expr::UNIT);
        for (index, arm) in cases.expressions.iter().enumerate() {
            if !taken.contains(&Some(index)) {
                self.unreached(|lowerer| {
                    lowerer.test(&arm.lhs).and_then(|_| lowerer.expr(&arm.rhs))
                });
                continue;
            }
            if self.test(&arm.lhs)?.constant() == Some(&false.into()) {
                self.unreached(|lowerer| lowerer.expr(&arm.rhs));
                continue;
            }
            let value = self.expr(&arm.rhs)?;
            result = Some(match result {
                Some(other) => Expr::choose(UNKNOWN, value, other),
                None => value,
            });
        }
        Ok(result.unwrap_or(Expr::UNIT))
    }

    fn case_hashes(&self, texts: &[Text]) -> Option<Vec<u64>> {
        texts.iter().map(|text| self.notes.as_ref()?.inspector.case_hash(text)).collect()
    }

    /// Compares the subject with each case that is text. Rhai keeps only their hashes, so they are
    /// read from the file, unless the hashes show that all is well.
    fn check_cases(
        &mut self,
        subject: &Expr,
        written: &'a Rhai,
        cases: &SwitchCasesCollection,
        at: Position,
    ) {
        let ty = if let Ty::Maybe(inner) = &subject.ty { inner } else { &subject.ty };
        let known = match ty {
            Ty::Choice(choice) => self.case_hashes(&choice.1).unwrap_or_default(),
            Ty::Any | Ty::Never | Ty::Unit | Ty::Text => return,
            _ => Vec::new(),
        };
        let Some(file) = self.file().filter(|_| !self.is_parameter(written)) else { return };
        if cases.cases.keys().all(|hash| known.contains(hash)) {
            return self.judge(&Spot::token(at), Ok(()));
        }
        let texts: Option<Vec<_>> = Cut::of(file, |cut| {
            let tokens = &cut.tokens;
            let mut after = tokens.outermost(cut.index(at)? + 1..tokens.list.len());
            let arms = after.find(|index| tokens.symbol(*index) == "{")?;
            let is_case = |index: &usize| {
                tokens.is(*index, Class::Text)
                    && matches!(tokens.symbol(index + 1), "=>" | "|" | "if")
                    && matches!(tokens.symbol(index - 1), "{" | "}" | "," | "|")
            };
            tokens.outermost(tokens.inside(arms)).filter(is_case).map(|it| cut.word(it)).collect()
        });
        for text in texts.unwrap_or_default() {
            let verdict = self.case_verdict(subject, text.text());
            if let Err((claim, error)) = verdict {
                self.judge(&Spot::token(at), Err((claim, error.at(&text))));
            }
        }
    }
}
