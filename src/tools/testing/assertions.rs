//! The functions with which a test says what it expects.

use crate::{
    host::{Api, Host},
    pack::{Error, Result, Text, Value},
};

pub(super) fn define(api: &mut Api) {
    api.topic = "In tests: asserting";
    api.reads("assert(condition)", "Fails unless it is `true`.", |_: &Host, condition: bool| {
        require(condition, || "the assertion is false".into())
    });
    api.reads(
        "assert(condition, message)",
        "The same, with a message.",
        |_: &Host, condition: bool, message: Text| require(condition, || message.to_string()),
    );
    api.reads(
        "assert_eq(actual, expected)",
        "Fails unless they are equal. `1` equals `1.0`, a row equals its key, and a collection equals an array.",
        |host: &Host, actual: Value, expected: Value| compare(host, &actual, &expected, true),
    );
    api.reads(
        "assert_ne(actual, other)",
        "Fails if they are equal.",
        |host: &Host, actual: Value, other: Value| compare(host, &actual, &other, false),
    );
    api.reads(
        "assert_near(actual, expected, margin)",
        "Fails unless two numbers differ by no more than the margin.",
        |_: &Host, actual: f64, expected: f64, margin: f64| {
            require((actual - expected).abs() <= margin, || {
                format!("expected {expected} give or take {margin}, found {actual}")
            })
        },
    );
}

fn require(condition: bool, message: impl FnOnce() -> String) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::new(message())) }
}

fn compare(host: &Host, actual: &Value, expected: &Value, wanted: bool) -> Result<()> {
    let (actual, expected) = (host.settled(actual)?, host.settled(expected)?);
    require(same(host, &actual, &expected)? == wanted, || match wanted {
        true => format!("expected `{}`, found `{}`", host.show(&expected), host.show(&actual)),
        false => format!("expected anything but `{}`", host.show(&actual)),
    })
}

fn same(host: &Host, one: &Value, other: &Value) -> Result<bool> {
    let all = |pairs: Vec<(&Value, &Value)>| {
        pairs.into_iter().try_fold(true, |all, (one, other)| Ok(all && same(host, one, other)?))
    };
    match (one, other) {
        (Value::List(one), Value::List(other)) => {
            Ok(one.len() == other.len() && all(one.iter().zip(&**other).collect())?)
        }
        (Value::Map(one), Value::Map(other)) => {
            let pairs: Vec<_> =
                one.iter().filter_map(|(key, value)| Some((value, other.get(key)?))).collect();
            Ok(one.len() == other.len() && pairs.len() == one.len() && all(pairs)?)
        }
        (Value::Int(_), Value::Float(_)) | (Value::Float(_), Value::Int(_)) => {
            Ok(one.as_float() == other.as_float())
        }
        _ => host.equal(one, other),
    }
}
