//! Notices an entity that keeps setting out for one goal, and being called off it by another rule.

use serde::Serialize;

use super::Folded;
use crate::{
    Runtime,
    host::{Happening, Record},
    pack::{Entity, Text},
};

/// How often one goal must be given up, and never reached in between, to be a flip.
const TIMES: u64 = 3;

/// An entity that goes back and forth between two orders without getting to the goal of the first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Flip {
    /// Its kind.
    pub kind: Text,
    /// Its id.
    pub id: u32,
    /// Its label.
    pub name: Text,
    /// The key of the order that it keeps taking up.
    pub order: Text,
    /// The move action that the order queues, after any route.
    pub action: Text,
    /// The label of that action's target.
    pub target: Option<Text>,
    /// The key of the order that last called it off.
    pub called_off_by: Text,
    /// How many times it has been called off.
    pub times: u64,
    /// When it first was.
    pub first: f64,
    /// When it last was.
    pub last: f64,
}

impl Flip {
    fn is_for(&self, action: &Text, target: &Option<Text>) -> bool {
        self.action == *action && self.target == *target
    }
}

/// A move action, and the label of its target.
type Goal = (Text, Option<Text>);

/// What a rule set an entity to do.
#[derive(Debug)]
struct Job {
    order: Text,
    /// The first order that it queued, apart from those that only lead somewhere.
    queued: Entity,
    goal: Goal,
}

#[derive(Debug, Default)]
struct History {
    /// More than one only while some are parked, or wait in line.
    jobs: Vec<Job>,
    given_up: Vec<Flip>,
}

#[derive(Debug, Default)]
pub(super) struct Flips {
    entities: Folded<Entity, History>,
    /// The id of the newest queued order when it last looked.
    newest: u32,
}

impl Flips {
    pub fn add(&mut self, runtime: &Runtime, records: &[Record]) {
        let mut kept = Folded::<Entity, Vec<(&Text, f64)>>::default();
        for Record { time, entity, what } in records {
            match (entity, what) {
                (Some(entity), Happening::Rule { order, kept: true, .. }) => {
                    kept.entry(*entity).or_default().push((order, *time));
                }
                (Some(entity), Happening::Finished { action, target, failure: None }) => {
                    let Some(history) = self.entities.get_mut(entity) else { continue };
                    history.jobs.retain(|job| job.goal.0 != *action);
                    history.given_up.retain(|flip| !flip.is_for(action, target));
                }
                _ => {}
            }
        }
        let world = &runtime.host.world;
        for (&entity, history) in &mut self.entities {
            // An order such as a watch or a chase never finishes, and does its work by being there.
            let has_got_there = |job: &mut Job| {
                world.holds(job.queued) && world.flag(job.queued, world.schema.order.woken)
            };
            for Job { goal, .. } in history.jobs.extract_if(.., has_got_there) {
                history.given_up.retain(|flip| !flip.is_for(&goal.0, &goal.1));
            }
            for job in
                history.jobs.extract_if(.., |job| !world.holds(job.queued)).collect::<Vec<_>>()
            {
                let mut rules = kept.get(&entity).into_iter().flatten();
                if let Some(&(other, time)) = rules.find(|(order, _)| **order != job.order) {
                    history.give_up(runtime, entity, job, other, time);
                }
            }
        }
        for (entity, rules) in kept {
            if let Some(((order, _), queued)) = rules.last().zip(self.goal_of(runtime, entity)) {
                let job =
                    Job { order: (*order).clone(), queued, goal: runtime.host.heading(queued) };
                self.entities.entry(entity).or_default().jobs.push(job);
            }
        }
        self.newest = world.last_id(world.schema.order.kind);
    }

    fn goal_of(&self, runtime: &Runtime, entity: Entity) -> Option<Entity> {
        let (world, schema) = (&runtime.host.world, &runtime.packs().schema);
        let queue = schema[entity.kind()].queue.filter(|_| world.holds(entity))?.queue;
        let passages = [schema.link.map(|(passage, _)| passage), schema.short_cut];
        let only_leads = |order: &Entity| {
            let action = world.reference(*order, schema.order.action);
            passages.iter().flatten().any(|passage| Some(passage.action) == action)
        };
        let mut new =
            world.list(entity, queue).iter().copied().filter(|order| order.id() > self.newest);
        new.clone().find(|order| !only_leads(order)).or(new.next_back())
    }

    pub fn found(&self) -> Vec<Flip> {
        let all = self.entities.values().flat_map(|history| &history.given_up);
        all.filter(|flip| flip.times >= TIMES).cloned().collect()
    }
}

impl History {
    fn give_up(&mut self, runtime: &Runtime, entity: Entity, job: Job, by: &Text, time: f64) {
        let Job { order, goal: (action, target), .. } = job;
        let is_same = |flip: &&mut Flip| flip.order == order && flip.is_for(&action, &target);
        if let Some(flip) = self.given_up.iter_mut().find(is_same) {
            (flip.times, flip.last, flip.called_off_by) = (flip.times + 1, time, by.clone());
            return;
        }
        // An order that has moved on to another goal was not stuck on the last.
        self.given_up.retain(|flip| flip.order != order || flip.times >= TIMES);
        self.given_up.push(Flip {
            kind: runtime.packs().schema[entity.kind()].name.clone(),
            id: entity.id(),
            name: runtime.label(entity),
            order,
            action,
            target,
            called_off_by: by.clone(),
            times: 1,
            first: time,
            last: time,
        });
    }
}
