//! Chooses how to make a puzzle, and says what would help if that takes too long.

use std::sync::Arc;

use super::dense;
use super::eraser::Eraser;
use super::request::PuzzleRequest;
use super::setup::Puzzle;
use crate::error::{Error, Result, ensure};
use crate::graph::Graph;
use crate::phrases::{counted, with_commas};
use crate::work::Budget;

/// A puzzle that needs just the level asked for.
pub fn make(graph: &Arc<Graph>, request: &PuzzleRequest, budget: &mut Budget) -> Result<Puzzle> {
    request.check(graph)?;
    graph.set_aside_working_memory()?;
    let (made, advice) = if request.reveals || request.stalls.is_some() {
        ensure!(
            graph.len() <= dense::MAX_TILES,
            "a puzzle with reveals or stalls has at most {} tiles, not {}",
            dense::MAX_TILES,
            with_commas(graph.len())
        );
        let mut most = 0;
        let made = dense::make(graph, request, &mut most, budget);
        let advice = match request.stalls {
            Some(wanted) if most > 0 && most < wanted => {
                format!("the most stalls reached were {most}, so ask for fewer, or add tiles")
            }
            _ => "try mines on about a third of the tiles, or a longer timeout".into(),
        };
        (made, advice)
    } else {
        let mut eraser = Eraser::new(graph, request);
        let made = eraser.make(budget);
        let advice = match eraser.was_too_easy {
            true => "those that it found were easier, so try a lower level or a longer timeout",
            false => "try fewer mines, fewer tiles or a longer timeout",
        };
        (made, advice.into())
    };
    made.map_err(|error| match error {
        Error::Timeout(cause) => Error::Timeout(format!(
            "no {} puzzle with {} on {} was found: {cause}; {advice}",
            request.logic.name(),
            counted(request.mines, "mine"),
            counted(graph.len(), "tile")
        )),
        other => other,
    })
}
