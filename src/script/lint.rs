//! Mistakes that Rhai's parser lets through, and that take no types to see.

use rhai::{
    AST, ASTNode, Expr, FnCallExpr, FnPtr, Position, ScriptFuncDef, ScriptFuncPayload, Stmt,
};
use rustc_hash::FxHashMap;

use super::faults::span_at;
use crate::pack::{Error, Map, Span, Text};

/// How many are reported in one file.
const MAX_MISTAKES: usize = 100;

/// What a name can refer to.
pub(super) struct Names<'a> {
    /// Those that the body is given.
    pub variables: &'a [Text],
    pub settings: &'a Map,
    pub libraries: &'a Libraries,
}

/// Each library's functions, with how many arguments they take; nothing if it does not compile.
pub(super) type Libraries = FxHashMap<String, Option<Vec<(String, usize)>>>;

pub(super) fn check(ast: &AST, file: &Span, names: &Names) -> Vec<Error> {
    let mut mistakes: Vec<(Position, Error)> = Vec::new();
    ast.walk(&mut |path: &[ASTNode]| {
        match path.last() {
            Some(ASTNode::Expr(Expr::Variable(variable, _, position)))
                if !variable.2.is_empty() =>
            {
                mistakes.extend(names.library(&variable.2).or_else(|| {
                    Some((*position, names.variable(variable.2.root(), &variable.1)?))
                }));
            }
            Some(
                ASTNode::Expr(Expr::FnCall(call, position))
                | ASTNode::Stmt(Stmt::FnCall(call, position)),
            ) => {
                let function = || Some((*position, names.function(call)?));
                mistakes.extend(names.library(&call.namespace).or_else(function));
                mistakes.extend(lost_assignment(ast, call));
            }
            _ => {}
        }
        mistakes.len() < MAX_MISTAKES
    });
    mistakes.extend(
        ast.iter_fn_def().filter_map(|function| unseen_variable(function, names.variables)),
    );
    mistakes.sort_by_key(|(position, _)| *position);
    mistakes.into_iter().map(|(position, error)| error.at(&span_at(file, position))).collect()
}

/// `counts` are the numbers of arguments that the function can take.
pub(super) fn wrong_count(name: &str, mut counts: Vec<usize>, given: usize) -> Error {
    counts.sort_unstable();
    counts.dedup();
    let noun = if counts == [1] { "argument" } else { "arguments" };
    let counts: Vec<_> = counts.iter().map(usize::to_string).collect();
    Error::new(format!("`{name}` takes {} {noun}, but is given {given}", counts.join(" or ")))
}

impl Names<'_> {
    fn library(&self, namespace: &rhai::Namespace) -> Option<(Position, Error)> {
        let name = (!namespace.is_empty()).then(|| namespace.root())?;
        if matches!(name, "settings" | "global") || self.libraries.contains_key(name) {
            return None;
        }
        let error = Error::new(format!("there is no library `{name}`"));
        let known = self.libraries.keys().map(String::as_str).chain(["settings"]);
        let error = match error.suggest(name, known) {
            near if near.is_near_miss() => near,
            error => error.help(format!("it would be `rules/lib/{name}.rhai`")),
        };
        Some((namespace.position(), error))
    }

    fn variable(&self, module: &str, name: &str) -> Option<Error> {
        match module {
            "settings" if self.settings.contains_key(name) => None,
            "settings" => Some(
                Error::new(format!("there is no setting `{name}`"))
                    .suggest(name, self.settings.keys()),
            ),
            "global" => None,
            _ => Some(
                Error::new(format!("the library `{module}` has only functions"))
                    .help("put a number in `settings.ron`"),
            ),
        }
    }

    fn function(&self, call: &FnCallExpr) -> Option<Error> {
        if call.namespace.is_empty() {
            return None;
        }
        let (module, name) = (call.namespace.root(), call.name.as_str());
        let functions = self.libraries.get(module).map_or(Some(&[][..]), Option::as_deref)?;
        let counts: Vec<usize> =
            functions.iter().filter(|(known, _)| known == name).map(|(_, count)| *count).collect();
        match counts[..] {
            _ if counts.contains(&call.args.len()) => None,
            [] => Some(
                Error::new(format!("this library has no function `{name}`"))
                    .suggest(name, functions.iter().map(|(name, _)| name)),
            ),
            _ => Some(wrong_count(name, counts, call.args.len())),
        }
    }
}

/// A closure has a copy of each variable that it captures, so assigning to one would do nothing.
fn lost_assignment(ast: &AST, call: &FnCallExpr) -> Option<(Position, Error)> {
    let [Expr::DynamicConstant(closure, _), captured @ ..] = &call.args[..] else { return None };
    let closure = closure.read_lock::<FnPtr>().filter(|_| call.name == "curry")?;
    let function = ast.iter_fn_def().find(|function| function.name == closure.fn_name())?;
    let captured = &function.params[..captured.len()];
    find_in(function, |node| match node {
        ASTNode::Stmt(Stmt::Assignment(assignment))
            if let Expr::Variable(variable, _, position) = &assignment.1.lhs
                && captured.contains(&variable.1) =>
        {
            let error = Error::new(format!(
                "a closure cannot assign to `{}`, which belongs outside it",
                variable.1
            ));
            Some((*position, error.help("use a `for` loop, or `sum`, `count` or `min_by`")))
        }
        _ => None,
    })
}

/// Rhai's own check takes the body's variables to be visible inside its functions.
fn unseen_variable(function: &ScriptFuncDef, variables: &[Text]) -> Option<(Position, Error)> {
    find_in(function, |node| match node {
        ASTNode::Expr(Expr::Variable(variable, _, position))
            if variable.0.is_none()
                && variable.2.is_empty()
                && !function.params.contains(&variable.1)
                && variables.iter().any(|name| **name == *variable.1) =>
        {
            let error = Error::new(format!("there is no variable `{}` here", variable.1));
            Some((*position, error.help("a function sees only its own arguments, so pass it in")))
        }
        _ => None,
    })
}

fn find_in<T>(function: &ScriptFuncDef, mut look: impl FnMut(&ASTNode) -> Option<T>) -> Option<T> {
    let ScriptFuncPayload::Statements(body) = &function.body;
    let mut found = None;
    for statement in body.statements() {
        statement.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
            found = found.take().or_else(|| look(path.last()?));
            found.is_none()
        });
    }
    found
}
