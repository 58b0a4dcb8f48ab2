//! The rules in Lua. Both forms keep the world's data in plain tables, which is the fastest way
//! for Lua to read it. They differ in who does the searching, routing and queueing.

use std::{cell::RefCell, rc::Rc};

use mlua::{Function, Lua, LuaSerdeExt, Table};
use watchbill::{Entity, HostFunction, Runtime, Value};

use crate::{
    Outcome, Peer, Result,
    generator::{Changes, World},
};

pub const NAME: &str = if cfg!(feature = "luajit") {
    "luajit"
} else if cfg!(feature = "luau") {
    "luau"
} else {
    "lua54"
};

pub struct Script {
    lua: Lua,
    rules: Table,
    host: Option<Rc<RefCell<Runtime>>>,
}

thread_local! {
    /// Lua's tests, and the version of each one's answers. A test given to Watchbill must be
    /// `Send`, so it holds only an index into this.
    static TESTS: RefCell<Vec<(Function, u64)>> = const { RefCell::new(Vec::new()) };
}

impl Script {
    pub fn tables(world: &World) -> Result<Self> {
        Self::new(world, include_str!("../lua/tables.lua"), None)
    }

    pub fn host(world: &World) -> Result<Self> {
        Self::new(
            world,
            include_str!("../lua/host.lua"),
            Some(Rc::new(RefCell::new(world.runtime()?))),
        )
    }

    fn new(world: &World, searches: &str, host: Option<Rc<RefCell<Runtime>>>) -> Result<Self> {
        let lua = Lua::new();
        #[cfg(feature = "luau")]
        {
            lua.set_compiler(mlua::chunk::Compiler::new().set_optimization_level(2));
            lua.globals().set_safeenv(true);
        }
        // Searches have more branches than LuaJIT's default limits let it compile.
        #[cfg(feature = "luajit")]
        lua.load("jit.opt.start('maxtrace=8000', 'maxmcode=16384', 'maxside=500', 'maxsnap=2000', 'maxrecord=16000')").exec()?;

        let data: Table = lua.load(include_str!("../lua/world.lua")).call(lua.to_value(world)?)?;
        let bindings = host.clone().map(|host| bindings(&lua, host)).transpose()?;
        let searches: Table = lua.load(searches).call((&data, bindings))?;
        let rules = lua.load(include_str!("../lua/rules.lua")).call((data, searches))?;
        Ok(Self { lua, rules, host })
    }
}

impl Peer for Script {
    fn change(&mut self, changes: &Changes) -> Result<()> {
        self.host.iter().try_for_each(|host| changes.apply(&mut host.borrow_mut()))?;
        self.rules.get::<Function>("change")?.call::<()>(self.lua.to_value(changes)?)?;
        // The garbage of the harness is not the rules' to collect.
        Ok(self.lua.gc_collect()?)
    }

    fn run(&mut self, pass: &str) -> Result<()> {
        Ok(self.rules.get::<Function>(pass)?.call(())?)
    }

    fn outcome(&mut self) -> Result<Outcome> {
        let (queues, events): (Table, _) = self.rules.get::<Function>("outcome")?.call(())?;
        let order = |order: Table| {
            Ok((
                order.get("action")?,
                order.get("target")?,
                order.get::<Option<u32>>("exit")?.unwrap_or(0),
            ))
        };
        let queues = match &self.host {
            Some(host) => crate::queues(&host.borrow())?,
            None => queues
                .sequence_values::<Vec<Table>>()
                .map(|queue| queue?.into_iter().map(order).collect())
                .collect::<Result<_>>()?,
        };
        Ok((queues, events))
    }
}

/// Watchbill's searches for Lua, which names entities, collections and actions by number.
struct Bound {
    game: Rc<RefCell<Runtime>>,
    /// By kind, as `host.lua` numbers them, then by id.
    entities: [Vec<Entity>; 4],
    values: RefCell<Vec<Value>>,
    queues: Vec<Value>,
}

const KINDS: [&str; 4] = ["fleet", "body", "population", "system"];

impl Bound {
    fn entity(&self, kind: usize, id: usize) -> Value {
        self.entities[kind][id - 1].into()
    }

    fn value(&self, index: usize) -> Value {
        self.values.borrow()[index].clone()
    }

    fn keep(&self, value: Value) -> usize {
        self.values.borrow_mut().push(value);
        self.values.borrow().len() - 1
    }

    fn call(&self, function: &HostFunction, args: &[Value]) -> mlua::Result<Value> {
        self.game.borrow_mut().call(function, args).map_err(mlua::Error::runtime)
    }
}

fn bindings(lua: &Lua, game: Rc<RefCell<Runtime>>) -> Result<Table> {
    let function = |name, params| game.borrow().function(name, params);
    let entities = KINDS.map(|kind| game.borrow().all(kind).unwrap_or_default());
    let queues = entities[0]
        .iter()
        .map(|fleet| game.borrow().collection(*fleet, "queue"))
        .collect::<watchbill::Result<_>>()?;
    let bound = Rc::new(Bound { game: game.clone(), entities, values: RefCell::default(), queues });
    let table = lua.create_table()?;
    let id = |found: Value| found.as_entity().map(Entity::id);
    macro_rules! bind {
        ($name:literal, [$($function:ident $params:literal),*], |$bound:ident, $args:tt: $types:ty| $body:expr) => {{
            let $bound = bound.clone();
            $(let $function = function(stringify!($function), $params)?;)*
            table.set($name, lua.create_function(move |_, $args: $types| $body)?)?;
        }};
    }

    bind!("all", [all 1], |host, kind: String| Ok(host.keep(host.call(&all, &[kind.into()])?)));
    bind!("action", [get 2], |host, key: String| Ok(host.keep(host.call(&get, &["actions".into(), key.into()])?)));
    bind!("filter", [filter 2], |host, (list, test): (usize, Function)| {
        let index = TESTS.with_borrow_mut(|tests| {
            tests.push((test, 0));
            tests.len() - 1
        });
        let version = move || TESTS.with_borrow(|tests| tests[index].1);
        let test = move |entity: Entity| TESTS.with_borrow(|tests| tests[index].0.call(entity.id()).unwrap_or(false));
        Ok((host.keep(host.call(&filter, &[host.value(list), Value::test(index as u64, version, test)])?), index))
    });
    bind!("changed", [], |_host, test: usize| {
        TESTS.with_borrow_mut(|tests| tests[test].1 += 1);
        Ok(())
    });
    bind!("nearest_from", [nearest 4], |host, (list, fleet, kind, from, limit): (usize, usize, usize, usize, f64)| {
        host.call(&nearest, &[host.value(list), host.entity(0, fleet), host.entity(kind, from), limit.into()]).map(id)
    });
    bind!("nearest_anywhere", [nearest_anywhere 3], |host, (list, fleet, links): (usize, usize, usize)| {
        host.call(&nearest_anywhere, &[host.value(list), host.entity(0, fleet), host.value(links)]).map(id)
    });
    bind!("nearest_elsewhere", [nearest_elsewhere 3], |host, (list, fleet, links): (usize, usize, usize)| {
        host.call(&nearest_elsewhere, &[host.value(list), host.entity(0, fleet), host.value(links)]).map(id)
    });
    bind!("clear", [clear 1], |host, fleet: usize| host.call(&clear, &host.queues[fleet - 1..fleet]).map(drop));
    bind!("send", [route_to 3, enqueue 3], |host, (fleet, kind, target, links, action): (usize, usize, usize, usize, Option<usize>)| {
        let (fleet, target) = (host.entity(0, fleet), host.entity(kind, target));
        host.call(&route_to, &[fleet.clone(), target.clone(), host.value(links)])?;
        action.map(|action| host.call(&enqueue, &[fleet, host.value(action), target])).transpose().map(drop)
    });
    Ok(table)
}
