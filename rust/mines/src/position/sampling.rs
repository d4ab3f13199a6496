//! A fair sample of the layouts that fit a position.

use super::checked::Position;
use super::counting::{CountReader, count};
use crate::error::Result;
use crate::rng::Rng;
use crate::solver::constraint::Verdict;
use crate::solver::count::layouts::LayoutCount;
use crate::solver::count::sampler::Sampler;
use crate::solver::count::weight::Magnitude;
use crate::work::budget::Budget;

/// Keeps a sample unrelated to the boards that the same seed deals.
const SAMPLE_SALT: u64 = u64::from_be_bytes(*b"a sample");

/// Fills each row of `layouts` with one that fits, each as likely as any other. A row depends only
/// on the seed and its number. The timeout is for the count, and then for each row.
pub fn sample(
    position: &Position,
    seed: u64,
    layouts: &mut [bool],
    budget: &mut Budget,
) -> Result<()> {
    count(position, Sample(position.verdicts(), seed, layouts), budget)
}

struct Sample<'a>(&'a [Verdict], u64, &'a mut [bool]);

impl CountReader for Sample<'_> {
    type Output = ();

    fn read<W: Magnitude>(&mut self, count: LayoutCount<W>, budget: &mut Budget) -> Result<()> {
        let Self(verdicts, seed, layouts) = self;
        let having = |verdict| Vec::from_iter(verdicts.iter().map(|&it| it == verdict));
        let (proved, mut is_interior) = (having(Verdict::Mine), having(Verdict::Undecided));
        for &tile in count.diagrams.groups().flat_map(|group| group.tiles) {
            is_interior[tile as usize] = false;
        }
        let interior = (0..)
            .zip(is_interior)
            .filter_map(|(tile, is)| is.then_some(tile));
        let sampler = Sampler::new(count, interior.collect());
        for (row, layout) in (0..).zip(layouts.chunks_exact_mut(proved.len())) {
            budget.renew()?;
            layout.copy_from_slice(&proved);
            sampler.draw(&mut Rng::new(*seed ^ SAMPLE_SALT, row), layout);
        }
        Ok(())
    }
}
