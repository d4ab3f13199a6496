//! JSON from files that anyone may have written.

use std::collections::HashSet;
use std::fmt;

use penrose_mines::phrases::with_commas;
use penrose_mines::{Budget, Error, Result};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

pub const MAX_DEPTH: usize = 100;
/// In one object, all of whose keys are kept to find any that is given twice.
const MAX_KEYS: usize = 100_000;

/// Refuses what is not JSON, is nested too deeply or gives a key twice. It builds no values, and
/// any parser can safely take what passes.
pub fn check(text: &str, budget: &mut Budget) -> Result<()> {
    let mut walk = Walk {
        depth: 0,
        refusal: None,
        budget,
    };
    let mut parser = serde_json::Deserializer::from_str(text);
    let outcome = walk.deserialize(&mut parser).and_then(|()| parser.end());
    outcome.map_err(|error| walk.refusal.unwrap_or_else(|| bad_syntax(text, &error)))
}

fn bad_syntax(text: &str, error: &serde_json::Error) -> Error {
    let line = text.split('\n').nth(error.line().saturating_sub(1));
    let rest = line.and_then(|line| line.get(error.column().saturating_sub(1)..));
    let constant = ["NaN", "Infinity"]
        .into_iter()
        .find(|name| rest.is_some_and(|it| it.starts_with(name)));
    Error::Invalid(match constant {
        Some(name) => format!("{name} is not allowed: numbers must be finite"),
        None if error.to_string().starts_with("number out of range") => {
            format!(
                "a number on line {} is too large, or has too many digits",
                error.line()
            )
        }
        None => format!("this is not valid JSON: {error}"),
    })
}

/// A piece of a file, short enough for a message.
pub(crate) fn shown(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

struct Walk<'w, 'b> {
    depth: usize,
    refusal: Option<Error>,
    budget: &'w mut Budget<'b>,
}

impl Walk<'_, '_> {
    fn refuse<E: de::Error>(&mut self, refusal: Error) -> E {
        E::custom(self.refusal.insert(refusal))
    }

    fn enter<E: de::Error>(&mut self) -> Result<(), E> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let why = format!("the JSON is nested too deeply: the limit is {MAX_DEPTH} levels");
            return Err(self.refuse(Error::Invalid(why)));
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        self.budget
            .spend(1)
            .map_err(|stop| self.refuse::<D::Error>(stop))?;
        parser.deserialize_any(self)
    }
}

macro_rules! accept {
    ($($method:ident: $kind:ty),*) => {
        $(fn $method<E>(self, _: $kind) -> Result<(), E> {
            Ok(())
        })*
    };
}

impl<'de> Visitor<'de> for &mut Walk<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    accept!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.enter()?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.depth -= 1;
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        self.enter()?;
        let mut keys = HashSet::new();
        while let Some(key) = fields.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                let why = format!("the key '{}' is given more than once", shown(&key));
                return Err(self.refuse(Error::Invalid(why)));
            }
            if keys.len() > MAX_KEYS {
                let why = format!(
                    "a JSON object can have at most {} keys",
                    with_commas(MAX_KEYS)
                );
                return Err(self.refuse(Error::Invalid(why)));
            }
            fields.next_value_seed(&mut *self)?;
        }
        self.depth -= 1;
        Ok(())
    }
}
