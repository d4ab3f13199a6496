//! Questions about points and edges that are answered exactly, so that rounding refuses nothing.

use std::cmp::Ordering;

use crate::geometry::plane::{Edge, Point};

/// `Greater` if the point is left of the edge's line, and `Equal` if it is on it.
pub fn side((a, b): Edge, at: Point) -> Ordering {
    // The commonest case, and the slowest to work out.
    if at == a || at == b {
        return Ordering::Equal;
    }
    let [a, b, at] = [a, b, at].map(|[x, y]| robust::Coord { x, y });
    let area = robust::orient2d(a, b, at);
    area.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
}

/// Whether the point is on the edge, and is neither of its ends.
pub fn splits((a, b): Edge, at: Point) -> bool {
    (a < at && at < b || b < at && at < a) && side((a, b), at).is_eq()
}

/// Whether each edge passes from one side of the other to its other side.
pub fn edges_cross(first: Edge, second: Edge) -> bool {
    let straddles = |edge, (a, b): Edge| side(edge, a) as i8 * side(edge, b) as i8 == -1;
    straddles(first, second) && straddles(second, first)
}

/// Whether the edges cross, or either ends partway along the other.
pub fn edges_clash(first: Edge, second: Edge) -> bool {
    let ends_on = |edge, (a, b): Edge| splits(edge, a) || splits(edge, b);
    edges_cross(first, second) || ends_on(first, second) || ends_on(second, first)
}
