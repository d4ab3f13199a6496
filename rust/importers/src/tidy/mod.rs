//! Makes a tiling of a map or a drawing, whose figures need not fit together as plain polygons
//! must.
//!
//! Each figure is mended to one valid `footprint`. If those can be welded, the result is like any
//! other custom tiling. Otherwise `sort_out` drops the frames, dots, duplicates and islands, and the
//! weld is tried again. If that fails too, the tiles stay `as_drawn`.

mod as_drawn;
mod dots;
mod footprint;
mod gaps;
mod look;
mod meeting;
mod roster;
mod sort_out;

use penrose_mines::{Budget, Error, Graph, Result, ensure};
use penrose_tilings::custom::as_drawn::check_extras;
use penrose_tilings::custom::uniform;
use penrose_tilings::plane::{Polygon, bounds};
use penrose_tilings::{Mesh, Tiling};

use crate::figure::{Figure, Medium};
use crate::geometry::contact::WorkLimit;
use as_drawn::as_drawn;
use footprint::{Footprints, mend};
use roster::{Fate, Roster};
use sort_out::{drop_plain_frames, drop_specks, sort_out};

/// Also gives the warnings about the figures that were left out.
pub fn tiling(
    mut figures: Vec<Figure>,
    medium: Medium,
    notes: Vec<String>,
    asked: Option<f64>,
    budget: &mut Budget,
) -> Result<(Tiling, Vec<String>)> {
    let points = figures
        .iter()
        .flat_map(|it| &it.parts)
        .flatten()
        .map(Vec::len)
        .sum();
    Tiling::check_memory_for(figures.len(), points)?;
    let work = &mut WorkLimit::new(points, budget);
    let names = figures.iter_mut().map(|it| std::mem::take(&mut it.name));
    let mut roster = Roster::new(medium, names.collect(), notes);
    let footprints = mend(figures, &mut roster, work)?;
    if medium.is_drawing() {
        drop_plain_frames(&footprints, &mut roster);
        drop_specks(&footprints, &mut roster);
    }
    let tiles = enough_tiles(&roster)?;
    let gaps = gaps::measure(&footprints, &mut roster, asked, work.budget)?;
    // A weld moves corners, which would show across wider gaps.
    let (tolerance, may_weld) = (gaps.widest, gaps.widest <= 3.0 * gaps.least);
    let (mut mesh, graph) = 'joined: {
        if may_weld && let Some(welded) = weld(&footprints, &tiles, tolerance, work.budget)? {
            break 'joined welded;
        }
        let meetings = sort_out(&footprints, &mut roster, gaps, work)?;
        let kept = enough_tiles(&roster)?;
        if may_weld
            && kept != tiles
            && let Some(welded) = weld(&footprints, &kept, tolerance, work.budget)?
        {
            break 'joined welded;
        }
        as_drawn(&footprints, &roster, &meetings, work)?
    };
    let mut partial = roster.tiles();
    partial.retain(|&tile| footprints[tile].area < 0.9 * footprints[tile].area_of_all_parts);
    if !partial.is_empty() {
        let (list, noun) = (roster.list(&partial), medium.noun());
        roster.notes.push(format!(
            "left out all but the largest part of {list}; make each part a {noun} to keep it"
        ));
    }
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
