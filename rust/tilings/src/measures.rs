//! A tiling measured for drawing, in the window or in a picture.
//!
//! All lengths are in board units, in which a typical tile has an area of about 1 and the origin is
//! on or near the board. Built-in tilings come that way, and a custom one is moved and scaled to
//! match.

use penrose_mines::{Budget, Result};

use crate::plane::{Point, approach, bounds, edges, minus, signed_area};
use crate::tiling::Tiling;
use crate::tints::{Shape, Tints};

pub struct Measures {
    pub vertices: Vec<Point>,
    pub centers: Vec<Point>,
    /// As in the mesh, but each from its tile's center, so that `f32` holds it at any zoom.
    pub corners: Vec<Point>,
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
        let [vertices, centers] = in_board_units(tiling, budget)?;
        let mut corners = Vec::with_capacity(mesh.corners.len());
        let (mut boxes, mut room, mut shapes) = (Vec::new(), Vec::new(), Vec::new());
        for (tile, &center) in mesh.tiles().zip(&centers) {
            let (first, own) = (corners.len(), mesh.corners_of(tile));
            budget.spend(own.len())?;
            corners.extend(
                own.iter()
                    .map(|&corner| minus(vertices[corner as usize], center)),
            );
            let outline = &corners[first..];
            boxes.push(bounds(outline.iter().copied()));
            let distances = edges(outline).map(|edge| approach(edge, [0.0; 2]).1);
            room.push(distances.fold(f64::MAX, f64::min));
            shapes.push(Shape::of(outline));
        }
        let [low, high] = bounds(vertices.iter().copied());
        let middle = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        Ok(Self {
            tints: Tints::new(
                tiling.spec(),
                &mesh.kinds,
                &shapes,
                centers.iter().map(|&at| minus(at, middle)),
            ),
            reach: shapes.iter().map(|shape| shape.reach).collect(),
            sheen: shapes.iter().map(Shape::sheen).collect(),
            vertices,
            centers,
            corners,
            boxes,
            low,
            high,
            room,
        })
    }

    /// How many times the usual zoom it takes to read each tile.
    pub fn closeness(&self) -> impl Iterator<Item = f64> {
        // Tiles with this much room for a clue can all be read at much the same zoom.
        self.room.iter().map(|room| room.clamp(0.1, 2.0) / room)
    }
}

/// The vertices and the centers.
fn in_board_units(tiling: &Tiling, budget: &mut Budget) -> Result<[Vec<Point>; 2]> {
    let mesh = tiling.mesh()?;
    let points = [&mesh.vertices[..], tiling.centers(budget)?];
    if !tiling.spec().is_custom() {
        return Ok(points.map(Vec::from));
    }
    let [low, high] = bounds(mesh.vertices.iter().copied());
    let area = |polygon: Vec<Point>| signed_area(&polygon);
    let unit = median(mesh.polygons().map(area).collect()).sqrt();
    let placed = |at: &Point| [0, 1].map(|axis| (at[axis] - low[axis].midpoint(high[axis])) / unit);
    Ok(points.map(|points| points.iter().map(placed).collect()))
}

/// There must be at least one value.
pub fn median(mut values: Vec<f64>) -> f64 {
    let count = values.len();
    let [lower, upper] =
        [(count - 1) / 2, count / 2].map(|at| *values.select_nth_unstable_by(at, f64::total_cmp).1);
    lower.midpoint(upper)
}
