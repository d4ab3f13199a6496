//! GeoJSON, of which only the polygons and their names matter here.
//!
//! The `geojson` crate would refuse a whole map for one empty point, and build every property.

pub mod degrees;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use penrose_mines::phrases::{excerpt, with_commas};
use penrose_mines::work::memory::set_aside;
use penrose_mines::{Budget, Error, Result, ensure};
use penrose_tilings::Point;
use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::json::{NOT_FINITE, invalid_json};
use crate::figure::{Figure, Medium, PolygonWithHoles};

/// Each position is a list, so this bounds the points.
const MAX_LISTS: usize = 8_000_000;
const MAX_OBJECTS: usize = 2_000_000;
/// Longer properties are not searched for a name, since that would take much memory.
const MAX_PROPERTY_BYTES: usize = 4 << 20;
const MAX_FEATURES: usize = 500_000;
/// Each level of a `GeometryCollection` is parsed again, so deep ones would be slow.
const MAX_COLLECTION_DEPTH: usize = 8;

/// Any object of GeoJSON. What it holds is read once its type is known.
#[derive(Deserialize)]
#[serde(expecting = "a GeoJSON object")]
struct Object<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(borrow)]
    features: Option<&'a RawValue>,
    geometry: Option<&'a RawValue>,
    geometries: Option<&'a RawValue>,
    coordinates: Option<&'a RawValue>,
    properties: Option<&'a RawValue>,
    id: Option<&'a RawValue>,
    crs: Option<&'a RawValue>,
}

/// Also gives the JSON of the `crs` member.
pub fn read(
    text: &str,
    medium: Medium,
    budget: &mut Budget,
) -> Result<(Vec<Figure>, Option<String>)> {
    let text = &scan(text)?;
    let root: Object = serde_json::from_str(text).map_err(|error| match error.is_data() {
        true => invalid_geojson(&error),
        false => invalid_json(text, &error),
    })?;
    let crs = root.crs.map(|it| it.get().into());
    Ok((figures_of(&root, medium, budget)?, crs))
}

/// Counts brackets, which is many times quicker than parsing, so that an oversized file is refused
/// at once. Python's `NaN` and `Infinity` become numbers that are refused only if they are read.
fn scan(text: &str) -> Result<Cow<'_, str>> {
    let (mut lists, mut objects, mut mended, mut copied) = (0, 0, String::new(), 0);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.find(|byte| matches!(byte, b'"' | b'I'..)) {
        let at = text.len() - bytes.len() - 1;
        match byte {
            b'[' => lists += 1,
            b'{' => objects += 1,
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(b'\\') {
                    bytes.next();
                }
            }
            b'I' | b'N' if at >= copied => {
                if let Some(word) = NOT_FINITE.iter().find(|it| text[at..].starts_with(**it)) {
                    if copied == 0 {
                        set_aside(4 * text.len())?;
                    }
                    mended.extend([&text[copied..at], "1e999"]);
                    copied = at + word.len();
                }
            }
            _ => {}
        }
    }
    for (count, most, what) in [
        (lists, MAX_LISTS, "positions and other lists"),
        (objects, MAX_OBJECTS, "objects"),
    ] {
        ensure!(
            count <= most,
            "GeoJSON can have at most {} {what}",
            with_commas(most)
        );
    }
    set_aside(64 * lists + 200 * objects)?;
    Ok(Cow::Owned(mended) + &text[copied..])
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| invalid_geojson(&error))
}

/// Leaves out the line and column, which count from the start of the piece that was parsed.
fn invalid_geojson(error: &serde_json::Error) -> Error {
    let message = error
        .to_string()
        .replace("expected f64", "expected a number")
        .replace("number out of range", "coordinates must be finite");
    let cause = message.split(" at line ").next().unwrap_or("");
    Error::Invalid(format!("this is not valid GeoJSON: {cause:.160}"))
}

fn members(list: Option<&RawValue>) -> Result<Vec<&RawValue>> {
    let Some(list) = list else {
        return Ok(Vec::new());
    };
    // `IgnoredAny` has no size, so counting takes no memory.
    let count = parse::<Vec<IgnoredAny>>(list.get())?.len();
    check_count(count)?;
    parse(list.get())
}

fn check_count(features: usize) -> Result<()> {
    ensure!(
        features <= MAX_FEATURES,
        "there can be at most {} features, not {}",
        with_commas(MAX_FEATURES),
        with_commas(features)
    );
    Ok(())
}

/// Outside a collection of features, each polygon is a figure.
fn figures_of(root: &Object, medium: Medium, budget: &mut Budget) -> Result<Vec<Figure>> {
    if root.kind.as_deref() != Some("FeatureCollection") {
        let mut parts = Vec::new();
        add_parts(root, 0, &mut parts, budget)?;
        check_count(parts.len())?;
        let figure = |part| Figure {
            parts: vec![part],
            ..Figure::default()
        };
        return Ok(parts.into_iter().map(figure).collect());
    }
    let mut figure = |member: &RawValue| {
        let mut figure = Figure::default();
        if let Some(feature) = parse::<Option<Object>>(member.get())? {
            figure.name = name_of(&feature).unwrap_or_default();
            add_parts(&feature, 0, &mut figure.parts, budget)?;
        }
        Ok(figure)
    };
    let placed = |(index, member)| {
        figure(member).map_err(|fault: Error| fault.at(format!("{} {index}", medium.noun())))
    };
    members(root.features)?
        .into_iter()
        .enumerate()
        .map(placed)
        .collect()
}

fn add_parts(
    object: &Object,
    depth: usize,
    parts: &mut Vec<PolygonWithHoles>,
    budget: &mut Budget,
) -> Result<()> {
    type Rings = Vec<Vec<Coordinates>>;
    ensure!(
        depth <= MAX_COLLECTION_DEPTH,
        "geometries can be nested at most {MAX_COLLECTION_DEPTH} deep"
    );
    let coordinates = object.coordinates.map_or("[]", RawValue::get);
    budget.spend(1 + coordinates.len() / 32)?;
    let part = |rings: Rings| -> PolygonWithHoles {
        let ring = |ring: Vec<Coordinates>| ring.into_iter().map(|at| at.0).collect();
        rings.into_iter().map(ring).collect()
    };
    let mut inner = Vec::new();
    match object.kind.as_deref() {
        Some("Polygon") => parts.push(part(parse(coordinates)?)),
        Some("MultiPolygon") => {
            parts.extend(parse::<Vec<Rings>>(coordinates)?.into_iter().map(part))
        }
        Some("Point" | "MultiPoint" | "LineString" | "LinearRing" | "MultiLineString") => {}
        Some("Feature") => inner.extend(object.geometry),
        None if object.geometry.is_some() => inner.extend(object.geometry),
        Some("GeometryCollection") => inner = members(object.geometries)?,
        other => return Err(Error::Invalid(unknown(other))),
    }
    for member in inner {
        if let Some(object) = parse::<Option<Object>>(member.get())? {
            add_parts(&object, depth + 1, parts, budget)?;
        }
    }
    Ok(())
}

fn unknown(kind: Option<&str>) -> String {
    match kind {
        Some("Topology") => "TopoJSON is not read: convert it to GeoJSON".into(),
        Some(kind) => format!("{:?} is no type of GeoJSON geometry", excerpt(kind)),
        None => "a JSON object must be GeoJSON, and this one has no \"type\"; a plain file is a \
                 list of polygons, each a list of [x, y] points"
            .into(),
    }
}

/// The property `name` in any case, or else one such as `NAME_1`, or else the `id`.
fn name_of(feature: &Object) -> Option<String> {
    let is_short = |it: &&RawValue| it.get().len() <= MAX_PROPERTY_BYTES;
    let properties = feature
        .properties
        .filter(is_short)
        .map_or("{}", RawValue::get);
    let properties: BTreeMap<Cow<str>, &RawValue> = parse(properties).unwrap_or_default();
    let text = |value: &RawValue| {
        parse::<String>(value.get())
            .ok()
            .filter(|it| !it.is_empty())
    };
    let find = |is_name: fn(&str) -> bool| {
        let named = properties
            .iter()
            .filter(|(key, _)| is_name(&key.to_lowercase()));
        // Of NAME_0, NAME_1 and NAME_2, the last is the smallest division.
        named.rev().find_map(|(_, value)| text(value))
    };
    let name = find(|key| key == "name")
        .or_else(|| find(|key| key.starts_with("name")))
        .or_else(|| find(|key| key.ends_with("name") || key == "nom" || key == "title"))
        .or_else(|| text(feature.id?))
        .or_else(|| {
            Some(
                parse::<serde_json::Number>(feature.id?.get())
                    .ok()?
                    .to_string(),
            )
        })?;
    Some(excerpt(&name))
}

/// Any altitude or measure after the first two numbers is passed over.
struct Coordinates(Point);

impl<'de> Deserialize<'de> for Coordinates {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_seq(Coordinates([0.0; 2]))
    }
}

impl<'de> Visitor<'de> for Coordinates {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a position such as [x, y]")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut numbers: A) -> Result<Self, A::Error> {
        for axis in 0..2 {
            let too_short = || de::Error::invalid_length(axis, &self);
            self.0[axis] = numbers.next_element()?.ok_or_else(too_short)?;
        }
        while numbers.next_element::<IgnoredAny>()?.is_some() {}
        Ok(self)
    }
}
