//! Callers' values as error messages quote them.

use pyo3::prelude::*;
use pyo3::types::PyString;

/// A repr that is short enough for an error message, on one line.
#[pyfunction]
pub fn shown(value: &Bound<PyAny>) -> PyResult<String> {
    let py = value.py();
    let brief = py.import("reprlib")?.call_method0("Repr")?;
    brief.setattr("maxlevel", 3)?;
    brief.setattr("repr_int", wrap_pyfunction!(brief_int, py)?)?;
    let text = brief.call_method1("repr", (value,))?;
    let lines: Vec<Bound<PyString>> = text.call_method0("splitlines")?.extract()?;
    let trimmed = |line: &Bound<PyString>| line.to_string_lossy().trim().to_owned();
    Ok(lines.iter().map(trimmed).collect::<Vec<_>>().join(" "))
}

/// Python refuses to spell out a vast number.
#[pyfunction]
fn brief_int(number: &Bound<PyAny>, _level: i64) -> PyResult<String> {
    let bits: u64 = number.call_method0("bit_length")?.extract()?;
    Ok(if bits <= 128 {
        number.repr()?.to_string()
    } else {
        format!("a {bits}-bit number")
    })
}

/// As Python writes a tuple.
pub fn tuple_of(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let comma = if items.len() == 1 { "," } else { "" };
    format!("({}{comma})", items.join(", "))
}
