//! Exact chances, as shares of the layouts that fit. A chance is 0 or 1 only where that is certain.

use super::checked::Position;
use super::counting::{CountReader, count};
use crate::board::view::Seen;
use crate::error::{Error, Result, ensure};
use crate::graph::Tile;
use crate::solver::constraint::Verdict;
use crate::solver::count::layouts::LayoutCount;
use crate::solver::count::weight::{Magnitude, Weight, Wide};
use crate::work::budget::Budget;

/// Each tile's chance of being a mine, and the natural logarithm of the number of layouts.
pub fn analyze(position: &Position, budget: &mut Budget) -> Result<(Vec<f64>, f64)> {
    count(position, Risks(position.verdicts()), budget)
}

struct Risks<'a>(&'a [Verdict]);

impl CountReader for Risks<'_> {
    type Output = (Vec<f64>, f64);

    fn read<W: Magnitude>(
        &mut self,
        count: LayoutCount<W>,
        budget: &mut Budget,
    ) -> Result<Self::Output> {
        let (log_layouts, groups) = (count.layouts().ln(), count.diagrams.groups());
        let odds = count.odds(budget)?;
        let mut by_verdict = [0.0; 3];
        by_verdict[Verdict::Mine as usize] = 1.0;
        by_verdict[Verdict::Undecided as usize] = chance(odds.interior.mined, odds.interior.safe);
        let mut risks: Vec<f64> = self.0.iter().map(|&it| by_verdict[it as usize]).collect();
        for (group, odds) in groups.zip(odds.groups) {
            let risk = chance(odds.mined, odds.safe);
            (group.tiles.iter()).for_each(|&tile| risks[tile as usize] = risk);
        }
        Ok((risks, log_layouts))
    }
}

/// The chance that a hidden tile is safe and shows 0, 1, 2… Some layout must fit the position.
pub fn clue_probabilities(
    mut position: Position,
    tile: Tile,
    budget: &mut Budget,
) -> Result<Vec<f64>> {
    let (graph, mut view) = (position.graph(), position.view().to_vec());
    ensure!(view[tile as usize].is_hidden(), "tile {tile} is not hidden");
    let mut layouts =
        |position: Option<&Position>| match position.map(|it| count(it, Total, budget)) {
            None | Some(Err(Error::Invalid(_))) => Ok(Wide::ZERO),
            Some(other) => other,
        };
    let may_be_mined = match position.verdicts()[tile as usize] {
        Verdict::Undecided => position.assume([(tile, true)]).is_ok(),
        verdict => verdict == Verdict::Mine,
    };
    let (mined, mut showing) = (layouts(may_be_mined.then_some(&position))?, Vec::new());
    for clue in 0..=graph.neighbors(tile).len() {
        view[tile as usize] = Seen::showing(clue as u8);
        let supposed = Position::new(graph, &view, position.mines());
        showing.push(layouts(supposed.ok().as_ref())?);
    }
    let share = |clue: usize| {
        let others = showing[..clue].iter().chain(&showing[clue + 1..]);
        chance(showing[clue], others.copied().fold(mined, Wide::plus))
    };
    Ok((0..showing.len()).map(share).collect())
}

struct Total;

impl CountReader for Total {
    type Output = Wide;

    fn read<W: Magnitude>(&mut self, count: LayoutCount<W>, _: &mut Budget) -> Result<Wide> {
        Ok(count.layouts())
    }
}

/// The share of some layouts among them and the others.
fn chance<W: Magnitude>(layouts: W, others: W) -> f64 {
    if layouts.is_zero() || others.is_zero() {
        return f64::from(!layouts.is_zero());
    }
    let share = layouts.share_of(layouts.plus(others));
    share.clamp(f64::MIN_POSITIVE, 1f64.next_down())
}
