//! Text that Python has decoded.

use penrose_formats::code_list::CodeList;
use penrose_formats::{TilingCache, finder, json, jsonl};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::board::Board;
use crate::streams::items;
use crate::waiting::{calling_back, within_budget};

#[pyfunction]
pub fn check_json(py: Python<'_>, text: &str) -> PyResult<()> {
    within_budget(py, None, |budget| json::check(text, budget))
}

#[pyfunction]
pub fn has_code(py: Python<'_>, text: &str) -> PyResult<bool> {
    within_budget(py, None, |budget| finder::has_code(text, budget))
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
