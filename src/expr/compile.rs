//! Turns a tree into closures: where variables live, and which code each node gets.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Effects, Expr, Label, Local, Op, Reads, Ty,
    frame::{Code, Stop, WORDS, code, from_word, to_word},
    sequences::Goal,
};
use crate::pack::{FieldId, Schema, Value};

#[derive(Clone, Copy)]
pub(super) enum Home {
    Word(usize),
    Value(usize),
    Captured(usize),
}

/// What a routine's result depends on, as far as it has been compiled.
#[derive(Default)]
pub(super) struct Inputs {
    /// Variables from outside, in the order of their homes.
    pub words: Vec<(Local, Ty)>,
    pub values: Vec<Local>,
    /// Each use of a captured word: the whole of it, or just one field.
    pub uses: Vec<(usize, Option<FieldId>)>,
    pub fields: Vec<FieldId>,
    pub time: bool,
    pub everything: bool,
}

pub(super) struct Compiler<'a> {
    pub schema: &'a Schema,
    pub effects: Effects,
    pub inputs: Inputs,
    /// The variable that holds what the routine is called for.
    pub subject: Local,
    homes: FxHashMap<Local, Home>,
    /// The variables that hold a member of a collection while it is being looked at.
    pub members: FxHashSet<Local>,
    /// Where a jump to each label leaves its value, if it comes from another sequence.
    pub labels: FxHashMap<Label, Goal>,
    /// The labels that have such jumps.
    pub left_for: FxHashSet<Label>,
    /// The first free word and value.
    pub next: (usize, usize),
    /// The most words and values in use at once.
    pub most: (usize, usize),
}

/// The two forms in which code gives a result.
pub(super) trait Form: Default + 'static {
    const IS_WORD: bool;

    fn compile(compiler: &mut Compiler, expr: &Expr, ty: &Ty) -> Code<Self>;

    fn load(home: Home) -> Code<Self>;
}

impl Form for u64 {
    const IS_WORD: bool = true;

    fn compile(compiler: &mut Compiler, expr: &Expr, ty: &Ty) -> Code<Self> {
        compiler.word(expr, ty)
    }

    fn load(home: Home) -> Code<Self> {
        let Home::Word(slot) = home else { return give_up() };
        code(move |_, frame| Ok(*frame.word(slot)))
    }
}

impl Form for Value {
    const IS_WORD: bool = false;

    fn compile(compiler: &mut Compiler, expr: &Expr, _: &Ty) -> Code<Self> {
        compiler.value(expr)
    }

    fn load(home: Home) -> Code<Self> {
        match home {
            Home::Value(slot) => code(move |_, frame| Ok(frame.values[slot].clone())),
            Home::Captured(index) => code(move |_, frame| Ok(frame.captured[index].clone())),
            Home::Word(_) => give_up(),
        }
    }
}

pub(super) fn give_up<T>() -> Code<T> {
    code(|_, _| Err(Stop))
}

impl<'a> Compiler<'a> {
    pub fn new(schema: &'a Schema, effects: Effects, subject: Local) -> Self {
        let (homes, members, labels, left_for) = Default::default();
        Self {
            schema,
            effects,
            subject,
            inputs: Inputs::default(),
            homes,
            members,
            labels,
            left_for,
            next: (0, 0),
            most: (0, 0),
        }
    }

    pub fn fits(&self) -> bool {
        self.most.0 + self.inputs.words.len() <= WORDS
    }

    pub fn allocate(&mut self, is_word: bool) -> Home {
        let next = if is_word { &mut self.next.0 } else { &mut self.next.1 };
        *next += 1;
        self.most = (self.most.0.max(self.next.0), self.most.1.max(self.next.1));
        if is_word { Home::Word(self.next.0 - 1) } else { Home::Value(self.next.1 - 1) }
    }

    /// A variable's home, which its first store gives it.
    pub fn declare(&mut self, local: Local, ty: &Ty) -> Home {
        self.homes.get(&local).copied().unwrap_or_else(|| {
            let home = self.allocate(ty.is_word());
            *self.homes.entry(local).or_insert(home)
        })
    }

    /// Lets a closure's parameter see the member that its loop has come to.
    pub fn share(&mut self, local: Local, home: Home) {
        self.homes.insert(local, home);
        self.members.insert(local);
    }

    /// Compiles something whose variables are not needed after it.
    pub fn scope<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let next = self.next;
        let compiled = compile(self);
        self.next = next;
        compiled
    }

    /// The home of a variable that is read, whole or for one field. One never declared is captured.
    pub fn home(&mut self, local: Local, ty: &Ty, field: Option<FieldId>) -> Home {
        let inputs = &mut self.inputs;
        let home = *self.homes.entry(local).or_insert_with(|| match ty.is_word() {
            true => {
                inputs.words.push((local, ty.clone()));
                Home::Word(WORDS.saturating_sub(inputs.words.len()))
            }
            false => {
                inputs.values.push(local);
                Home::Captured(inputs.values.len() - 1)
            }
        });
        match inputs.words.iter().position(|(captured, _)| *captured == local) {
            Some(index) if !inputs.uses.contains(&(index, field)) => {
                inputs.uses.push((index, field))
            }
            Some(_) => {}
            None => inputs.fields.extend(field),
        }
        home
    }

    pub fn note(&mut self, reads: &Reads) {
        match reads {
            Reads::Fields(fields) => self.inputs.fields.extend(fields),
            Reads::Everything => self.inputs.everything = true,
        }
    }

    /// Code that gives a word of the wanted type, and gives up if the value is of another.
    pub fn word(&mut self, expr: &Expr, ty: &Ty) -> Code<u64> {
        if expr.is_sequence() {
            return self.sequence(expr, &Goal::Result(ty.clone()));
        }
        if expr.ty.join(ty) == *ty {
            return self.own_word(expr);
        }
        unboxed(self.value(expr), ty)
    }

    fn own_word(&mut self, expr: &Expr) -> Code<u64> {
        match &expr.op {
            Op::Const(value) => {
                let word = value.to_word();
                code(move |_, _| Ok(word))
            }
            Op::Local(local) => u64::load(self.home(*local, &expr.ty, None)),
            Op::GiveUp => give_up(),
            Op::Each(..) | Op::And(_) | Op::Or(_) | Op::Not(_) | Op::IsNothing(_) | Op::Same(_) => {
                self.logic(expr)
            }
            Op::Compare(..) | Op::Arithmetic(..) | Op::OfFloat(..) | Op::Now => self.numeric(expr),
            Op::Field(..) | Op::Alive(_) | Op::IsOneOf(..) | Op::Contains(..)
                if let Some(read) = self.column(expr) =>
            {
                read
            }
            _ if let Some(read) = self.word_field(expr) => read,
            Op::Fold(fold, source, closure) => self.fold(*fold, source, closure.as_deref()),
            Op::Call(function, reads, args) => {
                let ty = expr.ty.clone();
                self.call(function, reads, args, move |host, value| to_word(host, value, &ty))
            }
            _ => unboxed(self.own_value(expr), &expr.ty),
        }
    }

    pub fn value(&mut self, expr: &Expr) -> Code<Value> {
        if expr.is_sequence() {
            return self.sequence(expr, &Goal::Result(Ty::Any));
        }
        if !expr.ty.is_word() || matches!(expr.op, Op::Const(_)) {
            return self.own_value(expr);
        }
        let (word, ty) = (self.own_word(expr), expr.ty.clone());
        code(move |access, frame| Ok(from_word(word(access, frame)?, &ty)))
    }

    pub fn flag(&mut self, expr: &Expr) -> Code<u64> {
        self.word(expr, &Ty::Bool)
    }
}

fn unboxed(value: Code<Value>, ty: &Ty) -> Code<u64> {
    let ty = ty.clone();
    code(move |access, frame| match &value(access, frame) {
        Ok(value) => to_word(access.host(), value, &ty),
        Err(Stop) => Err(Stop),
    })
}
