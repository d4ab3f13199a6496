//! Counts the layouts that fit a position, for exact chances and fair samples. A chance is 0 or 1
//! only where that is certain.

use super::checked::{Contradiction, Position};
use crate::board::Seen;
use crate::error::{Error, Result, ensure, if_in_reach};
use crate::graph::Tile;
use crate::rng::{Rng, fingerprint};
use crate::solver::count::{
    Frontier, LayoutCount, MAX_TILES_FOR_FLOAT, Magnitude, Room, Sampler, Weight, Wide, diagrams,
};
use crate::solver::{Constraint, Verdict, untangled};
use crate::work::Budget;

/// Each tile's chance of being a mine, and the natural logarithm of the number of layouts.
pub fn analyze(position: &Position, budget: &mut Budget) -> Result<(Vec<f64>, f64)> {
    let mut risks = Vec::new();
    let layouts = count(position, Wanted::Risks(&mut risks), budget)?;
    Ok((risks, layouts.ln()))
}

/// Fills each row of `layouts` with one that fits, each as likely as any other. A row depends only
/// on the position, the seed and its number. The timeout is for the count, and then for each row.
pub fn sample(
    position: &Position,
    seed: u64,
    layouts: &mut [bool],
    budget: &mut Budget,
) -> Result<()> {
    let given = [
        position.graph().fingerprint(),
        position.mines().unwrap_or(0) as u64,
    ];
    let entries = position.view().iter().map(|seen| seen.to_byte() as u64);
    let seed = seed ^ fingerprint(given.into_iter().chain(entries));
    count(position, Wanted::Sample(seed, layouts), budget).map(drop)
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
        |position: Option<&Position>| match position.map(|it| count(it, Wanted::Nothing, budget)) {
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
        let supposed = Position::new(graph, &view, position.totals().clone());
        showing.push(layouts(supposed.ok().as_ref())?);
    }
    let share = |clue: usize| {
        let others = showing[..clue].iter().chain(&showing[clue + 1..]);
        chance(showing[clue], others.copied().fold(mined, Wide::plus))
    };
    Ok((0..showing.len()).map(share).collect())
}

/// What to take from a count, besides the number of layouts.
enum Wanted<'a> {
    Nothing,
    Risks(&'a mut Vec<f64>),
    Sample(u64, &'a mut [bool]),
}

/// Fails if no layout fits, or if the position has no total.
fn count(position: &Position, mut wanted: Wanted, budget: &mut Budget) -> Result<Wide> {
    budget.check()?;
    let constraints = position.constraints();
    let count_in = match position.counter().map(|left| left.tiles) {
        Some(..=MAX_TILES_FOR_FLOAT) => count_as::<f64>,
        _ => count_as::<Wide>,
    };
    match if_in_reach(count_in(
        position,
        constraints,
        Room::Quick,
        &mut wanted,
        budget,
    ))? {
        Some(layouts) => Ok(layouts),
        None => {
            let loosened = untangled(constraints, budget)?;
            let loosened = loosened.ok_or(position.no_layout(Contradiction::Overall))?;
            count_in(position, &loosened, Room::Full, &mut wanted, budget)
        }
    }
}

fn count_as<W: Magnitude>(
    position: &Position,
    constraints: &[Constraint],
    room: Room,
    wanted: &mut Wanted,
    budget: &mut Budget,
) -> Result<Wide> {
    let no_total = || Error::Invalid("layouts cannot be counted without a mine total".into());
    let counter = position.counter().ok_or_else(no_total)?;
    let (frontier, constraints) = Frontier::with_kinds(constraints, position.kinds())?;
    let clash = position.no_layout(Contradiction::Overall);
    let diagrams = diagrams(&frontier, &constraints, room, budget)?
        .ok_or(clash)?
        .complete()?;
    let count = LayoutCount::<W>::new(&diagrams, counter, budget)?.ok_or(clash)?;
    let (layouts, verdicts) = (count.layouts(), position.verdicts());
    match wanted {
        Wanted::Nothing => {}
        Wanted::Risks(risks) => {
            let odds = count.odds(budget)?;
            let mut by_verdict = [0.0; 3];
            by_verdict[Verdict::Mine as usize] = 1.0;
            by_verdict[Verdict::Undecided as usize] =
                chance(odds.interior.mined, odds.interior.safe);
            risks.extend(verdicts.iter().map(|&it| by_verdict[it as usize]));
            for (group, odds) in diagrams.groups().zip(odds.groups) {
                let risk = chance(odds.mined, odds.safe);
                (group.tiles.iter()).for_each(|&tile| risks[tile as usize] = risk);
            }
        }
        Wanted::Sample(seed, rows) => {
            let proved: Vec<bool> = verdicts.iter().map(|&it| it == Verdict::Mine).collect();
            let undecided = position.tiles_with(Verdict::Undecided);
            let interior = undecided.filter(|&tile| !frontier.covers(tile));
            let sampler = Sampler::new(count, interior.collect())?;
            for (row, layout) in (0..).zip(rows.chunks_exact_mut(proved.len())) {
                budget.renew()?;
                layout.copy_from_slice(&proved);
                sampler.draw(&mut Rng::new(*seed, row), layout);
            }
        }
    }
    Ok(layouts)
}

/// The share of some layouts among them and the others.
fn chance<W: Magnitude>(layouts: W, others: W) -> f64 {
    if layouts.is_zero() || others.is_zero() {
        return f64::from(!layouts.is_zero());
    }
    let share = layouts.share_of(layouts.plus(others));
    share.clamp(f64::MIN_POSITIVE, 1f64.next_down())
}
