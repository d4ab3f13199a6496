//! Tells dots, markers and lettering on a tile from its enclaves.

use rustc_hash::{FxHashMap, FxHashSet};

use super::footprint::{Footprint, Footprints};
use super::look::Look;
use super::meeting::Meeting;

/// The tiles that look stamped: circles, and shapes that occur three times or more.
pub fn stamped(footprints: &Footprints, tiles: &[usize]) -> FxHashSet<usize> {
    let mut copies = FxHashMap::default();
    for &tile in tiles {
        *copies.entry(footprints[tile].look.form).or_insert(0) += 1;
    }
    let is_stamped = |it: Look| it.is_circle || copies[&it.form] > 2;
    let tiles = tiles.iter().copied();
    tiles
        .filter(|&it| is_stamped(footprints[it].look))
        .collect()
}

/// The small shapes on top of a tile that look stamped, or have the color of those that do.
/// There are none if such shapes cover half of it, since it is then their backdrop.
pub fn dots_on(
    host: &Footprint,
    own: &[Meeting],
    footprints: &Footprints,
    stamped: &FxHashSet<usize>,
) -> FxHashSet<usize> {
    let above = own.iter().filter(|it| it.share_on_top > 0.2);
    let small = above.map(|it| it.smaller);
    let small = small.filter(|&it| footprints[it].area < host.area / 4.0);
    let sure = small.clone().filter(|it| stamped.contains(it));
    let inks: FxHashSet<_> = sure.map(|it| footprints[it].look.fill).collect();
    let is_inked = |fill| fill != host.look.fill && inks.contains(&fill);
    let dots = small.filter(|&it| stamped.contains(&it) || is_inked(footprints[it].look.fill));
    let covered: f64 = dots.clone().map(|it| footprints[it].area).sum();
    dots.filter(|_| covered < host.area / 2.0).collect()
}
