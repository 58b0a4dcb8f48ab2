//! Remembers the calls in which nothing was wrong. Most rows call the same few library functions
//! with the same types, and every load would otherwise walk them again for each.

use rhai::ScriptFuncDef;
use rustc_hash::FxHashMap;

use super::Notes;
use crate::{
    expr::{Expr, Op, Ty},
    pack::{KindId, Result, Value},
    script::lower::Lowerer,
};

/// By the function's address.
pub(super) type Calls = FxHashMap<usize, Vec<(Question, Answer)>>;

#[derive(PartialEq)]
pub(super) struct Question {
    args: Vec<(Ty, Option<Value>)>,
    writes: bool,
    catalogue: Option<KindId>,
}

#[derive(Clone)]
pub(super) struct Answer {
    result: Expr,
    row_reads: usize,
    undecided: usize,
}

impl Notes<'_> {
    /// What a call leaves behind that only walking it again could.
    fn traces(&self) -> (usize, usize, bool) {
        (self.found.findings.len(), self.reading.names.len(), self.reading.is_open)
    }
}

impl Lowerer<'_> {
    pub fn remembered(
        &mut self,
        function: &ScriptFuncDef,
        args: Vec<Expr>,
        walk: impl FnOnce(&mut Self, Vec<Expr>) -> Result<Expr>,
    ) -> Result<Expr> {
        let is_plain =
            |arg: &Expr| !matches!(arg.op, Op::Map(_) | Op::List(_)) && !self.is_params(arg);
        let is_kept = self.is_checking() && !self.is_closure && args.iter().all(is_plain);
        let Some(notes) = self.notes.as_mut().filter(|notes| is_kept && !notes.is_excused) else {
            return walk(self, args);
        };
        let question = Question {
            args: args.iter().map(|arg| (arg.ty.clone(), arg.constant().cloned())).collect(),
            writes: self.writes,
            catalogue: notes.user.catalogue,
        };
        let address = std::ptr::from_ref(function).addr();
        let find = |calls: &Calls| {
            Some(calls.get(&address)?.iter().find(|(asked, _)| *asked == question)?.1.clone())
        };
        let known =
            find(&notes.inspector.found.borrow().calls).or_else(|| find(&notes.found.calls));
        if let Some(answer) = known {
            notes.row_reads += answer.row_reads;
            notes.undecided += answer.undecided;
            return Ok(answer.result);
        }

        let (traces, undecided, row_reads) = (notes.traces(), notes.undecided, notes.row_reads);
        let result = walk(self, args)?;
        if let Some(notes) = self.notes.as_mut().filter(|notes| notes.traces() == traces) {
            let (row_reads, undecided) = (notes.row_reads - row_reads, notes.undecided - undecided);
            let answer = Answer { result: result.clone(), row_reads, undecided };
            notes.found.calls.entry(address).or_default().push((question, answer));
        }
        Ok(result)
    }
}
