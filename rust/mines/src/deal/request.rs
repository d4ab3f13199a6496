//! What the dealer is asked for.

use std::str::FromStr;

use serde::Serialize;

use crate::error::{Error, Result, ensure, unknown_name};
use crate::graph::{Graph, Tile};
use crate::phrases::counted;
use crate::rng::fingerprint;
use crate::solver::Logic;

/// How a guess-free board is come by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Edit a random layout wherever the solver stalls.
    Repair,
    /// Draw random layouts until the solver clears one.
    Uniform,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "repair" => Ok(Self::Repair),
            "uniform" => Ok(Self::Uniform),
            _ => Err(unknown_name("method", name, ["repair", "uniform"])),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Request {
    pub mines: usize,
    /// The first click, or `None` for a random one on each board.
    pub start: Option<Tile>,
    pub seed: u64,
    pub no_guess: bool,
    /// The least level that must clear the board, or `None` for any.
    pub logic: Option<Logic>,
    /// The fewest stalls of that level.
    pub stalls: Option<usize>,
    pub method: Method,
    /// Whether the first click's neighbors are kept free of mines too.
    pub opening: bool,
}

impl Request {
    /// Guess-free boards of any level, with an opening at a random first click.
    pub const fn new(mines: usize) -> Self {
        Self {
            mines,
            start: None,
            seed: 0,
            no_guess: true,
            logic: None,
            stalls: None,
            method: Method::Repair,
            opening: true,
        }
    }

    /// Checks what can be checked before a game's first click is known.
    pub fn check_for_game(&self, tiles: usize) -> Result<()> {
        self.check_logic()?;
        ensure!(
            self.mines < tiles,
            "{} mines do not fit: at most {} of the {tiles} tiles can be mined beside the first click",
            self.mines,
            tiles - 1
        );
        Ok(())
    }

    /// For a game's first click on `start`. A game does without an opening if there is no room.
    pub fn for_click(self, graph: &Graph, start: Tile) -> Self {
        Self {
            start: Some(start),
            opening: self.opening && self.mines <= self.room(graph, start),
            ..self
        }
    }

    /// A hash of all that shapes the boards, but for the seed.
    pub(crate) fn fingerprint(&self, graph: &Graph) -> u64 {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            mines,
            start,
            seed: _,
            no_guess,
            logic,
            stalls,
            method,
            opening,
        } = *self;
        fingerprint([
            graph.fingerprint(),
            mines as u64,
            start.map_or(u64::MAX, u64::from),
            no_guess.into(),
            logic.map_or(u64::MAX, |logic| logic as u64),
            stalls.unwrap_or(0) as u64,
            method as u64,
            opening.into(),
        ])
    }

    fn check_logic(&self) -> Result<()> {
        ensure!(
            self.no_guess || self.logic.is_none(),
            "a logic level needs no_guess: a plain board is not graded"
        );
        ensure!(
            self.stalls.is_none() || self.logic >= Some(Logic::Pair),
            "stalls need a logic level of pair or deep, which says what kind to count"
        );
        Ok(())
    }

    /// The hardest logic that a board may need.
    pub(super) fn limit(&self) -> Logic {
        self.logic.unwrap_or(Logic::Deep)
    }

    pub(super) fn allows(&self, needed: Logic) -> bool {
        self.logic.is_none_or(|wanted| wanted == needed)
    }

    pub(super) fn may_crowd(&self) -> bool {
        self.method == Method::Repair && self.logic >= Some(Logic::Pair)
    }

    /// Where all tiles come in twins, so must the mines.
    pub(super) fn check_parity(&self, graph: &Graph, spared: &[Tile]) -> Result<()> {
        let is_paired = |tile| graph.twins(tile).count() % 2 == 1;
        let matters = self.no_guess && self.opening && self.mines % 2 == 1;
        if matters
            && graph
                .tiles()
                .all(|tile| spared.contains(&tile) || is_paired(tile))
        {
            return Err(Error::Impossible(format!(
                "a guess-free board on this tiling needs an even number of mines, not {}: its tiles \
                 come in pairs that no clue tells apart",
                self.mines
            )));
        }
        Ok(())
    }

    /// The most mines that fit beside a first click on `start`.
    fn room(&self, graph: &Graph, start: Tile) -> usize {
        graph.len() - 1 - usize::from(self.opening) * graph.neighbors(start).len()
    }

    /// The tiles that a first click may fall on. Fails if the request is plainly impossible.
    pub fn starts(&self, graph: &Graph) -> Result<Vec<Tile>> {
        self.check_logic()?;
        ensure!(
            self.stalls.is_none() || self.method == Method::Repair,
            "stalls cannot be asked of uniform boards, which are taken as they fall"
        );
        if let Some(stalls) = self.stalls.filter(|&stalls| stalls >= graph.len()) {
            return Err(Error::Impossible(format!(
                "no board of {} tiles has {}: each decides at least one tile",
                graph.len(),
                counted(stalls, "stall")
            )));
        }
        let wanted = self.start.map_or(graph.tiles(), |tile| tile..tile + 1);
        let room = wanted
            .clone()
            .map(|start| self.room(graph, start))
            .max()
            .unwrap_or(0);
        if self.mines > room {
            return Err(Error::Impossible(format!(
                "there is no room for {}: at most {room} of the {} tiles can be mined beside the first click{}",
                counted(self.mines, "mine"),
                graph.len(),
                if self.opening {
                    " and its neighbors"
                } else {
                    ""
                }
            )));
        }
        Ok(wanted
            .filter(|&start| self.mines <= self.room(graph, start))
            .collect())
    }
}
