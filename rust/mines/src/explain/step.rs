//! One deduction, as it is shown to a person.

use itertools::Itertools;
use serde::Serialize;

use super::arguing;
use super::knowledge::{Argument, Knowledge};
use super::line::Line;
use super::sketch::Sketch;
use super::wording::{Voice, sentences};
use crate::error::Result;
use crate::graph::Tile;
use crate::solver::Sought;
use crate::work::Budget;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub safe: Vec<Tile>,
    pub mined: Vec<Tile>,
    /// In the order that the text speaks of them.
    pub clues: Vec<Tile>,
    pub uses_counter: bool,
    lines: Vec<Line>,
}

/// A line of an argument, with its two wordings.
#[derive(Serialize)]
pub struct Told<'s> {
    #[serde(flatten)]
    line: &'s Line,
    /// For use beside a picture, in which the clues are lettered.
    pub text: String,
    /// For use without a picture. Tile 7 is written `{7}`.
    words: String,
}

impl Step {
    /// The step that an argument makes. A deep one names its `targets`, which
    /// it must decide, and which the step then includes.
    pub(super) fn new(
        knowledge: &Knowledge,
        argument: Argument,
        targets: &[Tile],
        budget: &mut Budget,
    ) -> Result<Self> {
        let lines = lines(knowledge, &argument, targets, budget)?;
        let (safe, mined) = match lines.last() {
            Some(Line::Follows(sum)) => (sum.behind.clone(), sum.ahead.clone()),
            Some(Line::Trial { safe, mined, .. }) => (safe.clone(), mined.clone()),
            Some(&Line::Conclude { tile, mine: true }) => (vec![], vec![tile]),
            Some(&Line::Conclude { tile, mine: false }) => (vec![tile], vec![]),
            _ => unreachable!("an argument ends with what it proves"),
        };
        Ok(Self {
            safe,
            mined,
            clues: lines.iter().flat_map(Line::clues).unique().collect(),
            uses_counter: argument.uses_counter,
            lines,
        })
    }

    pub fn told(&self) -> Vec<Told<'_>> {
        let [text, words] =
            [Voice::Lettered(&self.clues), Voice::Named].map(|voice| sentences(&self.lines, voice));
        let worded = self.lines.iter().zip(text).zip(words);
        worded
            .map(|((line, text), words)| Told { line, text, words })
            .collect()
    }
}

fn lines(
    knowledge: &Knowledge,
    argument: &Argument,
    targets: &[Tile],
    budget: &mut Budget,
) -> Result<Vec<Line>> {
    let sketch = Sketch::new(knowledge, argument, targets.first().copied());
    let found = if let &[tile] = targets {
        let forced = knowledge.consequences(argument, Sought::Tile(tile), budget)?;
        arguing::deep(&sketch, tile, forced.verdict(tile) == Some(true), budget)?
    } else {
        arguing::sum(&sketch, targets, budget)?.map(|sum| vec![Line::Follows(sum)])
    };
    if let Some(lines) = found {
        return Ok(lines);
    }
    let verdicts = knowledge
        .consequences(argument, Sought::All, budget)?
        .verdicts(knowledge.unknown());
    let [safe, mined] = [false, true].map(|mine| {
        let alike = verdicts.iter().filter(|verdict| verdict.1 == mine);
        alike.map(|verdict| verdict.0).sorted_unstable().collect()
    });
    let blank = sketch.blank();
    let terms = (0..sketch.constraints()).map(|constraint| sketch.term(constraint, 1, &blank));
    Ok(vec![Line::Trial {
        terms: terms.collect(),
        safe,
        mined,
    }])
}
