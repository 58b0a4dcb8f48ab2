//! What a pack's `studio.ron` says: how things look, the map's tools, and the windows.

mod defaults;
mod paths;
mod read;

use indexmap::IndexMap;

use crate::pack::{Map, Packs, Result, Text, Value, gather};

/// The shapes that the page can draw.
const SHAPES: [&str; 10] =
    ["dot", "ring", "arrow", "square", "diamond", "triangle", "cross", "flag", "hexagon", "star"];

#[derive(Default)]
pub(super) struct Layout {
    /// In order: a later one that fits an entity changes only what it gives.
    pub looks: Vec<Look>,
    pub tools: Vec<Tool>,
    /// By the name of the kind that each is for, the pack's own first.
    pub windows: IndexMap<Text, Control>,
    /// What each button, field and tool does, by its path in the catalogue.
    pub actions: IndexMap<Text, Action>,
    pub map: MapStyle,
}

#[derive(Default, serde::Serialize)]
pub(super) struct MapStyle {
    /// The unit of distance.
    pub unit: Text,
    pub y_down: bool,
}

#[derive(Clone, Default)]
pub(super) struct Look {
    pub kind: Text,
    pub label: Option<Text>,
    /// The values that an entity's fields must have.
    pub when: Map,
    pub shape: Option<Text>,
    pub colour: Option<Text>,
    pub size: Option<f64>,
    pub hidden: Option<bool>,
    pub named: Option<bool>,
    /// The paths to its side, the radius of its area, and what it aims at.
    pub side: Option<Value>,
    pub area: Option<Value>,
    pub aims: Option<Value>,
    /// For a queued order, the path to its own point.
    pub at: Option<[Value; 2]>,
}

#[derive(serde::Serialize)]
pub(super) struct Tool {
    pub key: Text,
    pub label: Text,
    /// The kind that it needs one of, or that it drags.
    pub kind: Option<Text>,
    pub drags: bool,
    /// The kinds that it snaps to.
    pub snap: Vec<Text>,
}

#[derive(Clone)]
pub(super) struct Control {
    pub key: Text,
    pub label: Text,
    pub part: Part,
}

#[derive(Clone)]
pub(super) enum Part {
    Group {
        across: bool,
        controls: Vec<Control>,
    },
    Show(Source),
    Meter {
        value: Source,
        full: Source,
    },
    /// `cells` are the fields that are shown of a row that is an entity.
    List {
        rows: Source,
        cells: Vec<Text>,
        columns: Vec<Text>,
        height: Option<i64>,
    },
    Button,
    /// A value that the control's action changes, through its only input.
    Field(Source),
}

#[derive(Clone)]
pub(super) enum Source {
    Value(Value),
    Command(Box<Action>),
}

/// A command, and where its arguments come from.
#[derive(Clone, Default)]
pub(super) struct Action {
    pub command: Text,
    pub args: Map,
    /// The arguments that are typed beside the control, and those asked for in a dialog, with their labels.
    pub inputs: IndexMap<Text, Text>,
    pub ask: IndexMap<Text, Text>,
    /// The flag that is set once the player has said yes to a refusal's question.
    pub confirm: Option<Text>,
    /// The part of a list's pick that the result replaces.
    pub follow: Option<Text>,
}

impl Layout {
    pub fn of(packs: &Packs) -> Result<Self> {
        let mut layout = Self { looks: defaults::looks(&packs.schema), ..Self::default() };
        let rows = packs.catalogues["studio"].rows.values();
        gather(rows.map(|row| layout.read(&packs.schema, row)))?;
        defaults::fill(&mut layout, packs);
        Ok(layout)
    }
}

/// A key such as `top_speed` as a label.
pub(super) fn title(key: &str) -> Text {
    let mut letters = key.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    String::from_iter(first.chain(letters)).into()
}
