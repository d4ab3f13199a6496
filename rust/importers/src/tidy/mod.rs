//! Makes a tiling of a map or a drawing, whose shapes need not fit together as plain polygons must.
//!
//! Where the tiles can be welded after all, the result is like any other custom tiling. Otherwise
//! they stay as drawn, and [`Extras`] say who neighbors whom and what shows of each.

mod footprint;
mod meeting;
mod roster;
mod sort_out;

use footprint::{Footprint, Mended, thin};
use meeting::Meeting;
use penrose_mines::graph::{Flaw, MAX_NEIGHBORS};
use penrose_mines::{Budget, Error, Graph, Result, Tile, ensure};
use penrose_tilings::custom::as_drawn::{MAX_VISIBLE_CORNERS, check_extras, graph_of, unwelded};
use penrose_tilings::custom::outline::{MAX_COORDINATE, Outline, drop_repeats, radius};
use penrose_tilings::custom::tolerance::Tolerance;
use penrose_tilings::custom::uniform;
use penrose_tilings::plane::{Polygon, bounds, median, signed_area};
use penrose_tilings::{Extras, Mesh, Tiling};
use roster::{Fate, Roster};
use sort_out::{Footprints, drop_plain_frames, sort_out};

use crate::figure::{Figure, Medium};
use crate::geometry::contact::WorkLimit;
use crate::geometry::overlay::difference;

pub fn tiling(
    figures: Vec<Figure>,
    medium: Medium,
    asked: Option<f64>,
    budget: &mut Budget,
) -> Result<(Tiling, Vec<String>)> {
    let points = figures.iter().map(Figure::points).sum();
    Tiling::check_memory_for(figures.len(), points)?;
    let work = &mut WorkLimit::new(points, budget);
    let (footprints, mut roster) = mend(figures, medium, work)?;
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

fn mend(
    figures: Vec<Figure>,
    medium: Medium,
    work: &mut WorkLimit,
) -> Result<(Footprints, Roster)> {
    let (names, all_parts): (Vec<_>, Vec<_>) =
        figures.into_iter().map(|it| (it.name, it.parts)).unzip();
    let fates = vec![Fate::Tile; names.len()];
    let (mut roster, mut footprints) = (
        Roster {
            medium,
            names,
            fates,
        },
        Vec::new(),
    );
    let mut farthest: f64 = 0.0;
    for (figure, parts) in all_parts.into_iter().enumerate() {
        for value in parts.iter().flatten().flat_map(|ring| ring.as_flattened()) {
            ensure!(
                value.abs() <= MAX_COORDINATE,
                "{} has the coordinate {value:e}; each must be finite and at most {MAX_COORDINATE:e} in size",
                roster.name(figure)
            );
            farthest = farthest.max(value.abs());
        }
        footprints.push(match Footprint::largest_of(parts, work)? {
            Mended::Valid(footprint) => Some(footprint),
            Mended::Empty => None,
            Mended::Tangled => {
                let name = roster.name(figure);
                return Err(Error::Invalid(format!(
                    "{name} crosses itself too often to be mended"
                )));
            }
        });
    }
    let is_wide =
        |footprint: &Footprint| radius(footprint.outline()) > 8.0 * f64::EPSILON * farthest;
    for (fate, footprint) in roster.fates.iter_mut().zip(&footprints) {
        if !footprint.as_ref().is_some_and(is_wide) {
            *fate = Fate::Empty;
        }
    }
    Ok((Footprints(footprints), roster))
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
        roster
            .warnings()
            .iter()
            .map(|it| format!("; {it}"))
            .collect::<String>()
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
        // One speck, or an outline that misses its own start, must not set it for all.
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
    // Welding a heap would take long to fail.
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

fn as_drawn(
    footprints: &Footprints,
    roster: &Roster,
    meetings: &[Meeting],
    work: &mut WorkLimit,
) -> Result<(Mesh, Graph)> {
    let figures = roster.tiles();
    let tile_of = |figure: usize| figures.partition_point(|&other| other < figure);
    let (mut pairs, mut above) = (Vec::new(), vec![Vec::new(); figures.len()]);
    for meeting in meetings {
        let [larger, smaller] = [meeting.larger, meeting.smaller].map(tile_of);
        pairs.push([larger.min(smaller) as Tile, larger.max(smaller) as Tile]);
        if meeting.hides {
            above[larger].push(meeting.smaller);
        }
    }
    pairs.sort_unstable();
    let graph = graph_of(&pairs, figures.len()).map_err(|flaw| match flaw {
        Flaw::Crowded(tile, count) => Error::Invalid(format!(
            "{} has {count} neighbors, and at most {MAX_NEIGHBORS} are allowed",
            roster.name(figures[tile as usize])
        )),
        other => other.into(),
    })?;
    let mut extras = Extras {
        neighbors: Some(pairs),
        ..Extras::default()
    };
    let mut outlines = Vec::new();
    for ((tile, &figure), above) in (0..).zip(&figures).zip(above) {
        let footprint = &footprints[figure];
        let too_fine = || {
            Error::Invalid(format!(
                "{} is too intricate for a tile",
                roster.name(figure)
            ))
        };
        let outline = footprint.tile_outline(work)?.ok_or_else(too_fine)?;
        if footprint.rings.len() > 1 || !above.is_empty() {
            let above = above
                .iter()
                .flat_map(|&other| footprints[other].rings.clone());
            let rings = visible(footprint, &outline, above.collect(), work)?;
            extras
                .visible
                .extend(rings.into_iter().map(|ring| (tile, ring)));
        }
        outlines.push(outline);
    }
    Ok((
        Mesh {
            extras,
            ..unwelded(&outlines, work.budget)?
        },
        graph,
    ))
}

/// The rings around what is left of a footprint, within the bounds of its tile's outline.
fn visible(
    footprint: &Footprint,
    outline: &Polygon,
    above: Vec<Polygon>,
    work: &mut WorkLimit,
) -> Result<Vec<Polygon>> {
    work.spend(footprint.corners() + above.iter().map(Vec::len).sum::<usize>())?;
    let mut rings: Vec<Polygon> = difference(&footprint.rings, &above)
        .into_iter()
        .flatten()
        .collect();
    // Hairlines remain along edges that all but coincide.
    let is_solid = |ring: &&Polygon| signed_area(ring) > 0.0;
    let widest = rings
        .iter()
        .filter(is_solid)
        .map(|ring| radius(ring))
        .fold(0.0, f64::max);
    rings.retain(|ring| !is_solid(&ring) || radius(ring) > widest / 100.0);
    thin(&mut rings, MAX_VISIBLE_CORNERS);
    let [low, high] = bounds(outline.iter().copied());
    for at in rings.iter_mut().flatten() {
        *at = [0, 1].map(|axis| at[axis].clamp(low[axis], high[axis]));
    }
    rings
        .iter_mut()
        .for_each(|ring| drop_repeats(ring, |a, b| a == b));
    rings.retain(|ring| ring.len() >= 3);
    Ok(rings)
}
