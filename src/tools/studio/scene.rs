//! What a map shows, cut down to what is on the screen.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{pack::Text, world::Point};

const MOST_MARKERS: usize = 900;
const MOST_LINES: usize = 1500;

/// Markers nearer than so many pixels would hide each other.
const CELL: f64 = 7.0;

/// A rectangle of the world, and how many pixels wide the page draws it.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct View {
    min: [f64; 2],
    max: [f64; 2],
    pixels: f64,
}

#[derive(Default, Serialize)]
pub(super) struct Marker {
    pub entity: String,
    pub label: Text,
    pub at: [f64; 2],
    pub shape: Text,
    pub colour: Text,
    pub size: f64,
    /// What the legend calls its look.
    pub legend: Text,
    pub named: bool,
    pub moves: bool,
    pub diverted: bool,
    /// The number of its side, and what that is called.
    pub side: Option<(u32, Text)>,
    pub area: Option<f64>,
    /// Where it is going next.
    pub heading: Option<[f64; 2]>,
    /// The centre of its orbit.
    pub orbit: Option<[f64; 2]>,
    /// For a point of a queue, its number there.
    pub number: Option<usize>,
    /// For a system, how many in it have queues, and how many of those are diverted.
    pub counts: Option<[usize; 2]>,
}

#[derive(Serialize)]
pub(super) struct Line {
    pub from: [f64; 2],
    pub to: [f64; 2],
    /// `link`, `leg`, `diverted`, `parked`, `jump` or `aim`.
    pub sort: &'static str,
    pub selected: bool,
}

#[derive(Default, Serialize)]
pub(super) struct Scene {
    pub markers: Vec<Marker>,
    lines: Vec<Line>,
    /// The corners of all that is named or headed for, on the screen or off it.
    bounds: Option<[[f64; 2]; 2]>,
    /// How many markers in view were left out.
    omitted: usize,
    #[serde(skip)]
    view: Option<View>,
    #[serde(skip)]
    crowds: FxHashMap<(i64, i64, u32), usize>,
}

pub(super) fn pair(point: Point) -> [f64; 2] {
    [point.x, point.y]
}

impl Scene {
    /// With no view, it only finds the bounds.
    pub fn new(view: Option<View>) -> Self {
        Self { view, ..Self::default() }
    }

    fn overlaps(&self, one: [f64; 2], other: [f64; 2]) -> bool {
        self.view.is_some_and(|view| {
            (0..2).all(|axis| {
                one[axis].min(other[axis]) <= view.max[axis]
                    && one[axis].max(other[axis]) >= view.min[axis]
            })
        })
    }

    /// Widens the bounds to take in a point.
    pub fn frame(&mut self, at: [f64; 2]) {
        let [min, max] = self.bounds.get_or_insert([at, at]);
        for axis in 0..2 {
            (min[axis], max[axis]) = (min[axis].min(at[axis]), max[axis].max(at[axis]));
        }
    }

    /// Whether to draw something that reaches so far about a point. A spot has room for `most` of a `class`.
    pub fn admits(&mut self, at: [f64; 2], reach: f64, class: u32, most: usize) -> bool {
        let is_seen = self.overlaps(at.map(|part| part - reach), at.map(|part| part + reach));
        let Some(view) = self.view.filter(|_| is_seen) else { return false };
        let cell = (view.max[0] - view.min[0]) / view.pixels * CELL;
        let [x, y] = at.map(|part| (part / cell).floor() as i64);
        let crowd = self.crowds.entry((x, y, class)).or_default();
        *crowd += 1;
        let has_room = *crowd <= most && self.markers.len() < MOST_MARKERS;
        self.omitted += usize::from(!has_room);
        has_room
    }

    pub fn line(&mut self, from: [f64; 2], to: [f64; 2], sort: &'static str, selected: bool) {
        if from != to && self.overlaps(from, to) && (selected || self.lines.len() < MOST_LINES) {
            self.lines.push(Line { from, to, sort, selected });
        }
    }
}
