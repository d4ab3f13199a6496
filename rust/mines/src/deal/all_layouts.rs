//! Tries every layout, where there are few enough. That can prove that a request has no board.

use itertools::Itertools;

use super::request::Request;
use crate::error::{Error, Result};
use crate::graph::{Graph, Tile};
use crate::phrases::counted;
use crate::rng::Rng;
use crate::solver::count::binomial;

/// The most layouts, times the tiles of each.
const MAX_LISTED_TILES: f64 = 200_000.0;

/// The mines of a random layout among those that `fit`, or an error if none does. `None` where
/// there are too many to try. The first of the `spared` tiles is the first click.
pub fn pick(
    graph: &Graph,
    request: Request,
    spared: &[Tile],
    rng: &mut Rng,
    mut fit: impl FnMut(&[Tile]) -> Result<bool>,
) -> Result<Option<Vec<Tile>>> {
    let (mines, tiles, free) = (request.mines, graph.len(), graph.len() - spared.len());
    if binomial(free, mines.min(free - mines)) * tiles as f64 > MAX_LISTED_TILES {
        return Ok(None);
    }
    let (mut fitting, mut kept) = (0, None);
    let free = graph.tiles().filter(|tile| !spared.contains(tile));
    for layout in free.combinations(mines) {
        if fit(&layout)? {
            fitting += 1;
            if rng.below(fitting) == 0 {
                kept = Some(layout);
            }
        }
    }
    let wanted = format!(
        "{} on these {tiles} tiles with the first click on tile {}",
        counted(mines, "mine"),
        spared[0]
    );
    kept.map(Some).ok_or_else(|| match request.logic {
        None => Error::Impossible(format!("no guess-free board has {wanted}")),
        Some(logic) => {
            Error::Impossible(format!("no board of {} logic has {wanted}", logic.name()))
        }
    })
}
