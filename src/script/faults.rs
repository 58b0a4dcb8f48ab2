//! Turns Rhai's errors into ours, placed in the file where they arose.

use rhai::{
    Dynamic, EvalAltResult as Rhai, NativeCallContext, ParseError, ParseErrorType, Position,
};
use rustc_hash::FxHashMap;

use super::sharing;
use crate::pack::{Error, Span};

/// Where each function is written. Rhai's errors give only names and positions.
#[derive(Default)]
pub(super) struct Places {
    /// By the source of the tree that holds it and its name: the file, and the start of its body.
    pub functions: FxHashMap<(String, String), (Span, Position)>,
    /// The names of the host's functions, for "did you mean".
    pub known: Vec<&'static str>,
}

/// Closures are named by a hash of their text and position, so their names need no source.
pub(super) fn function_key(source: &str, name: &str) -> (String, String) {
    (if name.starts_with("anon$") { "" } else { source }.into(), name.into())
}

/// Carries an error of ours through Rhai. A script that catches it sees its message.
pub(super) fn throw(error: Error, context: &NativeCallContext) -> Box<Rhai> {
    Rhai::ErrorRuntime(Dynamic::from(error), context.call_position()).into()
}

pub(super) fn span_at(file: &Span, position: Position) -> Span {
    file.word_at(position.line().unwrap_or(1), position.position().unwrap_or(1))
}

pub(super) fn too_large() -> Error {
    Error::limit("this text, array or map is too large")
}

fn sentence(text: impl ToString) -> Error {
    Error::foreign(&text.to_string().replace('\'', "`"))
}

/// Rhai gives a race no position, but names the method. `code` is the function or file that it is in.
fn race(what: &str, code: Option<&Span>) -> Error {
    let place = code.and_then(|code| sharing::first_clash(code, what.split('\'').nth(1)?));
    place.iter().fold(sharing::race(), Error::at)
}

pub(super) fn parse_error(
    file: &Span,
    ParseError(cause, position): ParseError,
    variables: &[&str],
) -> Error {
    let error = match *cause {
        ParseErrorType::VariableUndefined(name) => {
            Error::new(format!("there is no variable `{name}`")).suggest(&name, variables)
        }
        cause @ ParseErrorType::AssignmentToInvalidLHS(_) => sentence(cause)
            .help("an assignment must start from a variable, so put the entity in one with `let`"),
        other => sentence(other),
    };
    error.at(&span_at(file, position))
}

impl Places {
    pub fn of_closure(&self, name: &str) -> Option<Span> {
        self.functions.get(&function_key("", name)).map(|(file, start)| span_at(file, *start))
    }

    /// `file` holds the code that Rhai was running when the error began or passed through.
    pub fn locate(&self, mut error: Rhai, file: Option<&Span>) -> Error {
        let position = error.take_position();
        let here = file.filter(|_| !position.is_none()).map(|file| span_at(file, position));
        let error = match error {
            Rhai::ErrorInFunctionCall(name, source, inner, _) => {
                let function = self.functions.get(&function_key(&source, &name));
                match (*inner, function) {
                    (Rhai::ErrorDataRace(what, _), Some((file, start))) => {
                        race(&what, Some(&span_at(file, *start)))
                    }
                    (inner, _) => self.locate(inner, function.map(|(file, _)| file)),
                }
            }
            Rhai::ErrorDataRace(what, _) => race(&what, file),
            other => self.explain(other),
        };
        match (here, error.span()) {
            (Some(here), Some(inner)) if here.file() != inner.file() => error.called_from(&here),
            (Some(here), _) => error.at(&here),
            (None, _) => error,
        }
    }

    fn explain(&self, error: Rhai) -> Error {
        match error {
            Rhai::ErrorRuntime(thrown, _) | Rhai::ErrorTerminated(thrown, _) => {
                thrown.try_cast_result::<Error>().unwrap_or_else(|thrown| match thrown.is_unit() {
                    true => Error::new("the script threw an error"),
                    false => Error::new(thrown.to_string()),
                })
            }
            Rhai::ErrorPropertyNotFound(key, _) => {
                Error::new(format!("this map has no key `{key}`"))
            }
            Rhai::ErrorStackOverflow(_) => Error::limit("functions call each other too deeply"),
            Rhai::ErrorDataTooLarge(..) => too_large(),
            Rhai::ErrorDotExpr(message, _) if message.ends_with("'()'") => {
                let name = message.split('\'').nth(1).unwrap_or_default();
                Error::new(format!("there is nothing here to have the field `{name}`"))
                    .help("test the value with `== ()` first, or use `?.`")
            }
            Rhai::ErrorFunctionNotFound(call, _) => {
                let call = call
                    .replace("&str | ImmutableString | String", "text")
                    .replace("f64", "float")
                    .replace("i64", "int");
                let (name, args) = call.split_once(" (").unwrap_or((&call, ")"));
                let error = match name.starts_with("anon$") {
                    true => return Error::new("this closure must take exactly one argument"),
                    false => Error::new(format!("there is no function `{name}({args}`")),
                };
                if self.known.contains(&name) { error } else { error.suggest(name, &self.known) }
            }
            other => sentence(other),
        }
    }
}
