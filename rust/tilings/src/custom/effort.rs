//! Limits a weld's comparisons, which grow faster than the corners if many long edges lie close
//! together.

use penrose_mines::{Budget, Result, Tile, ensure};

/// This many comparisons take about as long as one of a budget's steps.
const COMPARISONS_PER_STEP: usize = 64;

pub struct Effort<'e, 'b> {
    left: usize,
    pub budget: &'e mut Budget<'b>,
}

impl<'e, 'b> Effort<'e, 'b> {
    pub fn new(corners: usize, budget: &'e mut Budget<'b>) -> Self {
        let left = 100_000_000 + 5_000 * corners;
        Self { left, budget }
    }

    pub fn spend(&mut self, polygon: Tile, comparisons: usize) -> Result<()> {
        ensure!(
            comparisons <= self.left,
            "polygon {polygon} and those before it have long edges that pass by too many \
             corners to be matched"
        );
        self.left -= comparisons;
        self.budget
            .spend(comparisons.div_ceil(COMPARISONS_PER_STEP))
    }
}
