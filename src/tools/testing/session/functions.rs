//! The functions with which a test sets up a world and runs it.

use std::sync::Arc;

use super::SESSION;
use crate::{
    host::{Api, Body, Func, Happening, Host},
    increments,
    pack::{Entity, Map, Result, Text, Value, bail, parse_duration},
    script::{LIVE_SETTING, Program},
};

fn increment(host: &mut Host, seconds: f64) -> Result<()> {
    SESSION.with(|session| {
        session.play(host, seconds, |engine| {
            engine.increment();
            Ok(())
        })
    })
}

/// A test is interpreted, but a condition that it asks about runs as it would in a pass.
fn lower_conditions(api: &mut Api) {
    for function in api.functions.iter_mut().filter(|function| function.name == "holds") {
        let Body::Reads(holds) = function.body.clone() else { continue };
        function.body = Body::Reads(Arc::new(move |host, args| {
            let was = host.lowering.replace(SESSION.with(|session| session.lowering));
            let answer = host.read_exactly(|| holds(host, args));
            host.lowering.set(was);
            answer
        }));
    }
}

/// The lengths of the increments that cover a duration.
fn steps(duration: &Value) -> Result<impl Iterator<Item = f64> + use<>> {
    increments(seconds(duration)?, SESSION.with(|session| session.step))
}

fn run_until(host: &mut Host, condition: &Func, limit: &Value) -> Result<f64> {
    let (start, mut steps) = (host.world.time, steps(limit)?);
    loop {
        let Some(answer) = condition.call_alone(host) else {
            bail!("this closure must take no arguments");
        };
        match (answer?, steps.next()) {
            (Value::Bool(true), _) => return Ok(host.world.time - start),
            (Value::Bool(false), Some(seconds)) => increment(host, seconds)?,
            (Value::Bool(false), None) => {
                bail!("the condition still does not hold after `{}`", host.show(limit))
            }
            (other, _) => {
                bail!("the condition must give `true` or `false`, but gave {}", other.describe())
            }
        }
    }
}

fn command(host: &mut Host, name: &str, args: &Map) -> Result<Value> {
    SESSION.with(|session| session.apart(host, |program, host| program.command(host, name, args)))
}

fn outcome(program: &Program, host: &Host, key: Text) -> Result<f64> {
    let row = host.world.resolve(Some(host.world.schema.kind_named("outcomes")?), &key.into())?;
    let outcome = &program.outcomes[row.slot()];
    outcome.subjects(&host.world).map(|subject| program.measure(host, outcome, subject)).sum()
}

fn seconds(duration: &Value) -> Result<f64> {
    match (duration.as_text(), duration.as_float()) {
        (Some(text), _) => parse_duration(text),
        (_, Some(seconds)) => Ok(seconds),
        _ => bail!("expected seconds or text such as `\"5d\"`, found {}", duration.describe()),
    }
}

/// Lets `settings::` follow `set` in tests, and in the libraries that they call.
pub fn define_live_settings(api: &mut Api) {
    api.reads(LIVE_SETTING, "", |_: &Host, name: Text| {
        let setting =
            SESSION.with(|session| session.program.packs.settings.values.get(&name).cloned());
        Ok(setting.unwrap_or_default())
    });
}

pub fn define(api: &mut Api) {
    lower_conditions(api);
    api.topic = "In tests: setting up";
    api.writes(
        "load(world)",
        "Replaces the world with one in `tests/worlds/`, of this pack or one that it builds on.",
        |host: &mut Host, world: Text| {
            SESSION.with(|session| {
                session.load(
                    host,
                    session.program.clone(),
                    &session.program.packs.world(&world)?,
                )?;
                session.records.retain(|record| matches!(record.what, Happening::Printed(_)));
                Ok(())
            })
        },
    );
    api.writes(
        "set_time(duration)",
        "Sets the clock. A duration is seconds, or text such as `\"90d\"`.",
        |host: &mut Host, time: Value| host.world.set_time(seconds(&time)?),
    );
    api.writes(
        "set_step(duration)",
        "Sets the length of the increments that follow. It starts at the pack's `step`.",
        |host: &mut Host, step: Value| {
            host.increment = seconds(&step)?;
            SESSION.with(|session| session.step = host.increment);
            Ok(())
        },
    );
    api.writes(
        "set(path, value)",
        "Changes a param, a column or a setting, as `--set` does.",
        |host: &mut Host, path: Text, value: Value| {
            if path.starts_with("schema.") {
                bail!("a test cannot change the schema");
            }
            let assignment = format!("{path}={}", ron::to_string(&value).unwrap_or_default());
            SESSION.with(|session| {
                let program = session.variants.with_set(&session.program, assignment)?;
                session.reload(host, program)
            })
        },
    );
    api.writes(
        "reload()",
        "Saves the world and loads it again. Entities in variables stay good; rules do not.",
        |host: &mut Host| SESSION.with(|session| session.reload(host, session.program.clone())),
    );

    api.topic = "In tests: running";
    api.writes(
        "advance(duration)",
        "Runs whole increments for so long.",
        |host: &mut Host, total: Value| steps(&total)?.try_for_each(|step| increment(host, step)),
    );
    api.writes(
        "run_until(condition, limit)",
        "Runs increments until a closure of no arguments gives `true`, and gives the seconds that took. Fails if the limit, a duration, passes first.",
        |host: &mut Host, condition: Func, limit: Value| run_until(host, &condition, &limit),
    );
    api.writes(
        "run_pass(step)",
        "Runs one step of the schedule, and leaves the clock alone.",
        |host: &mut Host, name: Text| {
            SESSION.with(|session| {
                let program = session.program.clone();
                session.play(host, session.step, |engine| {
                    program.packs.schedule.named(&name).map(|step| engine.only(step))
                })
            })
        },
    );
    api.writes(
        "complete_order(entity)",
        "Ends its present order as an embedding game would, without the action's effect.",
        |host: &mut Host, entity: Entity| {
            SESSION.with(|session| {
                session.play(host, session.step, |mut engine| engine.mover().report(entity, None))
            })
        },
    );
    api.writes(
        "command(name, args)",
        "Carries out a player command, and gives its result. Fails if it is refused.",
        |host: &mut Host, name: Text, args: Arc<Map>| command(host, &name, &args),
    );
    api.writes(
        "refusal(name, args)",
        "Gives the reason why a command is refused. Fails if it is not.",
        |host: &mut Host, name: Text, args: Arc<Map>| match command(host, &name, &args) {
            Err(error) if error.is_refusal() => Ok(Text::from(error.message())),
            Err(fault) => Err(fault),
            Ok(_) => bail!("`{name}` was not refused"),
        },
    );
    api.writes(
        "outcome(key)",
        "What the script of a row of `outcomes` gives now, summed over its entities. Its `measure` plays no part.",
        |host: &mut Host, key: Text| {
            SESSION.with(|session| session.apart(host, |program, host| outcome(program, host, key)))
        },
    );
    api.writes(
        "faults()",
        "Takes the messages of the faults so far. A fault that is not taken fails the test.",
        |_: &mut Host| {
            Ok(SESSION.with(|session| {
                session.took_faults = true;
                session
                    .faults
                    .drain(..)
                    .map(|fault| fault.error.message().into())
                    .collect::<Vec<Value>>()
            }))
        },
    );
}
