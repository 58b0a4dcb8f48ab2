//! The functions with which a test sets up a world, runs it and sees what happened.

use std::sync::Arc;

use scoped_tls_hkt::scoped_thread_local;

use super::{bench::Setup, trace};
use crate::{
    engine::Engine,
    host::{Api, Body, Fault, Func, Happening, Host, Meter, Record},
    increments,
    pack::{Entity, Error, Format, Map, Result, Source, Text, Value, bail, parse, parse_duration},
    script::{LIVE_SETTING, Program},
};

/// How many increments and passes one test may run.
const MAX_RUNS: u32 = 100_000;

/// The work that an increment or a pass counts for, besides that of its scripts.
const RUN_WORK: u64 = 100;

/// When a test is stopped early.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The steps that it and the rules may take between them.
    pub work: u64,
    /// Whether it goes on after a fault, which it may yet take with `faults()`.
    pub faults: bool,
}

impl Bounds {
    pub const NONE: Self = Self { work: u64::MAX, faults: true };
}

pub(super) struct Outcome {
    pub failure: Option<Error>,
    /// The rules that fired, for a test that may have failed.
    pub context: Vec<String>,
    pub printed: Vec<Text>,
    pub snapshots: Vec<String>,
    pub work: u64,
    pub took_faults: bool,
}

pub(super) struct Session {
    program: Arc<Program>,
    lowering: bool,
    bounds: Bounds,
    step: f64,
    runs: u32,
    /// That of the rules.
    work: u64,
    pub records: Vec<Record>,
    pub snapshots: Vec<String>,
    /// Those that the test has not asked about, and so did not expect.
    faults: Vec<Fault>,
    took_faults: bool,
}

scoped_thread_local!(pub(super) static mut SESSION: Session);

impl Session {
    /// Runs a test in an empty world.
    pub fn run(
        setup: &Setup,
        bounds: Bounds,
        test: impl FnOnce(&mut Host) -> Result<()>,
    ) -> Outcome {
        let mut host = setup.program.host();
        host.world.chance = setup.chance;
        host.meter = Meter::capped(bounds.work);
        // The test itself is interpreted, since it may catch errors. The rules that it runs need not be.
        host.lowering.set(false);
        let mut session = Self {
            program: setup.program.clone(),
            lowering: setup.lowering,
            bounds,
            step: setup.program.packs.step(),
            runs: 0,
            work: 0,
            records: Vec::new(),
            snapshots: Vec::new(),
            faults: Vec::new(),
            took_faults: false,
        };
        let result = SESSION.set(&mut session, || test(&mut host));
        session.conclude(&mut host, result.err())
    }

    /// A fault comes before a failed assertion, since it is the likelier cause.
    fn conclude(mut self, host: &mut Host, failure: Option<Error>) -> Outcome {
        self.collect(host);
        let work = self.work + host.meter.total();
        let failure = self.faults.first().map(Fault::to_error).or(failure);
        let failure = failure.or(self.room(host).err());
        let context = match self.runs > 0 && (failure.is_some() || !self.snapshots.is_empty()) {
            true => trace::fired(host, &self.records),
            false => Vec::new(),
        };
        let printed = self.records.into_iter().filter_map(|record| {
            if let Happening::Printed(text) = record.what { Some(text) } else { None }
        });
        let Self { snapshots, took_faults, .. } = self;
        Outcome { failure, context, printed: printed.collect(), snapshots, work, took_faults }
    }

    /// How much more work the bounds allow.
    fn room(&self, host: &Host) -> Result<u64> {
        match self.bounds.work.checked_sub(self.work + host.meter.total()) {
            Some(room) if self.bounds.faults || self.faults.is_empty() => Ok(room),
            _ => bail!("the test was stopped early"),
        }
    }

    fn collect(&mut self, host: &mut Host) {
        for record in host.take_records() {
            match record.what {
                Happening::Fault(fault) => self.faults.push(*fault),
                _ => self.records.push(record),
            }
        }
    }

    fn play(
        &mut self,
        host: &mut Host,
        seconds: f64,
        work: impl FnOnce(Engine) -> Result<()>,
    ) -> Result<()> {
        self.runs += 1;
        self.work += RUN_WORK;
        if self.runs > MAX_RUNS {
            bail!("the test has not finished after {MAX_RUNS} increments");
        }
        self.apart(host, |program, host| {
            Engine::new(program, host, &[], seconds, ()).and_then(work)
        })
    }

    /// The rules' work is counted apart from the test's own.
    fn apart<T>(
        &mut self,
        host: &mut Host,
        work: impl FnOnce(&Program, &mut Host) -> Result<T>,
    ) -> Result<T> {
        let rules = Meter::capped(self.room(host)?);
        let own = std::mem::replace(&mut host.meter, rules);
        host.lowering.set(self.lowering);
        let result = work(&self.program, host);
        host.lowering.set(false);
        self.work += std::mem::replace(&mut host.meter, own).total();
        self.collect(host);
        result
    }

    fn load(&mut self, host: &mut Host, program: Arc<Program>, source: &Arc<Source>) -> Result<()> {
        let (world, _) = program.load(parse(source)?)?;
        self.collect(host);
        program.move_in(host, world);
        self.program = program;
        Ok(())
    }

    fn reload(&mut self, host: &mut Host, program: Arc<Program>, name: &str) -> Result<()> {
        let text = host.world.save_text(self.program.packs.list(), Format::of(name));
        self.load(host, program, &Source::new(name, "", text))
    }
}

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

fn seconds(duration: &Value) -> Result<f64> {
    match (duration.as_text(), duration.as_float()) {
        (Some(text), _) => parse_duration(text),
        (_, Some(seconds)) => Ok(seconds),
        _ => bail!("expected seconds or text such as `\"5d\"`, found {}", duration.describe()),
    }
}

/// Lets `settings::` follow `set` in tests, and in the libraries that they call.
pub(super) fn define_live_settings(api: &mut Api) {
    api.reads(LIVE_SETTING, "", |_: &Host, name: Text| {
        let setting =
            SESSION.with(|session| session.program.packs.settings.values.get(&name).cloned());
        Ok(setting.unwrap_or_default())
    });
}

pub(super) fn define(api: &mut Api) {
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
                let packs = session.program.packs.with_set(assignment)?;
                let program = Program::with_api(packs, session.program.api().clone())?;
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
            SESSION.with(|session| {
                session.apart(host, |program, host| {
                    let row = host.world.resolve(Some(host.world.schema.kind_named("outcomes")?), &key.into())?;
                    let outcome = &program.outcomes[row.slot()];
                    let each = outcome.each.into_iter().flat_map(|kind| host.world.all(kind).map(Some));
                    let subjects = each.chain(outcome.each.is_none().then_some(None));
                    subjects.map(|subject| program.measure(host, outcome, subject)).sum::<Result<f64>>()
                })
            })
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
