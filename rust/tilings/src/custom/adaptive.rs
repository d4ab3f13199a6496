//! The adaptive weld, for polygons with details finer than the tolerance.
//!
//! Each point has a tolerance of its own, its reach. Wherever a weld leaves a fault, the points
//! that were moved farthest lose some of their reach, and the weld is tried afresh. With no reach
//! at all the polygons stay as given, so valid ones always get through.

use penrose_mines::graph::Flaw;
use penrose_mines::{Budget, Error, Graph, Result, Tile};
use rustc_hash::FxHashSet;

use super::faults::{Fault, FaultKind};
use super::outline::{Outline, Repeats, clean, radius};
use super::predicates::edges_cross;
use super::tolerance::Tolerance;
use super::weld::{Contacts, Unwelded, Welded};
use crate::geometry::mesh::Mesh;
use crate::geometry::plane::{Edge, Polygon, approach, distance, edges};

/// Which points lose reach after a weld that left faults.
#[derive(Clone, Copy)]
enum Retreat {
    /// The ends of the edges at fault.
    Edges,
    /// The corners of the tiles at fault.
    Tiles,
    /// All points, down to the rounding error of floats.
    AllToBlur,
    AllToNothing,
}

/// Each with the most times that it is tried.
const RETREATS: [(Retreat, usize); 6] = [
    (Retreat::Edges, 6),
    (Retreat::Tiles, 3),
    (Retreat::AllToBlur, 1),
    (Retreat::Edges, 3),
    (Retreat::Tiles, 2),
    (Retreat::AllToNothing, 1),
];

pub fn join(
    polygons: &[Polygon],
    asked: Option<f64>,
    budget: &mut Budget,
) -> Result<(Mesh, Graph)> {
    // Dropping a point that is merely near the last could cut across a neighbor.
    let cleaned = (0..).zip(polygons).map(|(tile, polygon)| {
        match clean(tile, polygon, Repeats::Equal, budget) {
            Err(Error::Invalid(_)) => clean(tile, polygon, Repeats::Within(asked), budget),
            other => other,
        }
    });
    let outlines: Vec<Outline> = cleaned.collect::<Result<_>>()?;
    let tolerance = Tolerance::new(&outlines, asked)?;
    let unwelded = Unwelded::new(&outlines, tolerance.blur, budget)?;
    drop(outlines);
    let mut reaches = first_reaches(&unwelded.given, tolerance, budget)?;
    let mut retreats = RETREATS
        .into_iter()
        .flat_map(|(retreat, times)| std::iter::repeat_n(retreat, times));
    let mut lasting = Vec::new();
    loop {
        let mut welded = unwelded.weld(&reaches, Contacts::Pinned, budget)?;
        welded.find_overlaps(budget)?;
        if welded.faults.is_empty() {
            let mesh = welded.mesh.select(welded.mesh.tiles(), budget)?;
            match mesh.graph(budget)? {
                Ok(graph) => return Ok((mesh, graph)),
                Err(Flaw::Crowded(tile, _)) => {
                    welded
                        .faults
                        .push(Fault::of_whole(tile, FaultKind::Crowded));
                }
                Err(Flaw::Apart(tile)) => return Err(apart(tile, tolerance.full)),
                Err(other) => return Err(other.into()),
            }
        }
        let blame = Blame::new(&welded, tolerance, budget)?;
        keep_lasting(&mut lasting, &welded.faults);
        let is_deep = |fault: &&Fault| blame.is_too_deep(fault);
        let deep = welded.faults.iter().filter(is_deep).min_by_key(order);
        let is_hopeless = deep.is_some() || welded.faults.iter().any(|it| blame.is_as_given(it));
        match retreats.next() {
            Some(retreat) if !is_hopeless => blame.shorten(&mut reaches, retreat, budget)?,
            _ => {
                let rank = |it: &&Fault| (!blame.is_as_given(it), order(it));
                let cause = deep.or(lasting.iter().min_by_key(rank));
                return Err(cause.unwrap_or(&lasting[0]).error(Some(tolerance.full)));
            }
        }
    }
}

fn order(fault: &&Fault) -> (Tile, FaultKind) {
    (fault.tile, fault.kind)
}

/// Keeps the faults that have lasted since earlier tries, which are the ones to report. A retreat
/// can expose overlaps that welding had mended.
fn keep_lasting(lasting: &mut Vec<Fault>, faults: &[Fault]) {
    let known: FxHashSet<_> = lasting.iter().map(Fault::tiles).collect();
    lasting.clear();
    lasting.extend(faults.iter().filter(|it| known.contains(&it.tiles())));
    if lasting.is_empty() {
        lasting.extend(faults);
    }
}

fn apart(tile: Tile, tolerance: f64) -> Error {
    Error::Invalid(format!(
        "polygon {tile} is not connected to polygon 0; the tiles must form one piece, with gaps no \
         wider than the tolerance of {tolerance:.3e}, and narrower than the tiles and edges beside them"
    ))
}

/// Each point's first reach: short enough that a run of close corners, or a thin tile, does not
/// shrink to a point.
fn first_reaches(given: &Mesh, tolerance: Tolerance, budget: &mut Budget) -> Result<Vec<f64>> {
    let mut reaches = vec![tolerance.full; given.vertices.len()];
    for (tile, shape) in given.tiles().zip(given.polygons()) {
        budget.spend(shape.len())?;
        let (corners, radius) = (given.corners_of(tile), radius(&shape));
        let lengths: Vec<f64> = edges(&shape).map(|(a, b)| distance(a, b)).collect();
        for ((_, corner), (arriving, leaving)) in edges(corners).zip(edges(&lengths)) {
            let room = radius.min(0.45 * arriving.max(leaving));
            let reach = &mut reaches[corner as usize];
            *reach = reach.min(room).max(tolerance.blur);
        }
    }
    Ok(reaches)
}

/// Traces a weld's faults to the points that may have caused them.
struct Blame<'a> {
    welded: &'a Welded,
    tolerance: Tolerance,
    /// For each tile, the most strain at any of its corners.
    tile_strains: Vec<f64>,
}

impl<'a> Blame<'a> {
    fn new(welded: &'a Welded, tolerance: Tolerance, budget: &mut Budget) -> Result<Self> {
        let mesh = &welded.mesh;
        budget.spend(mesh.corners.len())?;
        let strains = mesh.tiles().map(|it| worst(welded, mesh.corners_of(it)));
        Ok(Self {
            welded,
            tolerance,
            tile_strains: strains.collect(),
        })
    }

    fn strain_around(&self, fault: &Fault) -> f64 {
        let [a, b] = fault.tiles().map(|tile| self.tile_strains[tile as usize]);
        a.max(b)
    }

    fn is_as_given(&self, fault: &Fault) -> bool {
        self.strain_around(fault) == 0.0
    }

    /// Whether two edges cross by more than any weld could cause or mend.
    fn is_too_deep(&self, fault: &Fault) -> bool {
        let (FaultKind::Overlaps(_), Some(ends)) = (fault.kind, fault.ends) else {
            return false;
        };
        let at = |end: u32| self.welded.mesh.vertices[end as usize];
        let [first, second]: [Edge; 2] = ends.map(|edge| edge.map(at).into());
        let slack = 4.0 * (self.tolerance.full + self.strain_around(fault));
        let clears = |edge, (a, b): Edge| approach(edge, a).1.min(approach(edge, b).1) > slack;
        edges_cross(first, second) && clears(first, second) && clears(second, first)
    }

    fn shorten(&self, reaches: &mut [f64], retreat: Retreat, budget: &mut Budget) -> Result<()> {
        let blur = self.tolerance.blur;
        let (blamed, share) = match retreat {
            Retreat::Edges => (self.culprits(true, budget)?, 0.5),
            Retreat::Tiles => (self.culprits(false, budget)?, 0.125),
            Retreat::AllToBlur => {
                reaches.iter_mut().for_each(|it| *it = it.min(blur));
                return Ok(());
            }
            Retreat::AllToNothing => {
                reaches.fill(0.0);
                return Ok(());
            }
        };
        for (reach, &leader) in reaches.iter_mut().zip(&self.welded.leaders) {
            if blamed[leader as usize] {
                let pull = reach.min(self.welded.strains[leader as usize]);
                *reach = if pull > blur {
                    blur.max(share * pull)
                } else {
                    0.0
                };
            }
        }
        Ok(())
    }

    /// For each leader, whether it is among the most strained near some fault.
    fn culprits(&self, only_edges: bool, budget: &mut Budget) -> Result<Vec<bool>> {
        let (welded, blur) = (self.welded, self.tolerance.blur);
        let mut blamed = vec![false; welded.leaders.len()];
        let mut blame = |corners: &[u32]| {
            let most = worst(welded, corners);
            // Joins within the blur are true contacts, and the last to be given up.
            let least = (most / 4.0).max(if most > blur { blur } else { 0.0 });
            for &corner in corners {
                blamed[corner as usize] |= welded.strains[corner as usize] > least;
            }
        };
        let mut tiles = FxHashSet::default();
        for fault in &welded.faults {
            budget.spend(1)?;
            let least = if self.strain_around(fault) > blur {
                blur
            } else {
                0.0
            };
            let ends = fault.ends.as_ref().map_or(&[][..], |it| it.as_flattened());
            if only_edges && worst(welded, ends) > least {
                blame(ends);
                continue;
            }
            for tile in fault.tiles() {
                if self.tile_strains[tile as usize] > least && tiles.insert(tile) {
                    budget.spend(welded.mesh.corners_of(tile).len())?;
                    blame(welded.mesh.corners_of(tile));
                }
            }
        }
        Ok(blamed)
    }
}

fn worst(welded: &Welded, corners: &[u32]) -> f64 {
    let strains = corners.iter().map(|&it| welded.strains[it as usize]);
    strains.fold(0.0, f64::max)
}
