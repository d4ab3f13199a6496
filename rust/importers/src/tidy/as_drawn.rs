//! For tiles that cannot be welded: lists their neighbors, and what shows of each.

use penrose_mines::graph::{Flaw, MAX_NEIGHBORS};
use penrose_mines::{Error, Graph, Result, Tile};
use penrose_tilings::custom::as_drawn::{MAX_VISIBLE_CORNERS, unwelded};
use penrose_tilings::custom::outline::{drop_repeats, radius};
use penrose_tilings::plane::{Polygon, signed_area};
use penrose_tilings::{Extras, Mesh};

use super::footprint::{Footprint, Footprints, thin};
use super::meeting::Meeting;
use super::roster::Roster;
use crate::geometry::contact::WorkLimit;
use crate::geometry::measures::bounds_of;
use crate::geometry::overlay::{Corners, Rule, overlay};

pub fn as_drawn(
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
        if meeting.hides() {
            above[larger].push(meeting.smaller);
        }
    }
    pairs.sort_unstable();
    let describe = |flaw| match flaw {
        Flaw::Crowded(tile, count) => Error::Invalid(format!(
            "{} has {count} neighbors, and at most {MAX_NEIGHBORS} are allowed",
            roster.name(figures[tile as usize])
        )),
        other => other.into(),
    };
    let graph = Graph::from_pairs(figures.len(), pairs.iter().copied(), describe, work.budget)?;
    let mut extras = Extras {
        neighbors: Some(pairs),
        ..Extras::default()
    };
    let mut outlines = Vec::new();
    for ((tile, &figure), above) in (0..).zip(&figures).zip(above) {
        let footprint = &footprints[figure];
        let Some(outline) = footprint.tile_outline(work)? else {
            return Err(roster.error(figure, "is too intricate for a tile"));
        };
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
    let mesh = unwelded(&outlines, work.budget)?;
    Ok((Mesh { extras, ..mesh }, graph))
}

/// The rings around what is left of a footprint, within the bounds of its tile's outline.
fn visible(
    footprint: &Footprint,
    outline: &Polygon,
    above: Vec<Polygon>,
    work: &mut WorkLimit,
) -> Result<Vec<Polygon>> {
    work.spend(footprint.corners() + above.iter().map(Vec::len).sum::<usize>())?;
    let mut rings = overlay(&footprint.rings, Rule::Difference, &above, Corners::Kept).concat();
    // Hairlines remain along edges that all but coincide.
    let is_solid = |ring: &&Polygon| signed_area(ring) > 0.0;
    let widest = rings
        .iter()
        .filter(is_solid)
        .map(|ring| radius(ring))
        .fold(0.0, f64::max);
    rings.retain(|ring| !is_solid(&ring) || radius(ring) > widest / 100.0);
    thin(&mut rings, MAX_VISIBLE_CORNERS);
    let [low, high] = bounds_of(outline);
    for at in rings.iter_mut().flatten() {
        *at = [0, 1].map(|axis| at[axis].clamp(low[axis], high[axis]));
    }
    rings
        .iter_mut()
        .for_each(|ring| drop_repeats(ring, |a, b| a == b));
    rings.retain(|ring| ring.len() >= 3);
    Ok(rings)
}
