//! The shapes of a map or a drawing, as a reader finds them.

use penrose_tilings::plane::Polygon;

/// An outline, and then those of its holes. Each may run either way.
pub type PolygonWithHoles = Vec<Polygon>;

/// What may become one tile: a map's feature, or a drawing's shape.
#[derive(Debug, Clone, Default)]
pub struct Figure {
    /// Empty if the figure has no name.
    pub name: String,
    pub parts: Vec<PolygonWithHoles>,
}

impl Figure {
    pub fn unnamed(part: PolygonWithHoles) -> Self {
        Self {
            name: String::new(),
            parts: vec![part],
        }
    }

    pub fn points(&self) -> usize {
        self.parts.iter().flatten().map(Vec::len).sum()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Medium {
    /// Python objects with `__geo_interface__`, such as shapely's.
    Geometries,
    Map,
    /// An SVG. Rounding may have moved its points by as much as `noise`.
    Drawing {
        noise: f64,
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

    pub fn may_have_frames(self) -> bool {
        matches!(self, Self::Drawing { .. })
    }
}
