//! A sound and complete solver on any graph. It climbs a ladder and drops to the bottom after any
//! progress: one constraint, two constraints, a search of each part of the frontier, and last the
//! mine counter against all the parts together.

pub(crate) mod count;
pub(crate) mod diagram;
pub(crate) mod frontier;
pub(crate) mod position;
pub(crate) mod search;
mod tally;
pub(crate) mod weight;

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::error::{Error, Result, unknown_name};
use crate::graph::Tile;
use crate::layout::{HIDDEN, Layout};
use position::{Position, Reason, Verdict};

/// How many constraints one deduction may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Logic {
    Single,
    Pair,
    Deep,
}

impl Logic {
    pub const ALL: [Self; 3] = [Self::Single, Self::Pair, Self::Deep];

    pub fn name(self) -> &'static str {
        ["single", "pair", "deep"][self as usize]
    }
}

impl FromStr for Logic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|logic| logic.name() == name);
        known.ok_or_else(|| unknown_name("logic level", name, Self::ALL.map(Self::name)))
    }
}

/// Where logic ends on a board.
pub struct Solution {
    /// The least level that clears the board, or `None` if it needs a guess.
    pub logic: Option<Logic>,
    pub view: Vec<i8>,
}

pub fn solve(
    graph: &crate::Graph,
    layout: &Layout,
    start: Tile,
    budget: &mut Budget,
) -> Result<Solution> {
    let mut position = Position::new(graph, 0);
    position.start(layout, start);
    let logic = play_out(&mut position, layout.clues(), Logic::Deep, budget)?;
    let seen = |tile| match position.verdict(tile) {
        Verdict::Safe => layout.clues()[tile as usize] as i8,
        _ => HIDDEN,
    };
    Ok(Solution {
        logic,
        view: graph.tiles().map(seen).collect(),
    })
}

/// Plays on with logic up to `limit`. Returns the least level that clears the
/// board, if one does. Since knowing more never blocks a deduction, a level that the ladder had to
/// climb to is a level that no order of play could avoid.
pub(crate) fn play_out(
    position: &mut Position,
    clues: &[u8],
    limit: Logic,
    budget: &mut Budget,
) -> Result<Option<Logic>> {
    let mut needed = Logic::Single;
    loop {
        budget.check()?;
        needed = needed.max(position.advance(limit, clues));
        if position.undecided() == 0 {
            return Ok(Some(needed));
        }
        let found = if limit == Logic::Deep {
            search::search(position, budget)?
        } else {
            vec![]
        };
        if found.is_empty() {
            return Ok(None);
        }
        position.accept(Reason::Search, found, clues);
        needed = Logic::Deep;
    }
}
