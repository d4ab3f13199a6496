//! Picks a round, symmetric board of an exact size from a patch.
//!
//! The board grows by whole orbits, nearest first. Near the rim it tries to reach the count with
//! all of the tiling's rotations, then with fewer and fewer. The mirror always stays.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::disk::Disk;
use crate::exact::{Point, Real};
use crate::mesh::Mesh;
use crate::patch::Patch;
use crate::symmetry::Symmetry;
use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

/// How many tiles before and after the `n`th nearest are open to choice, in units of √n. A ring
/// one tile wide holds about 3.5 such units. Wider bands are for when a narrow one leaves a spike.
const BANDS: [usize; 3] = [3, 5, 9];

/// How many ways of reaching the count compete, for each symmetry.
const RIVALS: usize = 3;

/// How many tiles the patch needs for a board of `tiles`.
pub fn patch_size(tiles: usize) -> usize {
    tiles + BANDS[BANDS.len() - 1] * tiles.isqrt()
}

/// The board's tiles, nearest first.
pub fn cut<R: Real>(
    patch: &Patch<R>,
    tiles: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Tile>>> {
    let mut best: Option<(Flaws, Disk<'_>)> = None;
    for band in BANDS {
        let width = band * tiles.isqrt();
        let Some(core) = core(patch, tiles.saturating_sub(width), budget)? else {
            return Ok(None);
        };
        let rim = Rim {
            patch,
            end: (tiles + width) as Tile,
            tiles,
        };
        for board in rim.boards(&core) {
            budget.spend(tiles)?;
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
fn core<'p, R>(patch: &'p Patch<R>, limit: usize, budget: &mut Budget) -> Result<Option<Disk<'p>>> {
    let Some(mut disk) = patch.orbits().find_map(|orbit| innermost(patch, orbit.end)) else {
        return Ok(None);
    };
    let (start, mut waiting) = (disk.len(), Vec::new());
    let mut orbits = patch
        .orbits()
        .skip_while(|orbit| (orbit.start as usize) < start)
        .take_while(|orbit| orbit.end as usize <= limit);
    loop {
        // Batches as long as the queue keep the retries linear in all.
        let before = (disk.len(), waiting.len());
        waiting.extend(orbits.by_ref().take(waiting.len() + 8));
        budget.spend(waiting.len())?;
        waiting.retain(|orbit| !disk.add(orbit.clone()));
        if (disk.len(), waiting.len()) == before {
            return Ok(Some(disk));
        }
    }
}

/// The first `end` tiles, if they form a disk. The nearest orbit alone may meet only at a point.
fn innermost<R>(patch: &Patch<R>, end: Tile) -> Option<Disk<'_>> {
    let mut disk = Disk::new(&patch.mesh);
    for _ in 0..end {
        (0..end).find(|&tile| !disk.holds(tile) && disk.add(tile..tile + 1))?;
    }
    Some(disk)
}

/// The search for the last tiles of a board of `tiles`, among the patch's first `end`.
struct Rim<'a, R> {
    patch: &'a Patch<R>,
    end: Tile,
    tiles: usize,
}

impl<'a, R: Real> Rim<'a, R> {
    fn boards(&self, core: &Disk<'a>) -> impl Iterator<Item = (Flaws, Disk<'a>)> {
        let whole = self.patch.symmetry;
        whole.subgroups().flat_map(move |symmetry| {
            self.completions(core, symmetry)
                .into_iter()
                .map(move |board| {
                    let flaws = Flaws {
                        overreach: self.overreach(&board),
                        lopsidedness: self.strays(&board).saturating_sub(2 * whole.fold as usize),
                        lost_rotations: whole.fold - symmetry.fold,
                        roughness: roughness(&board),
                    };
                    (flaws, board)
                })
        })
    }

    /// How far the board's last orbit lies beyond the circle that holds a fifth more tiles.
    fn overreach(&self, board: &Disk<'_>) -> usize {
        let farthest = board.tiles().next_back().unwrap_or(0);
        let orbit = self.patch.orbits().find(|orbit| orbit.contains(&farthest));
        let nearer = orbit.map_or(0, |orbit| orbit.start as usize);
        nearer.saturating_sub(self.tiles + self.tiles / 5)
    }

    /// The fewest tiles to add or remove for the board to have all of the tiling's symmetry.
    fn strays(&self, board: &Disk<'_>) -> usize {
        let strays = |orbit: Range<Tile>| {
            let held = orbit.clone().filter(|&tile| board.holds(tile)).count();
            held.min(orbit.len() - held)
        };
        self.patch.orbits().map(strays).sum()
    }

    /// Ways to complete the board that keep `symmetry`.
    fn completions(&self, base: &Disk<'a>, symmetry: Symmetry) -> Vec<Disk<'a>> {
        let Some(missing) = self.tiles.checked_sub(base.len()) else {
            return Vec::new();
        };
        let on_mirror = |anchor: &Point<R>| anchor.leftward() == R::from(0);
        let unpaired = symmetry == Symmetry::mirrored(1)
            && missing % 2 == 1
            && !self.patch.anchors.iter().any(on_mirror);
        let boards = grow_by(
            base,
            &self.orbits(base, symmetry),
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
        let anchor = |tile: Tile| self.patch.anchors[tile as usize];
        let mut orbits = Vec::new();
        for whole in self
            .patch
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

/// Ways to add exactly `count` tiles. Orbits on a mirror are half as large as the others, so this first
/// settles how many of those to take, starting from what the nearest tiles would give.
fn grow_by<'a>(disk: &Disk<'a>, orbits: &[Vec<Tile>], count: usize) -> Vec<Disk<'a>> {
    if count == 0 {
        return vec![disk.clone()];
    }
    let full = orbits.iter().map(Vec::len).max().unwrap_or(1);
    let mut natural = 0;
    let mut taken = 0;
    for orbit in orbits {
        if taken >= count {
            break;
        }
        taken += orbit.len();
        natural += if orbit.len() < full { orbit.len() } else { 0 };
    }
    let on_offer: usize = orbits.iter().map(Vec::len).filter(|&len| len < full).sum();
    let mut shares: Vec<usize> = (count % full..=count.min(on_offer)).step_by(full).collect();
    shares.retain(|share| share.is_multiple_of((full / 2).max(1)));
    shares.sort_by_key(|share| share.abs_diff(natural));
    let boards = shares.into_iter().filter_map(|share| {
        let order = supports_first(disk.mesh(), orbits, full, share);
        fill(disk.clone(), &order, full, [share, count - share])
    });
    boards.take(RIVALS).collect()
}

/// Notches lengthen the rim, and bumps raise the rank of the farthest tile.
fn roughness(disk: &Disk<'_>) -> u64 {
    (disk.rim_edges() as u64).pow(2) * u64::from(disk.tiles().next_back().unwrap_or(0))
}

/// Moves to the front the nearest `share` tiles of small orbits, and the tiles that they rest on.
/// Otherwise the count could run out before one beyond the rim had anything to hold on to.
fn supports_first<'o>(
    mesh: &Mesh,
    orbits: &'o [Vec<Tile>],
    full: usize,
    share: usize,
) -> Vec<&'o Vec<Tile>> {
    let mut small: usize = orbits.iter().map(Vec::len).filter(|&len| len < full).sum();
    let mut held = FxHashSet::default();
    let (first, rest): (Vec<_>, Vec<_>) = orbits.iter().rev().partition(|orbit| {
        let needed = if orbit.len() < full {
            small -= orbit.len();
            small < share
        } else {
            mesh.corners_of(orbit[0])
                .iter()
                .filter(|&corner| held.contains(corner))
                .count()
                >= 2
        };
        if needed {
            held.extend(
                orbit
                    .iter()
                    .flat_map(|&tile| mesh.corners_of(tile))
                    .copied(),
            );
        }
        needed
    });
    rest.into_iter().chain(first).rev().collect()
}

/// Adds the first orbits that fit: `wanted[1]` tiles in orbits of the `full` size, and
/// `wanted[0]` in smaller ones.
fn fill<'a>(
    mut disk: Disk<'a>,
    orbits: &[&Vec<Tile>],
    full: usize,
    mut wanted: [usize; 2],
) -> Option<Disk<'a>> {
    let mut waiting: Vec<&Vec<Tile>> = Vec::new();
    for &orbit in orbits {
        let mut place = |orbit: &&Vec<Tile>| {
            let wanted = &mut wanted[usize::from(orbit.len() == full)];
            let fits = *wanted >= orbit.len() && disk.add(orbit.iter().copied());
            *wanted -= if fits { orbit.len() } else { 0 };
            fits
        };
        if place(&orbit) {
            // The new tiles may make room for some that were put off.
            while let Some(index) = waiting.iter().position(&mut place) {
                waiting.remove(index);
            }
        } else {
            waiting.push(orbit);
        }
        if wanted == [0, 0] {
            return Some(disk);
        }
    }
    None
}
