//! Text files. Python's codecs decode them.

use penrose_formats::batch::jsonl;
use penrose_formats::code::{self, CodeList};
use penrose_formats::text::{self, Encoding, HEAD_BYTES};
use penrose_formats::{TilingCache, json};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyIterator, PySlice, PyString};

use crate::boards::board::Board;
use crate::errors::raise;
use crate::files::python_io::items;
use crate::gil::{calling_back, within_budget};

/// The codec for a file that begins with `head`.
#[pyfunction]
pub fn encoding_of(py: Python<'_>, head: PyBackedBytes, wanted: &str) -> PyResult<String> {
    let reads_itself = |codec: &str| {
        let opening = PyBytes::new(py, b"<?xml").call_method1("decode", (codec, "replace"));
        opening.and_then(|text| text.eq("<?xml")).unwrap_or(false)
    };
    let codec = match text::encoding_of(&head, wanted).map_err(raise)? {
        Encoding::Utf32 => "utf-32",
        Encoding::Utf16 => "utf-16",
        Encoding::Declared(codec) if reads_itself(codec) => codec,
        _ => "utf-8-sig",
    };
    Ok(codec.into())
}

/// A whole file's text, tidied.
#[pyfunction]
#[pyo3(signature = (data, wanted, lax_after=Vec::new()))]
pub fn decoded<'py>(
    data: &Bound<'py, PyAny>,
    wanted: &str,
    lax_after: Vec<String>,
) -> PyResult<Bound<'py, PyString>> {
    let py = data.py();
    let head = data.get_item(PySlice::new(py, 0, HEAD_BYTES as isize, 1))?;
    let codec = encoding_of(py, head.extract()?, wanted)?;
    let read: Bound<PyString> = data
        .call_method1("decode", (codec, "replace"))?
        .cast_into()?;
    let whole = read.to_str()?;
    let tidied = py
        .detach(|| text::tidied(whole, &lax_after))
        .map_err(raise)?;
    // A large file that needs no tidying is not copied.
    Ok(if tidied == whole {
        read.clone()
    } else {
        PyString::new(py, &tidied)
    })
}

#[pyfunction]
pub fn check_decoded(line: &str, number: usize) -> PyResult<()> {
    text::check_decoded(line, number).map_err(raise)
}

#[pyfunction]
pub fn check_json(py: Python<'_>, text: &str) -> PyResult<()> {
    within_budget(py, None, |budget| json::check(text, budget))
}

#[pyfunction]
pub fn has_code(py: Python<'_>, text: &str) -> PyResult<bool> {
    within_budget(py, None, |budget| code::has_code(text, budget))
}

/// The boards in JSON Lines or in a list of codes, read as they are asked for.
#[pyclass(module = "penrose._core")]
pub struct BoardsInText {
    lines: Py<PyIterator>,
    codes: Option<CodeList>,
    cache: TilingCache,
}

#[pymethods]
impl BoardsInText {
    #[new]
    fn new(lines: Py<PyIterator>, is_jsonl: bool) -> Self {
        Self {
            lines,
            codes: (!is_jsonl).then(CodeList::default),
            cache: TilingCache::default(),
        }
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Board>> {
        let Self {
            lines,
            codes,
            cache,
        } = self;
        let found = calling_back(py, |caller, budget| {
            let mut lines = items(caller, lines, |line| line.extract());
            match codes {
                Some(codes) => codes.next(&mut lines, cache, budget),
                None => lines
                    .next()
                    .map(|line| Ok(jsonl::decode(&line, cache, budget)?.0))
                    .transpose(),
            }
        });
        Ok(found?.map(Board))
    }
}
