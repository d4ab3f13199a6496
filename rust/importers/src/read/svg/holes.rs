//! Tells which rings of a filled path are holes in others.

use penrose_mines::{Budget, Result};
use penrose_tilings::plane::{Point, Polygon, edges, encloses, signed_area};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use usvg::FillRule;

use super::limits::{MAX_MATCHES, at_most};
use crate::figure::PolygonWithHoles;
use crate::geometry::measures::bounds_of;

const SAMPLES: usize = 5;

/// Each ring is a shape's outline, unless the fill leaves it a hole in another's.
pub fn group_rings(
    rings: Vec<Polygon>,
    fill: Option<FillRule>,
    budget: &mut Budget,
) -> Result<Vec<PolygonWithHoles>> {
    let Some(rule) = fill.filter(|_| rings.len() > 1) else {
        return Ok(rings.into_iter().map(|ring| vec![ring]).collect());
    };
    let areas: Vec<f64> = rings.iter().map(|ring| signed_area(ring)).collect();
    let around = |ring: usize| AABB::from_points(&bounds_of(&rings[ring]));
    let boxed = |ring| GeomWithData::new(Rectangle::from_aabb(around(ring)), ring);
    let index = RTree::bulk_load((0..rings.len()).map(boxed).collect());
    // For each ring, the winding number just inside it and the smallest ring around it.
    let mut nests: Vec<_> = areas
        .iter()
        .map(|it| (it.signum() as i32, None::<usize>))
        .collect();
    let mut steps = 0;
    for outer in 0..rings.len() {
        for inner in index.locate_in_envelope(around(outer)).map(|it| it.data) {
            steps += rings[outer].len() * SAMPLES;
            at_most(steps, 4 * MAX_MATCHES, "steps of finding its holes")?;
            budget.spend(rings[outer].len())?;
            if areas[inner].abs() < 0.999 * areas[outer].abs()
                && is_within(&rings[inner], &rings[outer])
            {
                let (winding, host) = &mut nests[inner];
                *winding += areas[outer].signum() as i32;
                if host.is_none_or(|host| areas[outer].abs() < areas[host].abs()) {
                    *host = Some(outer);
                }
            }
        }
    }
    let is_painted = |turns: i32| turns % 2 != 0 || rule == FillRule::NonZero && turns != 0;
    let mut parts: Vec<PolygonWithHoles> = vec![Vec::new(); rings.len()];
    for (ring, (points, &(winding, host))) in rings.into_iter().zip(&nests).enumerate() {
        match host.filter(|&host| !is_painted(winding) && is_painted(nests[host].0)) {
            Some(host) => parts[host].push(points),
            None => parts[ring].insert(0, points),
        }
    }
    parts.retain(|part| !part.is_empty());
    Ok(parts)
}

/// Tests a few points just inside the inner ring, since its corners may lie on the outer one.
fn is_within(inner: &[Point], outer: &[Point]) -> bool {
    let inward = 1e-3 * signed_area(inner).signum();
    let is_inside = |sample: &usize| {
        let at = sample * inner.len() / SAMPLES;
        let (a, b) = (inner[at], inner[(at + 1) % inner.len()]);
        let point = [
            a[0].midpoint(b[0]) - inward * (b[1] - a[1]),
            a[1].midpoint(b[1]) + inward * (b[0] - a[0]),
        ];
        encloses(edges(outer), point)
    };
    (0..SAMPLES).filter(is_inside).count() > SAMPLES / 2
}
