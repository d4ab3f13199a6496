//! A figure's footprint is its largest part, mended so that it does not cross itself.

use super::roster::{Fate, Roster};
use penrose_mines::{Result, ensure};
use penrose_tilings::custom::faults::MAX_CORNERS;
use penrose_tilings::custom::outline::{
    MAX_COORDINATE, NOISE, drop_repeats, has_area, is_simple, perimeter, radius,
};
use penrose_tilings::plane::{Point, Polygon, bounds, cross, distance, minus, signed_area};

use crate::figure::PolygonWithHoles;
use crate::geometry::contact::{WorkLimit, is_tangled};
use crate::geometry::overlay::{area, difference};

pub struct Footprint {
    /// The outline, counter-clockwise, and then the holes, clockwise.
    pub rings: Vec<Polygon>,
    pub area: f64,
    /// The area within the outline, holes included.
    pub outer_area: f64,
    pub bounds: [Point; 2],
}

/// The footprints by figure. Every figure that is still a tile has one.
pub struct Footprints(Vec<Option<Footprint>>);

impl std::ops::Index<usize> for Footprints {
    type Output = Footprint;

    fn index(&self, figure: usize) -> &Footprint {
        self.0[figure].as_ref().expect("a tile has a footprint")
    }
}

/// Finds each figure's footprint, and marks in the roster those that have none.
pub fn mend(
    figures: Vec<Vec<PolygonWithHoles>>,
    roster: &mut Roster,
    work: &mut WorkLimit,
) -> Result<Footprints> {
    let (mut footprints, mut farthest) = (Vec::new(), 0f64);
    for (figure, parts) in figures.into_iter().enumerate() {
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
                return Err(roster.error(figure, "crosses itself too often to be mended"));
            }
        });
    }
    let is_wide = |it: &Footprint| radius(it.outline()) > 8.0 * f64::EPSILON * farthest;
    for (fate, footprint) in roster.fates.iter_mut().zip(&footprints) {
        if !footprint.as_ref().is_some_and(is_wide) {
            *fate = Fate::Empty;
        }
    }
    Ok(Footprints(footprints))
}

enum Mended {
    Valid(Footprint),
    Empty,
    Tangled,
}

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

    fn largest_of(parts: Vec<PolygonWithHoles>, work: &mut WorkLimit) -> Result<Mended> {
        let mut valid = Vec::new();
        for mut rings in parts {
            work.spend(1 + rings.iter().map(Vec::len).sum::<usize>())?;
            for (index, ring) in rings.iter_mut().enumerate() {
                orient(ring, index == 0);
            }
            if rings.first().is_none_or(|outline| outline.len() < 3) {
                continue;
            }
            rings.retain(|ring| ring.len() >= 3);
            if rings.len() == 1 && is_simple(&rings[0], work.budget)? {
                valid.push(rings);
                continue;
            }
            if is_tangled(&rings, work)? {
                return Ok(Mended::Tangled);
            }
            let mut pieces = difference(&rings[..1], &rings[1..]);
            // The overlay starts a ring where it likes, and a sound outline should stay as given.
            if let [piece] = &mut pieces[..]
                && let Some(start) = piece[0].iter().position(|&at| at == rings[0][0])
            {
                piece[0].rotate_left(start);
            }
            valid.extend(pieces);
        }
        // The sort is stable, so the first of equal parts wins.
        valid.sort_by(|a, b| area(b).total_cmp(&area(a)));
        for rings in valid {
            if has_area(&rings[0]) && is_simple(&rings[0], work.budget)? {
                return Ok(Mended::Valid(Self {
                    area: area(&rings),
                    outer_area: signed_area(&rings[0]),
                    bounds: bounds(rings[0].iter().copied()),
                    rings,
                }));
            }
        }
        Ok(Mended::Empty)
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
        Ok(match Self::largest_of(vec![rings], work)? {
            Mended::Valid(thinned) => thinned.rings.into_iter().next(),
            _ => None,
        })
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
