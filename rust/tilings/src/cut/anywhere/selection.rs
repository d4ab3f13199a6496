//! The tiles of a rectangle or of a patch away from the center, as cut from a survey.

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

use super::candidates::{Limits, Survey};
use super::{rectangle, round};
use crate::cut::cutout::Cutout;

/// The most room that a survey is given beyond the usual, in tiles all around.
const MOST_SPARE: i64 = 4;

pub struct Selection {
    pub survey: Survey,
    pub board: Vec<Tile>,
    /// How untidy a rectangle is.
    pub cost: i64,
}

impl Selection {
    /// Surveys a little more than the board should need, and more again if that was too little.
    pub fn find(
        survey: impl Fn(Limits, &mut Budget) -> Result<Option<Survey>>,
        &Cutout { tiles, shape, .. }: &Cutout,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let proportions = shape
            .proportions()
            .map(|(width, height)| [width, height].map(i64::from));
        for spare in 0..=MOST_SPARE {
            let limits = match proportions {
                Some(proportions) => rectangle::limits(tiles, proportions, spare),
                None => round::limits(tiles, spare),
            };
            let Some(survey) = survey(limits, budget)? else {
                continue;
            };
            let found = match proportions {
                Some(proportions) => rectangle::cut(&survey, tiles, proportions, budget)?,
                None => round::cut(&survey, tiles, budget)?.map(|board| (0, board)),
            };
            if let Some((cost, board)) = found {
                return Ok(Some(Self {
                    survey,
                    board,
                    cost,
                }));
            }
        }
        Ok(None)
    }
}
