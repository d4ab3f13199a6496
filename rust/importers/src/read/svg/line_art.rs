//! The cells between lines, for drawings that give the borders and not the tiles.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::slice::FloatSlice;
use penrose_mines::phrases::counted;
use penrose_mines::work::memory::set_aside;
use penrose_mines::{Budget, Result};
use penrose_tilings::custom::outline::radius;
use penrose_tilings::plane::{Edge, Point, Polygon, bounds, length, median, minus, signed_area};
use rstar::RTree;
use rustc_hash::FxHashSet;

use super::curves::FLATNESS;
use super::limits::{MAX_ELEMENTS, at_most};
use super::marks::Mark;
use crate::figure::{Color, Figure, PolygonWithHoles};
use crate::geometry::contact::{WorkLimit, crossings};
use crate::geometry::measures::{area, bounds_of, diagonal, holds, is_circle, typical_radius};

const MOST_CROSSINGS: usize = 500_000;

/// A subpath that shows only as a line.
pub struct Stroke {
    points: Polygon,
    is_loop: bool,
    color: Color,
    width: f64,
    window: Option<[Point; 2]>,
}

impl Stroke {
    pub fn new(mark: &Mark, points: &[Point], is_loop: bool) -> Option<Self> {
        mark.stroke.map(|(color, width)| Self {
            points: points.to_vec(),
            is_loop,
            color,
            width,
            window: mark.window,
        })
    }
}

/// The cells between the lines, if those and not the shapes are what the drawing is made of.
pub fn line_art(
    strokes: Vec<Stroke>,
    paths: &[Figure],
    notes: &mut Vec<String>,
    budget: &mut Budget,
) -> Result<Option<Vec<Figure>>> {
    let Some(&Stroke { color, window, .. }) = strokes.get(strokes.len() / 2) else {
        return Ok(None);
    };
    // A loop is one more line if it has the color of others, and is no dot.
    let open = strokes.iter().filter(|it| !it.is_loop).map(|it| it.color);
    let inks: FxHashSet<Color> = open.chain([color]).collect();
    let size = diagonal(bounds(strokes.iter().flat_map(|it| bounds_of(&it.points))));
    let is_dot = |ring: &[Point]| is_circle(ring) && radius(ring) < size / 40.0;
    let is_line = |it: &Stroke| inks.contains(&it.color) && !(it.is_loop && is_dot(&it.points));
    let (lines, others): (Vec<_>, Vec<_>) = strokes.into_iter().partition(is_line);
    let drawn = bounds(lines.iter().flat_map(|it| bounds_of(&it.points)));
    let filled = paths.iter().filter(|path| path.fill.is_some());
    let filled = filled.flat_map(|path| &path.parts).map(|part| &part[0]);
    let shapes = filled.chain(others.iter().map(|it| &it.points));
    let (frames, shapes): (Vec<_>, Vec<_>) =
        shapes.partition(|it| holds(bounds_of(it), drawn, FLATNESS));
    // Neither dots nor the background of a chart could be tiles instead.
    let is_rival = |it: &&&Polygon| !is_circle(it) && !holds(bounds_of(it), drawn, 0.15);
    let rivals = shapes.iter().filter(is_rival);
    let covered: f64 = rivals.map(|it| signed_area(it).abs()).sum();
    let [width, height] = minus(drawn[1], drawn[0]);
    if lines.is_empty() || 1.5 * covered >= width * height {
        return Ok(None);
    }
    let pen = median(lines.iter().map(|it| it.width).collect());
    let loops = lines.iter().filter(|it| it.is_loop).count();
    let closed = |ring: &Polygon, is_loop| [ring, &ring[..usize::from(is_loop)]].concat();
    let lines = lines.iter().map(|it| closed(&it.points, it.is_loop));
    let lines = lines.chain(frames.iter().map(|it| closed(it, true)));
    let cells = cells_between(lines.collect(), pen, budget)?;
    at_most(cells.len(), MAX_ELEMENTS, "shapes")?;
    // Outlines that overlap a little make cells too, but thin ones.
    let thin = typical_radius(cells.iter().map(|it| &it[0])) / 2.0;
    let solid = cells.iter().filter(|it| radius(&it[0]) > thin).count();
    let enclosed = cells.iter().filter(|it| it.len() == 1).map(area);
    let enclosed: f64 = enclosed.map(f64::abs).sum();
    if cells.len() < 2 || 2 * solid < 3 * loops || enclosed <= 1.5 * covered {
        return Ok(None);
    }
    let between = counted(cells.len(), "cell");
    if enclosed < 6.0 * covered {
        let advice = "remove the shapes to have those for tiles";
        notes.push(format!(
            "left out the {between} between the lines; {advice}"
        ));
        return Ok(None);
    }
    if inks.len() > 1 || covered > 0.0 {
        let (colors, advice) = (
            counted(inks.len(), "color"),
            "remove any that are not borders",
        );
        notes.push(format!(
            "the tiles are the {between} between lines of {colors}, and not shapes; {advice}"
        ));
    }
    let figure = |cell| Figure {
        parts: vec![cell],
        window,
        ..Figure::default()
    };
    Ok(Some(cells.into_iter().map(figure).collect()))
}

/// Each line is a list of points. There are no cells if the lines cross too often.
fn cells_between(
    mut lines: Vec<Polygon>,
    pen: f64,
    budget: &mut Budget,
) -> Result<Vec<PolygonWithHoles>> {
    let all = bounds(lines.iter().flatten().copied());
    let span = median(lines.iter().map(|it| diagonal(bounds_of(it))).collect());
    let unseen = (diagonal(all) / 2000.0).max(pen).min(span / 10.0);
    close_gaps(&mut lines, unseen, budget)?;
    let pairs = lines.iter().flat_map(|line| line.windows(2));
    let edges: Vec<Edge> = pairs.map(|ends| (ends[0], ends[1])).collect();
    // Lines take one pass over the edges where shapes take many, so their limit is lower.
    let work = &mut WorkLimit::new(edges.len() / 20, budget);
    let Some((count, _)) = crossings(&edges, &edges, 0.0, 2 * MOST_CROSSINGS, work)? else {
        return Ok(Vec::new());
    };
    set_aside(500 * (edges.len() + count))?;
    let [[left, bottom], [right, top]] =
        [(all[0], -1.0), (all[1], 1.0)].map(|(at, way)| at.map(|v| v + way * diagonal(all)));
    let paper = vec![[left, bottom], [right, bottom], [right, top], [left, top]];
    let mut cells = paper.slice_by(&lines, FillRule::NonZero);
    cells.retain(|cell| diagonal(bounds_of(&cell[0])) < 2.0 * diagonal(all));
    // What the strokes hide is no cell.
    let hidden = (unseen / 2.0).min(typical_radius(cells.iter().map(|it| &it[0])) / 5.0);
    cells.retain(|cell| radius(&cell[0]) > hidden);
    Ok(cells)
}

/// Moves each loose end onto another end within `reach`, or else lengthens it by that much.
fn close_gaps(lines: &mut Vec<Polygon>, reach: f64, budget: &mut Budget) -> Result<()> {
    lines.iter_mut().for_each(Vec::dedup);
    lines.retain(|line| line.len() >= 2);
    let points = RTree::bulk_load(lines.concat());
    let is_loose = |at: Point| points.locate_all_at_point(at).nth(1).is_none();
    let ends = || lines.iter().flat_map(|it| [it[0], it[it.len() - 1]]);
    let mut joints = RTree::bulk_load(ends().filter(|&at| !is_loose(at)).collect());
    let all_ends = RTree::bulk_load(ends().collect());
    for line in lines {
        budget.spend(16)?;
        for (end, inner) in [(0, 1), (line.len() - 1, line.len() - 2)] {
            let (at, way) = (line[end], minus(line[end], line[inner]));
            let near = |tree: &RTree<Point>, skipped| {
                tree.locate_within_distance(at, reach * reach)
                    .nth(skipped)
                    .copied()
            };
            if !is_loose(at) || length(way) == 0.0 {
            } else if let Some(joint) = near(&joints, 0) {
                line[end] = joint;
            } else if near(&all_ends, 1).is_some() {
                joints.insert(at);
            } else {
                line[end] = [0, 1].map(|axis| at[axis] + way[axis] * reach / length(way));
            }
        }
    }
    Ok(())
}
