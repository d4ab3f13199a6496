//! What shows of a drawing: its paths, each in place, with y up.

use kurbo::{Affine, Rect};
use penrose_mines::phrases::excerpt;
use penrose_mines::{Budget, Result};
use penrose_tilings::Point;
use usvg::{FillRule, Group, Node, Paint, Path, ShapeRendering, Transform};

use super::curves::{Subpath, subpaths};
use crate::figure::Color;

pub struct Mark {
    pub name: String,
    pub subpaths: Vec<Subpath>,
    pub fill: Option<(Color, FillRule)>,
    /// Its color and width.
    pub stroke: Option<(Color, f64)>,
    /// The bounds beyond which it does not show.
    pub window: Option<[Point; 2]>,
    /// How far usvg's single precision may have moved its points.
    pub noise: f64,
    /// Whether a style applies to it that was not understood. See `styles::NOT_UNDERSTOOD`.
    pub is_in_doubt: bool,
}

/// What the groups around a node do to it. Transforms are multiplied here, since usvg's own
/// products lose more digits at each level.
#[derive(Clone, Copy)]
pub struct Placing {
    pub transform: Affine,
    /// The sum of the distances that the transforms have moved things by.
    pub shifted: f64,
    pub window: Option<Rect>,
}

pub fn collect(
    group: &Group,
    outer: Placing,
    found: &mut Vec<Mark>,
    budget: &mut Budget,
) -> Result<()> {
    let affine = |t: Transform| Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from));
    let mut own = outer;
    own.transform *= affine(group.transform());
    own.shifted += (own.transform.translation() - outer.transform.translation()).hypot();
    if let Some(clip) = group.clip_path()
        && let Some(inside) = clip.root().bounding_box()
    {
        let transform = own.transform * affine(clip.transform());
        let window = transform.transform_rect_bbox(rect(inside));
        own.window = Some(outer.window.map_or(window, |it| it.intersect(window)));
    }
    for node in group.children() {
        match node {
            Node::Group(inner) if inner.opacity().get() > 0.0 => {
                collect(inner, own, found, budget)?
            }
            Node::Path(path) if path.is_visible() => {
                budget.spend(path.data().len())?;
                // What a <use> shows has lost its own id.
                let is_alone = path.id().is_empty() && group.children().len() == 1;
                let name = if is_alone { group.id() } else { path.id() };
                found.extend(mark(path, name, own));
            }
            _ => {}
        }
    }
    Ok(())
}

fn rect(it: usvg::Rect) -> Rect {
    let [left, top, right, bottom] = [it.left(), it.top(), it.right(), it.bottom()].map(f64::from);
    Rect::new(left, top, right, bottom)
}

fn mark(path: &Path, name: &str, placing: Placing) -> Option<Mark> {
    let color = |paint: &Paint| match paint {
        Paint::Color(it) => [it.red, it.green, it.blue],
        _ => Color::default(),
    };
    let fill = path.fill().filter(|it| it.opacity().get() > 0.0);
    let stroke = path.stroke().filter(|it| it.opacity().get() > 0.0);
    let subpaths = subpaths(path.data(), placing.transform);
    // A mine in our own pictures is a ball with four strokes through it.
    let sizes = subpaths.iter().map(|it| it.curves.len());
    let is_mine = fill.is_some() && sizes.skip(1).eq([1; 4]);
    let scale = placing.transform.determinant().abs().sqrt();
    let Rect { x0, y0, x1, y1 } = rect(path.data().bounds());
    let farthest = [x0, y0, x1, y1]
        .into_iter()
        .map(f64::abs)
        .fold(0.0, f64::max);
    ((fill.is_some() || stroke.is_some()) && !is_mine).then(|| Mark {
        name: excerpt(name),
        fill: fill.map(|it| (color(it.paint()), it.rule())),
        stroke: stroke.map(|it| (color(it.paint()), scale * f64::from(it.width().get()))),
        window: placing.window.map(|it| [[it.x0, it.y0], [it.x1, it.y1]]),
        noise: 2.0 * f64::from(f32::EPSILON) * (placing.shifted + farthest * scale),
        is_in_doubt: path.rendering_mode() == ShapeRendering::CrispEdges,
        subpaths,
    })
}
