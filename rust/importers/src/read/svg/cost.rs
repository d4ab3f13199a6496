//! What a document comes to once every `<use>` is replaced by what it shows.

use std::collections::HashMap;

use penrose_mines::phrases::excerpt;
use penrose_mines::{Budget, Error, Result, ensure};
use roxmltree::{Document, Node, NodeId};
use svgtypes::{Length, LengthUnit, PathParser, PathSegment, PointsParser};

use super::limits::{MAX_BYTES, MAX_DEPTH, MAX_ELEMENTS, MAX_POINTS, at_most};

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub elements: usize,
    pub depth: usize,
    bytes: usize,
    pub points: usize,
}

pub fn expanded(document: &Document, budget: &mut Budget) -> Result<Cost> {
    let mut counter = CostCounter {
        targets: HashMap::new(),
        known: HashMap::new(),
        budget,
    };
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            counter.targets.entry(id).or_insert(node);
        }
    }
    counter.cost(document.root_element(), 1)
}

struct CostCounter<'a, 't, 'b> {
    targets: HashMap<&'a str, Node<'a, 'a>>,
    /// Of the elements that are used. `None` while one is being worked out.
    known: HashMap<NodeId, Option<Cost>>,
    budget: &'t mut Budget<'b>,
}

impl<'a> CostCounter<'a, '_, '_> {
    fn cost(&mut self, node: Node<'a, 'a>, level: usize) -> Result<Cost> {
        let too_deep = "levels of nesting, counting those that <use> adds";
        at_most(level, MAX_DEPTH, too_deep)?;
        let bytes = node.attributes().map(|it| it.value().len()).sum();
        self.budget.spend(1 + bytes / 32)?;
        let mut total = Cost {
            elements: 1,
            depth: 1,
            bytes,
            points: points(node)?,
        };
        let link = node
            .attribute("href")
            .and_then(|it| svgtypes::IRI::from_str(it).ok());
        let target = link.and_then(|link| self.targets.get(link.0).copied());
        for part in node.children().filter(Node::is_element).chain(target) {
            let cost = if Some(part) == target {
                self.of_used(part, level + 1)?
            } else {
                self.cost(part, level + 1)?
            };
            total = Cost {
                elements: total.elements + cost.elements,
                depth: total.depth.max(cost.depth + 1),
                bytes: total.bytes + cost.bytes,
                points: total.points.saturating_add(cost.points),
            };
            at_most(total.depth, MAX_DEPTH, too_deep)?;
            at_most(
                total.elements,
                MAX_ELEMENTS,
                "elements once each <use> is expanded",
            )?;
            at_most(total.bytes, MAX_BYTES, "bytes once each <use> is expanded")?;
            at_most(total.points, MAX_POINTS, "points")?;
        }
        Ok(total)
    }

    fn of_used(&mut self, node: Node<'a, 'a>, level: usize) -> Result<Cost> {
        if let Some(known) = self.known.get(&node.id()) {
            return known.ok_or_else(|| Error::Invalid(format!("{} uses itself", named(node))));
        }
        self.known.insert(node.id(), None);
        let cost = self.cost(node, level)?;
        self.known.insert(node.id(), Some(cost));
        Ok(cost)
    }
}

fn named(node: Node) -> String {
    let tag = node.tag_name().name();
    match node.attribute("id") {
        Some(id) => format!("the <{tag}> {:?}", excerpt(id)),
        None => format!("a <{tag}>"),
    }
}

/// The points that usvg will make of an element, or a few more.
fn points(node: Node) -> Result<usize> {
    let radius = |name| {
        let length: Length = node.attribute(name)?.parse().ok()?;
        let is_share = length.unit == LengthUnit::Percent;
        Some(length.number.abs() * if is_share { 1e10 } else { 100.0 })
    };
    let radii = ["r", "rx", "ry"].into_iter().filter_map(radius);
    let round = radii.map(pieces_of_arc).max().unwrap_or(0);
    let listed = node
        .attribute("points")
        .map_or(0, |text| PointsParser::from(text).count());
    let drawn = node
        .attribute("d")
        .map_or(Ok(0), |data| points_of_path(node, data))?;
    Ok(round.saturating_add(listed).saturating_add(drawn))
}

/// Also refuses data that a viewer would draw only the start of, since tiles would go missing.
fn points_of_path(node: Node, data: &str) -> Result<usize> {
    let (mut points, mut pen) = (0usize, [0.0; 2]);
    let mut start = pen;
    for segment in PathParser::from(if data.trim() == "none" { "" } else { data }) {
        use PathSegment::*;
        let segment = segment.map_err(|error| {
            Error::Invalid(format!(
                "the data of {} cannot be read: {error}",
                named(node)
            ))
        })?;
        let moved = |abs: bool, axis: usize, to: f64| if abs { to } else { pen[axis] + to };
        let next = match segment {
            MoveTo { abs, x, y }
            | LineTo { abs, x, y }
            | CurveTo { abs, x, y, .. }
            | SmoothCurveTo { abs, x, y, .. }
            | Quadratic { abs, x, y, .. }
            | SmoothQuadratic { abs, x, y }
            | EllipticalArc { abs, x, y, .. } => [moved(abs, 0, x), moved(abs, 1, y)],
            HorizontalLineTo { abs, x } => [moved(abs, 0, x), pen[1]],
            VerticalLineTo { abs, y } => [pen[0], moved(abs, 1, y)],
            ClosePath { .. } => start,
        };
        ensure!(
            next.iter().all(|value| value.abs() < 1e30),
            "{} has a coordinate that is too large",
            named(node)
        );
        let pieces = match segment {
            EllipticalArc { rx, ry, .. } if rx != 0.0 && ry != 0.0 => {
                // Radii too short to span the chord grow until they do.
                let chord = (next[0] - pen[0]).hypot(next[1] - pen[1]);
                pieces_of_arc(rx.abs().max(ry.abs()) * (chord / rx.abs().min(ry.abs())).max(1.0))
            }
            _ => 1,
        };
        if let MoveTo { .. } = segment {
            start = next;
        }
        (points, pen) = (points.saturating_add(pieces), next);
        at_most(points, MAX_POINTS, "points")?;
    }
    Ok(points)
}

/// The curves that kurbo makes of a whole ellipse, for usvg's tolerance of 0.1.
fn pieces_of_arc(radius: f64) -> usize {
    (11.2 * radius).powf(1.0 / 6.0).max(4.0).ceil() as usize
}
