//! A JSON list of polygons, each a list of `[x, y]` points.

use std::fmt;

use penrose_mines::phrases::with_commas;
use penrose_mines::{Budget, Error, Result, ensure};
use penrose_tilings::{MAX_POINTS, MAX_TILES, Polygon};
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};

use super::json::invalid_json;

pub fn read(text: &str, budget: &mut Budget) -> Result<Vec<Polygon>> {
    let mut list = List {
        polygons: Vec::new(),
        refusal: None,
        budget,
    };
    let mut parser = serde_json::Deserializer::from_str(text);
    if let Err(error) = parser.deserialize_seq(&mut list) {
        let place = format!("polygon {}", list.polygons.len());
        // The parser also calls a third coordinate a syntax error, so syntax is checked apart.
        return Err(
            match (list.refusal, serde_json::from_str::<IgnoredAny>(text)) {
                (Some(refusal), _) => refusal,
                (None, Err(error)) => invalid_json(text, &error).at(place),
                (None, Ok(_)) => Error::Invalid(format!(
                    "{place} must be a list of (x, y) pairs of numbers, but is not at line {} column {}",
                    error.line(),
                    error.column()
                )),
            },
        );
    }
    parser.end().map_err(|error| invalid_json(text, &error))?;
    Ok(list.polygons)
}

struct List<'l, 'b> {
    polygons: Vec<Polygon>,
    refusal: Option<Error>,
    budget: &'l mut Budget<'b>,
}

impl List<'_, '_> {
    fn add(&mut self, polygon: Polygon, points_in_all: usize) -> Result<()> {
        ensure!(
            self.polygons.len() < MAX_TILES && points_in_all <= MAX_POINTS,
            "there can be at most {} polygons and {} points",
            with_commas(MAX_TILES),
            with_commas(MAX_POINTS)
        );
        self.budget.spend(polygon.len())?;
        self.polygons.push(polygon);
        Ok(())
    }
}

impl<'de> Visitor<'de> for &mut List<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of polygons")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut points = 0;
        while let Some(polygon) = items.next_element::<Polygon>()? {
            points += polygon.len();
            if let Err(refusal) = self.add(polygon, points) {
                return Err(de::Error::custom(self.refusal.insert(refusal)));
            }
        }
        Ok(())
    }
}
