//! A figure's largest part, made valid.

use penrose_mines::Result;
use penrose_tilings::custom::faults::MAX_CORNERS;
use penrose_tilings::custom::outline::{NOISE, drop_repeats, has_area, is_simple, perimeter};
use penrose_tilings::plane::{Point, Polygon, bounds, cross, length, minus, signed_area};

use crate::figure::PolygonWithHoles;
use crate::geometry::contact::{WorkLimit, is_tangled};
use crate::geometry::overlay::{area, difference};

pub struct Footprint {
    /// The outline, counter-clockwise, and then the holes, clockwise.
    pub rings: Vec<Polygon>,
    pub area: f64,
    /// The area with the holes.
    pub outer_area: f64,
    pub bounds: [Point; 2],
}

pub enum Mended {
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

    /// An upright one.
    pub fn is_rectangle(&self) -> bool {
        let [width, height] = minus(self.bounds[1], self.bounds[0]);
        self.outer_area > 0.999 * width * height
    }

    pub fn largest_of(parts: Vec<PolygonWithHoles>, work: &mut WorkLimit) -> Result<Mended> {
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
        // The first of equals.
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
        // Mending may add a few.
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
    drop_repeats(ring, |a, b| length(minus(a, b)) <= noise);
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
