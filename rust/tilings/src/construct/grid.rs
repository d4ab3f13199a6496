//! The classic rectangle: tile `y * width + x`, with row 0 on top.

use penrose_mines::Graph;
use penrose_mines::graph::Flaw;

use crate::geometry::mesh::Mesh;

/// Unit squares around the origin.
pub fn mesh(width: u32, height: u32) -> Mesh {
    let (left, top) = (-f64::from(width) / 2.0, f64::from(height) / 2.0);
    let row = |y| (0..=width).map(move |x| [left + f64::from(x), top - f64::from(y)]);
    let square = |tile: u32| {
        let above = tile + tile / width;
        let below = above + width + 1;
        [below, below + 1, above + 1, above]
    };
    let tiles = width * height;
    Mesh {
        vertices: (0..=height).flat_map(row).collect(),
        offsets: (0..=tiles).map(|tile| 4 * tile).collect(),
        corners: (0..tiles).flat_map(square).collect(),
        kinds: vec![0; tiles as usize],
        extras: Default::default(),
    }
}

/// With `wrap`, opposite sides are joined.
pub fn graph(width: u32, height: u32, wrap: bool) -> Result<Graph, Flaw> {
    // In ascending order: a place and those beside it.
    let near = |at: u32, size: u32| {
        let first = (wrap && at + 1 == size).then_some(0);
        let last = (wrap && at == 0).then_some(size - 1);
        let within = at.saturating_sub(1)..(at + 2).min(size);
        first.into_iter().chain(within).chain(last)
    };
    let tiles = (width * height) as usize;
    let (mut offsets, mut targets) = (Vec::with_capacity(tiles + 1), Vec::with_capacity(8 * tiles));
    offsets.push(0);
    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        near(y, height).for_each(|row| {
            let others = near(x, width).filter(|&column| (row, column) != (y, x));
            others.for_each(|column| targets.push(row * width + column));
        });
        offsets.push(targets.len() as u32);
    }
    Graph::new(offsets, targets)
}
