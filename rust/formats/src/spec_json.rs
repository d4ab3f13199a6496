//! A tiling's spec as named values, for pickles and `.npz` files, which keep its polygons or edges
//! apart as arrays.

use penrose_mines::phrases::excerpt;
use penrose_mines::{Budget, Error, Result};
use penrose_tilings::{Mesh, SpecFields, TilingSpec};
use serde_json::{Map, Value};

pub type NamedValues = Map<String, Value>;

/// All but the polygons and the edges.
pub fn of_pickle(spec: &TilingSpec) -> NamedValues {
    named(&SpecFields {
        extras: spec.extras().cloned(),
        ..spec.short_fields()
    })
}

fn named(fields: &SpecFields) -> NamedValues {
    match serde_json::to_value(fields) {
        Ok(Value::Object(values)) => values,
        _ => unreachable!("a struct of plain values is a JSON object"),
    }
}

fn fields_from(values: NamedValues) -> Result<SpecFields> {
    let mut fields = SpecFields::default();
    let mut so_far = named(&fields);
    // One at a time, since serde would not say which is wrong.
    for (name, value) in values {
        let refusal = format!(
            "the tiling's {name} cannot be {}",
            excerpt(&value.to_string())
        );
        so_far.insert(name, value);
        fields =
            serde_json::from_value(so_far.clone().into()).map_err(|_| Error::Invalid(refusal))?;
    }
    Ok(fields)
}

/// The first pickles left out the name and the size wherever the rest implied them.
pub fn spec_of_pickle(
    mut values: NamedValues,
    mesh: Option<Mesh>,
    budget: &mut Budget,
) -> Result<TilingSpec> {
    let polygons = mesh.map(Into::into);
    if values.contains_key("name") {
        let fields = SpecFields {
            polygons,
            ..fields_from(values)?
        };
        return TilingSpec::from_fields(fields, budget);
    }
    match (polygons, values.remove("grid").map(serde_json::from_value)) {
        (Some(mesh), _) => Ok(TilingSpec::Custom(mesh)),
        (None, Some(Ok((width, height)))) => TilingSpec::grid(width, height, false),
        _ => Err(Error::Invalid("this pickle names no tiling".into())),
    }
}
