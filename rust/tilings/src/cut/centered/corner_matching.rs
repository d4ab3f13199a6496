//! Gives equal corners one vertex number, a whole orbit at a time.

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::geometry::exact::{PackedPoint, Point, Real};
use crate::geometry::symmetry::Motion;

pub struct OrbitMatcher<'a, R: Real> {
    motions: &'a [Motion<R>],
    /// Where each corner that has been asked for has its row in `numbers`.
    rows: FxHashMap<PackedPoint<R>, u32>,
    /// A row holds the vertex number of a corner's image under each motion.
    numbers: Vec<u32>,
    vertices: Vec<[f64; 2]>,
}

impl<'a, R: Real> OrbitMatcher<'a, R> {
    /// Reserves room for this many distinct corners, since growing a large hash map cannot be
    /// interrupted.
    pub fn new(motions: &'a [Motion<R>], corners: usize) -> Self {
        Self {
            motions,
            rows: FxHashMap::with_capacity_and_hasher(corners, FxBuildHasher),
            numbers: Vec::new(),
            vertices: Vec::new(),
        }
    }

    /// The corner's row, to pass to [`Self::vertex`].
    pub fn row(&mut self, corner: Point<R>) -> usize {
        if let Some(&row) = self.rows.get(&corner.pack()) {
            return row as usize;
        }
        if self.motions.len() == 1 {
            return self.lone_row(corner);
        }
        let images = self.images(corner);
        // The orbit's first point in reading order owns the numbers, and the others borrow them.
        let owner = images
            .iter()
            .copied()
            .min_by(|a, b| a.reading_order(*b))
            .unwrap_or(corner);
        let borrowed = (owner != corner).then(|| (self.row(owner), self.images(owner)));
        let row = self.numbers.len();
        for (index, image) in images.iter().enumerate() {
            let (known_row, known) = match &borrowed {
                Some((row, images)) => (*row, &images[..]),
                None => (row, &images[..index]),
            };
            let number = match known.iter().position(|other| other == image) {
                Some(motion) => self.vertex(known_row, motion),
                None => {
                    self.vertices.push(image.approximate());
                    self.vertices.len() as u32 - 1
                }
            };
            self.numbers.push(number);
        }
        self.rows.insert(corner.pack(), row as u32);
        row
    }

    /// Without symmetry, a corner is its own orbit.
    fn lone_row(&mut self, corner: Point<R>) -> usize {
        let row = self.numbers.len();
        self.rows.insert(corner.pack(), row as u32);
        self.numbers.push(self.vertices.len() as u32);
        self.vertices.push(corner.approximate());
        row
    }

    /// The number of the vertex to which a motion takes the corner.
    pub fn vertex(&self, row: usize, motion: usize) -> u32 {
        self.numbers[row + motion]
    }

    pub fn into_vertices(self, scale: f64) -> Vec<[f64; 2]> {
        self.vertices
            .into_iter()
            .map(|at| at.map(|v| v * scale))
            .collect()
    }

    fn images(&self, corner: Point<R>) -> Vec<Point<R>> {
        self.motions
            .iter()
            .map(|motion| motion.apply(corner))
            .collect()
    }
}
