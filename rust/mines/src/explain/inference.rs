//! The steps of a proof in the making, and which mines they can do without.

use rustc_hash::FxHashMap;

use super::deep::MAX_CLUES_READ;
use super::knowledge::{Argument, Knowledge};
use crate::error::Result;
use crate::graph::Tile;
use crate::work::Budget;

pub struct Inference<'g> {
    pub argument: Argument,
    /// The mines that it rests on. A deep one has them sorted, and may not need them all.
    pub premises: Vec<Tile>,
    pub deep: Option<Deep<'g>>,
}

pub struct Deep<'g> {
    /// The tiles that it has to decide.
    pub targets: Vec<Tile>,
    /// What it may take as known.
    pub knowledge: Knowledge<'g>,
}

/// The steps that a proof keeps, each with its place, gathered from the last to the first.
#[derive(Default)]
pub struct Users<'g> {
    pub all: Vec<(usize, Inference<'g>)>,
    /// For each mine, the place of the first simple step that rests on it.
    first_simple: FxHashMap<Tile, usize>,
    /// Where the deep steps are in `all`.
    deep: Vec<usize>,
    clues_read: usize,
}

impl<'g> Users<'g> {
    pub fn add(&mut self, place: usize, user: Inference<'g>) {
        match user.deep {
            Some(_) => self.deep.push(self.all.len()),
            None => (self.first_simple).extend(user.premises.iter().map(|&mine| (mine, place))),
        }
        self.all.push((place, user));
    }

    /// Whether every step holds without one proof of `mines`. If so, they no longer count on it.
    pub fn do_without(
        &mut self,
        mines: &[Tile],
        has_other_prover: impl Fn(Tile, usize) -> bool,
        budget: &mut Budget,
    ) -> Result<bool> {
        let is_missed = |&mine: &Tile| {
            (self.first_simple.get(&mine)).is_some_and(|&user| !has_other_prover(mine, user))
        };
        if mines.iter().any(is_missed) {
            return Ok(false);
        }
        let (mut holds, mut forgotten) = (true, Vec::new());
        for &index in &self.deep {
            let (place, user) = &mut self.all[index];
            let Some(deep) = &mut user.deep else { continue };
            let is_lost = |&mine: &Tile| {
                user.premises.binary_search(&mine).is_ok()
                    && deep.knowledge.is_proved_mine(mine)
                    && !has_other_prover(mine, *place)
            };
            let lost: Vec<Tile> = mines.iter().copied().filter(is_lost).collect();
            if !holds || lost.is_empty() {
                continue;
            }
            holds = self.clues_read < MAX_CLUES_READ;
            self.clues_read += user.argument.size();
            deep.knowledge.set_proved(&lost, false);
            for &target in &deep.targets {
                holds = holds && deep.knowledge.decides(&user.argument, target, budget)?;
            }
            forgotten.push((index, lost));
        }
        for (index, lost) in forgotten {
            if let Some(deep) = &mut self.all[index].1.deep {
                deep.knowledge.set_proved(&lost, !holds);
            }
        }
        Ok(holds)
    }
}
