//! Users' own polygons, as other programs export them. This is the one place where floats decide
//! who touches whom: corners are joined within a tolerance, and from then on go by number.

mod outline;
mod overlap;
mod weld;

use super::plane::{Point, cross, dot, edges, length, minus};
use super::{MAX_TILES, Mesh};
use crate::error::{Result, ensure};
use crate::graph::{Graph, MAX_NEIGHBORS, Tile};

pub type Polygon = Vec<Point>;

pub const KIND_NAMES: [&str; 7] = [
    "triangle",
    "quadrilateral",
    "pentagon",
    "hexagon",
    "heptagon",
    "octagon",
    "other",
];

const MAX_ROUNDS: usize = 3;

pub fn assemble(mut polygons: Vec<Polygon>, tolerance: Option<f64>) -> Result<(Mesh, Graph)> {
    let count = polygons.len();
    ensure!(
        (2..=MAX_TILES).contains(&count),
        "there must be from 2 to {MAX_TILES} polygons, not {count}"
    );
    let mut effort = Effort::new(&polygons);
    let (mesh, tolerance) = join(&mut polygons, tolerance, &mut effort)?;
    let mesh = settle(mesh, polygons, tolerance)?;
    overlap::check(&mesh, tolerance, &mut effort)?;
    let graph = mesh.graph();
    check_neighbors(&graph, tolerance)?;
    Ok((mesh, graph))
}

/// Tidies the polygons, and returns their mesh and the tolerance that it was welded with.
fn join(polygons: &mut [Polygon], asked: Option<f64>, effort: &mut Effort) -> Result<(Mesh, f64)> {
    for (index, polygon) in polygons.iter_mut().enumerate() {
        outline::tidy(index, polygon, asked)?;
        effort.spend(index, polygon.len().pow(2))?;
    }
    let tolerance = outline::tolerance(polygons, asked)?;
    Ok((weld::weld(polygons, tolerance, effort)?, tolerance))
}

/// Files keep a mesh as its polygons, and join those with a tolerance of 0. Welding can leave
/// points so close that this would move them, so it is done here until nothing moves.
fn settle(mut mesh: Mesh, mut polygons: Vec<Polygon>, tolerance: f64) -> Result<Mesh> {
    let mut rounds = 0;
    while let Some(moved) = mesh.tiles().find(|&tile| {
        !mesh
            .polygon(tile)
            .eq(polygons[tile as usize].iter().copied())
    }) {
        rounds += 1;
        ensure!(
            rounds <= MAX_ROUNDS,
            "polygon {moved} has points that all but coincide, yet are further apart than the \
             tolerance of {tolerance:.3e}; use a larger one"
        );
        for (polygon, tile) in polygons.iter_mut().zip(mesh.tiles()) {
            *polygon = mesh.polygon(tile).collect();
        }
        let mut effort = Effort::new(&polygons);
        (mesh, _) = join(&mut polygons, Some(0.0), &mut effort)?;
    }
    Ok(mesh)
}

/// Bounds the comparisons, which are quadratic where thousands of bounding boxes overlap.
struct Effort(usize);

impl Effort {
    fn new(polygons: &[Polygon]) -> Self {
        Self(100_000_000 + 2_000 * polygons.iter().map(Vec::len).sum::<usize>())
    }

    fn spend(&mut self, polygon: usize, comparisons: usize) -> Result<()> {
        ensure!(
            comparisons <= self.0,
            "polygon {polygon} and those before it lie across too many others to be matched: \
             they overlap, or are very long and slanted"
        );
        self.0 -= comparisons;
        Ok(())
    }
}

fn check_neighbors(graph: &Graph, tolerance: f64) -> Result<()> {
    let mut reached = vec![false; graph.len()];
    let mut waiting = vec![0];
    while let Some(tile) = waiting.pop() {
        let around = graph.neighbors(tile);
        ensure!(
            around.len() <= MAX_NEIGHBORS,
            "polygon {tile} has {} neighbors, and at most {MAX_NEIGHBORS} are allowed",
            around.len()
        );
        reached[tile as usize] = true;
        waiting.extend(
            around
                .iter()
                .filter(|&&near| !std::mem::replace(&mut reached[near as usize], true)),
        );
    }
    let apart = reached.iter().position(|&reached| !reached).unwrap_or(0);
    ensure!(
        apart == 0,
        "polygon {apart} is not connected to polygon 0; the tiles must form one piece, with gaps \
         no wider than the tolerance of {tolerance:.3e}"
    );
    Ok(())
}

/// Counts only the corners that are not straight, to within a few degrees.
fn kind(outline: &[Point]) -> u8 {
    let directions: Vec<Point> = edges(outline).map(|(a, b)| minus(b, a)).collect();
    let bends = edges(&directions)
        .filter(|&(a, b)| cross(a, b).abs() > 0.05 * dot(a, b))
        .count();
    bends
        .checked_sub(3)
        .unwrap_or(usize::MAX)
        .min(KIND_NAMES.len() - 1) as u8
}

/// The tile whose corners are on average nearest the middle of the bounding box.
pub fn center_tile(mesh: &Mesh) -> Tile {
    let bounds = rstar::AABB::from_points(&mesh.vertices);
    let middle = [0, 1].map(|axis| bounds.lower()[axis].midpoint(bounds.upper()[axis]));
    let distance = |tile| {
        let offsets = mesh.polygon(tile).map(|corner| minus(corner, middle));
        let sum = offsets.fold([0.0; 2], |sum, offset| {
            [sum[0] + offset[0], sum[1] + offset[1]]
        });
        length(sum) / mesh.corners_of(tile).len() as f64
    };
    mesh.tiles()
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        .unwrap_or(0)
}
