//! A view and its mine total, checked once. The odds, the proofs and the best move begin here.

use crate::board::{Seen, Totals};
use crate::error::Error;
use crate::graph::{Graph, Tile};
use crate::phrases::counted;
use crate::solver::{CLASH, Constraint, Counter, Logic, NO_CLUE, Reason, SolverState, Verdict};

/// Why a view is no position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("the view must have {tiles} entries, not {entries}")]
    WrongLength { tiles: usize, entries: usize },
    #[error("no layout{} fits this view: {cause}", of_mines(*.mines))]
    NoLayout {
        mines: Option<usize>,
        cause: Contradiction,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Contradiction {
    #[error("tile {tile} shows {clue} but has {}", counted(*.neighbors, "neighbor"))]
    ClueTooHigh {
        tile: Tile,
        clue: u8,
        neighbors: usize,
    },
    #[error("{CLASH}, as at tile {0}")]
    AtClue(Tile),
    /// No one clue shows it.
    #[error("{CLASH}")]
    Overall,
}

fn of_mines(mines: Option<usize>) -> String {
    mines.map_or(String::new(), |mines| {
        format!(" of {}", counted(mines, "mine"))
    })
}

impl From<PositionError> for Error {
    fn from(error: PositionError) -> Self {
        Self::Invalid(error.to_string())
    }
}

/// A view in which the local rules find no contradiction, with all that they prove in it. That
/// takes time in proportion to the tiles. A deeper contradiction shows only in a count or a search.
pub struct Position<'a> {
    view: &'a [Seen],
    totals: Totals,
    revealed: Vec<Tile>,
    /// The view as the solver reads it.
    clues: Vec<u8>,
    state: SolverState<'a>,
    constraints: Vec<Constraint>,
    kinds: Vec<Constraint>,
}

impl<'a> Position<'a> {
    pub fn new(
        graph: &'a Graph,
        view: &'a [Seen],
        totals: impl Into<Totals>,
    ) -> Result<Self, PositionError> {
        let (tiles, entries) = (graph.len(), view.len());
        if entries != tiles {
            return Err(PositionError::WrongLength { tiles, entries });
        }
        let mut position = Self {
            view,
            totals: totals.into(),
            revealed: revealed(view),
            clues: (view.iter().map(|seen| seen.clue().unwrap_or(NO_CLUE))).collect(),
            state: SolverState::new(graph),
            constraints: Vec::new(),
            kinds: Vec::new(),
        };
        for (tile, clue) in position.shown_clues() {
            let neighbors = graph.neighbors(tile).len();
            if usize::from(clue) > neighbors {
                return Err(position.no_layout(Contradiction::ClueTooHigh {
                    tile,
                    clue,
                    neighbors,
                }));
            }
        }
        (position.state).start_with_totals(&position.revealed, &position.totals, &position.clues);
        position.assume([])?;
        Ok(position)
    }

    /// Takes undecided tiles for mines (`true`) or for safe, and goes on with the local rules.
    pub(super) fn assume(
        &mut self,
        verdicts: impl IntoIterator<Item = (Tile, bool)>,
    ) -> Result<(), PositionError> {
        self.state.accept(Reason::Search, verdicts, &self.clues);
        self.state.advance(Logic::Pair, &self.clues);
        // The rules take a layout for granted, so their tallies cannot show that there is none.
        self.constraints = self.constraints_given(self.verdicts())?;
        self.kinds = self.state.kind_constraints();
        let fits = self.counter().is_none_or(|left| left.mines <= left.tiles);
        match fits && self.kinds.iter().all(Constraint::can_be_met) {
            true => Ok(()),
            false => Err(self.no_layout(Contradiction::Overall)),
        }
    }

    /// The constraint of each clue that has an undecided neighbor under these verdicts.
    pub(crate) fn constraints_given(
        &self,
        verdicts: &[Verdict],
    ) -> Result<Vec<Constraint>, PositionError> {
        // Most clues are used up, which one sum shows: its mines, plus more than any clue for each
        // undecided neighbor.
        let weight = |verdict: &Verdict| match verdict {
            Verdict::Safe => 0,
            Verdict::Mine => 1,
            Verdict::Undecided => 1 << 8,
        };
        let weights: Vec<u16> = verdicts.iter().map(weight).collect();
        let mut constraints = Vec::with_capacity(64);
        for (tile, clue) in self.shown_clues() {
            let around = self.graph().neighbors(tile);
            let sum: u16 = around.iter().map(|&near| weights[near as usize]).sum();
            if sum != clue.into() {
                let constraint = Constraint::of_clue(clue, around, verdicts);
                if !constraint.can_be_met() {
                    return Err(self.no_layout(Contradiction::AtClue(tile)));
                }
                constraints.push(constraint);
            }
        }
        Ok(constraints)
    }

    fn shown_clues(&self) -> impl Iterator<Item = (Tile, u8)> {
        (self.revealed.iter()).filter_map(|&tile| Some((tile, self.view[tile as usize].clue()?)))
    }

    pub(crate) fn no_layout(&self, cause: Contradiction) -> PositionError {
        let mines = self.mines();
        PositionError::NoLayout { mines, cause }
    }

    pub fn graph(&self) -> &'a Graph {
        self.state.graph()
    }

    pub fn view(&self) -> &'a [Seen] {
        self.view
    }

    pub fn mines(&self) -> Option<usize> {
        self.totals.mines()
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// What `single` logic alone proves of each tile.
    pub(crate) fn verdicts_by_singles(&self) -> Vec<Verdict> {
        let mut state = SolverState::new(self.graph());
        state.start_with_totals(&self.revealed, &self.totals, &self.clues);
        state.advance_singly(&self.clues);
        state.verdicts().to_vec()
    }

    /// What is proved of each tile. A revealed one is safe.
    pub(crate) fn verdicts(&self) -> &[Verdict] {
        self.state.verdicts()
    }

    pub(super) fn tiles_with(&self, verdict: Verdict) -> impl Iterator<Item = Tile> {
        (self.graph().tiles()).filter(move |&tile| self.state.verdict(tile) == verdict)
    }

    /// What the clues say about the undecided tiles.
    pub(super) fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// What the totals by kind say about them.
    pub(super) fn kinds(&self) -> &[Constraint] {
        &self.kinds
    }

    /// What the total says about them.
    pub(crate) fn counter(&self) -> Option<Counter> {
        self.state.counter()
    }
}

fn revealed(view: &[Seen]) -> Vec<Tile> {
    let (mut tiles, mut kept) = (vec![0; view.len()], 0);
    for (tile, seen) in (0..).zip(view) {
        // Writing each one, kept or not, spares a branch.
        tiles[kept] = tile;
        kept += usize::from(!seen.is_hidden());
    }
    tiles.truncate(kept);
    tiles
}

#[cfg(test)]
mod tests {
    use super::Contradiction::*;
    use super::*;

    #[test]
    fn each_error_names_its_cause() {
        let row = Graph::from_lists([vec![1], vec![0, 2], vec![1, 3], vec![2]]).unwrap();
        let error = |bytes: &[i8], mines| {
            Position::new(&row, &Seen::from_bytes(bytes).unwrap(), mines).err()
        };
        let no_layout = |mines, cause| Some(PositionError::NoLayout { mines, cause });
        let (tiles, entries, tile, clue, neighbors) = (4, 1, 0, 2, 1);
        assert_eq!(error(&[1, -1, 1, -1], None), None);
        assert_eq!(
            error(&[0], None),
            Some(PositionError::WrongLength { tiles, entries })
        );
        let too_high = ClueTooHigh {
            tile,
            clue,
            neighbors,
        };
        assert_eq!(error(&[2, -1, -1, -1], None), no_layout(None, too_high));
        assert_eq!(error(&[1, 0, -1, -1], None), no_layout(None, AtClue(0)));
        assert_eq!(error(&[1, -1, 1, -1], Some(2)), no_layout(Some(2), Overall));
    }
}
