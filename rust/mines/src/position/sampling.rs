//! What else the layouts that fit a view can tell: the clue under a tile, and a fair sample.

use super::odds::{CountReader, Remainder, chance};
use crate::board::minefield::HIDDEN;
use crate::error::{Error, Result, ensure};
use crate::graph::{Graph, Tile};
use crate::rng::Rng;
use crate::solver::count::diagram::Diagram;
use crate::solver::count::layouts::LayoutCount;
use crate::solver::count::sampler::Sampler;
use crate::solver::count::weight::{Magnitude, Weight, Wide};
use crate::solver::local::{SolverState, Verdict};
use crate::work::budget::Budget;

/// Keeps a sample unrelated to the boards that the same seed deals.
const SAMPLE_SALT: u64 = u64::from_be_bytes(*b"a sample");

/// The chance that a hidden tile is safe and shows 0, 1, 2… It is 0 or 1 only where that is
/// certain. The view must be one that some layout fits.
pub fn clue_probabilities(
    graph: &Graph,
    view: &[i8],
    mines: usize,
    tile: Tile,
    budget: &mut Budget,
) -> Result<Vec<f64>> {
    ensure!(
        view.get(tile as usize) == Some(&HIDDEN),
        "tile {tile} is not hidden"
    );
    let mut layouts = |view: &[i8], mined| {
        let remainder = Remainder::supposing(graph, view, mines, mined, budget);
        match remainder.and_then(|remainder| remainder.ask(HowMany, budget)) {
            Err(Error::Invalid(_)) => Ok(Wide::ZERO),
            other => other,
        }
    };
    let mined = layouts(view, Some(tile))?;
    let mut supposed = view.to_vec();
    let mut showing = Vec::new();
    for clue in 0..=graph.neighbors(tile).len() {
        supposed[tile as usize] = clue as i8;
        showing.push(layouts(&supposed, None)?);
    }
    let share = |clue: usize| {
        let others = showing[..clue].iter().chain(&showing[clue + 1..]);
        chance(showing[clue], others.copied().fold(mined, Wide::plus))
    };
    Ok((0..showing.len()).map(share).collect())
}

struct HowMany;

impl CountReader for HowMany {
    type Answer = Wide;

    fn answer<W: Magnitude>(
        &mut self,
        _: &SolverState,
        _: &[Diagram],
        count: LayoutCount<W>,
        _: &mut Budget,
    ) -> Result<Wide> {
        Ok(count.layouts())
    }
}

/// Fills each row of `layouts` with one that fits the view, each as likely as any other. A row
/// depends only on the seed and its number. The timeout is for the count, and then for each row.
pub fn sample(
    graph: &Graph,
    view: &[i8],
    mines: usize,
    seed: u64,
    layouts: &mut [bool],
    budget: &mut Budget,
) -> Result<()> {
    Remainder::new(graph, view, mines, budget)?.ask(Sample { seed, layouts }, budget)
}

struct Sample<'a> {
    seed: u64,
    layouts: &'a mut [bool],
}

impl CountReader for Sample<'_> {
    type Answer = ();

    fn answer<W: Magnitude>(
        &mut self,
        state: &SolverState,
        diagrams: &[Diagram],
        count: LayoutCount<W>,
        budget: &mut Budget,
    ) -> Result<()> {
        let graph = state.graph();
        let having = |verdict| {
            graph
                .tiles()
                .map(move |tile| state.verdict(tile) == verdict)
        };
        let proved: Vec<bool> = having(Verdict::Mine).collect();
        let mut is_interior: Vec<bool> = having(Verdict::Undecided).collect();
        let groups = diagrams.iter().flat_map(|diagram| &diagram.groups);
        for &tile in groups.flat_map(|group| group.tiles) {
            is_interior[tile as usize] = false;
        }
        let interior = graph.tiles().filter(|&tile| is_interior[tile as usize]);
        let sampler = Sampler::new(count, diagrams, interior.collect());
        for (row, layout) in (0..).zip(self.layouts.chunks_exact_mut(graph.len())) {
            budget.renew()?;
            layout.copy_from_slice(&proved);
            sampler.draw(&mut Rng::new(self.seed ^ SAMPLE_SALT, row), layout);
        }
        Ok(())
    }
}
