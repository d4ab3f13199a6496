//! Picks a round, symmetric board of an exact size from ranked tiles.
//!
//! The board grows by whole orbits, nearest first. An orbit is a tile with its images under the
//! symmetry. Near the rim the cut tries to reach the count with all of the tiling's rotations, then
//! with fewer and fewer. The mirror always stays.

use std::ops::Range;

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

use super::ranked_tiles::RankedTiles;
use crate::cut::disk::Disk;
use crate::cut::exact_count::grow_by;
use crate::geometry::exact::{Point, Real};
use crate::geometry::symmetry::Symmetry;

/// How many tiles before and after the `n`th nearest are open to choice, in units of √n. A ring
/// one tile wide holds about 3.5 such units. Wider bands are for when a narrow one leaves a spike.
const BANDS: [usize; 3] = [3, 5, 9];

/// How many tiles must be ranked for a board of `tiles`.
pub fn tiles_needed(tiles: usize) -> usize {
    tiles + BANDS[BANDS.len() - 1] * tiles.isqrt()
}

/// How many of the nearest tiles nearly every board of `tiles` takes without choosing.
pub fn core_size(tiles: usize) -> usize {
    tiles.saturating_sub(BANDS[0] * tiles.isqrt())
}

/// The board's tiles in the ranked mesh, nearest first. If an interior is set aside, `None` may
/// only mean that the cut needs to see all the tiles.
pub fn cut<R: Real>(
    ranked: &RankedTiles<R>,
    tiles: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Tile>>> {
    let mut best: Option<(Flaws, Disk<'_>)> = None;
    let wanted = tiles.saturating_sub(ranked.set_aside());
    for band in BANDS {
        let width = band * tiles.isqrt();
        let Some(core) = core(ranked, wanted.saturating_sub(width), budget)? else {
            return Ok(None);
        };
        let rim = RimSearch {
            ranked,
            end: (wanted + width) as Tile,
            tiles: wanted,
        };
        for board in rim.boards(&core) {
            budget.spend(wanted)?;
            best = best.into_iter().chain([board]).min_by_key(|board| board.0);
        }
        if best.as_ref().is_some_and(|(flaws, _)| flaws.overreach == 0) {
            break;
        }
    }
    Ok(best.map(|(_, board)| board.tiles().collect()))
}

/// What counts against a board, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    overreach: usize,
    lopsidedness: usize,
    lost_rotations: u32,
    roughness: u64,
}

/// Every orbit that fits, among the nearest `limit` tiles.
fn core<'p, R: Real>(
    ranked: &'p RankedTiles<R>,
    limit: usize,
    budget: &mut Budget,
) -> Result<Option<Disk<'p>>> {
    if ranked.interior.is_some() {
        let ends = ranked.orbits().map(|orbit| orbit.end);
        let end = ends
            .take_while(|&end| end as usize <= limit)
            .last()
            .unwrap_or(0);
        return Disk::around_interior(&ranked.mesh, |tile| tile < end, budget);
    }
    let Some(mut disk) = ranked
        .orbits()
        .find_map(|orbit| innermost(ranked, orbit.end))
    else {
        return Ok(None);
    };
    let start = disk.len();
    let orbits = ranked
        .orbits()
        .skip_while(|orbit| (orbit.start as usize) < start)
        .take_while(|orbit| orbit.end as usize <= limit);
    disk.absorb(orbits, budget)?;
    Ok(Some(disk))
}

/// The first `end` tiles, if they form a disk. The nearest orbit alone may meet only at a point.
fn innermost<R: Real>(ranked: &RankedTiles<R>, end: Tile) -> Option<Disk<'_>> {
    let mut disk = Disk::new(&ranked.mesh);
    for _ in 0..end {
        (0..end).find(|&tile| !disk.holds(tile) && disk.add(tile..tile + 1))?;
    }
    Some(disk)
}

/// The search for the last tiles of a board of `tiles`, among the nearest `end`. Neither number
/// counts the interior.
struct RimSearch<'a, R: Real> {
    ranked: &'a RankedTiles<R>,
    end: Tile,
    tiles: usize,
}

impl<'a, R: Real> RimSearch<'a, R> {
    fn boards(&self, core: &Disk<'a>) -> impl Iterator<Item = (Flaws, Disk<'a>)> {
        let whole = self.ranked.symmetry;
        let flaws = move |board: &Disk<'a>, symmetry: Symmetry| Flaws {
            overreach: self.overreach(board),
            lopsidedness: self.strays(board).saturating_sub(2 * whole.fold as usize),
            lost_rotations: whole.fold - symmetry.fold,
            roughness: self.roughness(board),
        };
        whole.subgroups().flat_map(move |symmetry| {
            let boards = self.completions(core, symmetry).into_iter();
            boards.map(move |board| (flaws(&board, symmetry), board))
        })
    }

    /// How far the board's last orbit lies beyond the circle that holds a fifth more tiles.
    fn overreach(&self, board: &Disk<'_>) -> usize {
        let farthest = board.tiles().next_back().unwrap_or(0);
        let orbit = self.ranked.orbits().find(|orbit| orbit.contains(&farthest));
        let nearer = orbit.map_or(0, |orbit| orbit.start as usize);
        nearer.saturating_sub(self.tiles + (self.tiles + self.ranked.set_aside()) / 5)
    }

    /// Grows with notches, which lengthen the rim, and with bumps, which raise the rank of the
    /// farthest tile.
    fn roughness(&self, board: &Disk<'_>) -> u64 {
        let farthest = board.tiles().next_back().unwrap_or(0) as usize + self.ranked.set_aside();
        (board.rim_edges() as u64).pow(2) * farthest as u64
    }

    /// The fewest tiles to add or remove for the board to have all of the tiling's symmetry.
    fn strays(&self, board: &Disk<'_>) -> usize {
        let strays = |orbit: Range<Tile>| {
            let held = orbit.clone().filter(|&tile| board.holds(tile)).count();
            held.min(orbit.len() - held)
        };
        self.ranked.orbits().map(strays).sum()
    }

    /// Ways to complete the board that keep `symmetry`.
    fn completions(&self, base: &Disk<'a>, symmetry: Symmetry) -> Vec<Disk<'a>> {
        let Some(missing) = self.tiles.checked_sub(base.len()) else {
            return Vec::new();
        };
        let on_mirror = |anchor: &Point<R>| anchor.leftward() == R::from(0);
        let unpaired = symmetry == Symmetry::mirrored(1)
            && missing % 2 == 1
            && !self.ranked.anchors.iter().any(on_mirror);
        let orbits = self.orbits(base, symmetry);
        let boards = grow_by(
            base,
            &orbits.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            missing - usize::from(unpaired),
        );
        if unpaired {
            boards
                .iter()
                .flat_map(|paired| self.completions(paired, Symmetry::NONE))
                .collect()
        } else {
            boards
        }
    }

    /// The tiles still on offer, nearest first, in the groups that `symmetry` ties together.
    fn orbits(&self, disk: &Disk<'_>, symmetry: Symmetry) -> Vec<Vec<Tile>> {
        let motions = symmetry.motions();
        let anchor = |tile: Tile| self.ranked.anchors[tile as usize];
        let mut orbits = Vec::new();
        for whole in self
            .ranked
            .orbits()
            .take_while(|orbit| orbit.start < self.end)
        {
            let mut free: Vec<Tile> = whole.filter(|&tile| !disk.holds(tile)).collect();
            while let Some(&first) = free.first() {
                let images: Vec<_> = motions
                    .iter()
                    .map(|motion| motion.apply(anchor(first)))
                    .collect();
                orbits.push(
                    free.extract_if(.., |tile| images.contains(&anchor(*tile)))
                        .collect(),
                );
            }
        }
        orbits
    }
}
