//! Callers' polygons: lists of points, or anything with `__geo_interface__`.

use numpy::prelude::*;
use penrose_mines::phrases::with_commas;
use penrose_tilings::{MAX_POINTS, MAX_TILES, Polygon};
use pyo3::exceptions::{PyOverflowError, PyRecursionError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    IntoPyDict, PyBool, PyBytes, PyDict, PyFloat, PyList, PyRange, PyString, PyTuple, PyType,
};

use crate::arguments::numbers::{Array, as_array, entries, is_numpy_bool, is_real};
use crate::arguments::shown::shown;

type Any<'py> = Bound<'py, PyAny>;

/// Polygons in the two forms that the core takes. The core checks their geometry.
pub enum Polygons {
    Outlines(Vec<Polygon>),
    GeoJson(String),
}

enum Item {
    Outline(Polygon),
    Feature(String),
    Missing,
}

impl Polygons {
    pub fn of(given: &Any) -> PyResult<Self> {
        let (py, mut polygons) = (given.py(), given.clone());
        if let Some(whole) = geo_interface(given)? {
            if whole.get_item("type")?.ne("FeatureCollection")? {
                return feature("the geometry", &whole).map(Self::GeoJson);
            }
            polygons = whole.call_method1("get", ("features", PyTuple::empty(py)))?;
        }
        let items = items(&polygons)?;
        let has_features = items.iter().any(|item| matches!(item, Item::Feature(_)));
        let items = items.into_iter().enumerate();
        if has_features {
            let as_feature = |(index, item)| match item {
                Item::Feature(text) => Ok(text),
                Item::Missing => Ok("null".into()),
                Item::Outline(outline) => {
                    let polygon = [("type", "Polygon")].into_py_dict(py)?;
                    polygon.set_item("coordinates", [outline])?;
                    feature(&format!("polygon {index}"), &polygon)
                }
            };
            let features: PyResult<Vec<String>> = items.map(as_feature).collect();
            let features = features?.join(",");
            let collection = format!(r#"{{"type":"FeatureCollection","features":[{features}]}}"#);
            return Ok(Self::GeoJson(collection));
        }
        let as_outline = |(index, item)| match item {
            Item::Outline(outline) => Ok(outline),
            _ => Err(not_points(&format!("polygon {index}"), "None")),
        };
        let outlines: PyResult<_> = items.map(as_outline).collect();
        outlines.map(Self::Outlines)
    }
}

fn items(polygons: &Any) -> PyResult<Vec<Item>> {
    let py = polygons.py();
    let is_no_list = polygons.is_instance_of::<PyString>()
        || polygons.is_instance_of::<PyBytes>()
        || is_mapping(polygons)?;
    if is_no_list || !is_a(polygons, "Iterable")? {
        return Err(PyTypeError::new_err(format!(
            "polygons must be a list of lists of (x, y), not {}",
            shown(polygons)?
        )));
    }
    let [most_tiles, most_points] = [MAX_TILES, MAX_POINTS].map(with_commas);
    let too_many = format!("there can be at most {most_tiles} polygons and {most_points} points");
    if is_a(polygons, "Sized")? && polygons.len()? > MAX_TILES {
        let count = with_commas(polygons.len()?);
        let message = format!("{too_many}, not {count} polygons");
        return Err(PyValueError::new_err(message));
    }
    let (mut items, mut total) = (Vec::new(), 0);
    for (index, polygon) in polygons.try_iter()?.enumerate() {
        let (polygon, name) = (polygon?, format!("polygon {index}"));
        let mut make_room = |points: usize| {
            total += points;
            let fits = index < MAX_TILES && total <= MAX_POINTS;
            fits.then_some(())
                .ok_or_else(|| PyValueError::new_err(too_many.clone()))
        };
        items.push(if let Some(geometry) = geo_interface(&polygon)? {
            let text = feature(&name, &geometry)?;
            make_room(text.matches('[').count())?;
            Item::Feature(text)
        } else if polygon.is_none() {
            make_room(0)?;
            Item::Missing
        } else {
            let array = points(&name, &polygon)?;
            make_room(array.shape()[0])?;
            Item::Outline(pairs(&array)?)
        });
        if index % 1024 == 1023 {
            // This loop may run no Python code, so other threads and Ctrl-C get their turn here.
            py.detach(|| ());
            py.check_signals()?;
        }
    }
    Ok(items)
}

fn is_a(value: &Any, kind: &str) -> PyResult<bool> {
    value.is_instance(&value.py().import("collections.abc")?.getattr(kind)?)
}

fn is_mapping(value: &Any) -> PyResult<bool> {
    static MAPPING: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    value.is_instance(MAPPING.import(value.py(), "collections.abc", "Mapping")?)
}

fn geo_interface<'py>(value: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    let found = value.getattr_opt("__geo_interface__")?;
    let found = found.unwrap_or_else(|| value.clone());
    Ok((is_mapping(&found)? && found.contains("type")?).then_some(found))
}

/// The geometry as GeoJSON. Only properties that are text are kept, since only they can name a
/// tile.
fn feature(name: &str, given: &Any) -> PyResult<String> {
    let py = given.py();
    let kept = PyDict::new(py);
    for key in ["type", "geometry", "geometries", "coordinates"] {
        kept.set_item(key, given.call_method1("get", (key,))?)?;
    }
    let properties = given.call_method1("get", ("properties",))?;
    if is_mapping(&properties)? {
        let texts = PyDict::new(py);
        for property in properties.call_method0("items")?.try_iter()? {
            let (key, value): (Any, Any) = property?.extract()?;
            if value.is_instance_of::<PyString>() {
                texts.set_item(key.str()?, value)?;
            }
        }
        kept.set_item("properties", texts)?;
    }
    let options = [("allow_nan", false)].into_py_dict(py)?;
    options.set_item("default", wrap_pyfunction!(plain, py)?)?;
    let json = py.import("json")?;
    match json.call_method("dumps", (kept,), Some(&options)) {
        Err(error)
            if error.is_instance_of::<PyTypeError>(py)
                || error.is_instance_of::<PyValueError>(py)
                || error.is_instance_of::<PyRecursionError>(py) =>
        {
            let message = format!("{name} must have finite numbers for coordinates");
            Err(PyValueError::new_err(message))
        }
        other => other?.extract(),
    }
}

/// What JSON can write in place of a value that it does not know.
#[pyfunction]
fn plain<'py>(value: &Any<'py>) -> PyResult<Any<'py>> {
    let py = value.py();
    match geo_interface(value)? {
        Some(geometry) => py.get_type::<PyDict>().call1((geometry,)),
        None if is_a(value, "Iterable")? => py.get_type::<PyList>().call1((value,)),
        None => py.get_type::<PyFloat>().call1((value,)),
    }
}

/// An array of shape (k, 2), not yet copied.
pub fn points<'py>(name: &str, value: &Any<'py>) -> PyResult<Array<'py>> {
    let py = value.py();
    match points_if_sound(value) {
        Ok(Some(points)) => Ok(points),
        Err(error)
            if !error.is_instance_of::<PyValueError>(py)
                && !error.is_instance_of::<PyOverflowError>(py) =>
        {
            Err(error)
        }
        _ => Err(not_points(name, &shown(value)?)),
    }
}

pub fn pairs(points: &Array) -> PyResult<Polygon> {
    Ok(entries::<f64>(points)?.as_chunks().0.into())
}

fn not_points(name: &str, given: &str) -> PyErr {
    let message = format!("{name} must be a list of (x, y) pairs of numbers, not {given}");
    PyValueError::new_err(message)
}

fn points_if_sound<'py>(value: &Any<'py>) -> PyResult<Option<Array<'py>>> {
    if value.is_instance_of::<PyRange>() {
        return Ok(None);
    }
    let points = as_array(value)?;
    let kind = points.dtype().kind();
    if !matches!(points.shape(), [_, 2]) || !b"iufO".contains(&kind) {
        return Ok(None);
    }
    let is_bool = |entry: &Any| entry.is_instance_of::<PyBool>() || is_numpy_bool(entry);
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        // In a list of numbers, NumPy silently turns True into 1.
        for point in value.try_iter()? {
            for entry in point?.try_iter()? {
                if is_bool(&entry?) {
                    return Ok(None);
                }
            }
        }
    }
    if kind != b'O' {
        return Ok(Some(points));
    }
    for entry in points.getattr("flat")?.try_iter()? {
        let entry = entry?;
        if is_bool(&entry) || !is_real(&entry)? {
            return Ok(None);
        }
    }
    Ok(Some(points.call_method1("astype", ("f8",))?.cast_into()?))
}
