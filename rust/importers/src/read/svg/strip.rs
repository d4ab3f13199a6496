//! Writes a document again with nothing but its shapes and what places them.
//!
//! So usvg never meets an image, which could name another file, nor the markers, patterns, masks
//! and filters that multiply its work.

use std::fmt::Write;

use penrose_mines::phrases::excerpt;
use penrose_mines::{Budget, Result, ensure};
use roxmltree::{Document, Node};

use super::limits::{MAX_DEPTH, at_most};
use super::styles::{PROPERTIES, StyleSheet, declarations, plain_value};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const ELEMENTS: &str =
    "a circle defs ellipse g line path polygon polyline rect svg switch symbol use";
const ATTRIBUTES: &str = "class cx cy d height id points preserveAspectRatio r requiredExtensions \
    requiredFeatures rx ry systemLanguage viewBox width x x1 x2 y y1 y2";

pub struct Stripped {
    pub text: String,
    pub styles: StyleSheet,
}

pub fn strip(document: &Document, budget: &mut Budget) -> Result<Stripped> {
    let root = document.root_element();
    ensure!(
        tag_of(root) == Some("svg"),
        "this XML is no SVG: it begins with <{}>; a JSON list of polygons, GeoJSON and SVG are read",
        excerpt(root.tag_name().name())
    );
    let mut styles = StyleSheet::default();
    for sheet in root
        .descendants()
        .filter(|&node| tag_of(node) == Some("style"))
    {
        let pieces = sheet.children().filter(Node::is_text);
        styles.add(&pieces.filter_map(|piece| piece.text()).collect::<String>())?;
    }
    let mut text = String::new();
    put_element(&mut text, root, 1, budget)?;
    Ok(Stripped { text, styles })
}

fn is_among(names: &str, name: &str) -> bool {
    names
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|kept| kept == name.as_bytes())
}

/// Some programs, such as pynrose, name no namespace.
fn tag_of<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let tag = node.tag_name();
    (node.is_element() && matches!(tag.namespace(), None | Some(SVG))).then(|| tag.name())
}

fn put_element(out: &mut String, node: Node, depth: usize, budget: &mut Budget) -> Result<()> {
    let Some(tag) = tag_of(node).filter(|tag| is_among(ELEMENTS, tag)) else {
        return Ok(());
    };
    at_most(depth, MAX_DEPTH, "levels of nesting")?;
    budget.spend(4)?;
    let _ = write!(out, "<{tag}");
    let is_root = depth == 1;
    for attribute in node.attributes().filter(|it| it.namespace().is_none()) {
        match (attribute.name(), attribute.value()) {
            ("style", value) => put_attribute(out, "style", &declarations(value)),
            ("viewBox" | "width" | "height", _) if is_root => {}
            (name, value) if PROPERTIES.contains(&name) => {
                put_attribute(out, name, plain_value(name, value))
            }
            (name, value) if is_among(ATTRIBUTES, name) => put_attribute(out, name, value),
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
        put_size(out, node);
    }
    out.push('>');
    for child in node.children() {
        put_element(out, child, depth + 1, budget)?;
    }
    let _ = write!(out, "</{tag}>");
    Ok(())
}

/// With no `viewBox` and the size of the one it had, coordinates stay in the drawing's own units.
fn put_size(out: &mut String, root: Node) {
    let view = root
        .attribute("viewBox")
        .and_then(|text| text.parse::<svgtypes::ViewBox>().ok());
    for (name, side) in [
        ("width", view.map(|it| it.w)),
        ("height", view.map(|it| it.h)),
    ] {
        let given = root
            .attribute(name)
            .and_then(|text| text.parse::<svgtypes::Length>().ok());
        let side = side.or(given.map(|length| length.number)).unwrap_or(100.0);
        put_attribute(out, name, &side.clamp(1e-6, 1e12).to_string());
    }
}

fn put_attribute(out: &mut String, name: &str, value: &str) {
    let value = value
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;");
    let _ = write!(out, " {name}=\"{value}\"");
}
