//! Whether a move that opens some tiles is proved, and a layout to show that it is not.

use super::certainties::{decide_all, decide_more};
use super::checked::Position;
use super::odds::sample;
use crate::error::{Error, Result};
use crate::graph::Tile;
use crate::solver::Verdict;
use crate::work::Budget;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Soundness {
    /// Each tile is safe in every layout that fits.
    Proved,
    /// Not so, although another tile is; or one of them is a certain mine.
    Gamble,
    /// Nothing can be proved safe.
    Guess,
}

impl Soundness {
    pub fn name(self) -> &'static str {
        ["proved", "gamble", "guess"][self as usize]
    }
}

/// It searches no further than the answer needs.
pub fn soundness(mut position: Position, tiles: &[Tile], budget: &mut Budget) -> Result<Soundness> {
    loop {
        let mut verdicts = tiles.iter().map(|&it| position.verdicts()[it as usize]);
        if verdicts.clone().all(|it| it == Verdict::Safe) {
            return Ok(Soundness::Proved);
        } else if verdicts.any(|it| it == Verdict::Mine) {
            return Ok(Soundness::Gamble);
        } else if !decide_more(&mut position, budget)? {
            break;
        }
    }
    let is_hidden = |tile: Tile| position.view()[tile as usize].is_hidden();
    Ok(match position.tiles_with(Verdict::Safe).any(is_hidden) {
        true => Soundness::Gamble,
        false => Soundness::Guess,
    })
}

/// A layout that fits the position, and has a mine on one of these tiles.
pub fn counterexample(
    mut position: Position,
    tiles: &[Tile],
    budget: &mut Budget,
) -> Result<Vec<bool>> {
    decide_all(&mut position, budget)?;
    let with = |verdict| (tiles.iter()).find(|&&it| position.verdicts()[it as usize] == verdict);
    match (with(Verdict::Mine), with(Verdict::Undecided)) {
        (Some(_), _) => {}
        (_, Some(&tile)) => position.assume([(tile, true)])?,
        _ => return Err(Error::Invalid("these tiles are safe".into())),
    }
    if position.mines().is_some() {
        let mut layout = vec![false; position.graph().len()];
        return sample(&position, 0, &mut layout, budget).map(|()| layout);
    }
    // Layouts cannot be counted with no total. But whatever is undecided can go either way.
    loop {
        decide_all(&mut position, budget)?;
        let Some(tile) = position
            .constraints()
            .iter()
            .find_map(|it| it.tiles.first().copied())
        else {
            return Ok(Vec::from_iter(
                position.verdicts().iter().map(|&it| it == Verdict::Mine),
            ));
        };
        position.assume([(tile, false)])?;
    }
}
