//! Rules that can never fire, worked out from their scripts and the steps that run them.

use std::{cell::RefCell, fmt::Debug, sync::LazyLock};

use rustc_hash::FxHashMap;

use crate::{
    pack::{
        Entity, Error, FieldId, Holder, KindId, Map, Pass, Span, Stop, Storage, Value, View, Work,
    },
    script::Program,
    world::World,
};

pub(super) fn in_catalogues(program: &Program) -> Vec<Error> {
    let (world, schema) = (&program.empty, &program.packs.schema);
    let span = |holder: Entity, _, rule| {
        let row = schema.row(holder)?;
        let written = &program.packs.catalogues[&schema[holder.kind()].name].rows[&row.key];
        let name = world.get(rule, schema[schema.rule.kind].name_field);
        let rule = written.rows("rules").find(|rule| name.as_text() == Some(&rule.key));
        Some(rule.map_or(&row.span, |rule| &rule.span).clone())
    };
    find(program, world, |kind| schema[kind].rows.is_some(), span)
}

pub(super) fn in_world(program: &Program, world: &World, file: View) -> Vec<Error> {
    let schema = &program.packs.schema;
    let span = |holder: Entity, list: FieldId, rule| {
        let int = |node: View, key| node.get(key)?.int().ok();
        let mut rows = file.get(&schema[holder.kind()].name)?.list().ok()?;
        let row = rows.find(|row| int(*row, "id") == Some(holder.id().into()))?;
        let priority = world.int(rule, schema.rule.priority);
        let mut rules = (1..).zip(row.get(&schema[list].name)?.list().ok()?);
        let (_, rule) =
            rules.find(|(place, rule)| int(*rule, "priority").unwrap_or(*place) == priority)?;
        Some(rule.get("when").or(rule.get("order")).unwrap_or(rule).span())
    };
    find(program, world, |kind| schema[kind].rows.is_none(), span)
}

/// A rule is reported only if it is dead in every step that runs its list.
fn find(
    program: &Program,
    world: &World,
    is_wanted: impl Fn(KindId) -> bool,
    span: impl Fn(Entity, FieldId, Entity) -> Option<Span>,
) -> Vec<Error> {
    let (schema, mut warnings) = (&program.packs.schema, Vec::new());
    let judge = Judge { program, world, known: RefCell::default() };
    for kind in schema.kind_ids().filter(|kind| is_wanted(*kind)) {
        let is_rules =
            |field: &&FieldId| schema[**field].storage == Storage::Owned(schema.rule.kind);
        let lists = schema[kind].fields.iter().filter(is_rules);
        for (&list, holder) in lists.flat_map(|list| world.all(kind).map(move |it| (list, it))) {
            let (rules, scans) = (world.list(holder, list), judge.scans(holder, list));
            for (index, rule) in rules.iter().enumerate().filter(|(_, it)| !world.is_dormant(**it))
            {
                let reasons = scans.iter().map(|scan| judge.reason(*scan, &rules[..index], *rule));
                let reasons: Option<Vec<_>> = reasons.collect();
                let Some(warning) = reasons.into_iter().flatten().next() else { continue };
                let place = format!("in `{}` of `{}`", schema[list].name, judge.name(holder));
                let warning = warning.note(place).into_warning();
                warnings.push(span(holder, list, *rule).iter().fold(warning, Error::at));
            }
        }
    }
    warnings
}

/// A step's way of running rules, and the kind that it runs them for.
type Scan<'a> = (&'a Pass, KindId);

/// An order or a condition, and a rule's own params for it.
type Tuned<'a> = (Entity, &'a Map);

struct Judge<'a> {
    program: &'a Program,
    world: &'a World,
    /// The answers about scripts, by question. Many entities have the same rules.
    known: RefCell<FxHashMap<String, bool>>,
}

static NO_PARAMS: LazyLock<Map> = LazyLock::new(Map::default);

impl<'a> Judge<'a> {
    fn scans(&self, holder: Entity, list: FieldId) -> Vec<Scan<'a>> {
        let scans = self.program.packs.schedule.steps.iter().filter_map(|step| {
            let (Work::Rules(pass), Some(each)) = (&step.work, step.each) else { return None };
            let is_held = match pass.holder {
                Holder::Own => each == holder.kind(),
                Holder::Row(row) => row == holder,
                Holder::Field(_) => true,
            };
            (is_held && pass.lists[usize::from(holder.kind().0)] == Some(list))
                .then_some((pass, each))
        });
        scans.collect()
    }

    fn name(&self, holder: Entity) -> String {
        let schema = &self.world.schema;
        let name = self.world.get(holder, schema[holder.kind()].name_field);
        let name = name.as_text().filter(|name| !name.is_empty());
        name.map_or_else(|| schema.address(holder), String::from)
    }

    fn describe(&self, rule: Entity) -> String {
        let key = |(row, _)| self.world.schema.address(row);
        let when = self.when(rule).map_or(String::new(), |when| format!(" when `{}`", key(when)));
        let priority = self.world.int(rule, self.world.schema.rule.priority);
        format!("rule {priority} (`{}`{when})", self.order(rule).map(key).unwrap_or_default())
    }

    fn row(&self, rule: Entity, row: FieldId, params: FieldId) -> Option<Tuned<'a>> {
        Some((self.world.reference(rule, row)?, self.world.map(rule, params).unwrap_or(&NO_PARAMS)))
    }

    fn when(&self, rule: Entity) -> Option<Tuned<'a>> {
        self.row(rule, self.world.schema.rule.when, self.world.schema.rule.when_params)
    }

    fn order(&self, rule: Entity) -> Option<Tuned<'a>> {
        self.row(rule, self.world.schema.rule.order, self.world.schema.rule.params)
    }

    fn ask(&self, question: impl Debug, answer: impl FnOnce() -> bool) -> bool {
        *self.known.borrow_mut().entry(format!("{question:?}")).or_insert_with(answer)
    }

    fn always_gives(&self, row: Tuned, kind: KindId, flag: bool) -> bool {
        self.ask((row, kind, flag), || {
            self.program.only_result(row, kind) == Some(Value::Bool(flag))
        })
    }

    /// Whether a rule ends the scan whenever its condition holds.
    fn stops(&self, (pass, kind): Scan, rule: Entity) -> bool {
        !self.world.flag(rule, self.world.schema.rule.continues)
            && match pass.stop {
                Stop::ConditionHolds => true,
                Stop::Kept => self.order(rule).is_some_and(|it| self.always_gives(it, kind, true)),
                Stop::HasOrders | Stop::Never => false,
            }
    }

    /// Whether two rules differ in nothing but their places and names.
    fn is_copy(&self, one: Entity, other: Entity) -> bool {
        let (world, schema) = (self.world, &self.world.schema);
        let kind = &schema[schema.rule.kind];
        let is_compared = |field: &&FieldId| {
            schema[**field].storage == Storage::Column
                && ![kind.name_field, schema.rule.priority].contains(field)
        };
        kind.fields
            .iter()
            .filter(is_compared)
            .all(|it| world.get(one, *it) == world.get(other, *it))
    }

    fn reason(&self, scan: Scan, earlier: &[Entity], rule: Entity) -> Option<Error> {
        let (world, fields, (pass, kind)) = (self.world, self.world.schema.rule, scan);
        let never = |why: String| {
            Some(Error::new(format!("{} can never fire", self.describe(rule))).help(why))
        };
        let implies =
            |both| self.ask((both, kind), || self.program.implies(both, kind) == Some(true));
        let (when, interrupts) = (self.when(rule), |rule| world.flag(rule, fields.interrupts));
        if when.is_some_and(|when| self.always_gives(when, kind, false)) {
            return never("its condition never holds".into());
        }
        // A rule in between that runs without ending the scan may change what the later one sees.
        let (mut all_stop, mut any_continues) = (true, false);
        for &first in earlier.iter().rev().filter(|first| !world.is_dormant(**first)) {
            let (stops, name) = (self.stops(scan, first), || self.describe(first));
            any_continues |= world.flag(first, fields.continues);
            all_stop &= stops;
            match self.when(first) {
                _ if pass.diverts && interrupts(rule) && !interrupts(first) => {}
                own if stops && own.is_none_or(|own| self.always_gives(own, kind, true)) => {
                    return never(format!("{} comes first, and always ends the scan", name()));
                }
                Some(own) if all_stop && when.is_some_and(|when| implies([when, own])) => {
                    let why = "comes first, holds whenever this does, and ends the scan";
                    return never(format!("{} {why}", name()));
                }
                _ if !any_continues && pass.stop != Stop::Never && self.is_copy(first, rule) => {
                    let first = world.int(first, fields.priority);
                    let warning =
                        Error::new(format!("{} repeats rule {first}", self.describe(rule)));
                    return Some(
                        warning
                            .help("it is reached only when that one has just found nothing to do"),
                    );
                }
                _ => {}
            }
        }
        None
    }
}
