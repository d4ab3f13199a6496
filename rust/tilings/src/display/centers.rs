//! Where a tile's clue goes: a point with plenty of room around it.

use penrose_mines::{Budget, Result, Tile};
use rustc_hash::FxHashMap;

use crate::geometry::mesh::Mesh;
use crate::geometry::plane::{
    Edge, Point, Polygon, bounds, cross, distance, distance_to_nearest, dot, edges, encloses,
    length, midpoint, minus, reach,
};

/// The incenter of a triangle, the centroid of any other convex tile, and for a concave one the
/// point farthest from its outline, to within `precision` times that distance. Holes and
/// enclaves count as outside.
pub fn centers(mesh: &Mesh, precision: f64, budget: &mut Budget) -> Result<Vec<Point>> {
    let mut searched: FxHashMap<Vec<[i64; 2]>, Point> = FxHashMap::default();
    let (mut outline, mut bends) = (Vec::new(), Vec::new());
    let center = |tile| {
        if let rings @ [_, ..] = mesh.extras.visible_of(tile) {
            return center_among(rings, precision, budget);
        }
        let origin = mesh.vertices[mesh.corners_of(tile)[0] as usize];
        budget.spend(mesh.corners_of(tile).len())?;
        outline.clear();
        outline.extend(mesh.polygon(tile).map(|corner| minus(corner, origin)));
        let convex = find_bends(&outline, &mut bends);
        let [x, y] = match bends[..] {
            [a, b, c] => incenter(a, b, c),
            _ if convex => centroid(&outline),
            _ => {
                budget.spend(16 * bends.len())?;
                // The search is slow, and most tiles are shifted copies of a few.
                let size = reach(&outline);
                let shape = bends
                    .iter()
                    .map(|at| at.map(|v| (v / size * 1e6).round() as i64));
                let unit: Vec<Point> = bends.iter().map(|at| at.map(|v| v / size)).collect();
                let pole = searched
                    .entry(shape.collect())
                    .or_insert_with(|| pole(&edges(&unit).collect::<Vec<_>>(), precision));
                pole.map(|v| v * size)
            }
        };
        Ok([origin[0] + x, origin[1] + y])
    };
    mesh.tiles().map(center).collect()
}

fn center_among(rings: &[(Tile, Polygon)], precision: f64, budget: &mut Budget) -> Result<Point> {
    let [low, high] = bounds(rings.iter().flat_map(|(_, ring)| ring).copied());
    let (middle, size) = (midpoint([low, high]), distance(high, low));
    let shrunk = |at| minus(at, middle).map(|v| v / size);
    let sides = rings.iter().flat_map(|(_, ring)| edges(ring));
    let sides: Vec<Edge> = sides.map(|(a, b)| (shrunk(a), shrunk(b))).collect();
    budget.spend(16 * sides.len())?;
    let pole = pole(&sides, precision);
    Ok([0, 1].map(|axis| middle[axis] + pole[axis] * size))
}

/// Lists the corners that are not straight, and tells whether all of them turn left.
fn find_bends(outline: &[Point], bends: &mut Vec<Point>) -> bool {
    bends.clear();
    let mut convex = true;
    for (index, (before, corner)) in edges(outline).enumerate() {
        let after = outline[(index + 2) % outline.len()];
        let (arriving, leaving) = (minus(corner, before), minus(after, corner));
        let turn = cross(arriving, leaving);
        if turn.abs() > 1e-9 * dot(arriving, leaving) {
            bends.push(corner);
            convex &= turn > 0.0;
        }
    }
    convex
}

fn incenter(a: Point, b: Point, c: Point) -> Point {
    let [u, v, w] = [minus(b, c), minus(c, a), minus(a, b)].map(length);
    [0, 1].map(|axis| (u * a[axis] + v * b[axis] + w * c[axis]) / (u + v + w))
}

fn centroid(outline: &[Point]) -> Point {
    let area: f64 = edges(outline).map(|(a, b)| cross(a, b)).sum();
    let moment = |axis: usize| -> f64 {
        edges(outline)
            .map(|(a, b)| (a[axis] + b[axis]) * cross(a, b))
            .sum()
    };
    [0, 1].map(|axis| moment(axis) / (3.0 * area))
}

/// The pole of inaccessibility: the inner point farthest from the sides, which lie within the unit
/// circle. Each round quarters the squares that could still hold a better point.
fn pole(sides: &[Edge], precision: f64) -> Point {
    const MOST_SQUARES: usize = 256;
    let (mut best, mut most_room) = ([0.0; 2], f64::MIN);
    let (mut squares, mut half_side) = (vec![(0.0, best)], 1.0);
    while half_side > (precision * most_room).max(1e-10) {
        half_side /= 2.0;
        let steps = [-half_side, half_side];
        let quarters =
            |&(_, [x, y]): &(f64, Point)| steps.map(|dx| steps.map(|dy| [x + dx, y + dy]));
        let middles = squares.iter().flat_map(quarters).flatten();
        squares = middles.map(|at| (room(sides, at), at)).collect();
        squares.sort_by(|a, b| b.0.total_cmp(&a.0));
        if squares[0].0 > most_room {
            (most_room, best) = squares[0];
        }
        let hopeful = squares.partition_point(|square| square.0 + 1.5 * half_side > most_room);
        squares.truncate(hopeful.clamp(1, MOST_SQUARES));
    }
    best
}

/// The distance from `at` to the nearest side, negative outside them.
fn room(sides: &[Edge], at: Point) -> f64 {
    let sign = if encloses(sides.iter().copied(), at) {
        1.0
    } else {
        -1.0
    };
    sign * distance_to_nearest(sides.iter().copied(), at)
}
