//! The typed tree that a script is lowered to.

use std::sync::Arc;

use super::{Arithmetic, Comparison};
use crate::{
    host::{Collection, Fold, Function, Host},
    pack::{FieldId, KindId, Schema, Text, Type, Value},
};

/// What an expression can give.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    /// It never gives anything: it jumps away, or gives up.
    Never,
    Unit,
    Bool,
    Int,
    Float,
    Text,
    /// An entity, of one kind if that is known, or nothing.
    Entity(Option<KindId>),
    Collection(Option<KindId>),
    List(Box<Ty>),
    /// A map, with the keys that it is known to have.
    Map(Arc<[(Text, Ty)]>),
    /// The type, or nothing.
    Maybe(Box<Ty>),
    /// Text that has a name, and is one of some choices. Only checking tells it from other text.
    Choice(Arc<(Text, Arc<[Text]>)>),
    /// A closure or an answer, as a message calls it. Only checking tells it from anything else.
    Opaque(&'static str),
    Any,
}

impl Ty {
    /// What a script gets when it reads a stored field.
    pub fn of_field(ty: &Type) -> Self {
        match ty {
            Type::Bool => Self::Bool,
            Type::Int => Self::Int,
            Type::Float => Self::Float,
            Type::Text | Type::Choice(_) => Self::Text,
            Type::Ref(kind) => Self::Entity(*kind),
            Type::Optional(inner) => Self::of_field(inner).join(&Self::Unit),
            Type::List(item) => ty
                .listed()
                .map_or_else(|| Self::List(Box::new(Self::of_field(item))), Self::Collection),
            Type::Map => Self::Map(Arc::default()),
            Type::Any => Self::Any,
        }
    }

    /// The same, with any choices.
    pub fn declared(name: &str, ty: &Type) -> Self {
        match ty {
            Type::Choice(choices) => Self::Choice(Arc::new((name.into(), choices.clone()))),
            _ => Self::of_field(ty),
        }
    }

    /// The type of a param or a command's argument, which has an array for a list of entities.
    pub fn given(name: &str, ty: &Type) -> Self {
        match Self::declared(name, ty) {
            Self::Collection(kind) => Self::List(Box::new(Self::Entity(kind))),
            ty => ty,
        }
    }

    pub fn of_value(value: &Value, schema: &Schema) -> Self {
        match value {
            Value::None => Self::Unit,
            Value::Bool(_) => Self::Bool,
            Value::Int(_) => Self::Int,
            Value::Float(_) => Self::Float,
            Value::Text(_) => Self::Text,
            Value::Entity(entity) => Self::Entity(Some(entity.kind())),
            Value::List(items) => Self::List(Box::new(
                items.iter().fold(Self::Never, |ty, item| ty.join(&Self::of_value(item, schema))),
            )),
            Value::Map(map) => Self::Map(
                map.iter().map(|(key, item)| (key.clone(), Self::of_value(item, schema))).collect(),
            ),
            Value::Object(_) => value
                .as_object::<Collection>()
                .map_or(Self::Any, |list| Self::Collection(list.member_kind(schema))),
        }
    }

    /// The narrowest type that holds both.
    pub fn join(&self, other: &Self) -> Self {
        match (self, other) {
            _ if self == other => self.clone(),
            (Self::Never, ty) | (ty, Self::Never) => ty.clone(),
            (Self::Any, _) | (_, Self::Any) => Self::Any,
            (Self::Unit, ty @ (Self::Entity(_) | Self::Maybe(_)))
            | (ty @ (Self::Entity(_) | Self::Maybe(_)), Self::Unit) => ty.clone(),
            (Self::Unit, ty) | (ty, Self::Unit) => Self::Maybe(Box::new(ty.clone())),
            (Self::Maybe(one), other) | (other, Self::Maybe(one)) => {
                one.join(&other.present()).join(&Self::Unit)
            }
            (Self::Text | Self::Choice(_), Self::Text | Self::Choice(_)) => Self::Text,
            (Self::Entity(_), Self::Entity(_)) => Self::Entity(None),
            (Self::Collection(_), Self::Collection(_)) => Self::Collection(None),
            (Self::List(one), Self::List(other)) => Self::List(Box::new(one.join(other))),
            (Self::Map(_), Self::Map(_)) => Self::Map(Arc::default()),
            _ => Self::Any,
        }
    }

    /// The type once it is known not to be nothing, without any choices.
    pub fn present(&self) -> Self {
        match self {
            Self::Maybe(inner) => inner.present(),
            Self::Choice(_) => Self::Text,
            Self::Unit => Self::Never,
            other => other.clone(),
        }
    }

    pub fn may_be_nothing(&self) -> bool {
        matches!(self, Self::Unit | Self::Entity(_) | Self::Maybe(_) | Self::Any)
    }

    /// Whether `==` can be true of a value of each.
    pub fn may_equal(&self, other: &Self) -> bool {
        match (self.present(), other.present()) {
            _ if [self, other].iter().any(|ty| matches!(ty, Self::Any | Self::Never)) => true,
            _ if self.may_be_nothing() && other.may_be_nothing() => true,
            (Self::Int | Self::Float, Self::Int | Self::Float)
            | (Self::Entity(_), Self::Text | Self::Int)
            | (Self::Text | Self::Int, Self::Entity(_)) => true,
            (one, other) => std::mem::discriminant(&one) == std::mem::discriminant(&other),
        }
    }

    /// Whether its values fit in a machine word.
    pub fn is_word(&self) -> bool {
        matches!(
            self,
            Self::Never | Self::Unit | Self::Bool | Self::Int | Self::Float | Self::Entity(_)
        )
    }
}

/// A variable. Each declaration has its own, so none hides another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Local(pub usize);

/// Where a jump leads: out of a loop, a turn of one, or an inlined function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label(pub usize);

#[derive(Clone)]
pub(crate) struct Expr {
    pub ty: Ty,
    pub op: Op,
}

#[derive(Clone)]
pub(crate) enum Op {
    Const(Value),
    Local(Local),
    /// Something that would be an error, or that only the interpreter can do.
    GiveUp,

    /// Declares a variable of a type, or assigns to it again.
    Store(Local, Ty, Box<Expr>),
    Block(Vec<Expr>),
    If(Box<[Expr; 3]>),
    Labelled(Label, Box<Expr>),
    Jump(Label, Box<Expr>),
    /// Runs until it jumps out, charging so much work a turn.
    Repeat(u64, Box<Expr>),
    /// Runs for each item of a list or a collection.
    Each(Box<Expr>, Box<Closure>),

    And(Vec<Expr>),
    Or(Vec<Expr>),
    Not(Box<Expr>),
    IsNothing(Box<Expr>),
    /// Whether two flags, or two entities, are the same.
    Same(Box<[Expr; 2]>),
    Compare(Comparison, Box<[Expr; 2]>),
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    OfFloat(fn(f64) -> f64, Box<Expr>),

    Now,
    /// Gives up unless there is an entity, and it exists.
    Alive(Box<Expr>),
    /// A field as the host gives it.
    Field(Box<Expr>, FieldId),
    /// A field of an entity whose kind is not known: for each kind, its field of that name.
    FieldByKind(Box<Expr>, Vec<Option<FieldId>>),
    /// Whether a field has one of the choices marked.
    IsOneOf(Box<Expr>, FieldId, Vec<bool>),
    /// The entity, the field's name and the value.
    Set(Box<[Expr; 3]>),

    /// Joins its parts as text, with the given way of writing a float.
    Text(Vec<Expr>, fn(f64) -> String),
    List(Vec<Expr>),
    Map(Vec<(Text, Expr)>),
    /// An operation on values whose types are known only when it runs.
    Builtin(Builtin, Reads, Vec<Expr>),
    Call(Function, Reads, Vec<Expr>),

    Closure(Box<Closure>),
    Filter(Box<Expr>, Box<Closure>),
    Fold(Fold, Box<Expr>, Option<Box<Closure>>),
    /// Whether a list field holds an entity.
    Contains(Box<Expr>, FieldId, Box<Expr>),
}

/// Gives nothing for any case that it leaves to the interpreter.
pub(crate) type Builtin = fn(&Host, &[&Value]) -> Option<Value>;

/// What an operation reads of the world, besides its arguments.
#[derive(Clone)]
pub(crate) enum Reads {
    Fields(Vec<FieldId>),
    Everything,
}

/// The most that a routine can do to the world.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Effects {
    None,
    /// It can delete queued orders and rules, but nothing else.
    Writes,
    Deletes,
}

/// A function of one value.
#[derive(Clone)]
pub(crate) struct Closure {
    pub param: Local,
    pub param_ty: Ty,
    pub body: Expr,
    /// No less than the work that the interpreter would count for one call.
    pub cost: u64,
    /// How deep closures and derived fields nest within it, itself included.
    pub depth: u32,
}

impl Op {
    pub fn typed(self, ty: Ty) -> Expr {
        Expr { ty, op: self }
    }
}

impl Expr {
    /// What a chain of `filter` calls starts from, and its filters in the order that they apply.
    pub(super) fn split_filters(&self) -> (&Self, Vec<&Closure>) {
        let (mut source, mut filters) = (self, Vec::new());
        while let Op::Filter(inner, filter) = &source.op {
            filters.insert(0, &**filter);
            source = inner;
        }
        (source, filters)
    }

    pub const UNIT: Self = Self { ty: Ty::Unit, op: Op::Const(Value::None) };
    pub const GIVE_UP: Self = Self { ty: Ty::Never, op: Op::GiveUp };

    pub fn constant(&self) -> Option<&Value> {
        if let Op::Const(value) = &self.op { Some(value) } else { None }
    }

    pub(super) fn is_call(&self) -> bool {
        matches!(self.op, Op::Call(..) | Op::Builtin(..))
    }

    /// The expressions that it is directly made of, the bodies of its closures among them.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.op {
            Op::Const(_) | Op::Local(_) | Op::GiveUp | Op::Now => Vec::new(),
            Op::Store(.., one)
            | Op::Labelled(_, one)
            | Op::Jump(_, one)
            | Op::Repeat(_, one)
            | Op::Not(one)
            | Op::IsNothing(one)
            | Op::OfFloat(_, one)
            | Op::Alive(one)
            | Op::Field(one, _)
            | Op::FieldByKind(one, _)
            | Op::IsOneOf(one, ..)
            | Op::Fold(_, one, None) => vec![one],
            Op::Block(all)
            | Op::And(all)
            | Op::Or(all)
            | Op::Text(all, _)
            | Op::List(all)
            | Op::Builtin(.., all)
            | Op::Call(.., all) => all.iter().collect(),
            Op::Same(two) | Op::Compare(_, two) | Op::Arithmetic(_, two) => two.iter().collect(),
            Op::If(three) | Op::Set(three) => three.iter().collect(),
            Op::Map(entries) => entries.iter().map(|(_, item)| item).collect(),
            Op::Closure(closure) => vec![&closure.body],
            Op::Each(list, each) | Op::Filter(list, each) | Op::Fold(_, list, Some(each)) => {
                vec![list, &each.body]
            }
            Op::Contains(list, _, item) => vec![list, item],
        }
    }

    /// The expressions whose values it may give.
    pub fn results(&self) -> Vec<&Self> {
        match &self.op {
            _ if self.ty == Ty::Never => Vec::new(),
            Op::Block(parts) => parts.last().map_or(Vec::new(), Self::results),
            Op::If(parts) => parts[1..].iter().flat_map(Self::results).collect(),
            Op::Labelled(label, body) if self.ty != Ty::Any => {
                let (mut results, mut left) = (body.results(), vec![&**body]);
                while let Some(part) = left.pop() {
                    match &part.op {
                        Op::Jump(to, value) if to == label => results.extend(value.results()),
                        _ => {}
                    }
                    left.extend(part.parts());
                }
                results
            }
            _ => vec![self],
        }
    }

    /// The constant that it gives, whichever way it goes.
    pub fn only_result(&self) -> Option<&Value> {
        let results = self.results();
        let first = results.first()?.constant()?;
        results.iter().all(|result| result.constant() == Some(first)).then_some(first)
    }

    /// The statements, then the result.
    pub fn block(mut statements: Vec<Self>, result: Self) -> Self {
        statements.retain(|statement| !matches!(statement.op, Op::Const(_) | Op::Local(_)));
        if statements.is_empty() {
            return result;
        }
        let ty = if statements.iter().any(|statement| statement.ty == Ty::Never) {
            Ty::Never
        } else {
            result.ty.clone()
        };
        statements.push(result);
        Op::Block(statements).typed(ty)
    }

    pub fn choose(condition: Self, yes: Self, no: Self) -> Self {
        let ty = yes.ty.join(&no.ty);
        Op::If(Box::new([condition, yes, no])).typed(ty)
    }

    pub fn negated(self) -> Self {
        match self.op {
            Op::Const(Value::Bool(flag)) => Op::Const((!flag).into()).typed(Ty::Bool),
            Op::Not(inner) if inner.ty == Ty::Bool => *inner,
            _ => Op::Not(Box::new(self)).typed(Ty::Bool),
        }
    }
}
