//! Bounds the comparisons, which are quadratic where thousands of bounding boxes overlap.

use penrose_mines::{Budget, Result, ensure};

use crate::plane::Polygon;

/// So many comparisons take about as long as one of a budget's steps.
const COMPARISONS_PER_STEP: usize = 64;

pub struct Effort<'e, 'b> {
    left: usize,
    pub budget: &'e mut Budget<'b>,
}

impl<'e, 'b> Effort<'e, 'b> {
    pub fn new(polygons: &[Polygon], budget: &'e mut Budget<'b>) -> Self {
        let left = 100_000_000 + 2_000 * polygons.iter().map(Vec::len).sum::<usize>();
        Self { left, budget }
    }

    pub fn spend(&mut self, polygon: usize, comparisons: usize) -> Result<()> {
        ensure!(
            comparisons <= self.left,
            "polygon {polygon} and those before it lie across too many others to be matched: \
             they overlap, or are very long and slanted"
        );
        self.left -= comparisons;
        self.budget
            .spend(comparisons.div_ceil(COMPARISONS_PER_STEP))
    }
}
