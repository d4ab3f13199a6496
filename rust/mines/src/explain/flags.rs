//! The player's flags. They are no evidence, but a proof's numbers should agree with them.

use super::knowledge::{Argument, Knowledge, Total};
use super::wording::{Recount, flag_note};
use crate::error::Result;
use crate::graph::Tile;
use crate::position::{Position, decide_all};
use crate::solver::{Logic, Verdict};
use crate::work::Budget;

/// The flags that this level of logic proves right.
pub fn proved_flags(
    position: &Position,
    flags: &[bool],
    level: Logic,
    budget: &mut Budget,
) -> Result<Vec<Tile>> {
    let flagged = || position.graph().tiles().filter(|&it| flags[it as usize]);
    let mined = |verdicts: &[Verdict]| {
        Vec::from_iter(flagged().filter(|&it| verdicts[it as usize] == Verdict::Mine))
    };
    let is_open_question = |tile: Tile| position.verdicts()[tile as usize] == Verdict::Undecided;
    Ok(match level {
        Logic::Single => mined(&position.verdicts_by_singles()),
        Logic::Deep if flagged().any(is_open_question) => {
            let totals = position.totals().clone();
            let mut searched = Position::new(position.graph(), position.view(), totals)?;
            decide_all(&mut searched, budget)?;
            mined(searched.verdicts())
        }
        _ => mined(position.verdicts()),
    })
}

/// Why a step's numbers differ from those that the flags suggest. It is empty if none does.
pub fn note(knowledge: &Knowledge, argument: &Argument, flags: &[bool]) -> String {
    let is_unproved = |&tile: &Tile| flags[tile as usize] && knowledge.is_unknown(tile);
    let recount = |&total: &Total| {
        let tiles = || {
            knowledge
                .graph
                .tiles()
                .filter(|&it| knowledge.covers(total, it))
        };
        let is_unflagged = |&tile: &Tile| !flags[tile as usize] && knowledge.is_proved_mine(tile);
        Recount {
            kind: knowledge.name_of(total),
            left: knowledge.left(total).mines,
            unproved: tiles().filter(is_unproved).count(),
            unflagged: tiles().filter(is_unflagged).count(),
        }
    };
    let around = |&clue: &Tile| knowledge.unknown_around(clue);
    let mut near: Vec<Tile> = argument.clues.iter().flat_map(around).collect();
    near.retain(is_unproved);
    near.sort_unstable();
    near.dedup();
    flag_note(argument.totals.iter().map(recount), near.len())
}
