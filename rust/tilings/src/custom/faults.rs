//! What can be wrong with polygons, as given or once welded, and how to say it.

use penrose_mines::graph::MAX_NEIGHBORS;
use penrose_mines::phrases::counted;
use penrose_mines::{Error, Tile};

pub const MAX_CORNERS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    FewCorners(usize),
    ManyCorners(usize),
    Crosses,
    Flat,
    Touches,
    InsideOut,
    Crowded,
    /// With this earlier tile.
    Overlaps(Tile),
}

#[derive(Clone, Copy)]
pub struct Fault {
    pub tile: Tile,
    pub kind: FaultKind,
    /// The ends of the two edges at fault, unless it is the tile as a whole.
    pub ends: Option<[[u32; 2]; 2]>,
}

impl Fault {
    pub fn of_whole(tile: Tile, kind: FaultKind) -> Self {
        let ends = None;
        Self { tile, kind, ends }
    }

    pub fn tiles(&self) -> [Tile; 2] {
        match self.kind {
            FaultKind::Overlaps(other) => [self.tile, other],
            _ => [self.tile; 2],
        }
    }

    /// `welded` is the tolerance, if the polygons have been welded.
    pub fn error(&self, welded: Option<f64>) -> Error {
        let tolerance = welded.unwrap_or(0.0);
        let when = match welded {
            Some(_) => format!(" once points within {tolerance:.3e} are joined"),
            None => String::new(),
        };
        let what = match self.kind {
            FaultKind::FewCorners(count) => {
                let corners = counted(count, "distinct corner");
                format!("is degenerate: it has only {corners}{when}")
            }
            FaultKind::ManyCorners(count) => {
                format!("has {count} corners{when}, and at most {MAX_CORNERS} are allowed")
            }
            FaultKind::Crosses => format!("crosses itself{when}"),
            FaultKind::Flat => format!("is degenerate: it has no area{when}"),
            FaultKind::Touches => format!("touches or crosses itself{when}"),
            FaultKind::InsideOut => format!("is turned inside out{when}"),
            FaultKind::Crowded => {
                format!("has too many neighbors: at most {MAX_NEIGHBORS} are allowed")
            }
            FaultKind::Overlaps(other) => {
                format!("overlaps polygon {other} by more than the tolerance of {tolerance:.3e}")
            }
        };
        Error::Invalid(format!("polygon {} {what}", self.tile))
    }
}
