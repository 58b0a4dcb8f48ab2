//! What the page can ask, and the answers.

use std::time::{Duration, Instant};

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{
    Session, Studio, actions,
    layout::title,
    legs::{is_diverted, spot},
    looks::Looks,
    network_map, regression, saving,
    scene::View,
    scope::{Scope, encode, handle},
    system_map,
    timeline::Edit,
    tweaks, why, window,
};
use crate::pack::{Entity, Result, Value, bail};

/// Playing gives the page a turn at least so often.
const TURN: Duration = Duration::from_millis(200);
const MOST_WARNINGS: usize = 10;
const MOST_MARKS: usize = 200;

/// Entities are given by their addresses.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Ask {
    Status,
    Setup,
    Search {
        kind: Option<String>,
        text: String,
    },
    /// With no system, the route network.
    Map {
        system: Option<String>,
        selected: Option<String>,
        view: Option<View>,
    },
    Log {
        entity: Option<String>,
    },
    Entity {
        entity: String,
    },
    Window {
        entity: String,
    },
    Why {
        entity: String,
    },
    Tunables,
    Compare {
        increments: u32,
    },
    Advance {
        increments: u32,
    },
    Seek {
        tick: u32,
    },
    Act(Act),
    Undo,
    /// With no value the tweak is taken back, and with no path all are.
    Tweak {
        path: Option<String>,
        value: Option<String>,
    },
    SaveWorld {
        name: String,
        #[serde(default)]
        replace: bool,
    },
    SaveMod {
        name: String,
    },
    SaveTest {
        name: String,
        entity: String,
    },
}

#[derive(Deserialize)]
pub(super) struct Act {
    key: String,
    entity: Option<String>,
    /// The rows picked in lists, or the point picked on the map.
    #[serde(default)]
    picks: serde_json::Map<String, Json>,
    #[serde(default)]
    typed: IndexMap<String, String>,
    #[serde(default)]
    confirmed: bool,
}

impl Studio {
    pub(super) fn answer(&self, ask: Ask) -> Result<Json> {
        let mut session = self.session();
        if let Ask::Compare { increments } = ask {
            // It can take long, so it runs on copies and leaves the session free.
            let comparison = tweaks::comparison(&session, increments);
            drop(session);
            return comparison();
        }
        let changes = matches!(
            ask,
            Ask::Advance { .. } | Ask::Seek { .. } | Ask::Act(_) | Ask::Undo | Ask::Tweak { .. }
        );
        session.revision += u64::from(changes);
        session.answer(ask)
    }
}

impl Session {
    fn live(&self, address: &str) -> Result<Entity> {
        self.timeline.present.host.world.live(handle(&self.timeline.present, address)?)
    }

    fn answer(&mut self, ask: Ask) -> Result<Json> {
        let runtime = &self.timeline.present;
        Ok(match ask {
            Ask::Status => self.status(),
            Ask::Setup => self.setup()?,
            Ask::Search { kind: Some(kind), text } => {
                actions::search(runtime, [&*kind].into_iter(), &text)
            }
            Ask::Search { kind: None, text } => {
                actions::search(runtime, self.layout.windows.keys().map(|kind| &**kind), &text)
            }
            Ask::Map { system, selected, view } => {
                let looks = Looks { runtime, layout: &self.layout };
                let selected = selected.and_then(|address| self.live(&address).ok());
                json!(match system.map(|address| self.live(&address)).transpose()? {
                    None => network_map::draw(&looks, selected, view),
                    Some(system) if Some(system.kind()) == runtime.packs().schema.system => {
                        system_map::draw(&looks, system, selected, view)
                    }
                    Some(other) => bail!("`{}` is not a system", runtime.label(other)),
                })
            }
            Ask::Log { entity } => {
                let only = entity.map(|address| handle(runtime, &address)).transpose()?;
                json!(self.timeline.log.lines(&self.timeline, only))
            }
            Ask::Entity { entity } => {
                json!(self.live(&entity).ok().map(|entity| self.entity(entity)))
            }
            Ask::Window { entity } => {
                let entity = self.live(&entity)?;
                window::window(&self.layout, &mut self.timeline, entity)
            }
            Ask::Why { entity } => why::why(runtime, self.live(&entity)?, self.timeline.step)?,
            Ask::Tunables => tweaks::tunables(self),
            Ask::Compare { increments } => tweaks::comparison(self, increments)()?,
            Ask::Advance { increments } => {
                let start = Instant::now();
                let mut due =
                    (0..increments).take_while(|done| *done == 0 || start.elapsed() < TURN);
                json!(due.try_for_each(|_| self.timeline.advance())?)
            }
            Ask::Seek { tick } => json!(self.timeline.seek(tick)?),
            Ask::Act(act) => self.act(&act)?,
            Ask::Undo => json!(self.timeline.undo()?),
            Ask::Tweak { path, value } => {
                let mut tweaks = self.tweaks.clone();
                match (path, value) {
                    (Some(path), Some(value)) => drop(tweaks.insert(path, value)),
                    (Some(path), None) => drop(tweaks.shift_remove(&path)),
                    (None, _) => tweaks.clear(),
                }
                json!(self.retweak(tweaks)?)
            }
            Ask::SaveWorld { name, replace } => {
                saving::world(runtime, &self.folder, &name, replace)?
            }
            Ask::SaveMod { name } => saving::tweaks(runtime.packs(), &self.folder, &name)?,
            Ask::SaveTest { name, entity } => regression::save(
                runtime,
                self.live(&entity)?,
                self.timeline.step,
                &self.folder,
                &name,
            )?,
        })
    }

    fn status(&self) -> Json {
        let timeline = &self.timeline;
        let marks =
            timeline.changes.iter().rev().take(MOST_MARKS).map(|change| match &change.what {
                Edit::Command { description, .. } => {
                    json!({"tick": change.tick, "command": description})
                }
                Edit::Rules(_) => json!({"tick": change.tick}),
            });
        let warnings =
            self.warnings.iter().take(MOST_WARNINGS).map(|warning| warning.render(false));
        json!({
            "revision": self.revision,
            "edition": self.edition,
            "tick": timeline.tick,
            "start": timeline.start(),
            "end": timeline.end,
            "step": timeline.step,
            "origin": timeline.origin,
            "checkpoints": timeline.checkpoints(),
            "marks": Json::from_iter(marks),
            "undo": timeline.undoable(),
            "tweaks": self.tweaks.len(),
            "problem": self.problem.as_ref().map(|problem| problem.render(false)),
            "warnings": Json::from_iter(warnings),
        })
    }

    /// What changes only with the rules.
    fn setup(&self) -> Result<Json> {
        let runtime = &self.timeline.present;
        let (packs, world) = (runtime.packs(), &runtime.host.world);
        let tools = self.layout.tools.iter().map(|tool| {
            let mut described = json!(tool);
            described["action"] = self.layout.actions[&tool.key].offer(runtime)?;
            Ok(described)
        });
        let windows =
            self.layout.windows.iter().map(|(kind, window)| (&**kind, json!(window.label)));
        let systems = Vec::from_iter(
            world.schema.system.into_iter().flat_map(|kind| world.all(kind)).take(2),
        );
        Ok(json!({
            "packs": Json::from_iter(packs.list().iter().map(|pack| pack.name())),
            "run_for": packs.run_for(),
            "entities": world.entities(),
            "map": self.layout.map,
            "tools": tools.collect::<Result<Json>>()?,
            "windows": Json::from_iter(windows),
            "system": encode(runtime, &systems.first().copied().into()),
            "network": systems.len() > 1,
        }))
    }

    fn entity(&self, entity: Entity) -> Json {
        let runtime = &self.timeline.present;
        let mut described = encode(runtime, &entity.into());
        described["kind"] = json!(title(&runtime.packs().schema[entity.kind()].name));
        described["system"] = encode(runtime, &runtime.host.world.system_of(entity).into());
        described["at"] = json!(spot(runtime, entity).map(|spot| spot.1));
        described["diverted"] = json!(is_diverted(runtime, entity));
        described
    }

    fn act(&mut self, act: &Act) -> Result<Json> {
        let Some(action) = self.layout.actions.get(&*act.key) else {
            bail!("the studio has no control `{}`", act.key)
        };
        let runtime = &self.timeline.present;
        let entity = act.entity.as_ref().map(|address| self.live(address)).transpose()?;
        let scope = Scope::of(runtime, &act.picks)?.with(entity);
        let mut args = action.arguments(runtime, &scope, &act.typed)?;
        args.extend(action.confirm.clone().map(|flag| (flag, Value::from(act.confirmed))));
        let description = action.description(runtime)?;
        match self.timeline.command(&action.command, args.into(), description) {
            Ok(reply) => Ok(
                json!({"changed": reply.changed, "result": encode(&self.timeline.present, &reply.result)}),
            ),
            Err(error) => {
                let may_confirm = error.is_refusal() && action.confirm.is_some() && !act.confirmed;
                match error.message().rfind('?').filter(|_| may_confirm) {
                    Some(end) => Ok(json!({"question": error.message()[..=end]})),
                    None => Err(error),
                }
            }
        }
    }
}
