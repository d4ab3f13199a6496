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

use penrose_mines::{Budget, Error, Result};
use penrose_tilings::median;

use crate::figure::{Figure, Medium};

pub fn read(text: &str, budget: &mut Budget) -> Result<(Vec<Figure>, Medium)> {
    let stripped = strip::strip(&xml::parse(text)?, budget)?;
    let unreadable = |cause: String| Error::Invalid(format!("this SVG cannot be read: {cause}"));
    let document =
        roxmltree::Document::parse(&stripped.text).map_err(|it| unreadable(it.to_string()))?;
    let cost = cost::expanded(&document, budget)?;
    stripped.styles.check_cost(cost.elements, cost.depth)?;
    let options = usvg::Options {
        style_sheet: Some(stripped.styles.text.clone()),
        ..usvg::Options::default()
    };
    let tree =
        usvg::Tree::from_xmltree(&document, &options).map_err(|it| unreadable(it.to_string()))?;
    let marks = marks::marks(tree.root(), budget)?;
    drop((tree, document));
    // Twice the median, which a stray mark far away does not change.
    let noises = marks.iter().map(|mark| 2.0 * mark.noise).chain([0.0]);
    let noise = median(noises.collect());
    Ok((figures::figures(&marks, budget)?, Medium::Drawing { noise }))
}
