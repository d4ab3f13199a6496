//! Looks for an argument that a person can follow: a sum, a supposition, or a split into cases.

use itertools::Itertools;

use super::chain::{Chains, TARGET};
use super::line::{Line, Sum};
use super::sketch::{Marks, Sketch};
use crate::error::Result;
use crate::graph::Tile;
use crate::work::Budget;

/// The most constraints for which each search is made.
const MAX_IN_CHAINS: usize = 12;
const MAX_IN_SUMS: usize = 9;
const MAX_IN_DOUBLED_SUMS: usize = 5;

/// The plainest sum of all the constraints that decides something, and all of `wanted`.
pub fn sum(sketch: &Sketch, wanted: &[Tile], budget: &mut Budget) -> Result<Option<Sum>> {
    let (count, blank) = (sketch.constraints(), sketch.blank());
    let each_of = |weights: &'static [isize]| {
        let choices = (0..count).map(|_| weights.iter().copied());
        choices.multi_cartesian_product()
    };
    // However many clues there are, they can be set against the counter, which comes last.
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
    let mut supposed = sketch.blank();
    supposed[TARGET] = Some(!mine);
    let suppose = |lines| [vec![Line::Suppose { tile, mine: !mine }], lines].concat();
    let conclude = |lines| Some([lines, vec![Line::Conclude { tile, mine }]].concat());
    let [singles, pairs] = [false, true].map(|with_pairs| Chains::new(sketch, with_pairs));
    if let Some(chain) = singles.from(&supposed, mine) {
        return Ok(conclude(suppose(chain)));
    }
    let found = [
        pairs.from(&supposed, mine).map(suppose),
        cases(sketch, &singles, &sketch.blank(), mine, budget)?,
    ];
    let found = found.into_iter().flatten().filter_map(conclude);
    if let Some(lines) = found.chain(sum).min_by_key(|lines| effort(lines)) {
        return Ok(Some(lines));
    }
    if let Some(lines) = cases(sketch, &pairs, &sketch.blank(), mine, budget)? {
        return Ok(conclude(lines));
    }
    let refuted = cases(sketch, &pairs, &supposed, mine, budget)?;
    Ok(refuted.map(suppose).and_then(conclude))
}

/// The easiest split on one tile, of which each case has a chain.
fn cases(
    sketch: &Sketch,
    chains: &Chains,
    start: &Marks,
    goal: bool,
    budget: &mut Budget,
) -> Result<Option<Vec<Line>>> {
    let mut found = Vec::new();
    for cell in (0..start.len()).filter(|&cell| cell != TARGET) {
        budget.check()?;
        let case = |mine| {
            let (tile, mut marks) = (sketch.tile(cell)?, start.clone());
            marks[cell] = Some(mine);
            Some([vec![Line::Case { tile, mine }], chains.from(&marks, goal)?].concat())
        };
        found.extend(case(true).and_then(|first| Some([first, case(false)?].concat())));
    }
    Ok(found.into_iter().min_by_key(|lines| effort(lines)))
}

/// How hard the lines are to follow. One large sum costs more than several small ones.
fn effort(lines: &[Line]) -> usize {
    let of_line = |line: &Line| match line {
        Line::Follows(sum) | Line::Clash(sum) => {
            sum.terms().map(|term| term.times).sum::<usize>().pow(2)
        }
        _ => 1,
    };
    lines.iter().map(of_line).sum()
}
