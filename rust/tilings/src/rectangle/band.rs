//! The tiles around a board's core that are open to choice, and how tidy a choice of them is.

use rustc_hash::FxHashMap;

use super::frame::{Frame, Ideal};
use crate::disk::Disk;
use crate::survey::Survey;
use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

/// Costs are in millionths. Each of these weighs one ratio.
const WHOLE: i128 = 1_000_000;
/// The area of the bounding box, to that of the tiles.
const EMPTINESS: i128 = WHOLE;
/// The length of the rim, to that of the bounding box.
const RAGGEDNESS: i128 = WHOLE / 2;
/// What the rim would lose with each spike and notch, to the same.
const SPIKINESS: i128 = WHOLE;
/// The square of the error in the proportions.
const DISTORTION: i128 = 4 * WHOLE;
/// The square of the distance from the box's middle to the origin, in tiles.
const DRIFT: i128 = WHOLE / 10;
/// For a frame that leaves the count odd: that takes a spike or a notch on the mirror.
const ODDNESS: i64 = WHOLE as i64 / 25;

/// What lies across an edge.
#[derive(Clone, Copy, PartialEq)]
enum Across {
    Core,
    Member(u32),
    Outside,
}

struct Member {
    tile: Tile,
    reach: Frame,
    bounds: Frame,
    area: i128,
    /// With their lengths.
    edges: Vec<(Across, i64)>,
}

pub struct Band<'a> {
    survey: &'a Survey,
    /// Each is a tile, with its image if there is a mirror.
    groups: Vec<Vec<Tile>>,
    /// The same tiles, from the mirror outward.
    members: Vec<Member>,
    core_bounds: Frame,
    core_area: i128,
    core_tiles: usize,
    ideal: Ideal,
}

impl<'a> Band<'a> {
    pub fn new(survey: &'a Survey, core: &Disk<'_>, groups: Vec<Vec<Tile>>, ideal: Ideal) -> Self {
        let mut tiles = groups.concat();
        tiles.sort_by_cached_key(|&tile| Frame::reach(survey, tile).side);
        let edges_of = |tile| {
            let corners = survey.mesh.corners_of(tile).iter().copied();
            corners.clone().zip(corners.cycle().skip(1))
        };
        let owners: FxHashMap<_, _> = (0..)
            .zip(&tiles)
            .flat_map(|(member, &tile)| edges_of(tile).map(move |edge| (edge, member)))
            .collect();
        let measured = |(from, to): (u32, u32)| {
            let across = match owners.get(&(to, from)) {
                Some(&member) => Across::Member(member),
                None if core.has_rim_edge(to, from) => Across::Core,
                None => Across::Outside,
            };
            let [[ax, ay], [bx, by]] = [from, to].map(|end| survey.spots[end as usize].wide());
            (across, ((ax - bx).pow(2) + (ay - by).pow(2)).isqrt())
        };
        let area = |tile| {
            let cross = |(from, to): (u32, u32)| {
                let [[ax, ay], [bx, by]] = [from, to].map(|end| survey.spots[end as usize].wide());
                i128::from(ax * by - ay * bx)
            };
            edges_of(tile).map(cross).sum::<i128>() / 2
        };
        let member = |&tile| Member {
            tile,
            reach: Frame::reach(survey, tile),
            bounds: Frame::around(survey, tile),
            area: area(tile),
            edges: edges_of(tile).map(measured).collect(),
        };
        let core_bounds = core.tiles().map(|tile| Frame::around(survey, tile));
        Self {
            survey,
            groups,
            members: tiles.iter().map(member).collect(),
            core_bounds: core_bounds.fold(Frame::EMPTY, Frame::joined),
            core_area: core.tiles().map(area).sum(),
            core_tiles: core.len(),
            ideal,
        }
    }

    /// Frames that hold enough tiles, the most promising first.
    pub fn frames(&self, budget: &mut Budget) -> Result<Vec<Frame>> {
        let missing = self.ideal.tiles - self.core_tiles;
        let mut frames = Vec::new();
        for heights in self.ideal.heights() {
            budget.spend(self.members.len())?;
            frames.extend(self.narrowest(heights, missing));
        }
        frames.sort_unstable();
        frames.dedup();
        let mut judged = Vec::new();
        for frame in frames {
            budget.spend(self.members.len())?;
            let held = self.members.iter().filter(|it| frame.holds(it.reach));
            let is_odd = self.survey.mirror && (held.count() - missing) % 2 == 1;
            let cost = self.cost(|_, reach| frame.holds(reach));
            judged.push((cost + i64::from(is_odd) * ODDNESS, frame));
        }
        judged.sort_unstable();
        Ok(judged.into_iter().map(|(_, frame)| frame).collect())
    }

    /// The least frame around `missing` members or more, of those between a top and a bottom.
    fn narrowest(&self, [top, bottom]: [i64; 2], missing: usize) -> Option<Frame> {
        let strip = Frame {
            side: 0,
            top,
            bottom,
        };
        let reaches = self.members.iter().map(|member| member.reach);
        let between = reaches.filter(|&reach| strip.rise(reach) <= 0);
        let side = between.clone().nth(missing.checked_sub(1)?)?.side;
        let held = between.take_while(|reach| reach.side <= side);
        held.reduce(Frame::joined)
    }

    /// The groups in the frame, its corners last, and then the others, nearest first.
    pub fn in_order_for(&self, frame: Frame) -> Vec<&[Tile]> {
        let mut groups: Vec<&[Tile]> = self.groups.iter().map(Vec::as_slice).collect();
        groups.sort_by_cached_key(|group| {
            let reach = Frame::reach(self.survey, group[0]);
            (frame.overhang(reach).max(0), -frame.clearance(reach))
        });
        groups
    }

    /// What counts against the board of the core and the members that are `chosen`, each by its
    /// tile and its reach.
    pub fn cost(&self, chosen: impl Fn(Tile, Frame) -> bool) -> i64 {
        let members = self.members.iter();
        let is_in: Vec<bool> = members.map(|it| chosen(it.tile, it.reach)).collect();
        let (mut bounds, mut area) = (self.core_bounds, self.core_area);
        let (mut rim, mut spikes) = (0, 0);
        for (member, &is_member_in) in self.members.iter().zip(&is_in) {
            let mut gain = 0;
            for &(across, length) in &member.edges {
                let is_rim = is_member_in
                    != match across {
                        Across::Core => true,
                        Across::Member(other) => is_in[other as usize],
                        Across::Outside => false,
                    };
                gain += if is_rim { length } else { -length };
                // An edge between two members is seen from both.
                rim += length * i64::from(is_rim && (is_member_in || across == Across::Core));
            }
            spikes += gain.max(0);
            if is_member_in {
                bounds = bounds.joined(member.bounds);
                area += member.area;
            }
        }
        // A frame is judged by what will be left in it once it has lost its surplus.
        let count = self.core_tiles + is_in.iter().filter(|&&is_in| is_in).count();
        let area = area * self.ideal.tiles as i128 / count as i128;
        self.weigh(bounds, area, rim.into(), spikes.into()) as i64
    }

    fn weigh(&self, bounds: Frame, area: i128, rim: i128, spikes: i128) -> i128 {
        let [width, height] = [2 * bounds.side, bounds.top + bounds.bottom].map(i128::from);
        let [across, up] = self.ideal.proportions.map(i128::from);
        let (wide, tall) = (width * up, height * across);
        let tile_area = i128::from(self.ideal.unit).pow(2);
        EMPTINESS * width * height / area
            + (RAGGEDNESS * rim + SPIKINESS * spikes) / (2 * (width + height))
            + DISTORTION * (wide - tall).pow(2) / (wide * tall)
            + DRIFT * i128::from(bounds.top - bounds.bottom).pow(2) / (4 * tile_area)
    }
}
