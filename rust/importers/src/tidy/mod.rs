//! Makes a tiling of a map or a drawing, whose figures need not fit together as plain polygons
//! must.
//!
//! Each figure is mended to one valid `footprint`. If those can be welded, the result is like any
//! other custom tiling. Otherwise `sort_out` drops the frames, duplicates and islands, and the weld
//! is tried again. If that fails too, the tiles stay `as_drawn`.

mod as_drawn;
mod footprint;
mod meeting;
mod roster;
mod sort_out;

use penrose_mines::{Budget, Error, Graph, Result, ensure};
use penrose_tilings::custom::as_drawn::check_extras;
use penrose_tilings::custom::outline::{Outline, radius};
use penrose_tilings::custom::tolerance::Tolerance;
use penrose_tilings::custom::uniform;
use penrose_tilings::plane::{Polygon, bounds, median};
use penrose_tilings::{Mesh, Tiling};

use crate::figure::{Figure, Medium};
use crate::geometry::contact::WorkLimit;
use as_drawn::as_drawn;
use footprint::{Footprints, mend};
use roster::{Fate, Roster};
use sort_out::{drop_plain_frames, sort_out};

/// Also gives the warnings about the figures that were left out.
pub fn tiling(
    figures: Vec<Figure>,
    medium: Medium,
    asked: Option<f64>,
    budget: &mut Budget,
) -> Result<(Tiling, Vec<String>)> {
    let points = figures.iter().map(Figure::points).sum();
    Tiling::check_memory_for(figures.len(), points)?;
    let work = &mut WorkLimit::new(points, budget);
    let (names, parts) = figures.into_iter().map(|it| (it.name, it.parts)).unzip();
    let mut roster = Roster::new(medium, names);
    let footprints = mend(parts, &mut roster, work)?;
    if medium.may_have_frames() {
        drop_plain_frames(&footprints, &mut roster);
    }
    let tiles = enough_tiles(&roster)?;
    let tolerance = tolerance(&footprints, &tiles, medium, asked)?;
    let (mut mesh, graph) = 'joined: {
        if let Some(welded) = weld(&footprints, &tiles, tolerance, work.budget)? {
            break 'joined welded;
        }
        let meetings = sort_out(&footprints, &mut roster, tolerance, work)?;
        let kept = enough_tiles(&roster)?;
        if kept != tiles
            && let Some(welded) = weld(&footprints, &kept, tolerance, work.budget)?
        {
            break 'joined welded;
        }
        as_drawn(&footprints, &roster, &meetings, work)?
    };
    mesh.extras.sources = roster.sources();
    check_extras(&mesh)?;
    Ok((Tiling::custom(mesh, graph), roster.warnings()))
}

fn enough_tiles(roster: &Roster) -> Result<Vec<usize>> {
    let tiles = roster.tiles();
    let (count, advice) = match roster.fates.contains(&Fate::Island) {
        _ if tiles.is_empty() => ("are none", ""),
        true => ("is only one", " (a larger tolerance closes gaps)"),
        false => ("is only one", ""),
    };
    ensure!(
        tiles.len() >= 2,
        "a tiling needs at least 2 {}s that have an area and touch, and there {count}{advice}{}",
        roster.medium.noun(),
        String::from_iter(roster.warnings().iter().map(|it| format!("; {it}")))
    );
    Ok(tiles)
}

fn tolerance(
    footprints: &Footprints,
    tiles: &[usize],
    medium: Medium,
    asked: Option<f64>,
) -> Result<f64> {
    let outlines: Vec<Outline> = tiles
        .iter()
        .map(|&tile| footprints[tile].outline().into())
        .collect();
    let usual = Tolerance::new(&outlines, asked)?;
    let fine = median(outlines.iter().map(|it| radius(it)).collect()) / 1000.0;
    Ok(match medium {
        // Neighbors on a map share their points, so a gap is more likely real than rounding.
        Medium::Map if asked.is_none() => usual.full.min(fine).max(usual.blur),
        // One tiny shape, or an outline that misses its own start, must not shrink the tolerance
        // for all.
        Medium::Drawing { noise } if asked.is_none() => usual.full.max(fine).max(noise),
        _ => usual.full,
    })
}

fn weld(
    footprints: &Footprints,
    tiles: &[usize],
    tolerance: f64,
    budget: &mut Budget,
) -> Result<Option<(Mesh, Graph)>> {
    let [low, high] = bounds(tiles.iter().flat_map(|&tile| footprints[tile].bounds));
    let area: f64 = tiles.iter().map(|&tile| footprints[tile].area).sum();
    // Tiles that overlap this much would take long to fail the weld.
    let is_heap = area > 2.0 * (high[0] - low[0]) * (high[1] - low[1]);
    if is_heap || tiles.iter().any(|&tile| footprints[tile].rings.len() > 1) {
        return Ok(None);
    }
    let polygons: Vec<Polygon> = tiles
        .iter()
        .map(|&tile| footprints[tile].outline().clone())
        .collect();
    match uniform::join(&polygons, Some(tolerance), budget) {
        Err(Error::Invalid(_)) => Ok(None),
        other => other,
    }
}
