//! Finds the tests in compiled files, and makes one of each case of a table.

use super::{
    bench::{Bench, File, Scripts, Setup},
    session::{Bounds, Session},
};
use crate::{
    host::Host,
    pack::{At, Error, Result, Span, Value, bail},
    script::Invocation,
};

const TEST: &str = "test_";
const CASES: &str = "cases_";

#[derive(Clone)]
pub(super) struct Test {
    pub name: String,
    /// The indexes of its pack and its file.
    pub pack: usize,
    pub file: usize,
    pub function: String,
    pub case: Option<String>,
    pub span: Span,
    /// Or why it cannot be run.
    pub args: Result<Vec<Value>>,
}

pub(super) fn find(
    setup: &Setup,
    scripts: &Scripts,
    bench: &Bench,
    tested: usize,
) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for (file, File { pack, name, source }) in scripts.files.iter().enumerate() {
        let name = match *pack == tested {
            true => name.to_string(),
            false => format!("{}:{name}", source.pack),
        };
        let test = |name, function: &str, span: &Span, case, args| {
            let (function, span) = (function.into(), span.clone());
            Test { name, pack: *pack, file, function, case, span, args }
        };
        let functions = match &bench.scripts[file] {
            Ok(script) => script.functions(),
            Err(error) if *pack == tested => return Err(error.clone()),
            // A mod may have taken away something that a file of its base names.
            Err(error) => {
                tests.push(test(name, "", &source.span(0..0), None, Err(error.clone())));
                continue;
            }
        };
        for (function, params, span) in &functions {
            let Some(subject) = function.strip_prefix(TEST) else { continue };
            let (name, table) = (format!("{name}::{function}"), format!("{CASES}{subject}"));
            let found = functions.iter().find(|(name, params, _)| *name == table && *params == 0);
            let cases = match (params, found) {
                (0, None) => Ok(vec![(None, Vec::new())]),
                (0, Some(_)) => bail!(span => "`{function}` has cases, and so must take arguments"),
                (_, Some((.., span))) => cases(setup, bench, file, &table, *params).at(span),
                (_, None) => {
                    let error =
                        Error::new(format!("`{function}` takes arguments, but has no cases"));
                    return Err(error.help(format!("give them in `fn {table}()`")).at(span));
                }
            };
            match cases {
                Ok(cases) => tests.extend(cases.into_iter().map(|(case, args)| {
                    let name =
                        case.iter().fold(name.clone(), |name, case| format!("{name}[{case}]"));
                    test(name, function, span, case, Ok(args))
                })),
                Err(error) => tests.push(test(name, function, span, None, Err(error))),
            }
        }
    }
    Ok(tests)
}

/// A case's name and arguments.
type Case = (Option<String>, Vec<Value>);

fn cases(
    setup: &Setup,
    bench: &Bench,
    file: usize,
    name: &str,
    params: usize,
) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let outcome = Session::run(setup, Bounds::NONE, |host| {
        let table = bench.call(host, file, Invocation { name, args: &[], wants_result: true })?;
        cases = read_table(host, &table, params)?;
        Ok(())
    });
    outcome.failure.map_or(Ok(cases), Err)
}

fn read_table(host: &Host, table: &Value, params: usize) -> Result<Vec<Case>> {
    let rows: Vec<(String, &Value)> = match table {
        Value::Map(map) => map.iter().map(|(name, row)| (name.to_string(), row)).collect(),
        Value::List(rows) => {
            let name = |row: &Value| match (row, host.show(row)) {
                (Value::List(_), shown) => shown[1..shown.len() - 1].into(),
                (_, shown) => shown,
            };
            rows.iter().map(|row| (name(row), row)).collect()
        }
        _ => bail!("cases are a map or an array, but this gives {}", table.describe()),
    };
    if rows.is_empty() {
        bail!("the table has no cases");
    }
    let mut cases = Vec::<Case>::new();
    for (name, row) in rows {
        if !is_plain(row) {
            let error = Error::new(format!("the case `{name}` holds an entity or a closure"));
            return Err(error.help("each case has a world of its own, so give names or numbers"));
        }
        if cases.iter().any(|(known, _)| known.as_ref() == Some(&name)) {
            bail!("the case `{name}` is given twice");
        }
        let args = match row.as_list() {
            _ if params == 1 => vec![row.clone()],
            Some(args) if args.len() == params => args.into(),
            _ => bail!("the case `{name}` must be an array of the test's {params} arguments"),
        };
        cases.push((Some(name), args));
    }
    Ok(cases)
}

fn is_plain(value: &Value) -> bool {
    match value {
        Value::Entity(_) | Value::Object(_) => false,
        Value::List(items) => items.iter().all(is_plain),
        Value::Map(map) => map.values().all(is_plain),
        _ => true,
    }
}
