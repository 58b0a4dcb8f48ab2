//! An index of many points, which is made only once it has been wanted often enough to pay.

use rstar::{AABB, RTree, primitives::GeomWithData};

use crate::{pack::Result, world::Point};

/// How often it must be wanted with nothing moving in between.
const PATIENCE: u32 = 8;

pub(super) struct Crowd<T> {
    wanted: u32,
    tree: Option<Index<T>>,
}

pub(super) struct Index<T>(RTree<GeomWithData<[f64; 2], T>>);

impl<T> Default for Crowd<T> {
    fn default() -> Self {
        Self { wanted: 0, tree: None }
    }
}

pub(super) fn is_tame(point: Point) -> bool {
    point.x.abs() + point.y.abs() < 1e150
}

impl<T> Crowd<T> {
    /// It has none if a point is not a number, or is so far out that its square would not be.
    pub fn index(&mut self, points: impl Iterator<Item = (Point, T)>) -> Option<&Index<T>> {
        self.wanted = self.wanted.saturating_add(1);
        if self.wanted == PATIENCE + 1 {
            let spot = |(point, item): (Point, T)| {
                is_tame(point).then(|| GeomWithData::new([point.x, point.y], item))
            };
            self.tree = points.map(spot).collect::<Option<_>>().map(RTree::bulk_load).map(Index);
        }
        self.tree.as_ref()
    }
}

impl<T: Copy + Ord> Index<T> {
    /// At least those within a range of a point.
    pub fn around(&self, at: Point, range: f64) -> Vec<T> {
        // The margin covers the rounding of a distance.
        let half = range.max(0.0) + (range.abs() + at.x.abs() + at.y.abs()) * 1e-12;
        let square = AABB::from_corners([at.x - half, at.y - half], [at.x + half, at.y + half]);
        self.0.locate_in_envelope(square).map(|spot| spot.data).collect()
    }

    /// The first to pass a test, in order of distance and then its own, and its distance.
    pub fn first_passing(
        &self,
        from: Point,
        limit: f64,
        mut passes: impl FnMut(T) -> Result<bool>,
    ) -> Result<Option<(f64, T)>> {
        let spots = self.0.nearest_neighbor_iter([from.x, from.y]).map(|spot| {
            let [x, y] = *spot.geom();
            (from.distance(Point { x, y }), spot.data)
        });
        let (mut spots, mut tied) =
            (spots.take_while(|spot| spot.0 < limit).peekable(), Vec::new());
        while let Some((distance, first)) = spots.next() {
            tied.push(first);
            tied.extend(std::iter::from_fn(|| Some(spots.next_if(|next| next.0 == distance)?.1)));
            tied.sort_unstable();
            for item in tied.drain(..) {
                if passes(item)? {
                    return Ok(Some((distance, item)));
                }
            }
        }
        Ok(None)
    }
}
