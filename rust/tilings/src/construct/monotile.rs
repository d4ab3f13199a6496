//! The hat and the spectre of Smith, Myers, Kaplan and Goodman-Strauss.
//!
//! Both grow from two clusters: at first a single tile, and a pair. A chain of singles with one
//! pair among them is the next, larger single, and the same chain less one link is the next pair.
//! The clusters are not similar from generation to generation, so four key points say where the
//! links join.

use penrose_mines::Result;

use super::Construction;
use super::prototiles::Placer;
use super::region::Region;
use crate::geometry::exact::{Point, Real, Root3};
use crate::geometry::symmetry::Symmetry;

type Corner = Point<Root3>;

/// Counting the straight corner in the middle of the longest side, where neighbors can meet.
const CORNERS: usize = 14;
type Corners = [Corner; CORNERS];

/// Enough for the largest board.
const GENERATIONS: usize = 12;
/// Enough for it in any patch.
const PATCH_GENERATIONS: usize = 14;
/// Patches lie up to about 2,000 tiles from the origin.
const WANDER: i64 = 16_000;

/// The link that holds the origin at every generation. With most others, the clusters would grow to
/// one side only and leave the origin at their edge.
const CENTRAL_LINK: usize = 1;

/// Angles are in twelfths of a turn.
pub struct Monotile {
    /// The direction of each edge, counter-clockwise around the tile.
    headings: [u32; CORNERS],
    /// Whether the edges with an odd heading have length √3. All others have length 1.
    stretched: bool,
    /// The second tile of the first pair. Such tiles are a kind of their own.
    partner: fn(Corners) -> Corners,
    /// The corners that are the first key points.
    keys: [usize; 4],
    /// Each link after the first: its angle, its key point, and the one of the link before that
    /// it lies on.
    chain: &'static [(u32, usize, usize)],
    /// The next generation's key points, each as a link and a key point of it.
    next_keys: [(usize, usize); 4],
    /// The link that is a pair.
    pair: usize,
    /// The link that a pair lacks.
    gap: usize,
    /// Whether every other generation's chain is the mirror image.
    alternates: bool,
    patch: u64,
}

/// Tile(1, √3), by the rules for the clusters H8 and H7.
pub const HAT: Monotile = Monotile {
    headings: [0, 2, 11, 1, 4, 2, 5, 3, 6, 8, 8, 10, 7, 9],
    stretched: true,
    partner: |hat| {
        let mut reflected = hat.map(|corner| hat[0] + (corner - hat[8]).mirrored());
        reflected.reverse();
        reflected
    },
    keys: [1, 3, 9, 13],
    chain: &[
        (2, 2, 0),
        (4, 2, 0),
        (0, 1, 1),
        (8, 2, 2),
        (10, 2, 0),
        (0, 2, 0),
    ],
    next_keys: [(1, 3), (2, 0), (4, 3), (6, 0)],
    pair: 3,
    gap: 6,
    alternates: false,
    patch: 0,
};

/// Tile(1, 1). Its pair is known as the mystic.
pub const SPECTRE: Monotile = Monotile {
    headings: [0, 10, 1, 3, 0, 2, 5, 7, 4, 6, 6, 8, 11, 9],
    stretched: false,
    partner: |spectre| spectre.map(|corner| spectre[8] + (corner - spectre[0]) * Point::unit(1)),
    keys: [3, 5, 7, 11],
    chain: &[
        (2, 1, 3),
        (2, 0, 2),
        (4, 1, 3),
        (6, 1, 3),
        (6, 0, 2),
        (8, 1, 3),
        (4, 3, 3),
    ],
    next_keys: [(6, 2), (5, 1), (3, 2), (0, 1)],
    pair: 7,
    gap: 2,
    alternates: true,
    patch: 0,
};

const ANGLES: usize = Root3::TURN as usize;

/// A rotation about the origin, then a shift.
#[derive(Clone, Copy)]
struct Pose {
    angle: u32,
    shift: Corner,
}

impl Pose {
    fn turned(angle: u32) -> Self {
        Self {
            angle: angle % Root3::TURN,
            shift: Point::origin(),
        }
    }

    fn apply(self, point: Corner) -> Corner {
        Point::unit(self.angle) * point + self.shift
    }

    fn after(self, first: Self) -> Self {
        Self {
            shift: self.apply(first.shift),
            ..Self::turned(self.angle + first.angle)
        }
    }

    fn inverse(self) -> Self {
        let back = Self::turned(Root3::TURN - self.angle);
        Self {
            shift: back.apply(self.shift).scaled(-1),
            ..back
        }
    }

    /// After each rotation in turn.
    fn at_every_angle(self) -> [Self; ANGLES] {
        let mut next = self;
        std::array::from_fn(|_| {
            let pose = next;
            next = Self::turned(1).after(pose);
            pose
        })
    }
}

struct Generation {
    /// Where the clusters of the generation below go, for each angle of this one. The lowest
    /// generation has none.
    links: Vec<[Pose; ANGLES]>,
    /// Both clusters lie within this distance of the origin.
    reach: f64,
}

fn farthest(points: impl Iterator<Item = Corner>) -> f64 {
    let distances = points
        .map(|point| point.approximate())
        .map(|[x, y]| x.hypot(y));
    distances.fold(0.0, f64::max)
}

impl Monotile {
    pub fn at(self, patch: u64) -> Self {
        Self { patch, ..self }
    }

    fn edge_length(&self, heading: u32) -> Root3 {
        if self.stretched && heading % 2 == 1 {
            Root3::THETA
        } else {
            1.into()
        }
    }

    /// The tile, enlarged so that the mean of its corners can be the origin.
    fn outline(&self) -> Corners {
        let mut end = Point::origin();
        let corners = self.headings.map(|heading| {
            let start = end;
            let length = self.edge_length(heading);
            end = start + Point::unit(heading).scaled(length);
            start
        });
        let total: Corner = corners.into_iter().sum();
        corners.map(|corner| corner.scaled(CORNERS as i64) - total)
    }

    /// Lays out one chain, with its central link left in place.
    fn links(&self, keys: [Corner; 4], mirrored: bool) -> Vec<Pose> {
        let mut links = vec![Pose::turned(0)];
        for (before, &(angle, key, onto)) in self.chain.iter().enumerate() {
            let mut link = Pose::turned(if mirrored { Root3::TURN - angle } else { angle });
            link.shift = links[before].apply(keys[onto]) - link.apply(keys[key]);
            links.push(link);
        }
        let back = links[CENTRAL_LINK].inverse();
        links.into_iter().map(|link| back.after(link)).collect()
    }

    /// From the tiles upward.
    fn generations(&self, tiles: &[Corners; 2]) -> Vec<Generation> {
        let mut keys = self.keys.map(|corner| tiles[0][corner]);
        let mut reach = farthest(tiles.as_flattened().iter().copied());
        let mut generations = vec![Generation {
            links: Vec::new(),
            reach,
        }];
        let count = if self.patch == 0 {
            GENERATIONS
        } else {
            PATCH_GENERATIONS
        };
        for generation in 0..count {
            let links = self.links(keys, self.alternates && generation % 2 == 1);
            keys = self
                .next_keys
                .map(|(link, key)| links[link].apply(keys[key]));
            reach += farthest(links.iter().map(|link| link.shift));
            let links = links.into_iter().map(Pose::at_every_angle).collect();
            generations.push(Generation { links, reach });
        }
        generations
    }

    /// Gives the pose of each lowest cluster near the region, and whether it is a pair.
    fn descend(
        &self,
        generations: &[Generation],
        (pose, is_pair): (Pose, bool),
        region: &Region,
        found: &mut impl FnMut(Pose, bool) -> Result<()>,
    ) -> Result<()> {
        let Some((generation, below)) = generations.split_last() else {
            return Ok(());
        };
        if !region.is_near(pose.shift.approximate(), generation.reach) {
            return Ok(());
        }
        if below.is_empty() {
            return found(pose, is_pair);
        }
        for (index, link) in generation.links.iter().enumerate() {
            if !(is_pair && index == self.gap) {
                let mut part = link[pose.angle as usize];
                part.shift = part.shift + pose.shift;
                self.descend(below, (part, index == self.pair), region, found)?;
            }
        }
        Ok(())
    }
}

impl Construction for Monotile {
    type Ring = Root3;
    const CORNER_MULTIPLE: usize = CORNERS;

    fn symmetry(&self) -> Symmetry {
        Symmetry::NONE
    }

    fn mean_area(&self) -> f64 {
        let (long, root) = (self.edge_length(1).approximate(), 3f64.sqrt());
        (2.0 * root + 3.0 * long + root * long * long) * (CORNERS * CORNERS) as f64
    }

    fn tiles(&self, region: &Region, placer: &mut Placer<Self::Ring>) -> Result<()> {
        let tile = self.outline();
        let outlines = [tile, (self.partner)(tile)];
        let generations = self.generations(&outlines);
        let shift = Point::origin() - Point::of_patch(self.patch, WANDER);
        let top = (Pose { angle: 0, shift }, false);
        let mut prototiles = [[None; ANGLES]; 2];
        self.descend(&generations, top, region, &mut |pose, is_pair| {
            for kind in 0..1 + usize::from(is_pair) {
                let prototile = prototiles[kind][pose.angle as usize].get_or_insert_with(|| {
                    let rotation = Point::unit(pose.angle);
                    placer.prototile(kind as u8, &outlines[kind].map(|at| rotation * at))
                });
                placer.place(*prototile, pose.shift)?;
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The longest board reaches 2,050 tiles from its middle, and a patch lies up to 2,150 from the
    /// origin. A cluster has no holes, so it is enough to look along a circle well beyond that.
    #[test]
    fn the_top_cluster_has_room_for_every_board() {
        for (patch, radius) in [(0, 3000.0), (1, 8000.0)] {
            for monotile in [HAT.at(patch), SPECTRE.at(patch)] {
                let tile = monotile.outline();
                let generations = monotile.generations(&[tile, (monotile.partner)(tile)]);
                let side = monotile.mean_area().sqrt();
                let region = Region::slice(side, Symmetry::NONE);
                for degrees in 0..360 {
                    let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
                    let [up, left] = [sine, cosine].map(|v| (v * radius * side) as i64);
                    let shift = Point::unit(0).scaled(up) + Point::unit(3).scaled(left);
                    let top = (Pose { angle: 0, shift }, false);
                    let mut is_covered = false;
                    let mut note = |_, _| {
                        is_covered = true;
                        Ok(())
                    };
                    monotile
                        .descend(&generations, top, &region, &mut note)
                        .unwrap();
                    assert!(is_covered, "patch {patch}, at {degrees} degrees");
                }
            }
        }
    }
}
