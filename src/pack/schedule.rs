//! The steps of an increment, from `schedule.ron`.

use rustc_hash::FxHashMap;

use super::{
    At, Catalogue, Entity, Error, FieldId, KindId, Node, Result, Row, Schema, Span, Storage, Text,
    Tunables, bail, gather,
};

const MAX_REPEATS: i64 = 100;
/// The same for the product of repeats within repeats.
const MAX_NESTED_REPEATS: i64 = 1000;

const STEP_KEYS: &[&str] = &["description", "when", "every", "repeat"];
const PASS_KEYS: &[&str] = &[
    "each",
    "visit",
    "rules_of",
    "select",
    "rules",
    "stop",
    "queue",
    "on_fault",
    "before_rules",
    "on_kept",
    "after_rule",
    "on_none",
    "after_pass",
];
const CARRY_OUT_KEYS: &[&str] =
    &["each", "carry_out", "on_depart", "on_move", "on_stall", "on_lost", "on_done", "on_failed"];

/// A script as a catalogue names it: its path under `rules/`, without `.rhai`.
#[derive(Clone, Debug)]
pub(crate) struct ScriptRef {
    pub path: Text,
    pub span: Span,
}

impl ScriptRef {
    pub fn read(node: &Node) -> Result<Self> {
        Ok(Self { path: node.text()?.into(), span: node.span.clone() })
    }
}

/// The points at which a step can run a script.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hook {
    When,
    Pulse,
    Visit,
    Select,
    Script,
    BeforeRules,
    OnKept,
    AfterRule,
    OnNone,
    AfterPass,
    OnDepart,
    OnMove,
    OnStall,
    OnLost,
    OnDone,
    OnFailed,
}

impl Hook {
    pub const ALL: [(&str, Self); 16] = [
        ("when", Self::When),
        ("pulse", Self::Pulse),
        ("visit", Self::Visit),
        ("select", Self::Select),
        ("script", Self::Script),
        ("before_rules", Self::BeforeRules),
        ("on_kept", Self::OnKept),
        ("after_rule", Self::AfterRule),
        ("on_none", Self::OnNone),
        ("after_pass", Self::AfterPass),
        ("on_depart", Self::OnDepart),
        ("on_move", Self::OnMove),
        ("on_stall", Self::OnStall),
        ("on_lost", Self::OnLost),
        ("on_done", Self::OnDone),
        ("on_failed", Self::OnFailed),
    ];

    /// Whether the script sees the step's entity.
    pub fn has_subject(self) -> bool {
        !matches!(self, Self::When | Self::Pulse | Self::Visit | Self::AfterPass)
    }

    /// Whether the script may change the world.
    pub fn writes(self) -> bool {
        !matches!(self, Self::When | Self::Pulse | Self::Select)
    }

    /// The name of the one further thing that the script sees.
    pub fn detail(self) -> Option<&'static str> {
        match self {
            Self::AfterRule => Some("rule"),
            Self::OnMove => Some("distance"),
            Self::OnDepart | Self::OnStall | Self::OnLost | Self::OnDone | Self::OnFailed => {
                Some("order")
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    /// Every step, nested ones too.
    pub steps: Vec<Step>,
    /// Those at the top, in order.
    pub top: Vec<usize>,
    /// Each under its name, and under its earlier ones.
    names: FxHashMap<Text, usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub index: usize,
    pub name: Text,
    pub each: Option<KindId>,
    pub every: Option<f64>,
    pub repeat: i64,
    pub params: Tunables,
    /// In the order of [`Hook::ALL`].
    pub hooks: Vec<Option<ScriptRef>>,
    pub work: Work,
}

#[cfg(feature = "lsp")]
impl Step {
    /// What a step of one sort or another can have. Some come twice.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        let plain = [STEP_KEYS, PASS_KEYS, CARRY_OUT_KEYS, &["steps", "params"]].concat();
        plain.into_iter().chain(Hook::ALL.map(|(key, _)| key))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    Script,
    Steps(Vec<usize>),
    Rules(Pass),
    CarryOut,
}

/// How a step runs each entity's rule list.
#[derive(Clone, Debug)]
pub(crate) struct Pass {
    pub holder: Holder,
    /// The list, for each kind that has one of its name.
    pub lists: Vec<Option<FieldId>>,
    pub stop: Stop,
    /// Whether a rule's order replaces the queue, or works on it in place.
    pub diverts: bool,
    pub on_fault: OnFault,
}

/// Whose rules an entity runs.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Holder {
    Own,
    /// Those of whatever one of its fields names.
    Field(FieldId),
    Row(Entity),
}

/// What ends an entity's scan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    ConditionHolds,
    Kept,
    HasOrders,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OnFault {
    NextRule,
    NextEntity,
    EndPass,
}

impl Step {
    /// What a fault says was running.
    pub fn during(&self) -> String {
        format!("the step `{}`", self.name)
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.hooks[hook as usize].is_some()
    }
}

impl Schedule {
    pub fn read(catalogue: &Catalogue, schema: &Schema) -> Result<Self> {
        let mut schedule = Self::default();
        schedule.top = gather(catalogue.rows.values().map(|row| schedule.add(row, schema)))?;
        let mut clocks = catalogue
            .rows
            .values()
            .zip(&schedule.top)
            .filter(|(_, step)| schedule.takes_time(**step));
        if let (Some((first, _)), Some((second, _))) = (clocks.next(), clocks.next()) {
            let error = Error::new(format!("time already passes in the step `{}`", first.key));
            return Err(error
                .help("nest the steps that carry out orders in one step with a `pulse`")
                .at(&second.span));
        }
        Ok(schedule)
    }

    pub fn named(&self, name: &str) -> Result<&Step> {
        let unknown = || Error::new(format!("the schedule has no step `{name}`"));
        let found = self.names.get(name).map(|step| &self.steps[*step]);
        found.ok_or_else(|| unknown().suggest(name, self.steps.iter().map(|step| &step.name)))
    }

    /// Whether the clock moves from the increment's start to its end during the step.
    pub fn takes_time(&self, step: usize) -> bool {
        match &self.steps[step].work {
            Work::CarryOut => true,
            Work::Steps(inner) => {
                self.steps[step].has(Hook::Pulse) || inner.iter().any(|step| self.takes_time(*step))
            }
            _ => false,
        }
    }

    /// How often the most repeated step within one runs, for each time that this one is reached.
    pub fn most_runs(&self, step: usize) -> i64 {
        let inner = if let Work::Steps(inner) = &self.steps[step].work { &inner[..] } else { &[] };
        self.steps[step].repeat * inner.iter().map(|step| self.most_runs(*step)).fold(1, i64::max)
    }

    fn add(&mut self, row: &Row, schema: &Schema) -> Result<usize> {
        let each = row
            .get("each")
            .map(|node| schema.kind_named(node.text()?).at(&node.span))
            .transpose()?;
        let (work, what, keys): (_, _, &[&str]) = if row.nested.contains_key("steps") {
            let inner = gather(row.rows("steps").map(|row| self.add(row, schema)))?;
            (Work::Steps(inner), "a step that has `steps`", &["pulse"])
        } else if row.get("rules").or(row.get("rules_of")).is_some() {
            (Work::Rules(Pass::read(row, each, schema)?), "a step that runs rules", PASS_KEYS)
        } else if row.flag("carry_out")? {
            if each.is_none_or(|kind| schema[kind].queue.is_none()) {
                bail!(row.span => "a step that carries out orders needs `each` to name a kind with a queue");
            }
            (Work::CarryOut, "a step that carries out orders", CARRY_OUT_KEYS)
        } else {
            (
                Work::Script,
                "a step",
                if each.is_some() {
                    &["each", "visit", "select", "script"]
                } else {
                    &["each", "script"]
                },
            )
        };
        row.only(what, &[STEP_KEYS, keys].concat())?;
        if matches!(work, Work::Script) && row.get("script").is_none() {
            bail!(row.span => "the step `{}` needs `script`, `rules`, `carry_out` or `steps`", row.key);
        }
        if self.names.contains_key(&row.key) {
            bail!(row.span => "the schedule already has a step `{}`", row.key);
        }
        let hooks = Hook::ALL.iter().map(|(key, _)| row.get(key).map(ScriptRef::read).transpose());
        let index = self.steps.len();
        for name in row.names() {
            self.names.entry(name).or_insert(index);
        }
        self.steps.push(Step {
            index,
            name: row.key.clone(),
            each,
            repeat: row.get("repeat").map_or(Ok(1), Node::int)?,
            every: row.get("every").map(Node::duration).transpose()?,
            params: Tunables::read(row.rows("params"), schema)?,
            hooks: hooks.collect::<Result<_>>()?,
            work,
        });
        if let Some(node) = row.get("repeat")
            && (self.takes_time(index) || !(0..=MAX_REPEATS).contains(&self.steps[index].repeat))
        {
            bail!(node.span => "a step in which no time passes can be repeated from 0 to {MAX_REPEATS} times");
        }
        if let Some(node) = row.get("repeat")
            && self.most_runs(index) > MAX_NESTED_REPEATS
        {
            bail!(node.span => "this and the repeats within it multiply to more than {MAX_NESTED_REPEATS}");
        }
        Ok(index)
    }
}

impl Holder {
    /// Reads a field's name or `"catalogue:key"`. Also gives the holder's kind, if that is known.
    fn read(name: &str, subject: KindId, schema: &Schema) -> Result<(Self, Option<KindId>)> {
        if let Some((catalogue, key)) = name.split_once(':') {
            let row = schema.resolve_row(Some(schema.kind_named(catalogue)?), &key.into())?;
            return Ok((Self::Row(row), Some(row.kind())));
        }
        let field = schema[subject].field(name)?;
        match (schema[field].domain.ty.target(), &schema[field].storage) {
            (Some(kind), _) => Ok((Self::Field(field), kind)),
            (None, Storage::Derived(_)) => Ok((Self::Field(field), None)),
            _ => bail!("`{name}` does not refer to an entity or a row"),
        }
    }
}

impl Pass {
    fn read(row: &Row, each: Option<KindId>, schema: &Schema) -> Result<Self> {
        let Some(kind) = each else { bail!(row.span => "a step that runs rules needs `each`") };
        let (holder, holding) = match row.get("rules_of") {
            Some(node) => Holder::read(node.text()?, kind, schema).at(&node.span)?,
            None => (Holder::Own, Some(kind)),
        };
        let list = row.get("rules").map_or(Ok("rules"), Node::text)?;
        let span = row.get("rules").or(row.get("rules_of")).map_or(&row.span, |node| &node.span);
        let holds_rules =
            |field: &FieldId| schema[*field].storage == Storage::Owned(schema.rule.kind);
        let lists =
            schema.kinds.iter().map(|kind| kind.names.get(list).copied().filter(holds_rules));
        let lists: Vec<_> = lists.collect();
        let field = holding.map(|kind| schema[kind].field(list).at(span)).transpose()?;
        if field.or(lists.iter().copied().flatten().next()).is_none_or(|field| !holds_rules(&field))
        {
            bail!(span => "`{list}` is not a field of type `rules`");
        }
        let stops = [
            ("condition_holds", Stop::ConditionHolds),
            ("kept", Stop::Kept),
            ("has_orders", Stop::HasOrders),
            ("never", Stop::Never),
        ];
        let faults = [
            ("next_rule", OnFault::NextRule),
            ("next_entity", OnFault::NextEntity),
            ("end_pass", OnFault::EndPass),
        ];
        let pass = Self {
            holder,
            lists,
            stop: row.get("stop").map_or(Ok(Stop::Kept), |node| node.choice(&stops))?,
            diverts: row
                .get("queue")
                .map_or(Ok(false), |node| node.choice(&[("divert", true), ("in_place", false)]))?,
            on_fault: row
                .get("on_fault")
                .map_or(Ok(OnFault::NextEntity), |node| node.choice(&faults))?,
        };
        if schema[kind].queue.is_none() && (pass.diverts || pass.stop == Stop::HasOrders) {
            bail!(row.span => "this step needs `{}` to have a queue", schema[kind].name);
        }
        Ok(pass)
    }
}
