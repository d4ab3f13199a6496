//! The shapes of a map or a drawing, as a reader finds them.

use penrose_tilings::plane::{Point, Polygon};

/// An outline, and then those of its holes. Each may run either way.
pub type PolygonWithHoles = Vec<Polygon>;
/// Red, green and blue.
pub type Color = [u8; 3];

/// What may become one tile: a map's feature, or a drawing's shape.
#[derive(Debug, Clone, Default)]
pub struct Figure {
    /// Empty if the figure has no name.
    pub name: String,
    pub parts: Vec<PolygonWithHoles>,
    /// The bounds beyond which it does not show.
    pub window: Option<[Point; 2]>,
    pub fill: Option<Color>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Medium {
    /// Python objects with `__geo_interface__`, such as shapely's.
    Geometries,
    Map,
    /// An SVG. Rounding may have moved its points by `noise`, and `pen` is its strokes' width.
    Drawing {
        noise: f64,
        pen: f64,
    },
}

impl Medium {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Geometries => "polygon",
            Self::Map => "feature",
            Self::Drawing { .. } => "shape",
        }
    }

    pub fn is_drawing(self) -> bool {
        matches!(self, Self::Drawing { .. })
    }
}
