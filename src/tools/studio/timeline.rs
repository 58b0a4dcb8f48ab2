//! A run that can be wound back. Only a few worlds are kept, and the rest are replayed from them.

use std::{collections::BTreeMap, sync::Arc};

use super::log::Log;
use crate::{
    Reply, Runtime,
    pack::{Entity, Result, Text, Value, bail},
    script::Program,
};

/// How many entities the checkpoints may hold between them, within the limits on their number.
const ENTITY_BUDGET: usize = 2_000_000;
const CHECKPOINTS: (usize, usize) = (4, 48);

/// Replay needs every earlier version of the rules, so the past before so many is forgotten.
const RULE_VERSIONS: usize = 16;

/// What was done to the world between two increments.
pub(super) struct Change {
    pub tick: u32,
    pub what: Edit,
    /// How long the log was before it.
    logged: u64,
}

pub(super) enum Edit {
    Command { key: Text, args: Value, description: Text },
    Rules(Arc<Program>),
}

/// A tick is a count of increments. The world at a tick includes the changes made at it.
pub(super) struct Timeline {
    /// The world at `tick`, always under the newest rules.
    pub present: Runtime,
    pub tick: u32,
    /// The furthest tick that has been played.
    pub end: u32,
    /// The length of an increment, and the time at tick 0.
    pub step: f64,
    pub origin: f64,
    pub changes: Vec<Change>,
    pub log: Log,
    /// Each is from before the changes at its tick.
    checkpoints: BTreeMap<u32, Runtime>,
    stride: u32,
    /// Whether the run came to the present under older rules, so that playing on starts another future.
    is_outdated: bool,
}

impl Timeline {
    pub fn new(present: Runtime) -> Self {
        Self {
            tick: 0,
            end: 0,
            step: present.packs().step(),
            origin: present.time(),
            changes: Vec::new(),
            log: Log::default(),
            checkpoints: [(0, present.fork())].into(),
            stride: 1,
            is_outdated: false,
            present,
        }
    }

    /// The earliest tick that can be gone back to.
    pub fn start(&self) -> u32 {
        self.checkpoints.keys().next().copied().unwrap_or_default()
    }

    pub fn checkpoints(&self) -> usize {
        self.checkpoints.len()
    }

    /// An entity's label, from an earlier world if it has been deleted.
    pub fn label(&self, entity: Entity) -> Text {
        let mut worlds = [&self.present].into_iter().chain(self.checkpoints.values().rev());
        // A reload may have added its kind since.
        let knows =
            |world: &Runtime| world.packs().schema.kind_ids().any(|kind| kind == entity.kind());
        worlds
            .find(|world| knows(world) && world.exists(entity))
            .unwrap_or(&self.present)
            .label(entity)
    }

    pub fn advance(&mut self) -> Result<()> {
        if self.is_outdated {
            self.branch();
        }
        if self.tick < self.end {
            return self.seek(self.tick + 1);
        }
        let records = self.present.advance(self.step)?;
        self.tick += 1;
        self.end = self.tick;
        self.log.add(&self.present, self.tick, records);
        self.keep_checkpoint();
        Ok(())
    }

    /// When they grow too many, every other one goes.
    fn keep_checkpoint(&mut self) {
        if self.tick.is_multiple_of(self.stride) {
            self.checkpoints.insert(self.tick, self.present.fork());
        }
        let affordable = ENTITY_BUDGET / self.present.host.world.entities().max(1);
        while self.checkpoints.len() > affordable.clamp(CHECKPOINTS.0, CHECKPOINTS.1) {
            self.stride *= 2;
            let (start, stride) = (self.start(), self.stride);
            self.checkpoints.retain(|tick, _| *tick == start || tick.is_multiple_of(stride));
        }
    }

    pub fn seek(&mut self, tick: u32) -> Result<()> {
        let tick = tick.clamp(self.start(), self.end);
        let is_on_the_way = !self.is_outdated
            && self.tick <= tick
            && self.checkpoints.range(self.tick..=tick).all(|(at, _)| *at <= self.tick + 1);
        if !is_on_the_way {
            return self.rebuild(tick);
        }
        while self.tick < tick {
            self.present.advance(self.step)?;
            self.tick += 1;
            redo(&self.changes, self.tick, &mut self.present)?;
        }
        Ok(())
    }

    /// Makes the world at a tick afresh, from the checkpoint before it.
    pub fn rebuild(&mut self, tick: u32) -> Result<()> {
        let mut world = self.replay(tick)?;
        redo(&self.changes, tick, &mut world)?;
        let is_outdated = !Arc::ptr_eq(&world.program, &self.present.program);
        if is_outdated {
            world.adopt(self.present.program.clone())?;
        }
        (self.present, self.tick, self.is_outdated) = (world, tick, is_outdated);
        Ok(())
    }

    /// The world before the changes at a tick.
    fn replay(&self, tick: u32) -> Result<Runtime> {
        let Some((&from, checkpoint)) = self.checkpoints.range(..=tick).next_back() else {
            bail!("the timeline no longer reaches back so far");
        };
        let mut world = checkpoint.fork();
        for at in from..tick {
            redo(&self.changes, at, &mut world)?;
            world.advance(self.step)?;
        }
        Ok(world)
    }

    /// Drops the future, which no longer follows from the present.
    fn branch(&mut self) {
        let tick = self.tick;
        self.end = tick;
        self.changes.retain(|change| change.tick <= tick);
        self.checkpoints.retain(|at, _| *at <= tick);
        self.log.drop_after(tick);
        if std::mem::take(&mut self.is_outdated) {
            self.note(Edit::Rules(self.present.program.clone()));
        }
    }

    fn note(&mut self, what: Edit) {
        self.changes.push(Change { tick: self.tick, what, logged: self.log.mark() });
    }

    pub fn command(&mut self, key: &Text, args: Value, description: Text) -> Result<Reply> {
        let reply = self.present.command(key, &args)?;
        if reply.changed {
            self.branch();
            self.note(Edit::Command { key: key.clone(), args, description });
            self.log.add(&self.present, self.tick, reply.records.clone());
        }
        Ok(reply)
    }

    fn last_command(&self) -> Option<(usize, &Text)> {
        self.changes.iter().enumerate().rev().find_map(|(index, change)| match &change.what {
            Edit::Command { description, .. } => Some((index, description)),
            Edit::Rules(_) => None,
        })
    }

    /// The description of what `undo` would take back.
    pub fn undoable(&self) -> Option<&Text> {
        self.last_command().map(|(_, description)| description)
    }

    /// Goes back to just before the last command.
    pub fn undo(&mut self) -> Result<()> {
        let Some((index, _)) = self.last_command() else { bail!("there is nothing to undo") };
        let undone = self.changes.split_off(index);
        let Change { tick, logged, .. } = undone[0];
        if let Err(error) = self.rebuild(tick) {
            self.changes.extend(undone);
            return Err(error);
        }
        self.log.drop_from(logged);
        self.branch();
        Ok(())
    }

    /// Goes on from the present under other rules. After an error the old ones stay.
    pub fn change_rules(&mut self, program: Arc<Program>) -> Result<Vec<crate::Error>> {
        let warnings = self.present.adopt(program)?;
        self.is_outdated = true;
        let is_rules = |change: &Change| matches!(change.what, Edit::Rules(_));
        // Rules that never ran need not be replayed.
        self.changes.retain(|change| change.tick <= self.tick);
        self.changes.pop_if(|last| last.tick == self.tick && is_rules(last));
        self.branch();

        let versions = self.changes.iter().filter(|change| is_rules(change));
        if let Some(oldest) = versions.rev().nth(RULE_VERSIONS) {
            let start = (oldest.tick + 1).min(self.tick);
            self.checkpoints.insert(start, self.replay(start)?);
            self.checkpoints.retain(|at, _| *at >= start);
            self.changes.retain(|change| change.tick >= start);
        }
        Ok(warnings)
    }
}

fn redo(changes: &[Change], tick: u32, world: &mut Runtime) -> Result<()> {
    changes.iter().filter(|change| change.tick == tick).try_for_each(|change| match &change.what {
        Edit::Command { key, args, .. } => world.command(key, args).map(drop),
        Edit::Rules(program) => world.adopt(program.clone()).map(drop),
    })
}
