//! Adds the last tiles to a board, so that it has an exact count and keeps its symmetry.

use penrose_mines::graph::Tile;
use rustc_hash::FxHashSet;

use super::disk::Disk;
use crate::geometry::mesh::Mesh;

/// How many ways of reaching the count are returned for comparison.
const MOST_WAYS: usize = 3;

/// Ways to add exactly `count` tiles, in whole orbits. Orbits on a mirror are half as large as the
/// others, so this first settles how many of those to take, starting from what the nearest tiles
/// would give.
pub fn grow_by<'a>(disk: &Disk<'a>, orbits: &[&[Tile]], count: usize) -> Vec<Disk<'a>> {
    if count == 0 {
        return vec![disk.clone()];
    }
    let full = sizes(orbits).max().unwrap_or(1);
    let mut natural = 0;
    let mut taken = 0;
    for orbit in orbits {
        if taken >= count {
            break;
        }
        taken += orbit.len();
        natural += if orbit.len() < full { orbit.len() } else { 0 };
    }
    let on_offer: usize = sizes(orbits).filter(|&len| len < full).sum();
    let mut shares: Vec<usize> = (count % full..=count.min(on_offer)).step_by(full).collect();
    shares.retain(|share| share.is_multiple_of((full / 2).max(1)));
    shares.sort_by_key(|share| share.abs_diff(natural));
    let boards = shares.into_iter().filter_map(|share| {
        let order = supports_first(disk.mesh(), orbits, full, share);
        fill(disk.clone(), &order, full, [share, count - share])
    });
    boards.take(MOST_WAYS).collect()
}

fn sizes(orbits: &[&[Tile]]) -> impl Iterator<Item = usize> {
    orbits.iter().map(|orbit| orbit.len())
}

/// Moves to the front the nearest `share` tiles of small orbits, and the tiles that connect them to
/// the board. Otherwise the count could run out before a small orbit beyond the rim was connected.
fn supports_first<'o>(
    mesh: &Mesh,
    orbits: &[&'o [Tile]],
    full: usize,
    share: usize,
) -> Vec<&'o [Tile]> {
    let mut small: usize = sizes(orbits).filter(|&len| len < full).sum();
    let mut held = FxHashSet::default();
    let (first, rest): (Vec<_>, Vec<_>) = orbits.iter().copied().rev().partition(|orbit| {
        let needed = if orbit.len() < full {
            small -= orbit.len();
            small < share
        } else {
            let corners = mesh.corners_of(orbit[0]).iter();
            corners.filter(|&corner| held.contains(corner)).count() >= 2
        };
        if needed {
            let corners = orbit.iter().flat_map(|&tile| mesh.corners_of(tile));
            held.extend(corners.copied());
        }
        needed
    });
    rest.into_iter().chain(first).rev().collect()
}

/// Adds the first orbits that fit: `wanted[1]` tiles in orbits of the `full` size, and
/// `wanted[0]` in smaller ones.
fn fill<'a>(
    mut disk: Disk<'a>,
    orbits: &[&[Tile]],
    full: usize,
    mut wanted: [usize; 2],
) -> Option<Disk<'a>> {
    let mut waiting: Vec<&[Tile]> = Vec::new();
    for &orbit in orbits {
        let mut place = |orbit: &&[Tile]| {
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
