//! What a player is told of the mines, as Python passes it.

use penrose_mines::board;
use pyo3::prelude::*;

use crate::errors::raise;
use crate::room::with_room;
use crate::tilings::tiling::Tiling;

#[pyfunction]
pub fn kind_noun(kind: &str) -> String {
    penrose_mines::phrases::kind_noun(kind)
}

/// The number of mines, or one for each of a tiling's kinds.
#[derive(FromPyObject, IntoPyObject)]
pub enum Totals {
    Mines(usize),
    ByKind(Vec<usize>),
}

impl Totals {
    pub fn of(totals: board::Totals) -> Option<Self> {
        match totals {
            board::Totals::Unknown => None,
            board::Totals::Mines(mines) => Some(Self::Mines(mines)),
            board::Totals::ByKind(_, each) => Some(Self::ByKind(each)),
        }
    }

    /// Its caller has checked that a list has an entry for each kind.
    pub fn on(given: Option<Self>, tiling: &Tiling) -> PyResult<board::Totals> {
        Ok(match given {
            None => board::Totals::Unknown,
            Some(Self::Mines(mines)) => board::Totals::Mines(mines),
            Some(Self::ByKind(each)) if each.len() == 1 => board::Totals::Mines(each[0]),
            Some(Self::ByKind(each)) => {
                let kinds = with_room(tiling.0.graph().len(), || tiling.0.kinds())?;
                board::Totals::ByKind(kinds.map_err(raise)?, each)
            }
        })
    }
}
