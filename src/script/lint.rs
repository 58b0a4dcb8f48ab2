//! Mistakes that Rhai's parser lets through, found when a script is compiled.

use rhai::{AST, ASTNode, Expr, FnCallExpr, FnPtr, Position, Stmt};
use rustc_hash::FxHashMap;

use super::faults::span_at;
use crate::pack::{Error, Map, Result, Span};

/// What a qualified name can refer to.
pub(super) struct Names<'a> {
    pub settings: &'a Map,
    /// Each library's functions, with how many arguments they take.
    pub libraries: &'a FxHashMap<String, Vec<(String, usize)>>,
}

pub(super) fn check(ast: &AST, file: &Span, names: &Names) -> Result<()> {
    let mut mistakes: Vec<(Position, Error)> = Vec::new();
    ast.walk(&mut |path: &[ASTNode]| {
        match path.last() {
            Some(ASTNode::Expr(Expr::Variable(variable, _, position)))
                if !variable.2.is_empty() =>
            {
                mistakes.extend(
                    names.variable(variable.2.root(), &variable.1).map(|error| (*position, error)),
                );
            }
            Some(
                ASTNode::Expr(Expr::FnCall(call, position))
                | ASTNode::Stmt(Stmt::FnCall(call, position)),
            ) => {
                mistakes.extend(names.function(call).map(|error| (*position, error)));
                mistakes.extend(lost_assignment(ast, call));
            }
            _ => {}
        }
        true
    });
    match mistakes.into_iter().min_by_key(|(position, _)| *position) {
        Some((position, error)) => Err(error.at(&span_at(file, position))),
        None => Ok(()),
    }
}

impl Names<'_> {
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
        let functions = self.libraries.get(module).map_or(&[][..], Vec::as_slice);
        let counts: Vec<usize> =
            functions.iter().filter(|(known, _)| known == name).map(|(_, count)| *count).collect();
        match counts[..] {
            _ if counts.contains(&call.args.len()) => None,
            [] => Some(
                Error::new(format!("this library has no function `{name}`"))
                    .suggest(name, functions.iter().map(|(name, _)| name)),
            ),
            [count, ..] => Some(Error::new(format!(
                "`{name}` takes {count} arguments, but is given {}",
                call.args.len()
            ))),
        }
    }
}

/// A closure has a copy of each variable that it captures, so assigning to one would do nothing.
fn lost_assignment(ast: &AST, call: &FnCallExpr) -> Option<(Position, Error)> {
    let [Expr::DynamicConstant(closure, _), captured @ ..] = &call.args[..] else { return None };
    let closure = closure.read_lock::<FnPtr>().filter(|_| call.name == "curry")?;
    let function = ast.iter_fn_def().find(|function| function.name == closure.fn_name())?;
    let rhai::ScriptFuncPayload::Statements(body) = &function.body;
    let captured = &function.params[..captured.len()];
    let mut lost = None;
    for statement in body.statements() {
        statement.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
            if let Some(ASTNode::Stmt(Stmt::Assignment(assignment))) = path.last()
                && let Expr::Variable(variable, _, position) = &assignment.1.lhs
                && captured.contains(&variable.1)
            {
                let error = Error::new(format!(
                    "a closure cannot assign to `{}`, which belongs outside it",
                    variable.1
                ));
                lost = Some((
                    *position,
                    error.help("use a `for` loop, or `sum`, `count` or `min_by`"),
                ));
            }
            lost.is_none()
        });
    }
    lost
}
