//! The shapes of a map or a drawing, as a reader finds them.

use penrose_tilings::plane::Polygon;

/// An outline, and then those of its holes. Each may run either way.
pub type PolygonWithHoles = Vec<Polygon>;

/// What may become one tile: a map's feature, or a drawing's shape.
#[derive(Debug, Clone, Default)]
pub struct Figure {
    /// Empty if it has none.
    pub name: String,
    pub parts: Vec<PolygonWithHoles>,
}

impl Figure {
    pub fn points(&self) -> usize {
        self.parts.iter().flatten().map(Vec::len).sum()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Medium {
    /// Objects that a program hands over.
    Geometries,
    Map,
    /// Its coordinates may be off by as much as `noise`, whatever was drawn.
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
