//! How wide a gap is still a border, measured on the borders themselves.

use penrose_mines::{Budget, Result};
use penrose_tilings::custom::outline::{Outline, perimeter, radius};
use penrose_tilings::custom::point_index::bounds_within;
use penrose_tilings::custom::tolerance::Tolerance;
use penrose_tilings::plane::{approach, cross, distance, dot, edges, median, minus};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::footprint::Footprints;
use super::roster::Roster;
use crate::figure::Medium;
use crate::geometry::contact::WorkLimit;
use crate::geometry::measures::weighted_median;

#[derive(Clone, Copy)]
pub struct Gaps {
    /// What rounding explains, or the tolerance that was asked for.
    pub least: f64,
    /// The widest that is a border between tiles of a larger radius. It is at least `least`.
    pub widest: f64,
}

pub fn measure(
    footprints: &Footprints,
    roster: &mut Roster,
    asked: Option<f64>,
    budget: &mut Budget,
) -> Result<Gaps> {
    let tiles = roster.tiles();
    let outlines = tiles.iter().map(|&tile| footprints[tile].outline().into());
    let outlines: Vec<Outline> = outlines.collect();
    let usual = Tolerance::new(&outlines, asked)?;
    let fine = median(outlines.iter().map(|it| radius(it)).collect()) / 100.0;
    let (size, typical) = footprints.scale(&tiles);
    let (least, unseen) = match (roster.medium, asked) {
        // Neighbors on a map share their points, so a lone gap is more likely real than rounding.
        (Medium::Map, None) => (usual.full.min(fine / 10.0).max(usual.blur), 0.0),
        // A gap does not show if it is thinner than a pixel, or lies under the strokes.
        (Medium::Drawing { noise, pen }, None) => {
            (fine.max(noise), (size / 1000.0).max(pen).min(typical / 4.0))
        }
        _ => {
            return Ok(Gaps {
                least: usual.full,
                widest: usual.full,
            });
        }
    };
    let borders = borders(footprints, &tiles, 0.75 * typical, budget)?;
    let usual_gap = weighted_median(borders.clone());
    // Where tiles face each other only briefly, the gap is a strait.
    let is_hairline = |&&(gap, length): &&(f64, f64)| gap <= unseen && length > typical / 2.0;
    let hairlines = borders.iter().filter(is_hairline);
    let hairline = hairlines.map(|it| it.0).fold(0.0, f64::max);
    // Across a corner, tiles are farther apart than across a side: over three times if it is sharp.
    let mut needed = (3.0 * hairline).min(1.5 * unseen);
    if usual_gap > unseen.max(least) {
        needed = (3.5 * usual_gap).min(1.5 * usual_gap + typical / 2.0);
        let shown: f64 = format!("{needed:.1e}").parse().unwrap_or(needed);
        roster.notes.push(format!(
            "took gaps of up to {shown} for borders, as most borders are gaps; \
             set the tolerance to choose otherwise"
        ));
    }
    Ok(Gaps {
        least,
        widest: least.max(needed),
    })
}

/// The least width and the length of each border, where two tiles face each other within `reach`,
/// measured from evenly spaced points. There are none if most outlines face nothing.
fn borders(
    footprints: &Footprints,
    tiles: &[usize],
    reach: f64,
    budget: &mut Budget,
) -> Result<Vec<(f64, f64)>> {
    let (mut probes, mut lengths) = (Vec::new(), Vec::new());
    for &tile in tiles.iter().step_by(tiles.len().div_ceil(2000)) {
        let outline = footprints[tile].outline();
        let step = perimeter(outline) / (32_000 / tiles.len()).clamp(16, 200) as f64;
        let (mut next, reach) = (step / 3.0, reach.min(radius(outline)));
        for (a, b) in edges(outline) {
            let way = minus(b, a).map(|value| value / distance(a, b));
            while next < distance(a, b) {
                let at = [a[0] + next * way[0], a[1] + next * way[1]];
                let around = Rectangle::from_aabb(bounds_within(reach, &[at]));
                probes.push(GeomWithData::new(around, (at, lengths.len(), tile, way)));
                lengths.push(step);
                next += step;
            }
            next -= distance(a, b);
        }
    }
    let corners: usize = tiles.iter().map(|&tile| footprints[tile].corners()).sum();
    let work = &mut WorkLimit::new(10_000 + corners / 2, budget);
    let (probes, mut nearest) = (RTree::bulk_load(probes), vec![None; lengths.len()]);
    for &tile in tiles {
        for (a, b) in footprints[tile].rings.iter().flat_map(|ring| edges(ring)) {
            for probe in probes.locate_in_envelope_intersecting(AABB::from_corners(a, b)) {
                work.spend(1)?;
                let (at, index, owner, way) = probe.data;
                let (along, gap) = approach((a, b), at);
                // The two sides of a border run in opposite directions.
                if dot(way, minus(b, a)) < -0.9 * distance(a, b)
                    && (owner != tile && along > 0.0 && along < 1.0)
                    && gap < nearest[index].map_or(reach, |(_, gap, _)| gap)
                {
                    let is_open = cross(minus(b, a), minus(at, a)) < 0.0;
                    nearest[index] = Some(([owner, tile], gap, is_open));
                }
            }
        }
    }
    let found = nearest.iter().zip(&lengths);
    let mut found: Vec<_> = found.filter_map(|(it, &by)| Some(((*it)?, by))).collect();
    if found.iter().map(|it| it.1).sum::<f64>() < lengths.iter().sum::<f64>() / 5.0 {
        return Ok(Vec::new());
    }
    found.sort_by_key(|((pair, ..), _)| *pair);
    let borders = found.chunk_by(|a, b| a.0.0 == b.0.0).map(|own| {
        let gaps = own
            .iter()
            .map(|&((_, gap, is_open), _)| gap * f64::from(is_open));
        (
            gaps.fold(reach, f64::min),
            (own.len() - 1) as f64 * own[0].1,
        )
    });
    Ok(borders.collect())
}
