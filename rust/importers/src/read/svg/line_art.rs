//! The cells between lines, for drawings that give each edge once and no tile as such.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::slice::FloatSlice;
use penrose_mines::{Budget, Result};
use penrose_tilings::plane::{Edge, Point, Polygon, bounds, distance, length, median, minus};
use rustc_hash::FxHashMap;

use super::curves::FLATNESS;
use super::limits::{MAX_ELEMENTS, at_most};
use crate::figure::{Figure, PolygonWithHoles};
use crate::geometry::contact::{Contact, WorkLimit, contact};
use crate::geometry::overlay::area;

const MOST_CROSSINGS: usize = 500_000;

/// The cells between the lines, if those and not the shapes are what the drawing is made of.
pub fn line_art(
    mut lines: Vec<Polygon>,
    shapes: &[Figure],
    filled: &[usize],
    budget: &mut Budget,
) -> Result<Option<Vec<Figure>>> {
    let drawn = bounds(lines.iter().flatten().copied());
    let outline = |shape: usize| &shapes[shape].parts[0][0];
    let holds_all = |&shape: &usize| {
        let [low, high] = bounds(outline(shape).iter().copied());
        let slack = FLATNESS * (high[0] - low[0]);
        (0..2)
            .all(|axis| low[axis] - slack <= drawn[0][axis] && drawn[1][axis] <= high[axis] + slack)
    };
    if lines.len() <= shapes.len() || !filled.iter().all(holds_all) {
        return Ok(None);
    }
    let borders = (0..shapes.len()).filter(holds_all).map(outline);
    lines.extend(borders.map(|ring| [&ring[..], &ring[..1]].concat()));
    let cells = cells_between(lines, budget)?;
    at_most(cells.len(), MAX_ELEMENTS, "shapes")?;
    Ok((cells.len() > 2 * shapes.len()).then(|| cells.into_iter().map(Figure::unnamed).collect()))
}

/// Each line is a list of points. There are no cells if the lines cross too often.
fn cells_between(mut lines: Vec<Polygon>, budget: &mut Budget) -> Result<Vec<PolygonWithHoles>> {
    lines.iter_mut().for_each(Vec::dedup);
    lines.retain(|line| line.len() >= 2);
    if lines.is_empty() {
        return Ok(Vec::new());
    }
    let span = |[low, high]: [Point; 2]| distance(high, low);
    let spans = lines.iter().map(|line| span(bounds(line.iter().copied())));
    let slack = median(spans.collect()) / 2000.0;
    lengthen_loose_ends(&mut lines, slack);
    let pairs = lines.iter().flat_map(|line| line.windows(2));
    let edges: Vec<Edge> = pairs.map(|ends| (ends[0], ends[1])).collect();
    // Lines take one pass over the edges where shapes take many, so their limit is lower.
    let work = &mut WorkLimit::new(edges.len() / 20, budget);
    if contact(&edges, &edges, 0.0, 2 * MOST_CROSSINGS, work)? == Contact::Tangled {
        return Ok(Vec::new());
    }
    let all = bounds(lines.iter().flatten().copied());
    let [[left, bottom], [right, top]] =
        [(all[0], -1.0), (all[1], 1.0)].map(|(at, way)| at.map(|v| v + way * span(all)));
    let paper = vec![[left, bottom], [right, bottom], [right, top], [left, top]];
    let mut cells = paper.slice_by(&lines, FillRule::NonZero);
    // Lengthened ends leave specks where they cross, and the rest of the paper is no cell.
    let is_outside =
        |cell: &PolygonWithHoles| span(bounds(cell[0].iter().copied())) > 2.0 * span(all);
    cells.retain(|cell| area(cell) > (10.0 * slack).powi(2) && !is_outside(cell));
    Ok(cells)
}

/// Lengthens the ends that meet no other point, so that a line still closes its cell if rounding
/// left it just short.
fn lengthen_loose_ends(lines: &mut [Polygon], slack: f64) {
    let key = |at: Point| at.map(|value| (value + 0.0).to_bits().swap_bytes());
    let mut uses = FxHashMap::default();
    for &at in lines.iter().flatten() {
        *uses.entry(key(at)).or_insert(0) += 1;
    }
    for line in lines {
        let last = line.len() - 1;
        for (end, inner) in [(0, 1), (last, last - 1)] {
            if uses[&key(line[end])] == 1 {
                let way = minus(line[end], line[inner]);
                line[end] = [0, 1].map(|axis| line[end][axis] + way[axis] * slack / length(way));
            }
        }
    }
}
