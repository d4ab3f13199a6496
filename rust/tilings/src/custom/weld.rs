//! Turns loose outlines into a mesh with shared corners, and lists what is wrong with it.

use penrose_mines::graph::MAX_NEIGHBORS;
use penrose_mines::{Budget, Result, Tile};
use rstar::Envelope;
use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::faults::{Fault, FaultKind};
use super::kinds::kind;
use super::outline::{self, Outline, drop_repeats};
use super::point_index::{PointIndex, bounds_within};
use super::predicates::splits;
use super::sweep_line::conflicts;
use crate::geometry::mesh::Mesh;
use crate::geometry::plane::{Polygon, approach, dot, edges, length, minus, signed_area};

const NONE: u32 = u32::MAX;
const MOST_TILES_AT_A_POINT: usize = MAX_NEIGHBORS + 1;
/// A polygon may bring a second point, meant to close it.
const MOST_POINTS_JOINED: usize = 2 * MOST_TILES_AT_A_POINT + 1;

/// The outlines as given, with a number for each distinct point.
pub struct Unwelded {
    pub given: Mesh,
    index: PointIndex,
    blur: f64,
}

pub struct Welded {
    /// Its vertices are all the given points, used or not.
    pub mesh: Mesh,
    /// For each point, the one that stands for it.
    pub leaders: Vec<u32>,
    /// For each leader, the furthest that a point or an edge was moved to meet it.
    pub strains: Vec<f64>,
    pub faults: Vec<Fault>,
}

/// Whether tiles that touch as given are made to share a corner before anything is moved.
#[derive(Clone, Copy, PartialEq)]
pub enum Contacts {
    Pinned,
    Free,
}

impl Unwelded {
    pub fn new(outlines: &[Outline], blur: f64, budget: &mut Budget) -> Result<Self> {
        let (mut given, mut numbers) = (Mesh::with_capacity(outlines.len()), FxHashMap::default());
        for outline in outlines {
            budget.spend(outline.len())?;
            for &point in outline.iter() {
                // Whole numbers have only zeros in their low bits, which this hasher leans on.
                let key = point.map(|value| value.to_bits().swap_bytes());
                given.corners.push(*numbers.entry(key).or_insert_with(|| {
                    given.vertices.push(point);
                    given.vertices.len() as u32 - 1
                }));
            }
            given.close_tile(0);
        }
        drop(numbers);
        let index = PointIndex::new(&given.vertices, budget)?;
        Ok(Self { given, index, blur })
    }

    /// Joins each point to the points and edges within its reach. With a reach of 0, it joins only
    /// edges that it is exactly on. Overlaps are left to `Welded::find_overlaps`.
    pub fn weld(&self, reaches: &[f64], contacts: Contacts, budget: &mut Budget) -> Result<Welded> {
        let count = self.given.vertices.len();
        let mut welder = Welder {
            unwelded: self,
            reaches,
            effort: Effort::new(self.given.corners.len(), budget),
            marks: vec![NONE; count],
            passes: 0,
            tiles_at: vec![0; count],
            welded: Welded {
                mesh: Mesh::with_capacity(self.given.kinds.len()),
                leaders: vec![NONE; count],
                strains: vec![0.0; count],
                faults: Vec::new(),
            },
        };
        for tile in self.given.tiles() {
            for &point in self.given.corners_of(tile) {
                welder.gather(tile, point)?;
            }
        }
        for tile in self.given.tiles() {
            welder.add(tile, contacts)?;
        }
        welder.welded.mesh.vertices = self.given.vertices.clone();
        Ok(welder.welded)
    }

    fn shape(&self, corners: &[u32]) -> Polygon {
        let at = |&corner: &u32| self.given.vertices[corner as usize];
        corners.iter().map(at).collect()
    }
}

struct Welder<'w, 'b> {
    unwelded: &'w Unwelded,
    reaches: &'w [f64],
    effort: Effort<'w, 'b>,
    /// For each point, the last of the `passes` over an outline that had it for a corner.
    marks: Vec<u32>,
    passes: u32,
    tiles_at: Vec<u8>,
    welded: Welded,
}

/// A point's place along an outline.
struct NearPoint {
    point: u32,
    edge: usize,
    along: f64,
    distance: f64,
}

impl Welder<'_, '_> {
    /// Makes `first` the leader of every point that a chain of short steps joins it to, unless it
    /// has a leader already.
    fn gather(&mut self, tile: Tile, first: u32) -> Result<()> {
        let (leaders, points) = (&mut self.welded.leaders, &self.unwelded.given.vertices);
        if leaders[first as usize] != NONE {
            return Ok(());
        }
        leaders[first as usize] = first;
        let strain = &mut self.welded.strains[first as usize];
        let (mut next, mut waiting) = (Some(first), Vec::new());
        let mut is_crowded = false;
        while let Some(point) = next {
            let (at, reach) = (points[point as usize], self.reaches[point as usize]);
            let mut close = 0;
            let join = |other: u32| {
                let way = minus(points[other as usize], at);
                let reach = reach.min(self.reaches[other as usize]);
                if reach > 0.0 && dot(way, way) <= reach * reach {
                    close += 1;
                    if leaders[other as usize] == NONE {
                        leaders[other as usize] = first;
                        let moved = length(minus(points[other as usize], points[first as usize]));
                        *strain = strain.max(moved).max(f64::MIN_POSITIVE);
                        waiting.push(other);
                    }
                }
                close <= MOST_POINTS_JOINED
            };
            // Twice as wide, so that rounding its sides loses no point.
            let comparisons = self.unwelded.index.along((at, at), 2.0 * reach, join);
            self.effort.spend(tile, comparisons)?;
            is_crowded |= close > MOST_POINTS_JOINED;
            next = waiting.pop();
        }
        if is_crowded {
            self.report_crowd(tile, first);
        }
        Ok(())
    }

    fn report_crowd(&mut self, tile: Tile, corner: u32) {
        let (kind, ends) = (FaultKind::Crowded, Some([[corner; 2]; 2]));
        self.welded.faults.push(Fault { tile, kind, ends });
    }

    fn add(&mut self, tile: Tile, contacts: Contacts) -> Result<()> {
        let given = self.unwelded.given.corners_of(tile);
        let reaches = given.iter().map(|&point| self.reaches[point as usize]);
        let reach = reaches.fold(self.unwelded.blur, f64::max);
        let mut corners = given.to_vec();
        if contacts == Contacts::Pinned {
            self.insert_near(tile, &mut corners, self.unwelded.blur, false)?;
        }
        for corner in &mut corners {
            *corner = self.welded.leaders[*corner as usize];
        }
        drop_repeats(&mut corners, |a, b| a == b);
        self.insert_near(tile, &mut corners, reach, true)?;

        let shape = self.unwelded.shape(&corners);
        if corners != given {
            let mut faults = outline::faults(tile, &shape, self.effort.budget)?;
            for ends in faults.iter_mut().filter_map(|fault| fault.ends.as_mut()) {
                *ends = ends.map(|edge| edge.map(|end| corners[end as usize]));
            }
            self.welded.faults.extend(faults);
        }
        for &corner in &corners {
            let tiles = &mut self.tiles_at[corner as usize];
            *tiles = tiles.saturating_add(1);
            if usize::from(*tiles) > MOST_TILES_AT_A_POINT {
                self.report_crowd(tile, corner);
            }
        }
        self.welded.mesh.corners.extend(corners);
        self.welded.mesh.close_tile(kind(&shape));
        Ok(())
    }

    /// Makes a corner of each other point within `most` of the outline, on its nearest edge.
    fn insert_near(
        &mut self,
        tile: Tile,
        corners: &mut Vec<u32>,
        most: f64,
        only_leaders: bool,
    ) -> Result<()> {
        let (points, leaders) = (&self.unwelded.given.vertices, &self.welded.leaders);
        self.passes += 1;
        for &corner in corners.iter() {
            self.marks[corner as usize] = self.passes;
        }
        let shape = self.unwelded.shape(corners);
        let (bounds, mut placed) = (bounds_within(most, &shape), Vec::new());
        for (edge, ends) in edges(&shape).enumerate() {
            let place = |point: u32| {
                let number = point as usize;
                if self.marks[number] == self.passes || only_leaders && leaders[number] != point {
                    return true;
                }
                let (at, reach) = (points[number], most.min(self.reaches[number]));
                let (along, distance) = approach(ends, at);
                if reach > 0.0 && distance <= reach && bounds.contains_point(&at)
                    || splits(ends, at)
                {
                    placed.push(NearPoint {
                        point,
                        edge,
                        along,
                        distance,
                    });
                }
                true
            };
            // Wider, so that rounding loses no point.
            let margin = 2.0 * (most + self.unwelded.blur);
            let comparisons = self.unwelded.index.along(ends, margin, place);
            self.effort.spend(tile, comparisons)?;
        }
        if placed.is_empty() {
            return Ok(());
        }
        placed.sort_by(|a, b| {
            a.point
                .cmp(&b.point)
                .then(a.distance.total_cmp(&b.distance))
        });
        placed.dedup_by_key(|it| it.point);
        for it in &placed {
            let ends = (shape[it.edge], shape[(it.edge + 1) % shape.len()]);
            if !splits(ends, points[it.point as usize]) {
                let strain = &mut self.welded.strains[leaders[it.point as usize] as usize];
                *strain = strain.max(it.distance).max(f64::MIN_POSITIVE);
            }
        }
        placed.extend(corners.iter().enumerate().map(|(edge, &point)| NearPoint {
            point,
            edge,
            along: -1.0,
            distance: 0.0,
        }));
        placed.sort_by(|a, b| a.edge.cmp(&b.edge).then(a.along.total_cmp(&b.along)));
        *corners = placed.iter().map(|it| it.point).collect();
        Ok(())
    }
}

impl Welded {
    /// Adds the overlaps among the tiles that have no other fault.
    pub fn find_overlaps(&mut self, budget: &mut Budget) -> Result<()> {
        let mesh = &self.mesh;
        let mut is_sound = vec![true; mesh.kinds.len()];
        for fault in &self.faults {
            is_sound[fault.tile as usize] = false;
        }
        for (tile, shape) in mesh.tiles().zip(mesh.polygons()) {
            budget.spend(shape.len())?;
            if is_sound[tile as usize] && signed_area(&shape) < 0.0 {
                is_sound[tile as usize] = false;
                self.faults
                    .push(Fault::of_whole(tile, FaultKind::InsideOut));
            }
        }
        let sound = mesh.tiles().filter(|&tile| is_sound[tile as usize]);
        let outlines = sound.map(|tile| (tile, mesh.corners_of(tile)));
        for conflict in conflicts(&mesh.vertices, outlines, budget)? {
            let [a, b] = conflict.tiles;
            self.faults.push(Fault {
                tile: a.max(b),
                kind: FaultKind::Overlaps(a.min(b)),
                ends: Some(conflict.ends),
            });
        }
        Ok(())
    }
}
