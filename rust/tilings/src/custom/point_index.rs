//! An R-tree of points that is built a piece at a time, so that building it can be stopped.

use penrose_mines::{Budget, Result};
use rstar::primitives::GeomWithData;
use rstar::{AABB, Envelope, ParentNode, RTree, RTreeNode, RTreeObject};

use crate::geometry::plane::{Edge, Point, cross, minus};

const POINTS_PER_PIECE: usize = 1 << 18;

type IndexedPoint = GeomWithData<Point, u32>;

pub struct PointIndex(Vec<RTree<IndexedPoint>>);

impl PointIndex {
    pub fn new(points: &[Point], budget: &mut Budget) -> Result<Self> {
        let numbered = points.iter().zip(0..);
        let mut items: Vec<_> = numbered
            .map(|(&at, it)| IndexedPoint::new(at, it))
            .collect();
        let (mut pieces, mut waiting) = (Vec::new(), vec![(&mut items[..], 0)]);
        while let Some((items, axis)) = waiting.pop() {
            budget.spend(items.len())?;
            if items.len() <= POINTS_PER_PIECE {
                pieces.push(RTree::bulk_load(items.to_vec()));
                continue;
            }
            let half = items.len() / 2;
            items.select_nth_unstable_by(half, |a, b| a.geom()[axis].total_cmp(&b.geom()[axis]));
            let (lower, upper) = items.split_at_mut(half);
            waiting.extend([(lower, 1 - axis), (upper, 1 - axis)]);
        }
        Ok(Self(pieces))
    }

    /// Visits every point within `margin` of the edge, and some a little further off, until `visit`
    /// returns false. The edge may be a single point. Returns the number of comparisons made.
    pub fn along(&self, (a, b): Edge, margin: f64, mut visit: impl FnMut(u32) -> bool) -> usize {
        let (bounds, way) = (bounds_within(margin, &[a, b]), minus(b, a));
        let mut comparisons = 0;
        // A slanted edge passes far from most of what its bounds hold.
        let mut is_near = |area: AABB<Point>| {
            comparisons += 1;
            bounds.intersects(&area) && {
                let half = minus(area.upper(), area.lower()).map(|side| side / 2.0 + margin);
                cross(way, minus(area.center(), a)).abs()
                    <= way[0].abs() * half[1] + way[1].abs() * half[0]
            }
        };
        for piece in &self.0 {
            if is_near(piece.root().envelope()) && !search(piece.root(), &mut is_near, &mut visit) {
                break;
            }
        }
        comparisons
    }
}

fn search(
    node: &ParentNode<IndexedPoint>,
    is_near: &mut impl FnMut(AABB<Point>) -> bool,
    visit: &mut impl FnMut(u32) -> bool,
) -> bool {
    node.children().iter().all(|child| match child {
        RTreeNode::Leaf(point) => !is_near(point.envelope()) || visit(point.data),
        RTreeNode::Parent(inner) => !is_near(inner.envelope()) || search(inner, is_near, visit),
    })
}

/// The bounds of the points, with a margin all around.
pub fn bounds_within(margin: f64, points: &[Point]) -> AABB<Point> {
    let tight = AABB::from_points(points);
    AABB::from_corners(
        tight.lower().map(|v| v - margin),
        tight.upper().map(|v| v + margin),
    )
}
