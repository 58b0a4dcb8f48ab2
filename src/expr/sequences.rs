//! Code for blocks, branches, loops and jumps. However they nest, they become one list of steps,
//! since each closure called costs time.

use super::{
    Expr, Label, Op, Ty,
    compile::{Compiler, Form, Home, give_up},
    fields::{Holder, Operand, Word},
    frame::{Access, Code, Flow, Frame, Stop, code},
    test::Test,
};
use crate::pack::Value;

#[repr(u8)]
enum Step<T> {
    Do(Code<u64>),
    Store(usize, Word),
    Compute(usize, Code<u64>),
    Keep(usize, Code<Value>),
    Charge(u64),
    Go(Mark),
    GoIf(Test, Mark),
    GoIfGives(Code<u64>, bool, Mark),
    End(Code<T>),
    /// Jumps to a label of a sequence that this one is within.
    Leave(Label),
}

/// A place among the steps: its number while they are being written, and then its index.
type Mark = usize;

/// Where an expression's value goes.
#[derive(Clone)]
pub(super) enum Goal {
    Nowhere,
    Home(Home, Ty),
    /// It is the result of the sequence, as this type.
    Result(Ty),
}

#[inline(always)]
fn run<T: Default>(
    steps: &[Step<T>],
    first: usize,
    access: &mut Access,
    frame: &mut Frame,
) -> Flow<T> {
    let from = |index: usize| steps.get(index..).unwrap_or_default().iter();
    let mut rest = from(first);
    while let Some(step) = rest.next() {
        match step {
            Step::Do(code) => _ = code(access, frame)?,
            Step::Store(slot, word) => *frame.word(*slot) = word.get(access, frame)?,
            Step::Compute(slot, code) => *frame.word(*slot) = code(access, frame)?,
            Step::Keep(slot, code) => {
                let value = code(access, frame)?;
                frame.keep(*slot, value);
            }
            Step::Charge(cost) => access.host().meter.charge(*cost)?,
            Step::Go(index) => rest = from(*index),
            Step::GoIf(test, index) if test.passes(access, frame)? => rest = from(*index),
            Step::GoIfGives(code, answer, index) if (code(access, frame)? != 0) == *answer => {
                rest = from(*index)
            }
            Step::GoIf(..) | Step::GoIfGives(..) => {}
            Step::End(code) => return code(access, frame),
            Step::Leave(label) => {
                frame.jumping = Some(*label);
                return Err(Stop);
            }
        }
    }
    Ok(T::default())
}

impl Expr {
    /// Whether it is for a sequence to compile.
    pub(super) fn is_sequence(&self) -> bool {
        use Op::{Block, If, Jump, Labelled, Repeat, Store};
        matches!(self.op, Block(_) | If(_) | Labelled(..) | Jump(..) | Repeat(..) | Store(..))
    }
}

impl Compiler<'_> {
    pub(super) fn sequence<T: Form>(&mut self, expr: &Expr, goal: &Goal) -> Code<T> {
        let (steps, marks, labels, landings) = Default::default();
        let mut writer = Writer { compiler: self, steps, marks, labels, landings };
        writer.scope(|writer| writer.emit(expr, goal));
        writer.finish()
    }
}

struct Writer<'a, 'c, T> {
    compiler: &'a mut Compiler<'c>,
    steps: Vec<Step<T>>,
    /// The index of each mark.
    marks: Vec<usize>,
    /// The labels that it is within, where each leads, and where its value goes.
    labels: Vec<(Label, Mark, Goal)>,
    /// Where it goes on after a sequence within it has jumped to one of its labels.
    landings: Vec<(Label, Mark)>,
}

impl<T: Form> Writer<'_, '_, T> {
    fn scope(&mut self, write: impl FnOnce(&mut Self)) {
        let outer = self.compiler.next;
        write(self);
        self.compiler.next = outer;
    }

    fn mark(&mut self) -> Mark {
        self.marks.push(0);
        self.marks.len() - 1
    }

    fn place(&mut self, mark: Mark) {
        self.marks[mark] = self.steps.len();
    }

    /// Goes to a mark, unless the last expression has ended the sequence.
    fn leave_for(&mut self, mark: Mark, goal: &Goal) {
        self.steps.extend((!matches!(goal, Goal::Result(_))).then_some(Step::Go(mark)));
    }

    fn emit(&mut self, expr: &Expr, goal: &Goal) {
        match &expr.op {
            Op::Block(items) => self.block(items, |writer, last| writer.emit(last, goal)),
            Op::If(parts) => {
                let (otherwise, past) = (self.mark(), self.mark());
                self.branch(&parts[0], false, otherwise);
                self.emit(&parts[1], goal);
                self.leave_for(past, goal);
                self.place(otherwise);
                self.emit(&parts[2], goal);
                self.place(past);
            }
            Op::Labelled(label, body) => self.scope(|writer| writer.labelled(*label, body, goal)),
            Op::Jump(label, value) => self.jump(*label, value),
            Op::Repeat(cost, body) => {
                let again = self.mark();
                self.place(again);
                self.steps.push(Step::Charge(*cost));
                self.emit(body, &Goal::Nowhere);
                self.steps.push(Step::Go(again));
            }
            Op::Store(local, ty, value) => {
                let home = self.compiler.declare(*local, ty);
                self.emit(value, &Goal::Home(home, ty.clone()));
                self.emit(&Expr::UNIT, goal);
            }
            _ => {
                let step = self.step(expr, goal);
                self.steps.extend(step);
            }
        }
    }

    fn step(&mut self, expr: &Expr, goal: &Goal) -> Option<Step<T>> {
        let compiler = &mut *self.compiler;
        Some(match goal {
            Goal::Nowhere => Step::Do(compiler.effect(expr)?),
            Goal::Home(Home::Word(slot), ty) => match compiler.operand(expr, ty) {
                Word::Other(Holder::Other(code)) => Step::Compute(*slot, code),
                word => Step::Store(*slot, word),
            },
            Goal::Home(Home::Value(slot), _) => Step::Keep(*slot, compiler.value(expr)),
            Goal::Home(Home::Captured(_), _) => Step::Do(give_up()),
            Goal::Result(ty) => Step::End(T::compile(compiler, expr, ty)),
        })
    }

    fn block(&mut self, items: &[Expr], result: impl FnOnce(&mut Self, &Expr)) {
        let (last, before) = items.split_last().unwrap_or((&Expr::GIVE_UP, &[]));
        self.scope(|writer| {
            before.iter().for_each(|item| writer.emit(item, &Goal::Nowhere));
            result(writer, last);
        });
    }

    fn labelled(&mut self, label: Label, body: &Expr, goal: &Goal) {
        let (past, landing) = (self.mark(), self.mark());
        // A sequence within this one cannot give this one's result, so it leaves that in a variable.
        let carried = match goal {
            Goal::Result(ty) => Goal::Home(self.compiler.allocate(T::IS_WORD), ty.clone()),
            _ => goal.clone(),
        };
        self.compiler.labels.insert(label, carried.clone());
        self.labels.push((label, past, goal.clone()));
        self.emit(body, goal);
        self.labels.pop();
        if self.compiler.left_for.contains(&label) {
            self.landings.push((label, landing));
            self.place(landing);
            if let (Goal::Result(_), Goal::Home(home, _)) = (goal, carried) {
                self.steps.push(Step::End(T::load(home)));
            }
        }
        self.place(past);
    }

    fn jump(&mut self, label: Label, value: &Expr) {
        if let Some((_, past, goal)) = self.labels.iter().rfind(|own| own.0 == label).cloned() {
            self.emit(value, &goal);
            return self.leave_for(past, &goal);
        }
        let goal = self.compiler.labels.get(&label).cloned().unwrap_or(Goal::Nowhere);
        self.emit(value, &goal);
        self.compiler.left_for.insert(label);
        self.steps.push(Step::Leave(label));
    }

    /// Goes to a mark if a test gives an answer, and otherwise on to the next step.
    fn branch(&mut self, test: &Expr, answer: bool, to: Mark) {
        match &test.op {
            Op::Const(Value::Bool(flag)) => {
                self.steps.extend((*flag == answer).then_some(Step::Go(to)));
            }
            Op::Not(inner) => self.branch(inner, !answer, to),
            Op::And(parts) | Op::Or(parts) if let Some((last, before)) = parts.split_last() => {
                let (deciding, past) = (matches!(test.op, Op::Or(_)), self.mark());
                let decided = if deciding == answer { to } else { past };
                before.iter().for_each(|part| self.branch(part, deciding, decided));
                self.branch(last, answer, to);
                self.place(past);
            }
            Op::Block(items) => self.block(items, |writer, last| writer.branch(last, answer, to)),
            Op::If(parts) => {
                let (otherwise, past) = (self.mark(), self.mark());
                self.branch(&parts[0], false, otherwise);
                self.branch(&parts[1], answer, to);
                self.steps.push(Step::Go(past));
                self.place(otherwise);
                self.branch(&parts[2], answer, to);
                self.place(past);
            }
            _ if test.is_sequence() => self.scope(|writer| {
                let home = writer.compiler.allocate(true);
                writer.emit(test, &Goal::Home(home, Ty::Bool));
                writer.steps.push(Step::GoIf(Test::of_variable(home).giving(answer), to));
            }),
            _ => self.steps.push(Step::GoIf(self.compiler.test(test).giving(answer), to)),
        }
    }

    fn finish(self) -> Code<T> {
        let Self { steps, marks, landings, .. } = self;
        // A step that leads to the next is dropped, and one that leads to another `Go` goes all the way.
        let onward = |mut index: usize| {
            for _ in 0..steps.len() {
                let Some(Step::Go(mark)) = steps.get(index) else { break };
                index = marks[*mark];
            }
            index
        };
        let is_kept: Vec<_> = (0..steps.len())
            .map(|index| !matches!(steps[index], Step::Go(mark) if marks[mark] == index + 1))
            .collect();
        let mut kept_before = vec![0];
        is_kept.iter().zip(0..).for_each(|(is_kept, index)| {
            kept_before.push(kept_before[index] + usize::from(*is_kept));
        });
        let indexes: Vec<_> = marks.iter().map(|index| kept_before[onward(*index)]).collect();
        let resolve = |(step, is_kept): (_, bool)| {
            is_kept.then(|| match step {
                Step::Go(mark) => Step::Go(indexes[mark]),
                Step::GoIf(test, mark) => match test.into_code() {
                    Ok((code, answer)) => Step::GoIfGives(code, answer, indexes[mark]),
                    Err(test) => Step::GoIf(test, indexes[mark]),
                },
                other => other,
            })
        };
        let steps: Box<[_]> = steps.into_iter().zip(is_kept).filter_map(resolve).collect();
        if landings.is_empty() {
            return code(move |access, frame| run(&steps, 0, access, frame));
        }
        code(move |access, frame| {
            let mut first = 0;
            loop {
                let result = run(&steps, first, access, frame);
                let landing = landings.iter().find(|(label, _)| frame.jumping == Some(*label));
                let Some((_, mark)) = landing else { return result };
                (first, frame.jumping) = (indexes[*mark], None);
            }
        })
    }
}
