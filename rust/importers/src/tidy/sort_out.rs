//! Finds which footprints touch, and leaves out frames, dots, duplicates, covered figures and islands.

use penrose_mines::graph::MAX_NEIGHBORS;
use penrose_mines::{Error, Result, ensure};
use penrose_tilings::custom::outline::radius;
use penrose_tilings::custom::point_index::bounds_within;
use penrose_tilings::plane::{Polygon, bounds};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use super::dots::{dots_on, stamped};
use super::footprint::{Footprint, Footprints};
use super::gaps::Gaps;
use super::meeting::{Meeting, Relation, meet};
use super::roster::{Fate, Roster};
use crate::geometry::contact::{WorkLimit, is_tangled, too_many_overlaps};
use crate::geometry::measures::area;
use crate::geometry::overlay::{Corners, Rule, overlay};

/// Leaves out the upright rectangles around everything, which their bounds alone give away.
pub fn drop_plain_frames(footprints: &Footprints, roster: &mut Roster) {
    const MOST_FRAMES: usize = 8;
    for _ in 0..MOST_FRAMES {
        let tiles = roster.tiles();
        let all = bounds(tiles.iter().flat_map(|&tile| footprints[tile].bounds));
        let is_frame =
            |&&tile: &&usize| footprints[tile].bounds == all && footprints[tile].is_rectangle();
        match tiles.iter().find(is_frame) {
            Some(&frame) if tiles.len() > 2 => roster.fates[frame] = Fate::Frame,
            _ => return,
        }
    }
}

/// Leaves out the shapes that are far thinner than a pixel, and than the tiles around them.
pub fn drop_specks(footprints: &Footprints, roster: &mut Roster) {
    let (size, typical) = footprints.scale(&roster.tiles());
    for tile in roster.tiles() {
        if radius(footprints[tile].outline()) < (size / 10_000.0).min(typical / 100.0) {
            roster.fates[tile] = Fate::Speck;
        }
    }
}

/// Sets each figure's fate, from the largest down, and returns the meetings of those that stay
/// tiles.
pub fn sort_out(
    footprints: &Footprints,
    roster: &mut Roster,
    gaps: Gaps,
    work: &mut WorkLimit,
) -> Result<Vec<Meeting>> {
    let mut order = roster.tiles();
    let is_drawing = roster.medium.is_drawing();
    let stamped = stamped(footprints, if is_drawing { &order } else { &[] });
    let size = |&figure: &usize| footprints[figure].outer_area;
    order.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let boxes = order.iter().enumerate().map(|(rank, &figure)| {
        let [low, high] = footprints[figure].bounds;
        GeomWithData::new(Rectangle::from_corners(low, high), rank)
    });
    let index = RTree::bulk_load(boxes.collect());
    let (mut meetings, mut is_met) = (Vec::new(), vec![false; roster.fates.len()]);
    // A limit on the meetings of figures that are left out. It allows several frames, or layers of
    // outlines, over all the tiles.
    let mut spare_meetings = 10_000 + 8 * order.len();
    for (rank, &larger) in order.iter().enumerate() {
        if !roster.is_tile(larger) {
            continue;
        }
        let (mut own, mut clashes) = (Vec::new(), 0);
        let window = bounds_within(2.0 * gaps.widest, &footprints[larger].bounds);
        for near in index.locate_in_envelope_intersecting(window) {
            work.spend(1)?;
            let smaller = order[near.data];
            if near.data > rank
                && roster.is_tile(smaller)
                && let Some((relation, share_on_top)) =
                    meet(&footprints[larger], &footprints[smaller], gaps, work)?
            {
                own.push(Meeting {
                    larger,
                    smaller,
                    relation,
                    share_on_top,
                });
                // Each clash covers a tenth of the area, so even a frame has only a few.
                clashes += usize::from(relation == Relation::Clash);
                if clashes > MAX_NEIGHBORS {
                    check_clashes(&own, roster)?;
                }
            }
        }
        own.sort_by_key(|meeting| meeting.smaller);
        let copies = own.extract_if(.., |meeting| meeting.relation == Relation::Duplicate);
        let copies: Vec<usize> = copies.map(|meeting| meeting.smaller).collect();
        let fate = if is_drawing && is_frame(larger, &own, footprints, is_met[larger]) {
            Fate::Frame
        } else if copies.first().is_some_and(|&copy| copy < larger) {
            Fate::Duplicate
        } else if is_covered(larger, &own, footprints, work)? {
            Fate::Covered
        } else {
            Fate::Tile
        };
        roster.fates[larger] = fate;
        if fate == Fate::Tile {
            let dots = dots_on(&footprints[larger], &own, footprints, &stamped);
            dots.iter().for_each(|&dot| roster.fates[dot] = Fate::Dot);
            own.retain(|meeting| !dots.contains(&meeting.smaller));
            // Some neighbors may yet be left out, so only a count far over the limit is refused here.
            ensure!(
                own.iter()
                    .filter(|it| it.relation != Relation::InHole)
                    .count()
                    <= 4 * MAX_NEIGHBORS,
                "{} has too many neighbors: at most {MAX_NEIGHBORS} are allowed",
                roster.name(larger)
            );
            copies
                .iter()
                .for_each(|&copy| roster.fates[copy] = Fate::Duplicate);
            own.iter()
                .for_each(|meeting| is_met[meeting.smaller] = true);
            meetings.extend(own);
        } else {
            spare_meetings = spare_meetings
                .checked_sub(own.len())
                .ok_or_else(too_many_overlaps)?;
        }
    }
    meetings.retain(|meeting| roster.is_tile(meeting.smaller));
    let pieces = link_across_holes(&mut meetings, roster.fates.len());
    drop_islands(pieces, roster);
    meetings.retain(|meeting| roster.is_tile(meeting.smaller));
    check_clashes(&meetings, roster)?;
    Ok(meetings)
}

/// A frame has nothing beside it, unless it is a box drawn over the tiles, which cuts through some.
fn is_frame(figure: usize, own: &[Meeting], footprints: &Footprints, meets_larger: bool) -> bool {
    let held = own.iter().filter(|meeting| meeting.is_within()).count();
    let is_beside = |it: &&Meeting| it.relation == Relation::Beside;
    let beside = own.iter().filter(is_beside).count();
    let cut = own.len() - held - beside;
    let above = own
        .iter()
        .map(|it| it.share_on_top * footprints[it.smaller].area);
    let is_box =
        footprints[figure].is_rectangle() && 2.0 * above.sum::<f64>() > footprints[figure].area;
    held >= 2 && (beside == 0 && !meets_larger || cut >= 2 && is_box)
}

fn is_covered(
    figure: usize,
    own: &[Meeting],
    footprints: &Footprints,
    work: &mut WorkLimit,
) -> Result<bool> {
    let footprint = &footprints[figure];
    let above = own.iter().filter(|meeting| meeting.hides());
    let above: Vec<&Footprint> = above.map(|meeting| &footprints[meeting.smaller]).collect();
    let nearly_all = 0.98 * footprint.area;
    if above.iter().map(|it| it.area).sum::<f64>() < nearly_all {
        return Ok(false);
    }
    let cutouts: Vec<Polygon> = above.iter().flat_map(|it| it.rings.clone()).collect();
    // Those above are not yet known to be tiles, and many crossings would take long to overlay.
    if is_tangled(&cutouts, work)? {
        return Ok(false);
    }
    let left = area(
        &overlay(
            &footprint.rings,
            Rule::Difference,
            &cutouts,
            Corners::Rounded,
        )
        .concat(),
    );
    Ok(footprint.area - left >= nearly_all)
}

fn check_clashes(meetings: &[Meeting], roster: &Roster) -> Result<()> {
    match meetings.iter().find(|it| it.relation == Relation::Clash) {
        None => Ok(()),
        Some(clash) => Err(Error::Invalid(format!(
            "{} overlaps {} by more than a sliver, and neither is inside the other",
            roster.name(clash.larger.max(clash.smaller)),
            roster.name(clash.larger.min(clash.smaller))
        ))),
    }
}

/// Makes a footprint in a hole the neighbor of the one around it, if nothing else connects them.
/// Returns the connected pieces.
fn link_across_holes(meetings: &mut Vec<Meeting>, figures: usize) -> Pieces {
    let mut pieces = Pieces((0..figures).collect());
    let mut in_holes: Vec<Meeting> = meetings
        .extract_if(.., |it| it.relation == Relation::InHole)
        .collect();
    meetings.iter().for_each(|meeting| pieces.join(meeting));
    // Only the innermost host counts, and that is the smallest.
    in_holes.reverse();
    let mut has_host = vec![false; figures];
    in_holes.retain(|it| !std::mem::replace(&mut has_host[it.smaller], true));
    for own in in_holes.chunk_by(|a, b| a.larger == b.larger) {
        let known = meetings.len();
        meetings.extend(
            own.iter()
                .filter(|it| pieces.of(it.larger) != pieces.of(it.smaller)),
        );
        meetings[known..]
            .iter()
            .for_each(|meeting| pieces.join(meeting));
    }
    pieces
}

fn drop_islands(mut pieces: Pieces, roster: &mut Roster) {
    let (tiles, mut sizes) = (roster.tiles(), vec![0; roster.fates.len()]);
    tiles.iter().for_each(|&tile| sizes[pieces.of(tile)] += 1);
    let mainland = (0..sizes.len()).rev().max_by_key(|&piece| sizes[piece]);
    for tile in tiles {
        if Some(pieces.of(tile)) != mainland {
            roster.fates[tile] = Fate::Island;
        }
    }
}

/// A union-find: for each figure, an earlier one of the same piece, or itself if it is the first.
struct Pieces(Vec<usize>);

impl Pieces {
    fn of(&mut self, mut figure: usize) -> usize {
        while self.0[figure] != figure {
            self.0[figure] = self.0[self.0[figure]];
            figure = self.0[figure];
        }
        figure
    }

    fn join(&mut self, meeting: &Meeting) {
        let [a, b] = [meeting.larger, meeting.smaller].map(|figure| self.of(figure));
        self.0[a.max(b)] = a.min(b);
    }
}
