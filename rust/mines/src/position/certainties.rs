//! What a search tells of a position, with or without a mine total. It counts no layouts.

use super::checked::{Contradiction, Position};
use crate::error::{Error, Result};
use crate::graph::Tile;
use crate::solver::{Forced, Sought, Verdict, forced_with_kinds};
use crate::work::Budget;

pub struct Certainties {
    pub safe: Vec<Tile>,
    pub mined: Vec<Tile>,
    /// If not, time ran out: more tiles may be certain, and a contradiction may have gone unseen.
    pub is_complete: bool,
}

/// Every hidden tile that the position decides, or `None` if no layout fits it.
pub fn certainties(mut position: Position, budget: &mut Budget) -> Result<Option<Certainties>> {
    let is_complete = match decide_all(&mut position, budget) {
        Ok(()) => true,
        Err(Error::Invalid(_)) => return Ok(None),
        Err(Error::Timeout(_) | Error::TooTangled) => false,
        Err(other) => return Err(other),
    };
    let is_hidden = |&tile: &Tile| position.view()[tile as usize].is_hidden();
    let hidden = |verdict| position.tiles_with(verdict).filter(is_hidden).collect();
    Ok(Some(Certainties {
        safe: hidden(Verdict::Safe),
        mined: hidden(Verdict::Mine),
        is_complete,
    }))
}

/// Each tile's chance of being a mine where that is 0 or 1, and NaN elsewhere.
pub fn certain_risks(mut position: Position, budget: &mut Budget) -> Result<Vec<f64>> {
    decide_all(&mut position, budget)?;
    let risk = |verdict: &Verdict| match verdict {
        Verdict::Safe => 0.0,
        Verdict::Mine => 1.0,
        Verdict::Undecided => f64::NAN,
    };
    Ok(position.verdicts().iter().map(risk).collect())
}

pub(crate) fn decide_all(position: &mut Position, budget: &mut Budget) -> Result<()> {
    while decide_more(position, budget)? {}
    Ok(())
}

/// Tells whether there was more to decide.
pub(super) fn decide_more(position: &mut Position, budget: &mut Budget) -> Result<bool> {
    let found = search(position, Sought::Any, budget)?;
    let found = found.verdicts(position.tiles_with(Verdict::Undecided));
    let is_news = !found.is_empty();
    if is_news {
        position.assume(found)?;
    }
    Ok(is_news)
}

/// Fails if no layout fits. On a frontier that is too wide to count, a contradiction that takes a
/// long search to find goes unnoticed.
pub fn check_for_layout(position: &Position, budget: &mut Budget) -> Result<()> {
    search(position, Sought::Nothing, budget).map(drop)
}

fn search(position: &Position, sought: Sought, budget: &mut Budget) -> Result<Forced> {
    budget.check()?;
    let (clues, kinds) = (position.constraints(), position.kinds());
    match forced_with_kinds(clues, kinds, position.counter(), sought, budget) {
        Err(Error::Invalid(_)) => Err(position.no_layout(Contradiction::Overall).into()),
        other => other,
    }
}
