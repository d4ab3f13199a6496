//! Whether edges come near each other, and how often they cross.

use penrose_mines::{Budget, Error, Result};
use penrose_tilings::custom::point_index::bounds_within;
use penrose_tilings::custom::predicates::edges_cross;
use penrose_tilings::plane::{Edge, Point, Polygon, approach, edges};
use rstar::primitives::Line;
use rstar::{AABB, Envelope, RTree};

/// Up to so many pairs of edges, trying them all is quicker than building a tree.
const FEW_PAIRS: usize = 2000;

/// Limits the work, which grows faster than the points if many shapes lie on top of each other.
pub struct WorkLimit<'w, 'b> {
    left: usize,
    pub budget: &'w mut Budget<'b>,
}

impl<'w, 'b> WorkLimit<'w, 'b> {
    pub fn new(points: usize, budget: &'w mut Budget<'b>) -> Self {
        let left = 10_000_000 + 2_000 * points;
        Self { left, budget }
    }

    /// A step is about one comparison of two edges.
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.left = self.left.checked_sub(steps).ok_or_else(too_many_overlaps)?;
        self.budget.spend(steps.div_ceil(16))
    }
}

pub fn too_many_overlaps() -> Error {
    Error::Invalid("too many shapes or edges lie on top of each other to be sorted out".into())
}

pub fn edges_in(rings: &[Polygon], window: &AABB<Point>) -> Vec<Edge> {
    let all = rings.iter().flat_map(|ring| edges(ring));
    all.filter(|&(a, b)| window.intersects(&AABB::from_corners(a, b)))
        .collect()
}

/// How often the edges cross, and whether they touch. `None` if they cross so often that an overlay
/// of them could take very long.
pub fn crossings(
    first: &[Edge],
    second: &[Edge],
    tolerance: f64,
    most_crossings: usize,
    work: &mut WorkLimit,
) -> Result<Option<(usize, bool)>> {
    let lines = || second.iter().map(|&(a, b)| Line::new(a, b)).collect();
    let tree = (first.len() * second.len() > FEW_PAIRS).then(|| RTree::bulk_load(lines()));
    let is_near = |edge, (a, b): Edge| approach(edge, a).1.min(approach(edge, b).1) <= tolerance;
    let (mut touches, mut crossings) = (false, 0);
    for &edge in first {
        let mut steps = 1;
        let compare = |other: Edge| {
            steps += 1;
            crossings += usize::from(edges_cross(edge, other));
            touches = touches || crossings > 0 || is_near(edge, other) || is_near(other, edge);
        };
        match &tree {
            Some(tree) => tree
                .locate_in_envelope_intersecting(bounds_within(tolerance, &[edge.0, edge.1]))
                .map(|line| (line.from, line.to))
                .for_each(compare),
            None => second.iter().copied().for_each(compare),
        }
        work.spend(steps)?;
        if crossings > most_crossings {
            return Ok(None);
        }
    }
    Ok(Some((crossings, touches)))
}

/// Whether the rings cross themselves and each other more often than careless drawing explains.
pub fn is_tangled(rings: &[Polygon], work: &mut WorkLimit) -> Result<bool> {
    let all: Vec<Edge> = rings.iter().flat_map(|ring| edges(ring)).collect();
    Ok(crossings(&all, &all, 0.0, 200 + 8 * all.len(), work)?.is_none())
}
