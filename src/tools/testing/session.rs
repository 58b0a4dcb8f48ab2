//! The functions with which a test sets up a world, runs it and sees what happened.

use std::sync::Arc;

use scoped_tls_hkt::scoped_thread_local;

use super::TestResult;
use crate::{
    engine::Engine,
    host::{Api, Fault, Happening, Host, Record},
    increments,
    pack::{Entity, Error, Format, Map, Result, Source, Text, Value, bail, parse, parse_duration},
    script::Program,
};

/// How many increments and passes one test may run.
const MAX_RUNS: u32 = 100_000;

/// How many of the rules that fired a failure lists.
const RULES_SHOWN: usize = 6;

pub(super) struct Session {
    program: Arc<Program>,
    lowering: bool,
    step: f64,
    runs: u32,
    records: Vec<Record>,
    /// Those that the test has not asked about, and so did not expect.
    faults: Vec<Fault>,
}

scoped_thread_local!(static mut SESSION: Session);

impl Session {
    pub fn new(program: Arc<Program>, lowering: bool) -> Self {
        let step = program.packs.step();
        Self { program, lowering, step, runs: 0, records: Vec::new(), faults: Vec::new() }
    }

    pub fn during<T>(&mut self, test: impl FnOnce() -> T) -> T {
        SESSION.set(self, test)
    }

    /// A fault comes before a failed assertion, since it is the likelier cause.
    pub fn conclude(mut self, name: String, host: &mut Host, failure: Option<Error>) -> TestResult {
        self.collect(host);
        let fired = self.records.iter().filter_map(|record| match (&record.what, record.entity) {
            (Happening::Rule { pass, order, kept, .. }, Some(entity)) => {
                let outcome = if *kept { "kept its changes" } else { "kept nothing" };
                Some(format!(
                    "`{order}` ran for `{}` in `{pass}`, and {outcome}",
                    host.label(entity)
                ))
            }
            _ => None,
        });
        let fired: Vec<String> = fired.collect();
        let failure = self.faults.first().map(Fault::to_error).or(failure);
        let failure = failure.map(|error| {
            fired[fired.len().saturating_sub(RULES_SHOWN)..].iter().fold(error, Error::note)
        });
        let printed = self.records.iter().filter_map(|record| {
            if let Happening::Printed(text) = &record.what { Some(text.clone()) } else { None }
        });
        TestResult { name, failure, printed: printed.collect() }
    }

    fn collect(&mut self, host: &mut Host) {
        for record in host.take_records() {
            match record.what {
                Happening::Fault(fault) => self.faults.push(*fault),
                _ => self.records.push(record),
            }
        }
    }

    fn run(
        &mut self,
        host: &mut Host,
        seconds: f64,
        work: impl FnOnce(Engine) -> Result<()>,
    ) -> Result<()> {
        self.runs += 1;
        if self.runs > MAX_RUNS {
            bail!("the test has not finished after {MAX_RUNS} increments");
        }
        self.apart(host, |program, host| Engine::new(program, host, &[], seconds).and_then(work))
    }

    /// The rules' work is counted apart from the test's own.
    fn apart<T>(&mut self, host: &mut Host, work: impl FnOnce(&Program, &mut Host) -> T) -> T {
        let meter = std::mem::take(&mut host.meter);
        host.lowering.set(self.lowering);
        let result = work(&self.program, host);
        host.lowering.set(false);
        host.meter = meter;
        self.collect(host);
        result
    }

    fn load(&mut self, host: &mut Host, program: Arc<Program>, source: &Arc<Source>) -> Result<()> {
        let (world, _) = program.load(parse(source)?)?;
        self.collect(host);
        host.replace_world(world, program.derived.clone());
        self.program = program;
        Ok(())
    }

    fn reload(&mut self, host: &mut Host, program: Arc<Program>, name: &str) -> Result<()> {
        let text = host.world.save_text(self.program.packs.list(), Format::of(name));
        self.load(host, program, &Source::new(name, "", text))
    }

    fn recorded(
        &mut self,
        host: &mut Host,
        fields: impl Fn(&Happening) -> Option<Vec<(&'static str, Value)>>,
    ) -> Result<Vec<Value>> {
        self.collect(host);
        let describe = |Record { time, entity, what }: &Record| {
            Some(Value::map(
                fields(what)?
                    .into_iter()
                    .chain([("time", (*time).into()), ("entity", (*entity).into())]),
            ))
        };
        Ok(self.records.iter().filter_map(describe).collect())
    }
}

fn command(host: &mut Host, name: &str, args: &Map) -> Result<Value> {
    SESSION.with(|session| session.apart(host, |program, host| program.command(host, name, args)))
}

fn seconds(duration: &Value) -> Result<f64> {
    match (duration.as_text(), duration.as_float()) {
        (Some(text), _) => parse_duration(text),
        (_, Some(seconds)) => Ok(seconds),
        _ => bail!("expected seconds or text such as `\"5d\"`, found {}", duration.describe()),
    }
}

pub(super) fn define(api: &mut Api) {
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
        |_: &mut Host, step: Value| {
            seconds(&step).map(|step| SESSION.with(|session| session.step = step))
        },
    );
    api.writes(
        "set(path, value)",
        "Changes a param, a column or a setting for the rules, as `--set` does. The test's own `settings::` stay as loaded.",
        |host: &mut Host, path: Text, value: Value| {
            if path.starts_with("schema.") {
                bail!("a test cannot change the schema");
            }
            let assignment = format!("{path}={}", ron::to_string(&value).unwrap_or_default());
            SESSION.with(|session| {
                let program = Program::new(session.program.packs.with_set(assignment)?)?;
                session.reload(host, Arc::new(program), "the test's world")
            })
        },
    );
    api.writes(
        "reload()",
        "Saves the world and loads it again. Entities in variables stay good; rules do not.",
        |host: &mut Host| {
            SESSION
                .with(|session| session.reload(host, session.program.clone(), "the test's world"))
        },
    );

    api.topic = "In tests: running";
    api.writes(
        "advance(duration)",
        "Runs whole increments for so long.",
        |host: &mut Host, total: Value| {
            SESSION.with(|session| {
                increments(seconds(&total)?, session.step)?.try_for_each(|seconds| {
                    session.run(host, seconds, |engine| {
                        engine.increment();
                        Ok(())
                    })
                })
            })
        },
    );
    api.writes(
        "run_pass(step)",
        "Runs one step of the schedule, and leaves the clock alone.",
        |host: &mut Host, name: Text| {
            SESSION.with(|session| {
                let program = session.program.clone();
                session.run(host, session.step, |engine| {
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
                session.run(host, session.step, |engine| engine.report(entity, None))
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
    api.reads(
        "holds(entity, condition)",
        "Tests one condition.",
        |host: &Host, entity: Entity, condition: Value| {
            let (program, lowering) =
                SESSION.with(|session| (session.program.clone(), session.lowering));
            let row = host
                .world
                .resolve(Some(host.world.schema.kind_named("conditions")?), &condition)?;
            let Some(call) = program.row(row, entity, None, None) else { return Ok(false) };
            host.lowering.set(lowering);
            let holds = host.read_exactly(|| program.holds(host, &call));
            host.lowering.set(false);
            holds
        },
    );
    api.writes(
        "events()",
        "Each event since `load`, as `#{time, entity, kind, text}`.",
        |host: &mut Host| {
            SESSION.with(|session| {
                session.recorded(host, |what| match what {
                    Happening::Event { kind, text } => {
                        Some(vec![("kind", kind.clone().into()), ("text", text.clone().into())])
                    }
                    _ => None,
                })
            })
        },
    );
    api.writes(
        "fired()",
        "Each rule whose order has run since `load`, as `#{time, entity, pass, order, when, kept}`.",
        |host: &mut Host| {
            SESSION.with(|session| {
                session.recorded(host, |what| match what.clone() {
                    Happening::Rule { pass, order, when, kept, .. } => Some(vec![
                        ("pass", pass.into()),
                        ("order", order.into()),
                        ("when", when.into()),
                        ("kept", kept.into()),
                    ]),
                    _ => None,
                })
            })
        },
    );
    api.writes(
        "faults()",
        "Takes the messages of the faults so far. A fault that is not taken fails the test.",
        |_: &mut Host| {
            Ok(SESSION.with(|session| {
                session
                    .faults
                    .drain(..)
                    .map(|fault| fault.error.message().into())
                    .collect::<Vec<Value>>()
            }))
        },
    );
}
