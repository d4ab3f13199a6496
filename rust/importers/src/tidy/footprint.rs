//! A figure's footprint is its largest visible part, mended so that it does not cross itself.

use super::look::Look;
use super::roster::{Fate, Roster};
use penrose_mines::{Result, ensure};
use penrose_tilings::custom::faults::MAX_CORNERS;
use penrose_tilings::custom::outline::{
    MAX_COORDINATE, NOISE, drop_repeats, has_area, is_simple, perimeter, radius,
};
use penrose_tilings::plane::{Point, Polygon, bounds, cross, distance, minus, signed_area};

use crate::figure::{Figure, PolygonWithHoles};
use crate::geometry::contact::{WorkLimit, is_tangled};
use crate::geometry::measures::{area, bounds_of, diagonal, holds, typical_radius};
use crate::geometry::overlay::{Corners, Rule, overlay};

pub struct Footprint {
    /// The outline, counter-clockwise, and then the holes, clockwise.
    pub rings: Vec<Polygon>,
    pub area: f64,
    /// The area within the outline, holes included.
    pub outer_area: f64,
    pub area_of_all_parts: f64,
    pub bounds: [Point; 2],
    pub look: Look,
}

/// The footprints by figure. Every figure that is still a tile has one.
pub struct Footprints(Vec<Option<Footprint>>);

impl std::ops::Index<usize> for Footprints {
    type Output = Footprint;

    fn index(&self, figure: usize) -> &Footprint {
        self.0[figure].as_ref().expect("a tile has a footprint")
    }
}

impl Footprints {
    /// The size of the picture that these tiles make, and their typical radius.
    pub fn scale(&self, tiles: &[usize]) -> (f64, f64) {
        let size = diagonal(bounds(tiles.iter().flat_map(|&tile| self[tile].bounds)));
        (
            size,
            typical_radius(tiles.iter().map(|&it| self[it].outline())),
        )
    }
}

/// Finds each figure's footprint, and marks in the roster those that have none.
pub fn mend(figures: Vec<Figure>, roster: &mut Roster, work: &mut WorkLimit) -> Result<Footprints> {
    let (mut footprints, mut farthest) = (Vec::new(), 0f64);
    for (figure, given) in figures.into_iter().enumerate() {
        for value in given
            .parts
            .iter()
            .flatten()
            .flat_map(|ring| ring.as_flattened())
        {
            ensure!(
                value.abs() <= MAX_COORDINATE,
                "{} has the coordinate {value:e}; each must be finite and at most {MAX_COORDINATE:e} in size",
                roster.name(figure)
            );
            farthest = farthest.max(value.abs());
        }
        let mended = Footprint::of(given, work)?;
        roster.fates[figure] = match mended {
            Ok(_) => Fate::Tile,
            Err(Some(fate)) => fate,
            Err(None) => return Err(roster.error(figure, "crosses itself too often to be mended")),
        };
        footprints.push(mended.ok());
    }
    let is_thin = |it: &Footprint| radius(it.outline()) <= 8.0 * f64::EPSILON * farthest;
    for (fate, footprint) in roster.fates.iter_mut().zip(&footprints) {
        if footprint.as_ref().is_some_and(is_thin) {
            *fate = Fate::Empty;
        }
    }
    Ok(Footprints(footprints))
}

/// The error says why there is no footprint, and is `None` if the figure is too tangled to tell.
type Mended = std::result::Result<Footprint, Option<Fate>>;

impl Footprint {
    pub fn outline(&self) -> &Polygon {
        &self.rings[0]
    }

    pub fn corners(&self) -> usize {
        self.rings.iter().map(Vec::len).sum()
    }

    /// Whether it is an upright rectangle.
    pub fn is_rectangle(&self) -> bool {
        let [width, height] = minus(self.bounds[1], self.bounds[0]);
        self.outer_area > 0.999 * width * height
    }

    /// All the rings are painted together, so parts that share a side become one, and a ring that
    /// is given as a hole but lies outside becomes a part.
    fn of(figure: Figure, work: &mut WorkLimit) -> Result<Mended> {
        let mut rings = Vec::new();
        for (index, mut ring) in figure.parts.into_iter().flat_map(|it| (0..).zip(it)) {
            work.spend(1 + ring.len())?;
            orient(&mut ring, index == 0);
            rings.extend((ring.len() >= 3).then_some(ring));
        }
        if rings.is_empty() {
            return Ok(Err(Some(Fate::Empty)));
        }
        let around = bounds(rings.iter().flatten().copied());
        let window = figure.window.filter(|&it| !holds(it, around, 1e-4));
        let look = Look::of(&rings[0], figure.fill);
        let new = |rings: PolygonWithHoles, area_of_all_parts| Self {
            area: area(&rings),
            outer_area: signed_area(&rings[0]),
            area_of_all_parts,
            bounds: bounds_of(&rings[0]),
            look,
            rings,
        };
        let is_valid = |ring: &Polygon, work: &mut WorkLimit| -> Result<bool> {
            Ok(signed_area(ring) > 0.0 && has_area(ring) && is_simple(ring, work.budget)?)
        };
        if rings.len() == 1 && window.is_none() && is_valid(&rings[0], work)? {
            return Ok(Ok(new(rings, 0.0)));
        }
        if is_tangled(&rings, work)? {
            return Ok(Err(None));
        }
        let (rule, clip, unseen) = match window {
            Some([[a, b], [c, d]]) => (
                Rule::Intersect,
                vec![vec![[a, b], [c, b], [c, d], [a, d]]],
                Fate::Outside,
            ),
            None => (Rule::Subject, Vec::new(), Fate::Empty),
        };
        for corners in [Corners::Kept, Corners::Rounded] {
            let parts = overlay(&rings, rule, &clip, corners);
            let total: f64 = parts.iter().map(area).sum();
            // A region's stray speck on the page does not make the region show.
            if rings.len() > 1 && window.is_some() && total < 1e-3 * area(&rings) {
                break;
            }
            let largest = parts.into_iter().max_by(|a, b| area(a).total_cmp(&area(b)));
            if let Some(mut part) = largest
                && is_valid(&part[0], work)?
            {
                // The overlay starts a ring where it likes, and a sound outline should stay as given.
                let start = part[0].iter().position(|&at| at == rings[0][0]);
                part[0].rotate_left(start.unwrap_or(0));
                return Ok(Ok(new(part, total)));
            }
        }
        Ok(Err(Some(unseen)))
    }

    /// The outline, with no more corners than a tile may have. `None` if thinning spoils it.
    pub fn tile_outline(&self, work: &mut WorkLimit) -> Result<Option<Polygon>> {
        let mut rings = self.rings[..1].to_vec();
        if rings[0].len() <= MAX_CORNERS {
            return Ok(rings.pop());
        }
        work.spend(rings[0].len())?;
        // Mending may add a few corners.
        thin(&mut rings, MAX_CORNERS * 9 / 10);
        let figure = Figure {
            parts: vec![rings],
            ..Figure::default()
        };
        Ok(Self::of(figure, work)?.ok().map(|it| it.outline().clone()))
    }
}

fn orient(ring: &mut Polygon, is_outline: bool) {
    // Zero has two signs, and corners are matched by their bits.
    ring.as_flattened_mut().iter_mut().for_each(|v| *v += 0.0);
    let noise = NOISE * perimeter(ring);
    drop_repeats(ring, |a, b| distance(a, b) <= noise);
    if ring.len() >= 3 && (signed_area(ring) < 0.0) == is_outline {
        ring[1..].reverse();
    }
}

/// Drops the corners that cut off the least area, a share at a time, until at most `most` are left.
pub fn thin(rings: &mut Vec<Polygon>, most: usize) {
    let weight = |ring: &[Point], at: usize| {
        let [before, after] = [ring.len() - 1, 1].map(|step| ring[(at + step) % ring.len()]);
        cross(minus(before, ring[at]), minus(after, ring[at])).abs()
    };
    loop {
        let mut weights: Vec<f64> = Vec::new();
        for ring in rings.iter() {
            weights.extend((0..ring.len()).map(|at| weight(ring, at)));
        }
        if weights.len() <= most {
            return;
        }
        let share = (weights.len() - most).min(weights.len() / 4);
        let slight = *weights.select_nth_unstable_by(share, f64::total_cmp).1;
        for ring in rings.iter_mut() {
            // Never two in a row, since each one's weight counts on the other.
            let mut dropped = false;
            let is_kept = |&at: &usize| {
                dropped = !dropped && weight(ring, at) <= slight;
                !dropped
            };
            *ring = (0..ring.len()).filter(is_kept).map(|at| ring[at]).collect();
        }
        rings.retain(|ring| ring.len() >= 3);
    }
}
