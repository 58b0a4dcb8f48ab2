//! What has happened in a test, for the test to read and for the report of its failure.

use super::session::SESSION;
use crate::{
    host::{Api, Happening, Host, Record},
    pack::{Text, Value},
};

/// How many of the rules that fired a failure lists.
const RULES_SHOWN: usize = 6;

/// The latest rules that fired, as notes.
pub(super) fn fired(host: &Host, records: &[Record]) -> Vec<String> {
    let rules = records.iter().filter_map(|record| match &record.what {
        Happening::Rule { pass, order, when, kept, .. } => {
            Some((record.entity?, pass, order, when, *kept))
        }
        _ => None,
    });
    let skipped = rules.clone().count().saturating_sub(RULES_SHOWN);
    let notes = rules.skip(skipped).map(|(entity, pass, order, when, kept)| {
        let outcome = if kept { "kept its changes" } else { "kept nothing" };
        let cause = when.as_ref().map(|when| format!(" as `{when}` held")).unwrap_or_default();
        format!("`{order}` ran for `{}` in `{pass}`{cause}, and {outcome}", host.label(entity))
    });
    let mut notes: Vec<_> = notes.collect();
    if notes.is_empty() {
        notes.push("no rule fired".into());
    } else if skipped > 0 {
        notes.insert(
            0,
            format!("of the {} rules that fired, these were the last", skipped + RULES_SHOWN),
        );
    }
    notes
}

/// What a function makes of each record so far. The host has those that the test itself has logged.
fn recorded<T>(host: &Host, describe: impl Fn(&Record) -> Option<T>) -> Vec<T> {
    SESSION
        .with(|session| session.records.iter().chain(&host.records).filter_map(describe).collect())
}

fn maps(
    host: &Host,
    fields: impl Fn(&Happening) -> Option<Vec<(&'static str, Value)>>,
) -> Vec<Value> {
    recorded(host, |Record { time, entity, what }| {
        let common = [("time", (*time).into()), ("entity", (*entity).into())];
        Some(Value::map(fields(what)?.into_iter().chain(common)))
    })
}

pub(super) fn lines(host: &Host) -> Vec<String> {
    let after = |word: &str, text: &Option<Text>| {
        text.as_ref().map(|text| format!("{word}{text}")).unwrap_or_default()
    };
    recorded(host, |Record { time, entity, what }| {
        let what = match what {
            Happening::Event { kind, text } => format!("event {kind}: {text}"),
            Happening::Rule { pass, order, when, kept: true, diverted } => {
                let diverts = if *diverted { ", diverts" } else { "" };
                format!("rule {order}{} in {pass}{diverts}", after(" when ", when))
            }
            Happening::Finished { action, target, failure } => {
                let verb = if failure.is_some() { "failed" } else { "done" };
                format!("{verb} {action}{}{}", after(" at ", target), after(": ", failure))
            }
            Happening::Resumed => "resumed its orders".into(),
            _ => return None,
        };
        let who = entity.map(|entity| format!("{}: ", host.label(entity))).unwrap_or_default();
        Some(format!("{} {who}{what}", clock(*time)))
    })
}

/// To the second, so that a change in the last digit of a float does not change a snapshot.
fn clock(time: f64) -> String {
    let seconds = time.round() as u64;
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    format!("{}d {:02}:{:02}:{:02}", hours / 24, hours % 24, minutes % 60, seconds % 60)
}

pub(super) fn define(api: &mut Api) {
    api.reads(
        "events()",
        "Each event since `load`, as `#{time, entity, kind, text}`.",
        |host: &Host| {
            Ok(maps(host, |what| match what {
                Happening::Event { kind, text } => {
                    Some(vec![("kind", kind.clone().into()), ("text", text.clone().into())])
                }
                _ => None,
            }))
        },
    );
    api.reads(
        "fired()",
        "Each rule whose order has run since `load`, as `#{time, entity, pass, order, when, kept}`.",
        |host: &Host| {
            Ok(maps(host, |what| match what.clone() {
                Happening::Rule { pass, order, when, kept, .. } => Some(vec![
                    ("pass", pass.into()),
                    ("order", order.into()),
                    ("when", when.into()),
                    ("kept", kept.into()),
                ]),
                _ => None,
            }))
        },
    );
    api.reads(
        "trace()",
        "A line for each event, each rule that kept its changes and each order that ended, since `load`.",
        |host: &Host| Ok(Vec::from_iter(lines(host).into_iter().map(Value::from))),
    );
}
