//! An R-tree that is built a piece at a time, so that building it can be stopped.

use penrose_mines::{Budget, Result};
use rstar::{AABB, Envelope, RTree, RTreeObject};

use crate::plane::Point;

const ITEMS_PER_PIECE: usize = 1 << 18;

struct Piece<T: RTreeObject>(RTree<T>);

impl<T: RTreeObject> RTreeObject for Piece<T> {
    type Envelope = T::Envelope;

    fn envelope(&self) -> T::Envelope {
        self.0.root().envelope()
    }
}

pub struct SpatialIndex<T: RTreeObject>(RTree<Piece<T>>);

impl<T: RTreeObject<Envelope = AABB<Point>> + Clone> SpatialIndex<T> {
    pub fn new(mut items: Vec<T>, budget: &mut Budget) -> Result<Self> {
        let (mut pieces, mut waiting) = (Vec::new(), vec![(&mut items[..], 0)]);
        while let Some((items, axis)) = waiting.pop() {
            budget.spend(items.len())?;
            if items.len() <= ITEMS_PER_PIECE {
                pieces.push(Piece(RTree::bulk_load(items.to_vec())));
                continue;
            }
            let (half, place) = (items.len() / 2, |item: &T| item.envelope().center()[axis]);
            items.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
            let (lower, upper) = items.split_at_mut(half);
            waiting.extend([(lower, 1 - axis), (upper, 1 - axis)]);
        }
        Ok(Self(RTree::bulk_load(pieces)))
    }

    /// The items whose bounds meet these.
    pub fn meeting(&self, bounds: AABB<Point>) -> impl Iterator<Item = &T> {
        let pieces = self.0.locate_in_envelope_intersecting(bounds);
        pieces.flat_map(move |piece| piece.0.locate_in_envelope_intersecting(bounds))
    }
}

/// The bounds of the points, with a margin all around.
pub fn bounds_within(margin: f64, points: &[Point]) -> AABB<Point> {
    let tight = AABB::from_points(points);
    AABB::from_corners(
        tight.lower().map(|v| v - margin),
        tight.upper().map(|v| v + margin),
    )
}
