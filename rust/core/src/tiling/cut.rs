//! Picks a round, symmetric board of an exact size from a patch.
//!
//! The board grows by whole orbits, nearest first. Near the rim it tries to reach the count with
//! all of the tiling's symmetry, and places what is left over with as much of it as it can.

use super::disk::Disk;
use super::patch::Patch;
use super::symmetry::Symmetry;
use crate::exact::{Point, Real};
use crate::graph::Tile;

/// How many tiles before and after the `n`th nearest are open to choice, in units of √n. A ring
/// one tile wide holds about 3.5 such units. Wider bands are a last resort, being less round.
const BANDS: [usize; 3] = [3, 5, 9];

/// How many fewer orbits to try when the leftover tiles find no place.
const RETREATS: usize = 3;

/// How many tiles the patch needs for a board of `tiles`.
pub fn patch_size(tiles: usize) -> usize {
    tiles + BANDS[BANDS.len() - 1] * tiles.isqrt()
}

pub fn cut<R: Real>(patch: &Patch<R>, tiles: usize) -> Option<Vec<Tile>> {
    let board = BANDS.iter().find_map(|band| {
        let width = band * tiles.isqrt();
        let core = core(patch, tiles.saturating_sub(width))?;
        Rim {
            patch,
            end: (tiles + width) as Tile,
            tiles,
        }
        .finish(&core)
    })?;
    Some(board.tiles().collect())
}

/// Every orbit that fits, among the nearest `limit` tiles.
fn core<R>(patch: &Patch<R>, limit: usize) -> Option<Disk<'_>> {
    let mut disk = patch.orbits[1..]
        .iter()
        .find_map(|&end| heart(patch, end))?;
    let (start, mut waiting) = (disk.len(), Vec::new());
    let orbits = patch.orbits.windows(2).map(|ends| ends[0]..ends[1]);
    let mut orbits = orbits
        .skip_while(|orbit| (orbit.start as usize) < start)
        .take_while(|orbit| orbit.end as usize <= limit);
    loop {
        // Batches as long as the queue keep the retries linear in all.
        let before = (disk.len(), waiting.len());
        waiting.extend(orbits.by_ref().take(waiting.len() + 8));
        waiting.retain(|orbit| !disk.add(orbit.clone()));
        if (disk.len(), waiting.len()) == before {
            return Some(disk);
        }
    }
}

/// The first `end` tiles, if they form a disk. The nearest orbit alone may meet only at a point.
fn heart<R>(patch: &Patch<R>, end: Tile) -> Option<Disk<'_>> {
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
    fn finish(&self, core: &Disk<'a>) -> Option<Disk<'a>> {
        let symmetry = self.patch.symmetry;
        let orbits = self.orbits(core, symmetry);
        let step = orbits.iter().map(Vec::len).min()?;
        let steps = self.tiles.checked_sub(core.len())? / step;
        let counts = (0..=steps).rev().take(RETREATS).chain([0]);
        let mut bases = counts.filter_map(|steps| grow_by(core, &orbits, steps * step));
        bases.find_map(|base| {
            symmetry
                .subgroups()
                .find_map(|group| self.top_up(&base, group))
        })
    }

    /// Completes the board while keeping `symmetry`.
    fn top_up(&self, base: &Disk<'a>, symmetry: Symmetry) -> Option<Disk<'a>> {
        let missing = self.tiles - base.len();
        let on_mirror = |anchor: &Point<R>| anchor.leftward() == R::from(0);
        let unpaired = symmetry == Symmetry::mirrored(1)
            && missing % 2 == 1
            && !self.patch.anchors.iter().any(on_mirror);
        let paired = grow_by(
            base,
            &self.orbits(base, symmetry),
            missing - usize::from(unpaired),
        )?;
        if unpaired {
            self.top_up(&paired, Symmetry::NONE)
        } else {
            Some(paired)
        }
    }

    /// The tiles still on offer, nearest first, in the groups that `symmetry` ties together.
    fn orbits(&self, disk: &Disk<'_>, symmetry: Symmetry) -> Vec<Vec<Tile>> {
        let motions = symmetry.motions();
        let anchor = |tile: Tile| self.patch.anchors[tile as usize];
        let mut orbits = Vec::new();
        for ends in self
            .patch
            .orbits
            .windows(2)
            .take_while(|ends| ends[0] < self.end)
        {
            let mut free: Vec<Tile> = (ends[0]..ends[1])
                .filter(|&tile| !disk.holds(tile))
                .collect();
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

/// Adds exactly `count` tiles. Orbits on a mirror are half as large as the others, so this first
/// settles how many of those to take, starting from what the nearest tiles would give.
fn grow_by<'a>(disk: &Disk<'a>, orbits: &[Vec<Tile>], count: usize) -> Option<Disk<'a>> {
    if count == 0 {
        return Some(disk.clone());
    }
    let full = orbits.iter().map(Vec::len).max()?;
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
    shares.sort_by_key(|share| share.abs_diff(natural));
    shares.into_iter().find_map(|share| {
        let (mut disk, mut wanted) = (disk.clone(), [share, count - share]);
        let mut waiting: Vec<&Vec<Tile>> = Vec::new();
        for orbit in orbits {
            waiting.push(orbit);
            let mut place = |orbit: &&Vec<Tile>| {
                let wanted = &mut wanted[usize::from(orbit.len() == full)];
                let fits = *wanted >= orbit.len() && disk.add(orbit.iter().copied());
                *wanted -= if fits { orbit.len() } else { 0 };
                fits
            };
            // Only a new tile can make room for those that were put off.
            if place(&orbit) {
                waiting.pop();
                while let Some(index) = waiting.iter().position(&mut place) {
                    waiting.remove(index);
                }
            }
            if wanted == [0, 0] {
                return Some(disk);
            }
        }
        None
    })
}
