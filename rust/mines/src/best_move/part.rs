//! One connected part of the frontier, counted once for every number of mines that it can hold.
//! It can then be weighed against any rest of the board without being counted again.

use crate::error::{Error, Result};
use crate::graph::Tile;
use crate::solver::count::{Diagram, Paths, Series, add_scaled, binomial, dot};
use crate::work::Budget;

/// The most weights that the nodes of one part may take.
pub const MAX_WEIGHTS: usize = 1 << 22;

/// Adds `factor` times the product of two series to `sums`.
fn add_product(sums: &mut [f64], left: &[f64], right: &[f64], factor: f64) {
    for (shift, &ways) in left.iter().enumerate() {
        add_scaled(&mut sums[shift..], right, factor * ways);
    }
}

pub fn product(left: &[f64], right: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; left.len() + right.len() - 1];
    add_product(&mut sums, left, right, 1.0);
    sums
}

pub struct CountedPart {
    /// Group after group.
    pub tiles: Vec<Tile>,
    sizes: Vec<usize>,
    pub least: usize,
    /// Its layouts by their number of mines, from `least` up.
    pub totals: Vec<f64>,
    /// A row like `totals` for each group: the layouts in which a given tile of it is a mine.
    mined: Vec<f64>,
    /// The steps that counting it took.
    pub cost: usize,
}

impl CountedPart {
    pub fn new(diagram: &Diagram, budget: &mut Budget) -> Result<Self> {
        let [room_before, room_after] = &mut [MAX_WEIGHTS; 2];
        let before = Paths::<f64>::from_source(diagram, room_before, budget)?;
        let after = Paths::<f64>::to_sink(diagram, room_after, budget)?;
        let Series { least, ways } = after.totals();
        let cost = diagram.edges.len() * ways.len();
        if cost > MAX_WEIGHTS {
            return Err(Error::TooTangled);
        }
        let mut mined = vec![0.0; diagram.groups.len() * ways.len()];
        for (row, (tiles, edges)) in mined.chunks_mut(ways.len()).zip(diagram.layers()) {
            for edge in edges.iter().filter(|edge| edge.mines > 0) {
                let (left, right) = (before.at(edge.from), after.at(edge.to));
                let mines = edge.mines as usize;
                let start = left.least + mines + right.least - least;
                let factor = binomial(tiles, mines) * mines as f64 / tiles as f64;
                add_product(&mut row[start..], left.ways, right.ways, factor);
            }
        }
        let groups = || diagram.groups.iter().map(|group| group.tiles);
        Ok(Self {
            tiles: groups().flatten().copied().collect(),
            sizes: groups().map(<[_]>::len).collect(),
            least,
            totals: ways.to_vec(),
            mined,
            cost,
        })
    }

    /// Writes its tiles' risks, where `outside` is the share of all layouts that goes with one of
    /// its own, by its number of mines.
    pub fn write_risks(&self, outside: &[f64], risks: &mut [f64]) {
        let mut tiles = self.tiles.iter();
        for (row, &size) in self.mined.chunks(self.totals.len()).zip(&self.sizes) {
            let risk = dot(row, outside);
            for &tile in tiles.by_ref().take(size) {
                risks[tile as usize] = risk;
            }
        }
    }
}
