//! Builds the mesh and the graph of a large round board in one pass from top to bottom.
//!
//! The board's `interior` is set aside, so that a cut sees only a ring of tiles. The pass then
//! takes them all. A tile can only touch those at about its own height, so the pass remembers only
//! a strip of the board. That fits in the processor's cache, and little is allocated but the
//! result.

mod corner_matching;
pub mod interior;
mod radix;
mod reading_order;
mod unrolled;
mod vertex_tiles;

use std::cmp::Ordering;

use corner_matching::{CornerMatcher, NewVertex};
use interior::Interior;
use penrose_mines::graph::strip::{BATCH, StripGraph};
use penrose_mines::{Budget, Result, Tile};
use reading_order::{ReadingOrder, SortedTile};
use vertex_tiles::VertexTiles;

use super::numbering::Numbered;
use crate::construct::prototiles::Prototiles;
use crate::geometry::exact::{Point, Real};
use crate::geometry::mesh::Mesh;

/// The board of the interior's tiles and the `others`, among which is the `center`. `compare` puts
/// anchors in reading order.
pub fn build<R: Real>(
    interior: &Interior<R>,
    others: &[Tile],
    center: Tile,
    compare: impl Fn(Point<R>, Point<R>) -> Ordering,
    budget: &mut Budget,
) -> Result<Numbered> {
    let order = ReadingOrder::new(interior, others, budget)?;
    let mut builder = Builder::new(interior, &order);
    let (center, mut center_tile) = (interior.handle(center), None);
    order.visit(interior, compare, |tiles| {
        let first = builder.mesh.tiles().end;
        center_tile = center_tile.or_else(|| {
            let index = tiles.iter().position(|tile| tile.handle() == center)?;
            Some(first + index as Tile)
        });
        builder.draw(tiles);
        builder.link(first);
        budget.spend(tiles.len())
    })?;
    let Builder {
        mut mesh, graph, ..
    } = builder;
    mesh.vertices.shrink_to_fit();
    mesh.corners.shrink_to_fit();
    Ok(Numbered {
        mesh,
        graph: Some(graph.finish()),
        center_tile: center_tile.expect("the center is among the others"),
    })
}

struct Builder<'h, R> {
    prototiles: &'h Prototiles<R>,
    /// From lengths in the ring to those on the board.
    scale: f64,
    matcher: CornerMatcher,
    fresh: Vec<NewVertex>,
    vertex_tiles: VertexTiles,
    mesh: Mesh,
    graph: StripGraph,
}

impl<'h, R: Real> Builder<'h, R> {
    fn new(interior: &'h Interior<R>, order: &ReadingOrder) -> Self {
        let prototiles = &interior.prototiles;
        let (tiles, corners) = (order.len(), prototiles.most_corners());
        let in_strip = (order.strip + order.largest_batch()) * corners;
        let mut mesh = Mesh::with_capacity(0);
        mesh.offsets.reserve_exact(tiles);
        mesh.kinds.reserve_exact(tiles);
        mesh.corners.reserve_exact(tiles * corners);
        // By Euler's formula, with some more for the rim.
        mesh.vertices
            .reserve_exact(tiles * (corners - 2) / 2 + in_strip);
        Self {
            prototiles,
            scale: interior.mean_area.sqrt().recip(),
            matcher: CornerMatcher::new(prototiles, order.radius),
            fresh: Vec::new(),
            vertex_tiles: VertexTiles::new(in_strip, corners),
            mesh,
            graph: StripGraph::new(tiles, order.strip),
        }
    }

    /// Adds the next tiles to the mesh.
    #[inline(never)]
    fn draw(&mut self, tiles: &[SortedTile<R>]) {
        let (mesh, list, scale) = (&mut self.mesh, &self.prototiles.list[..], self.scale);
        let (start, known) = (mesh.corners.len(), mesh.vertices.len());
        let mut end = start;
        mesh.offsets.extend(tiles.iter().map(|tile| {
            end += list[tile.prototile].outline.len();
            end as u32
        }));
        mesh.kinds
            .extend(tiles.iter().map(|tile| list[tile.prototile].kind));
        mesh.corners.resize(end, 0);
        self.fresh
            .resize(self.fresh.len().max(end - start), NewVertex::default());
        let fresh = self
            .matcher
            .number(tiles, &mut mesh.corners[start..], &mut self.fresh);
        mesh.vertices.extend(fresh.iter().map(move |fresh| {
            let (tile, corner) = fresh.indices();
            let point = list[tiles[tile].prototile].outline[corner] + tiles[tile].shift;
            point.approximate().map(|v| v * scale)
        }));
        self.vertex_tiles.open(known..mesh.vertices.len());
    }

    /// Adds the mesh's tiles from `first` on to the graph.
    fn link(&mut self, first: Tile) {
        let end = self.mesh.tiles().end;
        for first in (first..end).step_by(BATCH) {
            let batch = first..end.min(first + BATCH as Tile);
            let links = self.vertex_tiles.join(&self.mesh, batch.clone());
            self.graph.add(batch.len(), links);
        }
    }
}
