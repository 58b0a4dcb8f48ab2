//! What checking keeps of a value, and what it works out that lowering has no need to.
//!
//! A guard that is worked out keeps the code behind it from being blamed.

use rhai::{ASTNode, Expr as Rhai, FnPtr, ScriptFuncPayload, Stmt};
use rustc_hash::FxHashSet;

use crate::{
    expr::{Expr, Op, Ty},
    pack::{Text, Value},
    script::{lower::Lowerer, sandbox::Tree},
};

/// A value of which nothing is known.
pub const UNKNOWN: Expr = Expr { ty: Ty::Any, op: Op::GiveUp };

/// The functions that leave an array, a map or a text as it is. Any other may change it in place.
const HARMLESS: [&str; 15] = [
    "len",
    "is_empty",
    "contains",
    "get",
    "filter",
    "some",
    "all",
    "find",
    "map",
    "keys",
    "to_string",
    "type_of",
    "create",
    "lookup",
    "print",
];

/// The value without the work that leads to it: its type, and what is written out in it.
pub fn sketch(value: Expr) -> Expr {
    let op = match value.op {
        Op::Const(_) => return value,
        Op::Block(mut parts) if value.ty != Ty::Never => {
            return parts.pop().map_or(Expr::UNIT, |last| Expr { ty: value.ty, ..sketch(last) });
        }
        Op::Map(entries) => {
            Op::Map(entries.into_iter().map(|(key, item)| (key, sketch(item))).collect())
        }
        Op::List(items) => Op::List(items.into_iter().map(sketch).collect()),
        Op::Field(_, field) => Op::Field(Box::new(UNKNOWN), field),
        _ => value.only_result().cloned().map_or(Op::GiveUp, Op::Const),
    };
    op.typed(value.ty)
}

/// The variables that some statements may change without assigning to them.
pub fn altered(tree: &Tree, statements: &[Stmt]) -> FxHashSet<Text> {
    let mut names = FxHashSet::default();
    let mut look = |path: &[ASTNode]| {
        let root = match path.last() {
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => match &assignment.1.lhs {
                Rhai::Dot(parts, ..) | Rhai::Index(parts, ..) => Some(&parts.lhs),
                _ => None,
            },
            Some(ASTNode::Expr(Rhai::Dot(parts, ..) | Rhai::Index(parts, ..))) => {
                Some(&parts.lhs).filter(|_| has_altering_method(&parts.rhs))
            }
            Some(ASTNode::Expr(Rhai::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))) => {
                let is_native = call.op_token.is_none()
                    && call.namespace.is_empty()
                    && tree.function(&call.name, call.args.len()).is_none();
                call.args.first().filter(|_| is_native && !HARMLESS.contains(&call.name.as_str()))
            }
            // A closure shares the arrays and the maps that it captures.
            Some(ASTNode::Expr(Rhai::DynamicConstant(pointer, _))) => {
                let pointer = pointer.read_lock::<FnPtr>();
                if let Some(function) = pointer.and_then(|pointer| tree.closure(pointer.fn_name()))
                {
                    let ScriptFuncPayload::Statements(body) = &function.body;
                    names.extend(altered(tree, body.statements()));
                }
                None
            }
            _ => None,
        };
        if let Some(Rhai::Variable(variable, ..)) = root {
            names.insert(variable.1.as_str().into());
        }
        true
    };
    for statement in statements {
        statement.walk(&mut Vec::new(), &mut look);
    }
    names
}

fn has_altering_method(links: &Rhai) -> bool {
    match links {
        Rhai::MethodCall(call, _) => !HARMLESS.contains(&call.name.as_str()),
        Rhai::Dot(parts, ..) | Rhai::Index(parts, ..) => {
            has_altering_method(&parts.lhs) || has_altering_method(&parts.rhs)
        }
        _ => false,
    }
}

impl Lowerer<'_> {
    /// What can still be said of a variable's value once it may have been changed in place.
    pub fn loosened(&mut self, value: Expr) -> Expr {
        fn loose(ty: &Ty) -> Ty {
            match ty {
                Ty::List(_) => Ty::List(Box::new(Ty::Any)),
                Ty::Map(_) => Ty::Map(Default::default()),
                Ty::Maybe(inner) => Ty::Maybe(Box::new(loose(inner))),
                other => other.clone(),
            }
        }
        if matches!(value.ty, Ty::Entity(_) | Ty::Collection(_) | Ty::Never) {
            return value;
        }
        self.lose_sight_of(&value);
        Expr { ty: loose(&value.ty), ..UNKNOWN }
    }

    /// Notes that a value has gone where it cannot be followed, in case it is `params`.
    pub fn lose_sight_of(&mut self, value: &Expr) {
        let is_params = self.is_params(value);
        if let Some(notes) = &mut self.notes {
            notes.reading.is_open |= is_params;
        }
    }

    /// The result of one of Rhai's functions, if its arguments settle it.
    pub fn folded(&mut self, name: &str, args: &[Expr]) -> Option<Expr> {
        let first = args.first()?;
        let value = match (name, first.constant(), args.get(1).map(Expr::constant)) {
            ("type_of", _, None) => match type_of(&first.ty) {
                Some(name) => name.into(),
                None => return Some(Expr { ty: Ty::Text, ..UNKNOWN }),
            },
            ("len" | "is_empty", Some(whole), None) => {
                let length = match whole {
                    Value::Text(text) => text.chars().count(),
                    Value::Map(map) => map.len(),
                    _ => whole.as_list()?.len(),
                };
                if name == "len" { Value::Int(length as i64) } else { (length == 0).into() }
            }
            ("contains" | "get", Some(Value::Map(map)), Some(Some(Value::Text(key)))) => {
                match (name, map.contains_key(key)) {
                    ("get", true) => return self.entry(first, key),
                    ("get", false) => Value::None,
                    (_, is_there) => self.entry(first, key).is_some_and(|_| is_there).into(),
                }
            }
            ("contains", Some(Value::List(items)), Some(Some(_))) => {
                let same = |item: &Value| self.equality(&self.constant(item.clone()), &args[1]);
                items.iter().map(same).collect::<Option<Vec<_>>>()?.contains(&true).into()
            }
            _ => return None,
        };
        Some(self.constant(value))
    }

    /// Whether two values are equal, if their types or their being constants settle it.
    pub fn equality(&self, x: &Expr, y: &Expr) -> Option<bool> {
        match (x.constant(), y.constant()) {
            (Some(Value::Entity(row)), Some(name @ (Value::Text(_) | Value::Int(_))))
            | (Some(name @ (Value::Text(_) | Value::Int(_))), Some(Value::Entity(row))) => {
                Some(self.sandbox.schema.resolve_row(Some(row.kind()), name) == Ok(*row))
            }
            (Some(x), Some(y)) => match (x.as_float(), y.as_float()) {
                (Some(_), Some(_)) => crate::expr::Comparison::Equal.of_values(x, y),
                _ if matches!(x, Value::List(_) | Value::Map(_)) && y != &Value::None => None,
                _ => Some(x == y),
            },
            _ if x.ty == Ty::Unit && y.ty == Ty::Unit => Some(true),
            _ => (!x.ty.may_equal(&y.ty)).then_some(false),
        }
    }
}

/// What Rhai's `type_of` gives. An entity might be nothing.
fn type_of(ty: &Ty) -> Option<&'static str> {
    Some(match ty {
        Ty::Unit => "()",
        Ty::Bool => "bool",
        Ty::Int => "i64",
        Ty::Float => "f64",
        Ty::Text | Ty::Choice(_) => "string",
        Ty::Collection(_) => "collection",
        Ty::List(_) => "array",
        Ty::Map(_) => "map",
        _ => return None,
    })
}
