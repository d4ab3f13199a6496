//! Looks for an argument that a person can follow: a sum, a supposition, or a split into cases.

use itertools::Itertools;

use super::chain::{Chains, TARGET};
use super::line::{Line, Sum, effort};
use super::sketch::{Marks, Sketch};
use crate::error::Result;
use crate::graph::Tile;
use crate::work::Budget;

/// The most constraints for which each search is made.
const MAX_IN_CHAINS: usize = 12;
const MAX_IN_SUMS: usize = 9;
const MAX_IN_DOUBLED_SUMS: usize = 5;
/// An argument that takes no more is not worth a search for a better one.
const FAIR_EFFORT: usize = 8;

/// The plainest sum of all the constraints that decides something, and all of `wanted`.
pub fn sum(sketch: &Sketch, wanted: &[Tile], budget: &mut Budget) -> Result<Option<Sum>> {
    let (count, blank) = (sketch.constraints(), sketch.blank());
    let each_of = |weights: &'static [isize]| {
        let choices = (0..count).map(|_| weights.iter().copied());
        choices.multi_cartesian_product()
    };
    // However many clues there are, they can be set against a total, which comes last.
    let against_last = [1, -1].map(|sign| {
        let weight = |index| if index + 1 == count { -sign } else { sign };
        (0..count).map(weight).collect()
    });
    let once = (count <= MAX_IN_SUMS).then(|| each_of(&[1, -1]));
    let twice = (count <= MAX_IN_DOUBLED_SUMS).then(|| each_of(&[1, -1, 2, -2]));
    let others = once.into_iter().chain(twice).flatten();
    for weights in against_last.into_iter().chain(others) {
        budget.spend(count)?;
        let weights: Vec<(usize, isize)> = Vec::into_iter(weights).enumerate().collect();
        if sketch.slack(&weights, &blank) == 0 {
            let sum = sketch.sum(&weights, &blank);
            let decided = || sum.ahead.iter().chain(&sum.behind);
            if decided().next().is_some() && wanted.iter().all(|tile| decided().contains(tile)) {
                return Ok(Some(sum));
            }
        }
    }
    Ok(None)
}

/// The easiest argument found that the sketch's target is a mine, or that it is safe.
pub fn deep(
    sketch: &Sketch,
    tile: Tile,
    mine: bool,
    budget: &mut Budget,
) -> Result<Option<Vec<Line>>> {
    let sum = sum(sketch, &[tile], budget)?.map(|sum| vec![Line::Follows(sum)]);
    let is_plain = matches!(sum.as_deref(), Some([Line::Follows(sum)]) if !sum.overlaps);
    if is_plain || sketch.constraints() > MAX_IN_CHAINS {
        return Ok(sum);
    }
    let (blank, mut supposed) = (sketch.blank(), sketch.blank());
    supposed[TARGET] = Some(!mine);
    let refuting = |lines| refutation(tile, !mine, lines);
    let [singles, pairs] = [false, true].map(|with_pairs| Chains::new(sketch, with_pairs));
    if let Some(chain) = singles.from(&supposed, mine) {
        return Ok(Some(refuting(chain)));
    }
    let mut found = Vec::from_iter(pairs.from(&supposed, mine).map(refuting));
    for chains in [&singles, &pairs] {
        if found.iter().all(|lines| effort(lines) > FAIR_EFFORT) {
            let told = |split: Split| split.told(tile, mine);
            found.extend(splits(sketch, chains, &blank, mine, budget)?.map(told));
        }
    }
    if found.is_empty() {
        let splits = splits(sketch, &pairs, &supposed, mine, budget)?;
        found.extend(splits.map(|split| refuting(split.as_cases())));
    }
    Ok(found
        .into_iter()
        .chain(sum)
        .min_by_key(|lines| effort(lines)))
}

/// The lines must run into a clash.
fn refutation(tile: Tile, mine: bool, lines: Vec<Line>) -> Vec<Line> {
    let conclusion = Line::Conclude { tile, mine: !mine };
    [vec![Line::Suppose { tile, mine }], lines, vec![conclusion]].concat()
}

/// A chain for a mine on a tile, and one for none.
struct Split {
    tile: Tile,
    if_mined: Vec<Line>,
    if_safe: Vec<Line>,
}

impl Split {
    fn as_cases(&self) -> Vec<Line> {
        let tile = self.tile;
        let [mined, safe] = [true, false].map(|mine| [Line::Case { tile, mine }]);
        [&mined[..], &self.if_mined, &safe, &self.if_safe].concat()
    }

    /// A case that cannot be is refuted first, which leaves the other a plain fact.
    fn told(self, target: Tile, mine: bool) -> Vec<Line> {
        match [&self.if_mined, &self.if_safe].map(|it| matches!(it[..], [.., Line::Clash(_)])) {
            [true, _] => [refutation(self.tile, true, self.if_mined), self.if_safe].concat(),
            [_, true] => [refutation(self.tile, false, self.if_safe), self.if_mined].concat(),
            _ => [self.as_cases(), vec![Line::Conclude { tile: target, mine }]].concat(),
        }
    }
}

/// Each split on one tile of which both cases have a chain.
fn splits(
    sketch: &Sketch,
    chains: &Chains,
    start: &Marks,
    goal: bool,
    budget: &mut Budget,
) -> Result<impl Iterator<Item = Split> + use<>> {
    let mut found = Vec::new();
    for cell in (0..start.len()).filter(|&cell| cell != TARGET) {
        budget.check()?;
        let case = |mine| {
            let mut marks = start.clone();
            marks[cell] = Some(mine);
            chains.from(&marks, goal)
        };
        found.extend(sketch.tile(cell).and_then(|tile| {
            Some(Split {
                tile,
                if_mined: case(true)?,
                if_safe: case(false)?,
            })
        }));
    }
    Ok(found.into_iter())
}
