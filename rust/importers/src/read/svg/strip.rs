//! Writes a document again with nothing but its shapes and what places them.
//!
//! So usvg never meets an image, which could name another file, nor the markers, patterns, masks
//! and filters that multiply its work.

use std::fmt::Write;

use penrose_mines::phrases::excerpt;
use penrose_mines::{Budget, Result, ensure};
use roxmltree::{Document, Node};
use svgtypes::{Length, LengthUnit, ViewBox};

use super::limits::{MAX_DEPTH, at_most};
use super::styles::{PROPERTIES, StyleSheet, is_among, plain_value};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const SHAPES: &str = "circle ellipse line path polygon polyline rect";
const CONTAINERS: &str = "a defs g svg switch use";
const ATTRIBUTES: &str = "class cx cy d height id points preserveAspectRatio r requiredExtensions \
    requiredFeatures rx ry systemLanguage viewBox width x x1 x2 y y1 y2";

#[derive(Default)]
pub struct Stripped {
    pub text: String,
    pub styles: StyleSheet,
    /// The corner of the page. `None` if the drawing has no size, and so no edge.
    pub origin: Option<(f64, f64)>,
}

pub fn strip(document: &Document, budget: &mut Budget) -> Result<Stripped> {
    let root = document.root_element();
    ensure!(
        tag_of(root) == Some("svg"),
        "this XML is no SVG: it begins with <{}>; a JSON list of polygons, GeoJSON and SVG are read",
        excerpt(root.tag_name().name())
    );
    let mut out = Stripped::default();
    for sheet in root
        .descendants()
        .filter(|&node| tag_of(node) == Some("style"))
    {
        let pieces = sheet.children().filter(Node::is_text);
        out.styles
            .add(&pieces.filter_map(|piece| piece.text()).collect::<String>())?;
    }
    put_element(&mut out, root, 1, budget)?;
    Ok(out)
}

/// Some programs, such as pynrose, name no namespace.
fn tag_of<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let tag = node.tag_name();
    (node.is_element() && matches!(tag.namespace(), None | Some(SVG))).then(|| tag.name())
}

fn put_element(all: &mut Stripped, node: Node, depth: usize, budget: &mut Budget) -> Result<()> {
    let is_shape = |node| tag_of(node).is_some_and(|tag| is_among(SHAPES, tag));
    // Only a clip of plain shapes is kept, since usvg works that out just once.
    let is_plain_clip = || {
        node.attribute("clipPathUnits") != Some("objectBoundingBox")
            && node.children().filter(Node::is_element).all(is_shape)
    };
    let (tag, wrapper) = match tag_of(node).unwrap_or("") {
        // A <use> shows the two alike, but usvg ignores the size of a <symbol>.
        "symbol" => ("svg", ["<defs>", "</defs>"]),
        "clipPath" if is_plain_clip() => ("clipPath", [""; 2]),
        // A <use> may still show what these hold.
        "clipPath" | "marker" | "mask" | "pattern" => ("g", ["<defs>", "</defs>"]),
        tag if is_shape(node) || is_among(CONTAINERS, tag) => (tag, [""; 2]),
        _ => return Ok(()),
    };
    at_most(depth, MAX_DEPTH, "levels of nesting")?;
    budget.spend(4)?;
    let out = &mut all.text;
    let _ = write!(out, "{}<{tag}", wrapper[0]);
    let is_root = depth == 1;
    let is_in_clip = || node.ancestors().any(|it| tag_of(it) == Some("clipPath"));
    for attribute in node.attributes().filter(|it| it.namespace().is_none()) {
        match (attribute.name(), attribute.value()) {
            ("style", value) => put_attribute(out, "style", &all.styles.declarations(value)),
            ("viewBox" | "width" | "height", _) if is_root => {}
            // usvg would hide what refers to a clip that has become a group.
            ("id", _) if tag == "g" && tag_of(node) != Some("g") => {}
            ("clip-path", value) if !is_in_clip() => put_attribute(out, "clip-path", value),
            (name, value) if is_among(PROPERTIES, name) || is_among(ATTRIBUTES, name) => {
                put_attribute(out, name, plain_value(name, value))
            }
            _ => {}
        }
    }
    let link = node
        .attributes()
        .filter(|it| it.name() == "href" && it.namespace().is_none_or(|space| space == XLINK));
    if let Some(link) = link
        .min_by_key(|it| it.namespace().is_some())
        .filter(|_| tag == "use")
    {
        ensure!(
            link.value().trim_start().starts_with('#'),
            "a <use> refers to {:?}, but nothing outside the file is opened",
            excerpt(link.value())
        );
        put_attribute(out, "href", link.value());
    }
    if is_root {
        all.origin = put_size(out, node);
    }
    out.push('>');
    for child in node.children() {
        put_element(all, child, depth + 1, budget)?;
    }
    let _ = write!(all.text, "</{tag}>{}", wrapper[1]);
    Ok(())
}

/// With no `viewBox` and the size of the one it had, coordinates stay in the drawing's own units.
/// Returns the corner of the page.
fn put_size(out: &mut String, root: Node) -> Option<(f64, f64)> {
    let view = root
        .attribute("viewBox")
        .and_then(|it| it.parse::<ViewBox>().ok());
    let is_size = |it: Length| it.number > 0.0 && it.unit != LengthUnit::Percent;
    let given = |name| {
        root.attribute(name)
            .filter(|it| it.parse().is_ok_and(is_size))
    };
    let [width, height] = match view {
        Some(view) => [view.w, view.h].map(|side| side.clamp(1e-6, 1e12).to_string()),
        None => [given("width")?.into(), given("height")?.into()],
    };
    put_attribute(out, "width", &width);
    put_attribute(out, "height", &height);
    Some(view.map_or((0.0, 0.0), |view| (view.x, view.y)))
}

fn put_attribute(out: &mut String, name: &str, value: &str) {
    let value = value
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;");
    let _ = write!(out, " {name}=\"{value}\"");
}
