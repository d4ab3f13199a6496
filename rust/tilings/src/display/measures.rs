//! A tiling measured for drawing, in the window or in a picture.
//!
//! All lengths are in board units, in which a typical tile has an area of about 1 and the origin is
//! on or near the board. Built-in tilings come that way, and a custom one is moved and scaled to
//! match.

use penrose_mines::work::memory;
use penrose_mines::{Budget, Result, Tile};

use super::tints::{Moments, Tints};
use crate::geometry::extras::Extras;
use crate::geometry::mesh::Mesh;
use crate::geometry::plane::{
    Point, Polygon, bounds, distance_to_nearest, edges, median, midpoint, minus, signed_area,
};
use crate::tiling::Tiling;

/// What measuring takes at most, and for each vertex a copy.
const BYTES_PER_TILE: usize = 220;

pub struct Measures {
    vertices: Vec<Point>,
    pub centers: Vec<Point>,
    visible: Extras,
    /// Each tile's lowest and highest coordinates, from its center.
    pub boxes: Vec<[Point; 2]>,
    pub low: Point,
    pub high: Point,
    /// The radius of the circle about the center that fits in each tile.
    pub room: Vec<f64>,
    /// The radius of the circle about the center that holds each tile.
    pub reach: Vec<f64>,
    /// From -1 to 1 by the way a tile points, so that tiles catch the light like facets.
    pub sheen: Vec<f64>,
    pub tints: Tints,
}

impl Measures {
    pub fn new(tiling: &Tiling, budget: &mut Budget) -> Result<Self> {
        let mesh = tiling.mesh()?;
        let points = mesh.vertices.len() + mesh.extras.items();
        memory::set_aside(BYTES_PER_TILE * mesh.tiles().len() + size_of::<Point>() * points)?;
        let placed = to_board_units(tiling)?;
        let all_placed =
            |points: &[Point]| -> Vec<Point> { points.iter().copied().map(&placed).collect() };
        let vertices = all_placed(&mesh.vertices);
        let centers = all_placed(tiling.centers(budget)?);
        let visible = mesh.extras.visible.iter();
        let visible = Extras {
            visible: visible
                .map(|(tile, ring)| (*tile, all_placed(ring)))
                .collect(),
            ..Extras::default()
        };
        let (mut boxes, mut room, mut shapes) = (Vec::new(), Vec::new(), Vec::new());
        let mut outline = Vec::new();
        for (tile, &center) in mesh.tiles().zip(&centers) {
            let own = mesh.corners_of(tile);
            budget.spend(own.len())?;
            outline.clear();
            outline.extend(
                own.iter()
                    .map(|&corner| minus(vertices[corner as usize], center)),
            );
            boxes.push(bounds(outline.iter().copied()));
            let inner = visible
                .visible_of(tile)
                .iter()
                .flat_map(|(_, ring)| edges(ring));
            let sides =
                edges(&outline).chain(inner.map(|(a, b)| (minus(a, center), minus(b, center))));
            room.push(distance_to_nearest(sides, [0.0; 2]));
            shapes.push(Moments::of(&outline));
        }
        let [low, high] = bounds(vertices.iter().copied());
        let from_middle = centers.iter().map(|&at| minus(at, midpoint([low, high])));
        Ok(Self {
            tints: Tints::new(tiling.spec(), &mesh.kinds, &shapes, from_middle),
            reach: shapes.iter().map(|shape| shape.reach).collect(),
            sheen: shapes.iter().map(Moments::sheen).collect(),
            vertices,
            centers,
            visible,
            boxes,
            low,
            high,
            room,
        })
    }

    /// The rings around what shows of a tile: its outline, unless it has holes or enclaves, whose
    /// rings run clockwise.
    pub fn rings(&self, mesh: &Mesh, tile: Tile) -> Vec<Polygon> {
        let at = |&corner: &u32| self.vertices[corner as usize];
        match self.visible.visible_of(tile) {
            [] => vec![mesh.corners_of(tile).iter().map(at).collect()],
            rings => rings.iter().map(|(_, ring)| ring.clone()).collect(),
        }
    }

    /// How many times the usual zoom it takes to read each tile.
    pub fn closeness(&self) -> impl Iterator<Item = f64> {
        // Tiles with this much room for a clue can all be read at much the same zoom.
        self.room.iter().map(|room| room.clamp(0.1, 2.0) / room)
    }
}

fn to_board_units(tiling: &Tiling) -> Result<impl Fn(Point) -> Point> {
    let mesh = tiling.mesh()?;
    let (mut middle, mut unit) = ([0.0; 2], 1.0);
    if tiling.spec().is_custom() {
        middle = midpoint(bounds(mesh.vertices.iter().copied()));
        let area = |polygon: Polygon| signed_area(&polygon);
        unit = median(mesh.polygons().map(area).collect()).sqrt();
    }
    Ok(move |at| minus(at, middle).map(|value| value / unit))
}
