//! One deduction, as it is shown to a person.

use super::knowledge::{Argument, Knowledge};
use super::wording;
use crate::budget::Budget;
use crate::error::Result;
use crate::graph::Tile;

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
            .consequences(&argument, budget)?
            .verdicts(knowledge.unknown());
        verdicts.sort_unstable();
        let tiles = |mine| {
            verdicts
                .iter()
                .filter(|verdict| verdict.1 == mine)
                .map(|verdict| verdict.0)
                .collect()
        };
        let Argument {
            clues,
            uses_counter,
        } = argument;
        let mut step = Self {
            safe: tiles(false),
            mined: tiles(true),
            clues,
            uses_counter,
            text: String::new(),
        };
        match target.and_then(|tile| wording::refutation(knowledge, &step, tile)) {
            Some((text, clues)) => {
                step.safe.retain(|&tile| Some(tile) == target);
                step.mined.retain(|&tile| Some(tile) == target);
                (step.text, step.clues) = (text, clues);
            }
            None => step.text = wording::describe(knowledge, &step),
        }
        Ok(step)
    }
}
