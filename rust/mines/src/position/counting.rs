//! Counts the layouts of a position, in a kind of number that is large enough for it.

use super::checked::{Contradiction, Position};
use crate::error::{Error, Result, if_in_reach};
use crate::solver::constraint::Constraint;
use crate::solver::count::diagram::{Room, diagrams};
use crate::solver::count::frontier::Frontier;
use crate::solver::count::layouts::LayoutCount;
use crate::solver::count::weight::{MAX_TILES_FOR_FLOAT, Magnitude, Wide};
use crate::solver::decide::probe::untangled;
use crate::work::budget::Budget;

/// Takes what is wanted from the count of a position's undecided tiles.
pub trait CountReader {
    type Output;

    fn read<W: Magnitude>(
        &mut self,
        count: LayoutCount<W>,
        budget: &mut Budget,
    ) -> Result<Self::Output>;
}

/// Fails if no layout fits, or if the position has no total.
pub fn count<R: CountReader>(
    position: &Position,
    mut reader: R,
    budget: &mut Budget,
) -> Result<R::Output> {
    budget.check()?;
    let no_total = || Error::Invalid("layouts cannot be counted without a mine total".into());
    let counter = position.counter().ok_or_else(no_total)?;
    let clash = || position.no_layout(Contradiction::Overall);
    let mut attempt = |constraints: &[Constraint], room, budget: &mut Budget| {
        let frontier = Frontier::new(constraints);
        let diagrams = diagrams(&frontier, constraints, room, budget)?;
        let diagrams = diagrams.ok_or_else(clash)?.complete()?;
        if counter.tiles <= MAX_TILES_FOR_FLOAT {
            let count = LayoutCount::<f64>::new(&diagrams, counter, budget)?;
            reader.read(count.ok_or_else(clash)?, budget)
        } else {
            let count = LayoutCount::<Wide>::new(&diagrams, counter, budget)?;
            reader.read(count.ok_or_else(clash)?, budget)
        }
    };
    if let Some(output) = if_in_reach(attempt(position.constraints(), Room::Quick, budget))? {
        return Ok(output);
    }
    let loosened = untangled(position.constraints(), budget)?.ok_or_else(clash)?;
    attempt(&loosened, Room::Full, budget)
}
