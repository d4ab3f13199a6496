//! One deduction, as it is shown to a person.

use std::slice::from_ref;

use itertools::Itertools;
use serde::Serialize;

use super::arguing;
use super::knowledge::{Argument, Knowledge, Total};
use super::line::{Line, OVERLAP_EFFORT, effort};
use super::sketch::Sketch;
use super::wording::{Voice, sentences};
use crate::error::Result;
use crate::graph::Tile;
use crate::solver::Sought;
use crate::work::Budget;

/// The most constraints that a person can be asked to read at once.
pub const LONGEST_PROOF: usize = 5;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub safe: Vec<Tile>,
    pub mined: Vec<Tile>,
    /// In the order that the text speaks of them.
    pub clues: Vec<Tile>,
    pub uses_counter: bool,
    /// The kinds whose totals it reads.
    pub totals: Vec<&'static str>,
    lines: Vec<Line>,
    /// What it has to say of the player's flags.
    note: String,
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
        let (mut safe, mut mined) = (Vec::new(), Vec::new());
        // What stands before a conclusion is only supposed.
        let proved = lines
            .iter()
            .rposition(|it| matches!(it, Line::Conclude { .. }));
        for line in &lines[proved.unwrap_or(0)..] {
            let (more_safe, more_mined) = match line {
                Line::Follows(sum) => (&sum.behind[..], &sum.ahead[..]),
                Line::Trial { safe, mined, .. } => (&safe[..], &mined[..]),
                Line::Conclude { tile, mine: true } => (&[][..], from_ref(tile)),
                Line::Conclude { tile, mine: false } => (from_ref(tile), &[][..]),
                _ => unreachable!("an argument ends with what it proves"),
            };
            safe.extend(more_safe);
            mined.extend(more_mined);
        }
        safe.sort_unstable();
        mined.sort_unstable();
        let names = argument.totals.iter().map(|&it| knowledge.name_of(it));
        Ok(Self {
            safe,
            mined,
            clues: lines.iter().flat_map(Line::clues).unique().collect(),
            uses_counter: argument.totals.contains(&Total::Counter),
            totals: names.flatten().collect(),
            lines,
            note: String::new(),
        })
    }

    pub(super) fn noting(self, note: String) -> Self {
        Self { note, ..self }
    }

    /// How many constraints it reads.
    pub fn size(&self) -> usize {
        self.clues.len() + self.totals.len() + usize::from(self.uses_counter)
    }

    pub(super) fn is_one_sum(&self) -> bool {
        matches!(self.lines[..], [Line::Follows(_)])
    }

    pub(super) fn effort(&self) -> usize {
        effort(&self.lines)
    }

    /// Whether a person can be asked to find it: it is short, and is told with no trial of layouts
    /// and no tile counted twice.
    pub fn is_easy(&self) -> bool {
        self.size() <= LONGEST_PROOF && self.effort() < OVERLAP_EFFORT
    }

    /// In words that stand without a picture.
    pub fn described(&self, name: &dyn Fn(Tile) -> String) -> String {
        sentences(&self.lines, Voice::Named(name)).join(" ")
    }

    pub fn told(&self) -> Vec<Told<'_>> {
        let placeholder = |tile| format!("{{{tile}}}");
        let [text, words] =
            [Voice::Lettered(&self.clues), Voice::Named(&placeholder)].map(|voice| {
                let mut sentences = sentences(&self.lines, voice);
                sentences[0].insert_str(0, &self.note);
                sentences
            });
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
