//! What a search tells of a position, with or without a mine total. It counts no layouts.

use super::checked::{Contradiction, Position};
use crate::error::{Error, Result};
use crate::graph::Tile;
use crate::solver::{Forced, Sought, Verdict, forced};
use crate::work::Budget;

pub struct Certainties {
    pub safe: Vec<Tile>,
    pub mined: Vec<Tile>,
    /// If not, time ran out: more tiles may be certain, and a contradiction may have gone unseen.
    pub is_complete: bool,
}

/// Every hidden tile that the position decides, or `None` if no layout fits it.
pub fn certainties(mut position: Position, budget: &mut Budget) -> Result<Option<Certainties>> {
    let is_complete = loop {
        let found = match search(&position, Sought::Any, budget) {
            Ok(found) => found.verdicts(position.tiles_with(Verdict::Undecided)),
            Err(Error::Invalid(_)) => return Ok(None),
            Err(Error::Timeout(_) | Error::TooTangled) => break false,
            Err(other) => return Err(other),
        };
        if found.is_empty() {
            break true;
        } else if position.assume(found).is_err() {
            return Ok(None);
        }
    };
    let is_hidden = |&tile: &Tile| position.view()[tile as usize].is_hidden();
    let hidden = |verdict| position.tiles_with(verdict).filter(is_hidden).collect();
    Ok(Some(Certainties {
        safe: hidden(Verdict::Safe),
        mined: hidden(Verdict::Mine),
        is_complete,
    }))
}

/// Fails if no layout fits. On a frontier that is too wide to count, a contradiction that takes a
/// long search to find goes unnoticed.
pub fn check_for_layout(position: &Position, budget: &mut Budget) -> Result<()> {
    search(position, Sought::Nothing, budget).map(drop)
}

fn search(position: &Position, sought: Sought, budget: &mut Budget) -> Result<Forced> {
    budget.check()?;
    match forced(position.constraints(), position.counter(), sought, budget) {
        Err(Error::Invalid(_)) => Err(position.no_layout(Contradiction::Overall).into()),
        other => other,
    }
}
