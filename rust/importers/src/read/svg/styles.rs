//! Keeps of CSS only what decides whether a shape shows, and where.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use penrose_mines::Result;

use super::limits::{MAX_BYTES, MAX_MATCHES, at_most};

const MAX_RULES: usize = 20_000;
/// Longer selectors and values are ignored. No drawing program writes them.
const LONGEST: usize = 500;

pub const PROPERTIES: &str = "display fill fill-opacity fill-rule font-size opacity overflow stroke \
    stroke-opacity stroke-width transform transform-origin visibility";
/// These move or shape things, and usvg would pass over them.
const UNKNOWN: &str = "cx cy d r rotate scale transform-box translate";
/// Stands in for a declaration that usvg would pass over. It is inherited, and so tells whether that
/// declaration reaches any shape.
const NOT_UNDERSTOOD: &str = "shape-rendering:crispEdges;";

pub fn is_among(names: &str, name: &str) -> bool {
    names
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|it| it == name.as_bytes())
}

/// A gradient, a pattern or a color that usvg cannot work out is made black, and so still shows.
pub fn plain_value<'a>(property: &str, value: &'a str) -> &'a str {
    let is_paint = matches!(property, "fill" | "stroke") && value.contains('(');
    let is_color = || {
        value
            .split('!')
            .next()
            .is_some_and(|it| it.parse::<svgtypes::Color>().is_ok())
    };
    if is_paint && !is_color() {
        "black"
    } else {
        value
    }
}

#[derive(Default)]
pub struct StyleSheet {
    pub text: String,
    /// For each rule, how often its selector looks among all of an element's ancestors.
    searches: Vec<u32>,
    pub not_understood: BTreeSet<String>,
}

impl StyleSheet {
    /// The last value of each property.
    pub fn declarations(&mut self, text: &str) -> String {
        let mut kept = BTreeMap::new();
        for (name, value) in text.split(';').filter_map(|it| it.split_once(':')) {
            let (name, mut value) = (
                name.trim(),
                plain_value(name.trim(), value.trim()).to_owned(),
            );
            let mut is_unknown = is_among(UNKNOWN, name) && !is_among("none view-box", &value);
            if name == "transform" && value != "none" {
                // The attribute's syntax, which usvg expects, implies these units.
                value = value.replace("px", "").replace("deg", "");
                is_unknown = value.parse::<svgtypes::Transform>().is_err();
            }
            if is_unknown {
                self.not_understood.insert(name.into());
                kept.insert("", NOT_UNDERSTOOD.into());
            } else if is_among(PROPERTIES, name) && value.len() <= LONGEST {
                kept.insert(name, format!("{name}:{value};"));
            }
        }
        kept.into_values().collect()
    }

    pub fn add(&mut self, css: &str) -> Result<()> {
        let mut pieces = css.split("/*");
        let first = pieces.next().unwrap_or("");
        let rest = pieces.filter_map(|piece| Some(piece.split_once("*/")?.1));
        let css: String = [first].into_iter().chain(rest).collect();
        let mut depth = 0usize;
        for block in css.split('}') {
            let is_for_screens = |head: &str| {
                let media = head.rsplit_once("@media").map(|it| it.1.split(','));
                media.is_some_and(|mut it| {
                    it.any(|it| matches!(it.trim(), "all" | "screen" | "only screen"))
                })
            };
            let block = match block.split_once('{') {
                Some((head, rules)) if depth == 0 && is_for_screens(head) => rules,
                _ => block,
            };
            let is_nested = depth > 0;
            depth = (depth + block.matches('{').count()).saturating_sub(1);
            // Rules within any other @media and the like hold only sometimes.
            if let Some((head, body)) = block.split_once('{').filter(|_| !is_nested && depth == 0) {
                let body = self.declarations(body);
                self.add_rule(head.rsplit(';').next().unwrap_or(""), &body)?;
            }
        }
        Ok(())
    }

    fn add_rule(&mut self, selectors: &str, body: &str) -> Result<()> {
        for selector in selectors.split(',').map(str::trim) {
            if body.is_empty()
                || selector.len() > LONGEST
                || simplecss::Selector::parse(selector).is_none()
            {
                continue;
            }
            let _ = writeln!(self.text, "{selector}{{{body}}}");
            let steps = selector.split(['>', '+']);
            let searches = steps.map(|step| step.split_whitespace().skip(1).count() as u32);
            self.searches.push(searches.sum());
            at_most(self.searches.len(), MAX_RULES, "rules in its style sheets")?;
            at_most(
                self.text.len(),
                MAX_BYTES / 16,
                "bytes of rules in its style sheets",
            )?;
        }
        Ok(())
    }

    pub fn check_cost(&self, elements: usize, depth: usize) -> Result<()> {
        let tries = self
            .searches
            .iter()
            .map(|&searches| depth.saturating_pow(searches));
        let matches = tries
            .fold(0, usize::saturating_add)
            .saturating_mul(elements);
        at_most(
            matches,
            MAX_MATCHES,
            "pairs of a style rule and an element to try it on",
        )
    }
}
