//! How a footprint relates to a smaller one.

use penrose_mines::Result;
use penrose_tilings::custom::outline::radius;
use penrose_tilings::custom::point_index::bounds_within;
use penrose_tilings::plane::{edges, encloses};

use super::footprint::Footprint;
use super::gaps::Gaps;
use crate::geometry::contact::{WorkLimit, crossings, edges_in};
use crate::geometry::measures::area;
use crate::geometry::overlay::{Corners, Rule, overlay};

/// An overlay takes about this many steps of work for each corner.
const OVERLAY_STEPS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// They touch, or overlap by a sliver.
    Beside,
    /// The smaller lies across the other's outline, as a lake on a border does.
    Straddles,
    /// The smaller is within the other's outline, or nearly.
    Enclave,
    /// The smaller is in a hole of the other, and does not touch its edge.
    InHole,
    Duplicate,
    /// They overlap too much to be two tiles.
    Clash,
}

#[derive(Clone, Copy)]
pub struct Meeting {
    pub larger: usize,
    pub smaller: usize,
    pub relation: Relation,
    /// The share of the smaller that lies on the larger.
    pub share_on_top: f64,
}

impl Meeting {
    /// Whether the smaller covers enough of the larger to be seen doing so.
    pub fn hides(&self) -> bool {
        self.share_on_top > 1e-3
    }

    pub fn is_within(&self) -> bool {
        matches!(self.relation, Relation::Enclave | Relation::InHole)
    }
}

/// The relation, and the smaller's share on top. `None` if they are apart.
pub fn meet(
    larger: &Footprint,
    smaller: &Footprint,
    gaps: Gaps,
    work: &mut WorkLimit,
) -> Result<Option<(Relation, f64)>> {
    let corners = larger.corners() + smaller.corners();
    work.spend(corners)?;
    let tolerance = radius(smaller.outline()).clamp(gaps.least, gaps.widest);
    let [near, far] = [(larger, smaller), (smaller, larger)]
        .map(|(of, to)| edges_in(&of.rings, &bounds_within(2.0 * tolerance, &to.bounds)));
    let Some((_, touches)) = crossings(&near, &far, tolerance, 200 + 4 * corners, work)? else {
        return Ok(Some((Relation::Clash, 1.0)));
    };
    let holds = |ring: &[_]| encloses(edges(ring), smaller.outline()[0]);
    if !touches && !holds(larger.outline()) {
        return Ok(None);
    }
    let holes = &larger.rings[1..];
    if !touches && holes.iter().any(|hole| holds(hole)) {
        return Ok(Some((Relation::InHole, 0.0)));
    }
    let shared_with =
        |rings| area(&overlay(rings, Rule::Intersect, &smaller.rings, Corners::Rounded).concat());
    let shared = if touches || !holes.is_empty() {
        work.spend(OVERLAY_STEPS * corners)?;
        shared_with(&larger.rings)
    } else {
        smaller.area
    };
    let within = match holes {
        [] => shared,
        _ => shared_with(&larger.rings[..1]),
    };
    let (of_smaller, of_larger) = (shared / smaller.area, shared / larger.area);
    let is_much_smaller = smaller.outer_area <= larger.outer_area / 2.0;
    let relation = if of_smaller.min(of_larger) >= 0.95 {
        Relation::Duplicate
    } else if within / smaller.area >= if is_much_smaller { 0.75 } else { 0.98 } {
        Relation::Enclave
    } else if of_smaller <= 0.15 {
        Relation::Beside
    } else if of_larger <= 0.1 || is_much_smaller {
        Relation::Straddles
    } else {
        Relation::Clash
    };
    Ok(Some((relation, of_smaller)))
}
