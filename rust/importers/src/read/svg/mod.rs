//! The shapes in an SVG. `usvg` resolves styles, units, `<use>` and transforms.

mod cost;
mod curves;
mod figures;
mod holes;
mod limits;
mod line_art;
mod marks;
mod strip;
mod styles;
mod xml;

use kurbo::{Affine, Rect};
use penrose_mines::work::memory::set_aside;
use penrose_mines::{Budget, Error, Result, ensure};

use crate::figure::{Figure, Medium};
use crate::geometry::measures::weighted_median;
use marks::{Mark, Placing};

/// Adds to `notes` what it chose where the drawing is ambiguous.
pub fn read(
    text: &str,
    notes: &mut Vec<String>,
    budget: &mut Budget,
) -> Result<(Vec<Figure>, Medium)> {
    let marks = marks_in(text, budget)?;
    // Medians, which a stray mark does not change.
    let usual =
        |of: fn(&Mark) -> f64| weighted_median(marks.iter().map(|it| (of(it), 1.0)).collect());
    let noise = 2.0 * usual(|mark| mark.noise);
    let pen = usual(|mark| mark.stroke.map_or(0.0, |(_, width)| width));
    let figures = figures::figures(&marks, notes, budget)?;
    Ok((figures, Medium::Drawing { noise, pen }))
}

fn marks_in(text: &str, budget: &mut Budget) -> Result<Vec<Mark>> {
    let stripped = strip::strip(&xml::parse(text)?, budget)?;
    let unreadable = |cause: String| Error::Invalid(format!("this SVG cannot be read: {cause}"));
    let document =
        roxmltree::Document::parse(&stripped.text).map_err(|it| unreadable(it.to_string()))?;
    let cost = cost::expanded(&document, budget)?;
    stripped.styles.check_cost(cost.elements, cost.depth)?;
    set_aside(2000 * cost.elements + 200 * cost.points)?;
    let options = usvg::Options {
        style_sheet: Some(stripped.styles.text.clone()),
        ..usvg::Options::default()
    };
    let tree =
        usvg::Tree::from_xmltree(&document, &options).map_err(|it| unreadable(it.to_string()))?;
    let size = (
        f64::from(tree.size().width()),
        f64::from(tree.size().height()),
    );
    let page = stripped.origin.map(|at| Rect::from_origin_size(at, size));
    let placing = Placing {
        transform: Affine::FLIP_Y,
        shifted: 0.0,
        window: page.map(|it| Affine::FLIP_Y.transform_rect_bbox(it)),
    };
    let mut marks = Vec::new();
    marks::collect(tree.root(), placing, &mut marks, budget)?;
    ensure!(
        !marks.iter().any(|mark| mark.is_in_doubt),
        "this SVG places shapes with CSS that is not read ({}): use attributes instead",
        Vec::from_iter(stripped.styles.not_understood).join(", ")
    );
    Ok(marks)
}
