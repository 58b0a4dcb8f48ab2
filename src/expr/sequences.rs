//! Code for blocks and branches. Nested blocks become one list of steps, and a jump that ends
//! what it jumps out of becomes a plain result, since each closure called costs time.

use super::{
    Expr, Label, Op,
    compile::{Compiler, Home},
    fields::{Operand, Word},
    frame::{Code, code},
    test::Test,
};

enum Step<T> {
    Do(Code<u64>),
    Store(usize, Word),
    When(Test, Code<u64>),
    EndIf(Test, Code<T>),
}

/// Where some code's result goes.
pub(super) struct Ending<'a, T> {
    /// A label whose jumps go there too.
    pub label: Option<Label>,
    /// Compiles a result that is neither a block nor a branch.
    pub result: &'a dyn Fn(&mut Compiler, &Expr) -> Code<T>,
}

impl<T> Ending<'_, T> {
    fn is_reached_by(&self, expr: &Expr) -> bool {
        match &expr.op {
            Op::Block(items) => items.last().is_some_and(|last| self.is_reached_by(last)),
            op => matches!(op, Op::Jump(to, _) if Some(*to) == self.label),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn sequence<T: 'static>(&mut self, expr: &Expr, ending: &Ending<T>) -> Code<T> {
        match &expr.op {
            Op::Jump(to, value) if Some(*to) == ending.label => self.sequence(value, ending),
            Op::Block(_) | Op::If(_) => self.scope(|compiler| compiler.steps(expr, ending)),
            _ => (ending.result)(self, expr),
        }
    }

    fn steps<T: 'static>(&mut self, mut expr: &Expr, ending: &Ending<T>) -> Code<T> {
        let mut steps = Vec::new();
        loop {
            expr = self.lead_up_to(expr, ending, &mut steps);
            let Op::If(parts) = &expr.op else { break };
            steps.push(Step::EndIf(self.test(&parts[0]), self.sequence(&parts[1], ending)));
            expr = &parts[2];
        }
        let last = self.sequence(expr, ending);
        if steps.is_empty() {
            return last;
        }
        code(move |access, frame| {
            for step in &steps {
                match step {
                    Step::Do(code) => _ = code(access, frame)?,
                    Step::Store(slot, word) => *frame.word(*slot) = word.get(access, frame)?,
                    Step::When(test, code) if test.passes(access, frame)? => {
                        _ = code(access, frame)?
                    }
                    Step::EndIf(test, code) if test.passes(access, frame)? => {
                        return code(access, frame);
                    }
                    Step::When(..) | Step::EndIf(..) => {}
                }
            }
            last(access, frame)
        })
    }

    /// Adds the statements of a block, and gives its result.
    fn lead_up_to<'e, T: 'static>(
        &mut self,
        mut expr: &'e Expr,
        ending: &Ending<T>,
        steps: &mut Vec<Step<T>>,
    ) -> &'e Expr {
        while let Op::Block(items) = &expr.op {
            let Some((last, before)) = items.split_last() else { return &Expr::GIVE_UP };
            before.iter().for_each(|item| self.step(item, ending, steps));
            expr = last;
        }
        expr
    }

    fn step<T: 'static>(&mut self, expr: &Expr, ending: &Ending<T>, steps: &mut Vec<Step<T>>) {
        match &expr.op {
            Op::Const(_) | Op::Local(_) => {}
            Op::Alive(entity) if self.is_subject(entity) => {}
            Op::Block(_) => self.scope(|compiler| {
                let last = compiler.lead_up_to(expr, ending, steps);
                compiler.step(last, ending, steps);
            }),
            Op::Store(local, ty, value) if let Home::Word(slot) = self.declare(*local, ty) => {
                self.scope(|compiler| {
                    let value = compiler.lead_up_to(value, ending, steps);
                    steps.push(Step::Store(slot, compiler.operand(value, ty)));
                });
            }
            Op::If(parts) if parts[2].constant().is_some() => {
                let test = self.test(&parts[0]);
                steps.push(match ending.is_reached_by(&parts[1]) {
                    true => Step::EndIf(test, self.sequence(&parts[1], ending)),
                    false => Step::When(test, self.statement(&parts[1])),
                });
            }
            _ => steps.push(Step::Do(self.statement(expr))),
        }
    }
}
