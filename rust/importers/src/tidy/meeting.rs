//! How a footprint relates to a smaller one.

use penrose_mines::Result;
use penrose_tilings::custom::point_index::bounds_within;
use penrose_tilings::plane::{edges, encloses};

use super::footprint::Footprint;
use crate::geometry::contact::{Contact, WorkLimit, contact, edges_in};
use crate::geometry::overlay::shared_area;

/// An overlay takes about this many steps of work for each corner.
const OVERLAY_STEPS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// They touch, or overlap by a sliver.
    Beside,
    /// The smaller lies across the other's outline, but takes little of its area.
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
    /// Whether the smaller covers enough of the larger to be seen doing so.
    pub hides: bool,
}

impl Meeting {
    pub fn is_within(&self) -> bool {
        matches!(self.relation, Relation::Enclave | Relation::InHole)
    }
}

/// The relation, and whether the smaller hides part of the larger. `None` if they are apart.
pub fn meet(
    larger: &Footprint,
    smaller: &Footprint,
    tolerance: f64,
    work: &mut WorkLimit,
) -> Result<Option<(Relation, bool)>> {
    let corners = larger.corners() + smaller.corners();
    work.spend(corners)?;
    let [near, far] = [(larger, smaller), (smaller, larger)]
        .map(|(of, to)| edges_in(&of.rings, &bounds_within(2.0 * tolerance, &to.bounds)));
    let touches = match contact(&near, &far, tolerance, 200 + 4 * corners, work)? {
        Contact::Tangled => return Ok(Some((Relation::Clash, true))),
        found => found == Contact::Touching,
    };
    let holds = |ring: &[_]| encloses(edges(ring), smaller.outline()[0]);
    if !touches && !holds(larger.outline()) {
        return Ok(None);
    }
    let holes = &larger.rings[1..];
    if !touches && holes.iter().any(|hole| holds(hole)) {
        return Ok(Some((Relation::InHole, false)));
    }
    let shared = if touches || !holes.is_empty() {
        work.spend(OVERLAY_STEPS * corners)?;
        shared_area(&larger.rings, &smaller.rings)
    } else {
        smaller.area
    };
    let within = match holes {
        [] => shared,
        _ => shared_area(&larger.rings[..1], &smaller.rings),
    };
    let (of_smaller, of_larger) = (shared / smaller.area, shared / larger.area);
    let is_much_smaller = smaller.outer_area <= larger.outer_area / 2.0;
    let relation = if of_smaller.min(of_larger) >= 0.95 {
        Relation::Duplicate
    } else if within / smaller.area >= if is_much_smaller { 0.75 } else { 0.98 } {
        Relation::Enclave
    } else if of_smaller <= 0.15 {
        Relation::Beside
    } else if of_larger <= 0.1 {
        Relation::Straddles
    } else {
        Relation::Clash
    };
    Ok(Some((relation, of_smaller.max(of_larger) > 1e-3)))
}
