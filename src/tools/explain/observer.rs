//! Follows one entity through an increment, and rehearses each script that decides for it.

use super::turns::{Fate, QueueEntry, RuleTurn, Skip, StepTurn};
use crate::{
    engine::Moment,
    host::{Happening, Host, Record},
    pack::{Entity, FieldId, Hook, Result, Step, Text, Work},
    script::{Program, probe::Prober},
};

pub(super) struct Observer<'a> {
    program: &'a Program,
    prober: Prober,
    entity: Entity,
    turns: Vec<StepTurn>,
    /// The steps that are running, the outermost first.
    open: Vec<Open<'a>>,
    /// How many of the increment's records have been read.
    read: usize,
}

/// A step that is running.
struct Open<'a> {
    step: &'a Step,
    turn: StepTurn,
    queue: Vec<QueueEntry>,
    /// Whose turn it is.
    whose: Option<Entity>,
    has_had_turn: bool,
    /// The rules of `turn.rules`, and the place of the one that is running.
    rules: Vec<Entity>,
    running: Option<usize>,
    /// What a rule has done that would account for later ones not being reached.
    ending: Option<Fate>,
}

impl<'a> Open<'a> {
    fn new(step: &'a Step, queue: Vec<QueueEntry>) -> Self {
        let turn = StepTurn { step: step.name.clone(), times: 1, ..StepTurn::default() };
        let (whose, has_had_turn, rules, running, ending) = Default::default();
        Self { step, turn, queue, whose, has_had_turn, rules, running, ending }
    }

    fn rule(&mut self) -> Option<&mut RuleTurn> {
        self.turn.rules.get_mut(self.running?)
    }

    /// Says why the rules that are still waiting were never reached.
    fn end_turn(&mut self, host: &Host) {
        if self.turn.skipped.is_some() {
            return;
        }
        let ended = host.signals.end_scan || host.signals.end_pass;
        let faulted = self.turn.notes.iter().any(|note| matches!(note, Happening::Fault(_)));
        for (turn, rule) in self.turn.rules.iter_mut().zip(&self.rules) {
            turn.fate = match self.ending {
                _ if turn.fate != Fate::Skipped => continue,
                Some(stopped @ Fate::Stopped { .. }) => stopped,
                _ if !host.world.holds(*rule) => Fate::Deleted,
                Some(ending) => ending,
                None if ended => Fate::Ended,
                None if faulted => Fate::AfterFault,
                None => Fate::Deleted,
            };
        }
    }
}

impl<'a> Observer<'a> {
    pub fn new(program: &'a Program, entity: Entity) -> Result<Self> {
        let (turns, open, read) = Default::default();
        Ok(Self { program, prober: Prober::new(program)?, entity, turns, open, read })
    }

    pub fn see(&mut self, host: &mut Host, moment: Moment) {
        let is_ours = self.open.last().is_some_and(|open| open.whose == Some(self.entity));
        match moment {
            Moment::Omitted { step, due }
                if self.is_for_us(step) && host.world.holds(self.entity) =>
            {
                let every = step.every.unwrap_or_default();
                let skipped = Some(if due { Skip::LeftToGame } else { Skip::NotDue { every } });
                self.add(StepTurn { skipped, ..Open::new(step, Vec::new()).turn });
            }
            Moment::Began(step) => {
                self.read(&host.records);
                let step = &self.program.packs.schedule.steps[step.index];
                self.open.push(Open::new(step, QueueEntry::queue(host, self.entity)));
            }
            Moment::Ended => self.end_step(host),
            Moment::Turn(entity) => self.turn(host, entity, is_ours),
            Moment::Asked { hook, call, answer } if answer != Some(true) => {
                let is_for_us = self.open.last().is_some_and(|open| self.is_for_us(open.step));
                let skip = if hook == Hook::When { Skip::When } else { Skip::Select };
                if let Some(open) = self.open.last_mut()
                    && (is_ours || hook == Hook::When && is_for_us)
                {
                    open.turn.skipped = Some(skip(self.prober.rehearse(host, call)));
                }
            }
            _ if is_ours => self.follow_rules(host, moment),
            _ => {}
        }
    }

    /// Whether a step, or one inside it, is for the entity's kind.
    fn is_for_us(&self, step: &Step) -> bool {
        let steps = &self.program.packs.schedule.steps;
        match &step.work {
            Work::Steps(inner) => inner.iter().any(|index| self.is_for_us(&steps[*index])),
            _ => step.each == Some(self.entity.kind()),
        }
    }

    fn turn(&mut self, host: &Host, entity: Entity, was_ours: bool) {
        let is_ours = entity == self.entity;
        if was_ours || is_ours {
            self.read(&host.records);
        }
        let Some(open) = self.open.last_mut() else { return };
        if was_ours {
            open.end_turn(host);
        }
        // A `visit` may name an entity twice.
        if is_ours && open.has_had_turn {
            let step = open.step;
            open.whose = None;
            self.end_step(host);
            self.open.push(Open::new(step, QueueEntry::queue(host, entity)));
            return self.turn(host, entity, false);
        }
        open.whose = Some(entity);
        open.has_had_turn |= is_ours;
    }

    fn follow_rules(&mut self, host: &mut Host, moment: Moment) {
        if matches!(moment, Moment::Testing { .. }) {
            self.read(&host.records);
        }
        let Some(open) = self.open.last_mut() else { return };
        match moment {
            Moment::Listed { list, eligible } => {
                open.rules = list.into();
                let listed = |rule: &Entity| waiting(host, *rule, eligible.contains(rule));
                open.turn.rules = list.iter().map(listed).collect();
                let is_blocked = open.turn.rules.iter().any(|rule| rule.fate == Fate::Diverted);
                let queue = host.world.schema[self.entity.kind()].queue.filter(|_| is_blocked);
                let by = queue.map(|queue| host.world.int(self.entity, queue.diverted_by));
                open.turn.skipped = eligible
                    .is_empty()
                    .then(|| by.map_or(Skip::NoRules, |by| Skip::Diverted { by }));
            }
            Moment::Testing { rule, call } => {
                open.running = open.rules.iter().position(|known| *known == rule);
                let Some(turn) = open.rule() else { return };
                turn.fate = Fate::ConditionFalse;
                turn.condition = call.map(|call| self.prober.rehearse(host, call));
            }
            Moment::Ordering(call) => {
                let Some(turn) = open.rule() else { return };
                turn.fate = Fate::Declined;
                turn.body = call.map(|call| self.prober.rehearse(host, call));
            }
            Moment::Ruled { stops } => {
                let records =
                    &host.records[std::mem::replace(&mut self.read, host.records.len())..];
                let Some(turn) = open.rule() else { return };
                settle(turn, records);
                let ended = host.signals.end_scan || host.signals.end_pass;
                open.ending = match stops {
                    Some(true) => Some(Fate::Stopped { by: turn.priority }),
                    Some(false) => ended.then_some(Fate::Ended),
                    None => Some(Fate::AfterFault),
                };
            }
            _ => {}
        }
    }

    fn end_step(&mut self, host: &Host) {
        self.read(&host.records);
        let Some(mut open) = self.open.pop() else { return };
        if open.whose == Some(self.entity) {
            open.end_turn(host);
        }
        let Open { step, mut turn, .. } = open;
        let is_group = matches!(step.work, Work::Steps(_));
        let queue = QueueEntry::queue(host, self.entity);
        turn.queue = (!is_group && queue != open.queue).then_some(queue);
        let is_for_us = !is_group && self.is_for_us(step) && host.world.holds(self.entity);
        let takes_turns = !matches!(step.work, Work::CarryOut);
        if is_for_us && takes_turns && !open.has_had_turn && turn.skipped.is_none() {
            turn.skipped = Some(match host.signals.end_pass {
                true => Skip::PassEnded { by: open.whose.map(|entity| host.label(entity)) },
                false => Skip::NotVisited,
            });
        }
        let is_touched = turn.queue.is_some() || !turn.notes.is_empty();
        if is_for_us || open.has_had_turn || turn.skipped.is_some() || is_touched {
            self.add(turn);
        }
    }

    /// Folds a step's turns in sub-pulses and repeats into its last, where that loses nothing.
    fn add(&mut self, mut turn: StepTurn) {
        let schedule = &self.program.packs.schedule;
        let moves =
            schedule.named(&turn.step).is_ok_and(|step| matches!(step.work, Work::CarryOut));
        match self.turns.iter_mut().rfind(|earlier| earlier.step == turn.step) {
            Some(earlier) if moves && earlier.skipped.is_none() && turn.skipped.is_none() => {
                turn.notes.into_iter().for_each(|note| note_down(&mut earlier.notes, note));
                earlier.queue = turn.queue.or(earlier.queue.take());
            }
            Some(earlier) => {
                turn.times = earlier.times;
                if *earlier == turn {
                    earlier.times += 1;
                } else {
                    self.turns.push(StepTurn { times: 1, ..turn });
                }
            }
            None => self.turns.push(turn),
        }
    }

    /// Notes what has happened to the entity outside its rules since the last look.
    fn read(&mut self, records: &[Record]) {
        let records = &records[std::mem::replace(&mut self.read, records.len())..];
        let open = self.open.last_mut().filter(|open| {
            !matches!(open.step.work, Work::Steps(_)) || open.turn.skipped.is_some()
        });
        // A fault in a step's `when` or `visit` is no one's, but decides for all of its kind.
        let is_shared = open.as_ref().is_some_and(|open| {
            open.whose.is_none()
                && (open.step.each == Some(self.entity.kind()) || open.turn.skipped.is_some())
        });
        let ours = records.iter().filter(|record| match record.entity {
            None => is_shared && matches!(record.what, Happening::Fault(_)),
            entity => entity == Some(self.entity),
        });
        // Between steps, the engine only brings journeys up to date.
        let steps = &self.program.packs.schedule.steps;
        let moves = |turn: &&mut StepTurn| {
            steps.iter().any(|step| step.name == turn.step && matches!(step.work, Work::CarryOut))
        };
        let turn = open.map(|open| &mut open.turn).or_else(|| self.turns.iter_mut().rfind(moves));
        if let Some(turn) = turn {
            ours.filter_map(note).for_each(|note| note_down(&mut turn.notes, note));
        }
    }

    pub fn finish(mut self, records: &[Record]) -> Vec<StepTurn> {
        self.read(records);
        self.turns
    }
}

/// A rule before its turn.
fn waiting(host: &Host, rule: Entity, is_eligible: bool) -> RuleTurn {
    let (world, fields) = (&host.world, host.world.schema.rule);
    let key = |field: FieldId| -> Option<Text> {
        // A dormant rule keeps the name that it was saved with.
        let kept = world.map(rule, world.schema[rule.kind()].kept);
        let written = kept.and_then(|kept| kept.get(&*world.schema[field].name));
        let written = written.map(|name| host.show(name).into());
        world.reference(rule, field).map(|row| host.key(row)).or(written)
    };
    RuleTurn {
        priority: world.int(rule, fields.priority),
        order: key(fields.order).unwrap_or_default(),
        when: key(fields.when),
        fate: match is_eligible {
            true => Fate::Skipped,
            false if world.is_dormant(rule) => Fate::Dormant,
            false => Fate::Diverted,
        },
        condition: None,
        body: None,
        notes: Vec::new(),
    }
}

/// Takes a rule's fate from what the engine recorded, and not from the rehearsal.
fn settle(turn: &mut RuleTurn, records: &[Record]) {
    for record in records {
        match &record.what {
            Happening::Rule { kept: true, .. } => turn.fate = Fate::Kept,
            Happening::Fault(fault) => {
                turn.fate = Fate::Fault;
                if let Some(account) = turn.body.as_mut().or(turn.condition.as_mut()) {
                    account.decided_at = fault.error.span().map(Into::into);
                }
            }
            _ => {}
        }
    }
    turn.notes = records.iter().filter_map(note).collect();
}

/// That a rule ran is told by its fate.
fn note(record: &Record) -> Option<Happening> {
    (!matches!(record.what, Happening::Rule { .. })).then(|| record.what.clone())
}

/// Stretches of work on one order are one note.
fn note_down(notes: &mut Vec<Happening>, note: Happening) {
    match (notes.last_mut(), note) {
        (
            Some(Happening::Worked { action, seconds, distance }),
            Happening::Worked { action: same, seconds: longer, distance: further },
        ) if *action == same => (*seconds, *distance) = (*seconds + longer, *distance + further),
        (_, note) => notes.push(note),
    }
}
