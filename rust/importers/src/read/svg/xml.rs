//! Parses XML, after a look at the text for what would take the parser too long.

use std::collections::{HashMap, HashSet};

use penrose_mines::work::memory::set_aside;
use penrose_mines::{Error, Result, ensure};
use roxmltree::{Document, ParsingOptions};

use super::limits::*;

const PREDEFINED: [&str; 5] = ["amp", "apos", "gt", "lt", "quot"];

/// No entity is ever looked for outside the text, since the parser is given no way to.
pub fn parse(text: &str) -> Result<Document<'_>> {
    at_most(text.len(), MAX_BYTES, "bytes")?;
    check_tags(text)?;
    check_entities(text)?;
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(text, options).map_err(|error| {
        let cause: String = error.to_string().chars().take(160).collect();
        Error::Invalid(format!("this is not a well-formed SVG: {cause}"))
    })
}

/// The parser compares each attribute of an element with every other, and likewise each namespace.
fn check_tags(text: &str) -> Result<()> {
    let (mut elements, mut prefixes) = (0, HashSet::new());
    for tag in text.split('<').skip(1) {
        elements += usize::from(!tag.starts_with('/'));
        at_most(elements, MAX_ELEMENTS, "elements")?;
        if tag.starts_with(['!', '/']) {
            continue;
        }
        // What an empty element declares reaches no other.
        if !tag
            .split('>')
            .next()
            .is_some_and(|it| it.ends_with('/') && it.len() + 1 == tag.trim_end().len())
        {
            prefixes.extend(tag.split("xmlns:").skip(1).map(|it| it.split('=').next()));
            at_most(
                prefixes.len(),
                MAX_PREFIXES,
                "namespace prefixes on elements that hold others",
            )?;
        }
        let values = tag.split('=').skip(1);
        let quoted = values.filter(|value| value.trim_start().starts_with(['"', '\'']));
        at_most(
            quoted.take(MAX_ATTRIBUTES + 1).count(),
            MAX_ATTRIBUTES,
            "attributes on an element",
        )?;
    }
    // The parser reserves room by these counts.
    let count = |sign| text.matches(sign).count();
    set_aside(
        3 * text.len() + 300 * count('<') + 100 * count('=') + 1000 * text.matches("xmlns").count(),
    )
}

/// Illustrator keeps namespaces and styles in entities, but nothing needs one within another.
fn check_entities(text: &str) -> Result<()> {
    let mut sizes = HashMap::new();
    for (count, (at, keyword)) in text.match_indices("<!ENTITY").enumerate() {
        at_most(count + 1, MAX_ENTITIES, "entities")?;
        let rest = text[at + keyword.len()..].trim_start();
        let rest = rest.strip_prefix('%').unwrap_or(rest).trim_start();
        let (name, rest) = rest.split_once(char::is_whitespace).unwrap_or_default();
        let rest = rest.trim_start();
        let Some(quote) = rest
            .chars()
            .next()
            .filter(|first| ['"', '\''].contains(first))
        else {
            continue;
        };
        let value = rest[1..].split(quote).next().unwrap_or("");
        ensure!(
            !value.contains('<') && references(value).next().is_none(),
            "an entity in an SVG cannot hold elements or other entities"
        );
        let size = sizes.entry(name).or_insert(0);
        *size = value.len().max(*size);
    }
    if sizes.is_empty() {
        return Ok(());
    }
    let mut bytes = text.len();
    for (count, name) in references(text).enumerate() {
        at_most(count + 1, MAX_ENTITY_USES, "references to entities")?;
        bytes += sizes.get(name).unwrap_or(&0);
        at_most(bytes, MAX_BYTES, "bytes once its entities are expanded")?;
    }
    set_aside(8 * bytes)
}

fn references(text: &str) -> impl Iterator<Item = &str> {
    let names = text
        .split('&')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once(';')?.0));
    names.filter(|name| !name.starts_with('#') && !PREDEFINED.contains(name))
}
