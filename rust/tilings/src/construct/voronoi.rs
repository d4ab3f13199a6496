//! Cells around random sites, which are moved until every edge is long enough to see.
//!
//! Only the seed is stored, so every step is in integers, and none depends on the order in which
//! the triangulation lists things or on how it breaks ties.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use penrose_mines::rng::Rng;
use penrose_mines::{Budget, Error, Result};
use spade::handles::{DirectedEdgeHandle, FixedVertexHandle, VertexHandle};
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation};

use crate::geometry::extent::Extent;

pub type Site = [i64; 2];
/// Its coordinates are whole numbers, and its predicates exact.
pub type Delaunay<'w> = DelaunayTriangulation<Watched<'w>>;
type Vertex<'a, 'w> = VertexHandle<'a, Watched<'w>>;

/// spade takes seconds over a large board and cannot be told to stop. But it keeps asking sites
/// where they are, so a site checks the budget, and unwinds to [`with_cells`] once that has run
/// out.
#[derive(Clone, Copy)]
pub struct Watched<'w> {
    at: [i32; 2],
    spend: &'w &'w dyn Fn(),
}

impl HasPosition for Watched<'_> {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        (self.spend)();
        Point2::new(self.at[0].into(), self.at[1].into())
    }
}

/// The side of a square that holds one site on average.
pub const UNIT: i64 = 1024;
/// The least distance between sites as they are scattered.
const SPACING: i64 = UNIT * 5 / 8;
/// The mean edge is about 0.64 units, so this leaves a margin over a tenth of it.
const SHORTEST_EDGE: i64 = UNIT * 5 / 64;
/// How far one short edge moves each of its four sites.
const STEP: i64 = UNIT / 32;
/// Keeps pushes that cancel out from doing so forever.
const JITTER: i64 = UNIT / 64;
/// Each round leaves about a third as many short edges, so this is never reached in practice.
const MOST_ROUNDS: u64 = 1000;

/// Makes cells that have no short edge within the extent, and passes them to `read`.
pub fn with_cells<T>(
    extent: Extent,
    seed: u64,
    budget: &mut Budget,
    read: impl FnOnce(&Delaunay) -> Option<T>,
) -> Result<Option<T>> {
    let sites = scatter(extent.map(|half| half + 2 * UNIT), seed, budget)?;
    let budget = RefCell::new(budget);
    let spend: &dyn Fn() = &|| {
        if let Err(stop) = budget.borrow_mut().spend(1) {
            resume_unwind(Box::new(stop));
        }
    };
    let watched = sites.into_iter().map(|at| Watched { at, spend: &spend });
    catch_unwind(AssertUnwindSafe(|| {
        let mut delaunay = Delaunay::bulk_load_stable(watched.collect()).ok()?;
        lengthen_edges(&mut delaunay, extent, seed)?;
        read(&delaunay)
    }))
    .map_err(|payload| {
        *payload
            .downcast::<Error>()
            .unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// A cell's corners are the triangles around its site. Face 0 is the outer one.
pub fn corners(delaunay: &Delaunay) -> Vec<[f64; 2]> {
    let centers = delaunay.inner_faces().map(|face| face.circumcenter());
    let corners = centers.map(|center| [center.x, center.y].map(|v| v / UNIT as f64));
    [[0.0; 2]].into_iter().chain(corners).collect()
}

pub fn corners_around(vertex: Vertex) -> impl Iterator<Item = u32> {
    vertex.out_edges().map(|edge| edge.face().index() as u32)
}

/// The sites must run counter-clockwise. The result is rounded down, so it does not matter which is
/// first.
pub fn circumcenter([a, b, c]: [Site; 3]) -> Site {
    let [[px, py], [qx, qy]] = [b, c].map(|other| minus(other, a).map(i128::from));
    let (p, q) = (px * px + py * py, qx * qx + qy * qy);
    let offset = [p * qy - q * py, q * px - p * qx].map(|v| v.div_euclid(2 * (px * qy - py * qx)));
    [0, 1].map(|axis| a[axis] + offset[axis] as i64)
}

/// Scatters random sites within the extent, dropping any that lands too near another, until there
/// is one per unit square. Four more, far outside, close every cell.
fn scatter(extent: Extent, seed: u64, budget: &mut Budget) -> Result<Vec<[i32; 2]>> {
    // No two sites fit in one box, and sites that clash are at most two boxes apart.
    const BOX: i64 = SPACING * 7 / 10;
    let halves = extent.halves;
    let [side, rows] = halves.map(|half| (2 * half / BOX + 5) as usize);
    let mut boxes: Vec<Option<[i32; 2]>> = vec![None; side * rows];
    let mut rng = Rng::new(seed, 0);
    let mut missing = extent.map(|half| half / UNIT).area();
    while missing > 0 {
        budget.spend(1)?;
        let site = halves.map(|half| draw(&mut rng, half));
        let [column, row] = [0, 1].map(|axis| ((site[axis] + halves[axis]) / BOX + 2) as usize);
        let clashes =
            |other: &[i32; 2]| norm(minus(site, other.map(i64::from))) < SPACING * SPACING;
        let crowded = |row: usize| {
            boxes[row * side + column - 2..][..5]
                .iter()
                .flatten()
                .any(clashes)
        };
        if extent.contains(site) && !(row - 2..=row + 2).any(crowded) {
            boxes[row * side + column] = Some(site.map(|v| v as i32));
            missing -= 1;
        }
    }
    let frame = [[-2, -2], [2, -2], [2, 2], [-2, 2]]
        .map(|corner| [0, 1].map(|axis| corner[axis] * halves[axis] as i32));
    Ok(boxes.into_iter().flatten().chain(frame).collect())
}

/// Pulls together the two sites beside each short edge and pushes apart the two at its ends, round
/// after round, until no such edge is left within the extent.
fn lengthen_edges(delaunay: &mut Delaunay, extent: Extent, seed: u64) -> Option<()> {
    let mut changed: Vec<FixedVertexHandle> = delaunay.fixed_vertices().collect();
    let mut is_changed = vec![true; changed.len()];
    for round in 1..=MOST_ROUNDS {
        let mut pushes = BTreeMap::new();
        for &handle in &changed {
            for edge in delaunay.vertex(handle).out_edges() {
                let other = edge.to().fix();
                if handle < other || !is_changed[other.index()] {
                    push_if_short(edge, extent, &mut pushes);
                }
            }
        }
        if pushes.is_empty() {
            return Some(());
        }
        changed
            .drain(..)
            .for_each(|handle| is_changed[handle.index()] = false);
        let mut note_neighbors = |delaunay: &Delaunay, handle| {
            for other in delaunay
                .vertex(handle)
                .out_edges()
                .map(|edge| edge.to().fix())
            {
                if !std::mem::replace(&mut is_changed[other.index()], true) {
                    changed.push(other);
                }
            }
        };
        let mut rng = Rng::new(seed, round);
        for (handle, push) in pushes {
            let from = site(delaunay.vertex(handle));
            let to = [0, 1].map(|axis| from[axis] + push[axis] + draw(&mut rng, JITTER));
            let moved = Watched {
                at: to.map(|v| v as i32),
                ..*delaunay.vertex(handle).data()
            };
            note_neighbors(delaunay, handle);
            let count = delaunay.num_vertices();
            // Removal fills the gap with the last vertex, so the site keeps its handle.
            if delaunay.insert_with_hint(moved, handle).ok()?.index() == count {
                delaunay.remove(handle);
            }
            note_neighbors(delaunay, handle);
        }
    }
    None
}

/// Looks at the cell edge that crosses a Delaunay edge `ab`, whose triangles end in `c` and `d`.
fn push_if_short(
    edge: DirectedEdgeHandle<'_, Watched, (), (), ()>,
    extent: Extent,
    pushes: &mut BTreeMap<FixedVertexHandle, Site>,
) {
    let (Some(left), Some(right)) = (edge.opposite_vertex(), edge.rev().opposite_vertex()) else {
        return;
    };
    let vertices = [edge.from(), edge.to(), left, right];
    let sites @ [a, b, c, d] = vertices.map(site);
    // Its length is |ab| (cot c + cot d) / 2.
    let [(cos_c, sin_c), (cos_d, sin_d)] = [c, d].map(|apex| {
        let ([px, py], [qx, qy]) = (minus(a, apex), minus(b, apex));
        (
            i128::from(px * qx + py * qy),
            i128::from((px * qy - py * qx).abs()),
        )
    });
    let cotangents = cos_c * sin_d + cos_d * sin_c;
    let width = i128::from(norm(minus(a, b)).isqrt());
    if width * cotangents >= i128::from(2 * SHORTEST_EDGE) * sin_c * sin_d
        || !sites.iter().any(|&site| extent.contains(site))
    {
        return;
    }
    for (vertex, heading) in
        vertices
            .iter()
            .zip([minus(b, a), minus(a, b), minus(c, d), minus(d, c)])
    {
        // For four sites on a circle either diagonal may be the edge, so only the jitter moves
        // them.
        let step = if cotangents == 0 { 0 } else { STEP };
        let length = norm(heading).isqrt();
        let push = pushes.entry(vertex.fix()).or_default();
        *push = [0, 1].map(|axis| push[axis] + heading[axis] * step / length);
    }
}

/// A number from `-limit` to `limit`.
fn draw(rng: &mut Rng, limit: i64) -> i64 {
    rng.below(2 * limit as usize + 1) as i64 - limit
}

pub fn site(vertex: Vertex) -> Site {
    let Point2 { x, y } = vertex.position();
    [x as i64, y as i64]
}

fn minus(a: Site, b: Site) -> Site {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn norm([x, y]: Site) -> i64 {
    x * x + y * y
}
