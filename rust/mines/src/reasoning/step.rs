//! One deduction, as it is shown to a person.

use super::knowledge::{Argument, Knowledge};
use super::wording;
use crate::budget::Budget;
use crate::error::Result;
use crate::graph::Tile;
use crate::solver::forced::Sought;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub safe: Vec<Tile>,
    pub mined: Vec<Tile>,
    /// In the order that the text speaks of them.
    pub clues: Vec<Tile>,
    pub uses_counter: bool,
    pub text: String,
}

impl Step {
    /// All that the argument proves. A deep one may be narrowed to its `target` if it can then be
    /// told as a chain of consequences.
    pub(super) fn new(
        knowledge: &Knowledge,
        argument: Argument,
        target: Option<Tile>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut verdicts = knowledge
            .consequences(&argument, Sought::All, budget)?
            .verdicts(knowledge.unknown());
        verdicts.sort_unstable();
        let refutation = target.and_then(|tile| {
            let is_safe = verdicts.contains(&(tile, false));
            wording::refutation(knowledge, &argument, tile, is_safe)
        });
        if refutation.is_some() {
            verdicts.retain(|&(tile, _)| Some(tile) == target);
        }
        let [safe, mined]: [Vec<Tile>; 2] = [false, true].map(|mine| {
            let alike = verdicts.iter().filter(|verdict| verdict.1 == mine);
            alike.map(|verdict| verdict.0).collect()
        });
        let (text, clues) = refutation.unwrap_or_else(|| {
            let text = wording::describe(knowledge, &argument, safe.len(), mined.len());
            (text, argument.clues.clone())
        });
        Ok(Self {
            safe,
            mined,
            clues,
            uses_counter: argument.uses_counter,
            text,
        })
    }
}
