//! A compact form for tiles: each is one of a few outlines, and a shift.

use penrose_mines::{Budget, Result};
use rustc_hash::FxHashMap;

use crate::geometry::exact::{PackedPoint, Point, Real};
use crate::geometry::plane::{Polygon, length};
use crate::geometry::symmetry::Motion;

/// A tile up to a shift. Each angle at which a shape occurs is another prototile.
pub struct Prototile<R> {
    pub kind: u8,
    pub outline: Vec<Point<R>>,
    /// The mean of the corners, times [`Prototiles::multiple`].
    pub anchor: Point<R>,
}

#[derive(Clone, Copy)]
pub struct Placed<R: Real> {
    pub prototile: u32,
    shift: PackedPoint<R>,
}

impl<R: Real> Placed<R> {
    pub fn new(prototile: u32, shift: Point<R>) -> Self {
        Self {
            prototile,
            shift: shift.pack(),
        }
    }

    pub fn shift(self) -> Point<R> {
        Point::unpack(self.shift)
    }
}

pub struct Prototiles<R> {
    pub list: Vec<Prototile<R>>,
    /// A multiple of every tile's number of corners, so that their mean stays in the ring.
    pub multiple: i64,
}

impl<R: Real> Prototiles<R> {
    pub fn of(&self, tile: Placed<R>) -> &Prototile<R> {
        &self.list[tile.prototile as usize]
    }

    pub fn outline(&self, tile: Placed<R>) -> impl Iterator<Item = Point<R>> + Clone {
        let shift = tile.shift();
        self.of(tile).outline.iter().map(move |&at| at + shift)
    }

    /// An exact point that stands for the tile: the mean of its corners, times `multiple`.
    pub fn anchor(&self, tile: Placed<R>) -> Point<R> {
        self.anchor_at(tile.prototile as usize, tile.shift())
    }

    pub fn anchor_at(&self, prototile: usize, shift: Point<R>) -> Point<R> {
        self.list[prototile].anchor + shift.scaled(self.multiple)
    }

    pub fn polygons(&self) -> impl Iterator<Item = Polygon> {
        let polygon = |of: &Prototile<R>| of.outline.iter().map(|at| at.approximate()).collect();
        self.list.iter().map(polygon)
    }

    pub fn most_corners(&self) -> usize {
        self.list
            .iter()
            .fold(0, |most, it| most.max(it.outline.len()))
    }

    /// How far a corner can be from the middle of its tile.
    pub fn reach(&self) -> f64 {
        let distances = self.list.iter().flat_map(|it| {
            let spokes = it.outline.iter().map(|at| at.scaled(self.multiple));
            spokes.map(|spoke| length((spoke - it.anchor).approximate()))
        });
        distances.fold(0.0, f64::max) / self.multiple as f64
    }

    /// Each prototile under each motion in turn.
    pub fn images(&self, motions: &[Motion<R>]) -> Self {
        let image = |of: &Prototile<R>, motion: &Motion<R>| {
            let mut outline: Vec<_> = of.outline.iter().map(|&at| motion.apply(at)).collect();
            if motion.flips {
                outline.reverse();
            }
            Prototile {
                kind: of.kind,
                outline,
                anchor: motion.apply(of.anchor),
            }
        };
        let list = (self.list.iter()).flat_map(|of| motions.iter().map(move |it| image(of, it)));
        Self {
            list: list.collect(),
            multiple: self.multiple,
        }
    }
}

pub type PlacedTiles<R> = (Prototiles<R>, Vec<Placed<R>>);

/// Where a construction puts its tiles.
pub struct Placer<'l, 'b, R: Real> {
    prototiles: Prototiles<R>,
    tiles: Vec<Placed<R>>,
    quadrilaterals: FxHashMap<(u8, [PackedPoint<R>; 4]), u32>,
    budget: &'l mut Budget<'b>,
}

impl<'l, 'b, R: Real> Placer<'l, 'b, R> {
    pub fn new(multiple: usize, budget: &'l mut Budget<'b>) -> Self {
        Self {
            prototiles: Prototiles {
                list: Vec::new(),
                multiple: multiple as i64,
            },
            tiles: Vec::new(),
            quadrilaterals: FxHashMap::default(),
            budget,
        }
    }

    /// Gives the number by which to [place](Self::place) tiles with these corners. They run
    /// counter-clockwise, and include each point of an edge where a neighbor's corner can lie.
    pub fn prototile(&mut self, kind: u8, outline: &[Point<R>]) -> u32 {
        let Prototiles { list, multiple } = &mut self.prototiles;
        let total: Point<R> = outline.iter().copied().sum();
        list.push(Prototile {
            kind,
            outline: outline.to_vec(),
            anchor: total.scaled(*multiple / outline.len() as i64),
        });
        list.len() as u32 - 1
    }

    #[inline]
    pub fn place(&mut self, prototile: u32, shift: Point<R>) -> Result<()> {
        self.tiles.push(Placed::new(prototile, shift));
        self.budget.spend(1)
    }

    /// For a construction that does not know its prototiles beforehand.
    pub fn place_quadrilateral(&mut self, kind: u8, corners: [Point<R>; 4]) -> Result<()> {
        let outline = corners.map(|corner| corner - corners[0]);
        let key = (kind, outline.map(Point::pack));
        let known = self.quadrilaterals.get(&key).copied();
        let prototile = known.unwrap_or_else(|| {
            let new = self.prototile(kind, &outline);
            self.quadrilaterals.insert(key, new);
            new
        });
        self.place(prototile, corners[0])
    }

    pub fn finish(self) -> PlacedTiles<R> {
        (self.prototiles, self.tiles)
    }
}
