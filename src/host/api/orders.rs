//! Queueing orders, and what scripts say back to the engine.

use std::sync::Arc;

use super::{Action, Api};
use crate::{
    host::{Happening, Host, room::message},
    pack::{Entity, Error, Map, Object, Result, Text, bail},
};

/// What a move action's script says of its order.
#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Done,
    Failed(Text),
    Wait(f64),
}

impl Object for Answer {
    fn noun(&self) -> &'static str {
        "an answer"
    }
}

pub(super) fn define(api: &mut Api) {
    api.topic = "Queueing";
    api.writes(
        "enqueue(entity, action)",
        "Adds an order to be carried out on the spot, and gives it.",
        |host: &mut Host, entity: Entity, Action(action)| enqueue(host, entity, action, None),
    );
    api.writes(
        "enqueue(entity, action, target)",
        "Adds an order to go straight to a target and act there. Call `route_to` first for transits and short cuts.",
        |host: &mut Host, entity: Entity, Action(action), target: Entity| enqueue(host, entity, action, Some(target)),
    );
    api.writes(
        "enqueue(entity, action, target, fields)",
        "The same, with further fields of the order.",
        |host: &mut Host,
         entity: Entity,
         Action(action),
         target: Option<Entity>,
         fields: Arc<Map>| {
            let order = enqueue(host, entity, action, target)?;
            host.world.fill(order, &*fields).map(|()| order)
        },
    );
    api.writes(
        "requeue(order)",
        "Adds a fresh copy of an order to the end of its queue, and gives it.",
        requeue,
    );

    api.writes(
        "finish(order)",
        "Reports an order as carried out, and deletes it. It is for a game whose scripts do that work, with no `carry_out` step.",
        |host: &mut Host, order: Entity| {
            let (owner, (action, target)) = (owner_of(host, order, "finish")?, host.heading(order));
            host.log(owner, Happening::Finished { action, target, failure: None })?;
            host.world.delete(order)
        },
    );

    api.topic = "Steering a pass";
    api.writes(
        "drop_saved_queue()",
        "In a diverting pass, stops `false` from bringing the old queue back.",
        |host: &mut Host| {
            host.signals.drop_saved_queue = true;
            Ok(())
        },
    );
    api.writes(
        "end_scan()",
        "Runs no more of this entity's rules in this pass.",
        |host: &mut Host| {
            host.signals.end_scan = true;
            Ok(())
        },
    );
    api.writes("end_pass()", "Runs no more of this step, for any entity.", |host: &mut Host| {
        host.signals.end_pass = true;
        Ok(())
    });

    api.topic = "In a command";
    api.reads(
        "refuse(reason)",
        "Ends the command, undoes whatever it has done, and tells the player why.",
        |_: &Host, reason: Text| Err::<(), _>(Error::new(&*reason).into_refusal()),
    );

    api.topic = "Answers of a move action";
    api.reads("done()", "The order is carried out.", |_: &Host| Ok(Answer::Done));
    api.reads("failed(reason)", "The order cannot be carried out.", |_: &Host, reason: Text| {
        message(reason).map(Answer::Failed)
    });
    api.reads(
        "wait(seconds)",
        "Runs the script again after so long, with `order.woken` set.",
        |_: &Host, seconds: f64| {
            if !(0.0..f64::INFINITY).contains(&seconds) {
                bail!("cannot wait for `{seconds}` seconds");
            }
            Ok(Answer::Wait(seconds))
        },
    );
}

fn enqueue(
    host: &mut Host,
    entity: Entity,
    action: Entity,
    target: Option<Entity>,
) -> Result<Entity> {
    let world = &mut host.world;
    if target.is_some_and(|target| world.schema[target.kind()].owner.is_some()) {
        bail!("a queued order or a rule cannot be a target");
    }
    let end = world.list(entity, world.queue_fields(entity)?.queue).len();
    world.enqueue(entity, end, action, target)
}

fn requeue(host: &mut Host, order: Entity) -> Result<Entity> {
    let owner = owner_of(host, order, "requeue")?;
    host.world.push(owner, host.world.queue_fields(owner)?.queue, &order.into())
}

fn owner_of(host: &Host, order: Entity, function: &str) -> Result<Entity> {
    let (world, fields) = (&host.world, host.world.schema.order);
    let owner = (order.kind() == fields.kind).then(|| world.reference(order, fields.owner));
    owner.flatten().ok_or_else(|| {
        let kind = &world.schema[order.kind()].name;
        Error::new(format!("`{function}` takes a queued order, but this is a `{kind}`"))
    })
}

impl Host {
    /// An order's action, and the label of its target.
    pub fn heading(&self, order: Entity) -> (Text, Option<Text>) {
        let (world, fields) = (&self.world, self.world.schema.order);
        let action = world.reference(order, fields.action).map(|row| self.key(row));
        (
            action.unwrap_or_default(),
            world.reference(order, fields.target).map(|target| self.label(target)),
        )
    }
}
