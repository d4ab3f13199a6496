//! Keeps of CSS only what decides whether a shape shows, and where.

use std::fmt::Write;

use penrose_mines::Result;

use super::limits::{MAX_BYTES, MAX_MATCHES, at_most};

const MAX_RULES: usize = 20_000;
/// Longer selectors and values are ignored. No drawing program writes them.
const LONGEST: usize = 500;

pub const PROPERTIES: [&str; 10] = [
    "display",
    "fill",
    "fill-opacity",
    "fill-rule",
    "opacity",
    "stroke",
    "stroke-opacity",
    "transform",
    "transform-origin",
    "visibility",
];

/// Gradients and patterns are stripped, so what they painted is made black and still shows.
pub fn plain_value<'a>(property: &str, value: &'a str) -> &'a str {
    let is_paint = property == "fill" || property == "stroke";
    if is_paint && value.trim_start().starts_with("url(") {
        "black"
    } else {
        value
    }
}

/// The last value of each property.
pub fn declarations(text: &str) -> String {
    let mut values = [None; PROPERTIES.len()];
    for (name, value) in text.split(';').filter_map(|it| it.split_once(':')) {
        if let Some(index) = PROPERTIES.iter().position(|&known| known == name.trim())
            && value.len() <= LONGEST
        {
            values[index] = Some(plain_value(PROPERTIES[index], value.trim()));
        }
    }
    let given = PROPERTIES.iter().zip(values);
    given
        .filter_map(|(name, value)| Some(format!("{name}:{};", value?)))
        .collect()
}

#[derive(Default)]
pub struct StyleSheet {
    pub text: String,
    /// For each rule, how often its selector looks among all of an element's ancestors.
    searches: Vec<u32>,
}

impl StyleSheet {
    pub fn add(&mut self, css: &str) -> Result<()> {
        let mut pieces = css.split("/*");
        let first = pieces.next().unwrap_or("");
        let rest = pieces.filter_map(|piece| Some(piece.split_once("*/")?.1));
        let css: String = [first].into_iter().chain(rest).collect();
        let mut depth = 0usize;
        for block in css.split('}') {
            let is_nested = depth > 0;
            depth = (depth + block.matches('{').count()).saturating_sub(1);
            // Rules within @media and the like hold only sometimes.
            if let Some((head, body)) = block.split_once('{').filter(|_| !is_nested && depth == 0) {
                self.add_rule(head.rsplit(';').next().unwrap_or(""), &declarations(body))?;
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
