//! Callers' graphs as lists of edges. The core checks their structure.

use penrose_mines::Tile;
use penrose_tilings::MAX_TILES;
use pyo3::exceptions::{PyLookupError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::numbers::{as_array, entries, whole_array};
use crate::arguments::shown::{shown, tuple_of};

pub struct Edges {
    pub nodes: usize,
    pub pairs: Vec<[Tile; 2]>,
    /// The nodes of a networkx graph, by which errors name them. Otherwise empty.
    labels: Vec<Py<PyAny>>,
}

impl Edges {
    pub fn of(graph: &Bound<PyAny>) -> PyResult<Self> {
        if graph.hasattr("tocoo")? {
            Self::of_matrix(graph)
        } else if graph.hasattr("nodes")? && graph.hasattr("edges")? {
            Self::of_networkx(graph)
        } else {
            Self::of_edge_index(graph)
        }
    }

    /// What an error should call a node.
    pub fn name(&self, node: Tile) -> String {
        let label = self.labels.get(node as usize);
        let called = label.and_then(|label| Python::attach(|py| shown(label.bind(py)).ok()));
        called.unwrap_or_else(|| node.to_string())
    }

    /// `ends` has the first end of every edge, and then the second of each.
    fn numbered(nodes: usize, ends: &[Tile]) -> Self {
        let (from, to) = ends.split_at(ends.len() / 2);
        Self {
            nodes,
            pairs: from.iter().zip(to).map(|(&a, &b)| [a, b]).collect(),
            labels: Vec::new(),
        }
    }

    fn of_matrix(matrix: &Bound<PyAny>) -> PyResult<Self> {
        let shape: Vec<usize> = matrix.getattr("shape")?.extract()?;
        if !matches!(shape[..], [rows, columns] if rows == columns) {
            return Err(PyValueError::new_err(format!(
                "an adjacency matrix must be square, not of shape {}",
                tuple_of(shape)
            )));
        }
        let ends = as_array(&matrix.call_method0("nonzero")?)?;
        Ok(Self::numbered(shape[0], &entries(&ends)?))
    }

    fn of_networkx(graph: &Bound<PyAny>) -> PyResult<Self> {
        let (places, mut labels) = (PyDict::new(graph.py()), Vec::new());
        for node in graph.getattr("nodes")?.try_iter()? {
            let node = node?;
            places.set_item(&node, labels.len())?;
            labels.push(node.unbind());
        }
        let mut pairs = Vec::new();
        for edge in graph.call_method0("edges")?.try_iter()? {
            let edge = edge?;
            let place = |end: usize| places.as_any().get_item(edge.get_item(end)?)?.extract();
            pairs.push([place(0)?, place(1)?]);
        }
        Ok(Self {
            nodes: labels.len(),
            pairs,
            labels,
        })
    }

    fn of_edge_index(edges: &Bound<PyAny>) -> PyResult<Self> {
        let py = edges.py();
        let measure = || PyResult::Ok([edges.len()?, edges.get_item(0)?.len()?]);
        let shape = match measure() {
            Err(error)
                if error.is_instance_of::<PyTypeError>(py)
                    || error.is_instance_of::<PyLookupError>(py) =>
            {
                return Err(PyTypeError::new_err(format!(
                    "edges must be an array of shape (2, E), a SciPy sparse matrix or a networkx \
                     graph, not {}",
                    shown(edges)?
                )));
            }
            other => other?,
        };
        if shape[0] != 2 {
            let advice = if shape[1] == 2 {
                "; transpose a list of pairs"
            } else {
                ""
            };
            let shape = tuple_of(shape);
            let message = format!("edges must have shape (2, E), not {shape}{advice}");
            return Err(PyValueError::new_err(message));
        }
        let (shape, last) = (shape.map(Some).into(), MAX_TILES as i64 - 1);
        let ends: Vec<Tile> = entries(&whole_array("edges", edges, shape, 0, last, None)?)?;
        let nodes = ends.iter().max().map_or(0, |&last| last as usize + 1);
        Ok(Self::numbered(nodes, &ends))
    }
}
