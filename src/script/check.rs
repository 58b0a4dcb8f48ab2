//! Checks every script of a program for each row, step and field that runs it.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{
    Program,
    entry::Entry,
    lower::{self, Depth, Given, Index, Inspector, Reading, User, Wanted, used_by},
    unused,
};
use crate::{
    expr::Ty,
    pack::{Entity, Error, ErrorKind, Hook, KindId, Map, Packs, ScriptRef, Storage, Value},
};

/// How many of the rows that share a mistake are named.
const MOST_USERS: usize = 3;

/// What the scripts of each row and step read of its params. A step has no catalogue.
pub(super) type Readings<'a> = FxHashMap<(Option<KindId>, &'a str), Vec<Reading>>;

/// Each script that a catalogue names, with the note that says so.
pub(crate) fn users(packs: &Packs) -> impl Iterator<Item = (&ScriptRef, String)> {
    let steps = packs.schedule.steps.iter().flat_map(|step| {
        step.hooks
            .iter()
            .flatten()
            .map(|script| (script, used_by("step", &step.name, &script.span)))
    });
    let rows = packs.schema.kinds.iter().flat_map(|kind| {
        kind.rows.iter().flat_map(|rows| &rows.rows).filter_map(|row| {
            let script = row.script.as_ref()?;
            Some((script, used_by(singular(&kind.name), &row.key, &script.span)))
        })
    });
    steps.chain(rows)
}

fn singular(catalogue: &str) -> &str {
    catalogue.strip_suffix('s').unwrap_or(catalogue)
}

impl Program {
    /// Adds to the mistakes found in compiling. The errors come first, in the order of their places.
    pub fn check(
        &self,
        mistakes: Vec<Error>,
        depth: Depth,
        focus: Option<&str>,
    ) -> (Vec<Error>, Index) {
        let inspector = Inspector::new(&self.packs, &self.sandbox, depth, focus);
        let mut readings = Readings::default();
        self.check_steps(&inspector, &mut readings);
        self.check_rows(&inspector, &mut readings);
        let schema = &self.packs.schema;
        for field in schema.kinds.iter().flat_map(|kind| &kind.fields) {
            if let Storage::Derived(_) = schema[*field].storage {
                inspector.field(*field);
            }
        }
        for script in &self.occasions.after_load {
            inspector.body(script, &[Given::Input(0, Ty::Any)], true, &User::default());
        }
        inspector.uncalled_functions();

        let mut findings: Vec<_> = mistakes.into_iter().map(|it| self.with_user(it)).collect();
        if depth > Depth::Errors {
            findings.extend(unused::scripts(&self.packs));
            findings.extend(unused::params(&self.packs, &readings, &inspector));
        }
        let (found, index) = inspector.finish();
        findings.extend(found);
        (merged(findings), index)
    }

    fn check_steps<'a>(&'a self, inspector: &Inspector, readings: &mut Readings<'a>) {
        for (step, entries) in self.packs.schedule.steps.iter().zip(&self.hooks) {
            for (((_, hook), script), entry) in Hook::ALL.iter().zip(&step.hooks).zip(entries) {
                let Some(script) = script else { continue };
                let user = User {
                    note: Some(used_by("step", &step.name, &script.span)),
                    key: &step.name,
                    params: Some(&step.params),
                    catalogue: None,
                    wanted: match hook {
                        Hook::When | Hook::Select => Wanted::Flag,
                        Hook::Pulse => Wanted::Number,
                        Hook::Visit => Wanted::Entities,
                        _ => Wanted::Anything,
                    },
                };
                let reading = inspect(inspector, entry.as_ref(), &user);
                readings.entry((None, &step.name)).or_default().push(reading);
            }
        }
    }

    fn check_rows<'a>(&'a self, inspector: &Inspector, readings: &mut Readings<'a>) {
        let schema = &self.packs.schema;
        let outcomes = schema.kind_named("outcomes").ok();
        for catalogue in schema.kind_ids() {
            let rows = schema[catalogue].rows.iter().flat_map(|rows| &rows.rows);
            for (slot, row) in rows.enumerate() {
                let Some(script) = &row.script else { continue };
                let user = User {
                    note: Some(used_by(singular(&schema[catalogue].name), &row.key, &script.span)),
                    key: &row.key,
                    params: Some(&row.params),
                    catalogue: Some(catalogue),
                    wanted: match catalogue {
                        _ if catalogue == schema.commands => Wanted::Anything,
                        _ if catalogue == schema.actions => Wanted::Answer,
                        _ if Some(catalogue) == outcomes => Wanted::NumberOrFlag,
                        _ => Wanted::Flag,
                    },
                };
                let read = readings.entry((Some(catalogue), &row.key)).or_default();
                for (_, entries) in self.rows.iter().filter(|((of, _), _)| *of == catalogue) {
                    read.push(inspect(
                        inspector,
                        entries[slot].as_ref().map(|it| &it.plain),
                        &user,
                    ));
                }
                if Some(catalogue) == outcomes {
                    let outcome = self.outcomes.iter().find(|outcome| outcome.key == row.key);
                    read.push(inspect(inspector, outcome.map(|it| &it.entry), &user));
                }
                if catalogue == schema.commands
                    && let Some(script) = &self.occasions.commands[slot]
                {
                    let args = row.args.names().zip(row.args.declared()).enumerate().map(
                        |(index, (name, (domain, _)))| {
                            Given::Input(index, Ty::given(name, &domain.ty))
                        },
                    );
                    let params = Given::Constant(row.params.values.clone().into());
                    let given: Vec<_> = [params].into_iter().chain(args).collect();
                    read.push(inspector.body(script, &given, true, &user));
                }
            }
        }
    }

    /// Says what runs the script that a mistake is in.
    fn with_user(&self, mistake: Error) -> Error {
        let is_in = |script: &ScriptRef| {
            let mut layers = self.packs.scripts.get(&script.path).into_iter().flatten();
            layers.any(|source| mistake.span().is_some_and(|span| *span.file() == *source.name))
        };
        let user = users(&self.packs).find(|(script, _)| is_in(script));
        user.into_iter().fold(mistake, |mistake, (_, note)| mistake.note(note))
    }

    /// A row's body for a kind of subject, and what it is given with some params.
    fn with_params(
        &self,
        row: Entity,
        kind: KindId,
        params: Value,
    ) -> Option<(&Entry, Vec<Given>)> {
        let (_, entries) = self.rows.iter().find(|(key, _)| *key == (row.kind(), kind))?;
        let entry = &entries[row.slot()].as_ref()?.plain;
        let mut given = entry.given.clone();
        *given.first_mut()? = Given::Constant(params);
        Some((entry, given))
    }

    /// What an order or a condition gives with a rule's own params, if that is always the same.
    pub fn only_result(&self, (row, overrides): (Entity, &Map), kind: KindId) -> Option<Value> {
        let info = self.packs.schema.row(row)?;
        if info.script.is_none() {
            return Some(false.into());
        }
        let (entry, given) = self.with_params(row, kind, info.params.with(overrides).into())?;
        lower::only_result(&self.sandbox, &entry.script, &given, entry.writes)
    }

    /// Whether the second condition is sure to hold whenever the first does.
    pub fn implies(&self, conditions: [(Entity, &Map); 2], kind: KindId) -> Option<bool> {
        let [own, other] = conditions.map(|(row, overrides)| {
            let info = self.packs.schema.row(row)?;
            Some((&info.script.as_ref()?.path, info.params.with(overrides)))
        });
        let ((_, own), (_, other)) = own.zip(other).filter(|(own, other)| own.0 == other.0)?;
        let (entry, given) = self.with_params(conditions[0].0, kind, own.clone().into())?;
        (own.len() == other.len()).then_some(())?;
        lower::implies(&self.sandbox, &entry.script, &given, [&own, &other])
    }
}

/// A script that did not compile might read any of its params.
fn inspect(inspector: &Inspector, entry: Option<&Entry>, user: &User) -> Reading {
    match entry {
        Some(entry) => inspector.body(&entry.script, &entry.given, entry.writes, user),
        None => Reading { is_open: true, ..Reading::default() },
    }
}

/// Each finding once, however many rows and callers led to it.
fn merged(mut findings: Vec<Error>) -> Vec<Error> {
    let is_user = |note: &&String| note.starts_with("used by");
    let place = |it: &Error| it.span().map(|span| (span.source.name.clone(), span.range().start));
    findings.sort_by_key(|it| (it.kind() == ErrorKind::Warning, place(it), !it.is_near_miss()));
    let mut merged = IndexMap::<_, Error>::new();
    for finding in findings {
        let key = (place(&finding), finding.message().to_string());
        let known = merged.entry(key).or_insert_with(|| finding.clone().of(ErrorKind::Pack));
        for note in finding.notes().iter().filter(is_user) {
            if known.notes().iter().filter(is_user).count() < MOST_USERS
                && !known.notes().contains(note)
                && known.kind() == finding.clone().of(ErrorKind::Pack).kind()
            {
                *known = known.clone().note(note);
            }
        }
    }
    merged.into_values().collect()
}
