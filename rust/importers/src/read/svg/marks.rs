//! What shows of a drawing: its paths, each in place, with y up.

use kurbo::Affine;
use penrose_mines::phrases::excerpt;
use penrose_mines::{Budget, Result};
use usvg::{FillRule, Group, Node, Path};

use super::curves::{Segment, Subpath, subpaths};

pub struct Mark {
    pub name: String,
    pub subpaths: Vec<Subpath>,
    /// `None` if it is only stroked.
    pub fill: Option<FillRule>,
    /// How far usvg's single precision may have moved its points.
    pub noise: f64,
}

pub fn marks(root: &Group, budget: &mut Budget) -> Result<Vec<Mark>> {
    let mut found = Vec::new();
    collect(root, Affine::FLIP_Y, 0.0, &mut found, budget)?;
    Ok(found)
}

/// Transforms are multiplied here, since usvg's own products lose more digits at each level.
/// `shifted` sums the distances that they have moved things by.
fn collect(
    group: &Group,
    outer: Affine,
    shifted: f64,
    found: &mut Vec<Mark>,
    budget: &mut Budget,
) -> Result<()> {
    if group.opacity().get() == 0.0 {
        return Ok(());
    }
    let own = group.transform();
    let transform =
        outer * Affine::new([own.sx, own.ky, own.kx, own.sy, own.tx, own.ty].map(f64::from));
    let shifted = shifted + (transform.translation() - outer.translation()).hypot();
    for node in group.children() {
        match node {
            Node::Group(inner) => collect(inner, transform, shifted, found, budget)?,
            Node::Path(path) => {
                budget.spend(path.data().len())?;
                // What a <use> shows has lost its own id.
                let is_alone = path.id().is_empty() && group.children().len() == 1;
                let name = if is_alone { group.id() } else { path.id() };
                found.extend(mark(path, name, transform, shifted));
            }
            _ => {}
        }
    }
    Ok(())
}

fn mark(path: &Path, name: &str, transform: Affine, shifted: f64) -> Option<Mark> {
    let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0);
    let is_stroked = path
        .stroke()
        .is_some_and(|stroke| stroke.opacity().get() > 0.0);
    let subpaths = subpaths(path.data(), transform);
    let shows = path.is_visible() && (fill.is_some() || is_stroked);
    let bounds = path.data().bounds();
    let sides = [bounds.left(), bounds.right(), bounds.top(), bounds.bottom()];
    let farthest = sides.into_iter().map(f32::abs).fold(0.0, f32::max);
    let reach = shifted + f64::from(farthest) * transform.determinant().abs().sqrt();
    (shows && !is_our_mine(&subpaths)).then(|| Mark {
        name: excerpt(name),
        fill: fill.map(|fill| fill.rule()),
        noise: 2.0 * f64::from(f32::EPSILON) * reach,
        subpaths,
    })
}

/// Whether this is a mine from one of our own pictures: a ball with four strokes through it. It is
/// recognized by its form, since an editor may drop its attributes.
fn is_our_mine(subpaths: &[Subpath]) -> bool {
    let [ball, spikes @ ..] = subpaths else {
        return false;
    };
    spikes.len() == 4
        && spikes
            .iter()
            .all(|spike| matches!(spike.steps[..], [Segment::Line(_)]))
        && ball
            .steps
            .iter()
            .all(|step| matches!(step, Segment::Curve(..)))
}
