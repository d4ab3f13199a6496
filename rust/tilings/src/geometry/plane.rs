//! Geometry in floats, for drawing and for users' polygons. Built-in tilings never decide by it.

pub type Point = [f64; 2];
pub type Polygon = Vec<Point>;
pub type Edge = (Point, Point);

pub fn edges<T: Copy>(outline: &[T]) -> impl Iterator<Item = (T, T)> {
    outline
        .iter()
        .copied()
        .zip(outline.iter().copied().cycle().skip(1))
}

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

pub fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

pub fn distance(a: Point, b: Point) -> f64 {
    length(minus(a, b))
}

pub fn midpoint([a, b]: [Point; 2]) -> Point {
    [a[0].midpoint(b[0]), a[1].midpoint(b[1])]
}

/// The distance from the origin to the farthest of the points.
pub fn reach(points: &[Point]) -> f64 {
    points.iter().copied().map(length).fold(0.0, f64::max)
}

/// Positive for a counter-clockwise outline.
pub fn signed_area(outline: &[Point]) -> f64 {
    edges(outline)
        .map(|(a, b)| cross(minus(a, outline[0]), minus(b, outline[0])))
        .sum::<f64>()
        / 2.0
}

/// How far along the edge its nearest point to `at` is, from 0 to 1, and the distance to it.
pub fn approach((a, b): Edge, at: Point) -> (f64, f64) {
    let (edge, offset) = (minus(b, a), minus(at, a));
    let along = (dot(edge, offset) / dot(edge, edge)).clamp(0.0, 1.0);
    (along, length(minus(offset, edge.map(|v| v * along))))
}

/// Whether an odd number of the rings that these sides make up go around the point.
pub fn encloses(sides: impl Iterator<Item = Edge>, at: Point) -> bool {
    let passes = |&(a, b): &Edge| {
        (a[1] > at[1]) != (b[1] > at[1])
            && (cross(minus(b, a), minus(at, a)) > 0.0) == (b[1] > a[1])
    };
    sides.filter(passes).count() % 2 == 1
}

pub fn distance_to_nearest(sides: impl Iterator<Item = Edge>, at: Point) -> f64 {
    sides.fold(f64::MAX, |least, side| least.min(approach(side, at).1))
}

/// The lowest and the highest of each coordinate.
pub fn bounds(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    let empty = [[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]];
    points.into_iter().fold(empty, |[low, high], [x, y]| {
        [
            [low[0].min(x), low[1].min(y)],
            [high[0].max(x), high[1].max(y)],
        ]
    })
}

/// The middle value. There must be at least one.
pub fn median(mut values: Vec<f64>) -> f64 {
    let count = values.len();
    let [lower, upper] =
        [(count - 1) / 2, count / 2].map(|at| *values.select_nth_unstable_by(at, f64::total_cmp).1);
    lower.midpoint(upper)
}
