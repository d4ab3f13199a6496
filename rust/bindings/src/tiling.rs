//! Tilings, and their geometry as NumPy arrays.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use penrose_core::tiling::{self, CATALOG, Level};
use pyo3::prelude::*;

use crate::errors::raise;
use crate::waiting::abandonably;

pub type Indices<'py> = Bound<'py, PyArray1<i32>>;
type Points<'py> = PyResult<Bound<'py, PyArray2<f64>>>;
type Text = &'static str;

#[pyclass(frozen, module = "penrose._core")]
pub struct Tiling(pub Arc<tiling::Tiling>);

impl Tiling {
    fn build(
        py: Python<'_>,
        build: impl FnOnce() -> penrose_core::Result<tiling::Tiling> + Send + 'static,
    ) -> PyResult<Self> {
        Ok(Self(Arc::new(abandonably(py, build)?)))
    }
}

#[pymethods]
impl Tiling {
    #[new]
    fn new(py: Python<'_>, name: String, tiles: usize, seed: u64) -> PyResult<Self> {
        Self::build(py, move || tiling::Tiling::new(&name, tiles, seed))
    }

    #[staticmethod]
    fn grid(py: Python<'_>, width: u32, height: u32) -> PyResult<Self> {
        Self::build(py, move || tiling::Tiling::grid(width, height))
    }

    /// Polygon `i` has the next `sizes[i]` of the points.
    #[staticmethod]
    fn from_polygons(
        py: Python<'_>,
        points: PyReadonlyArray2<f64>,
        sizes: Vec<usize>,
        tolerance: Option<f64>,
    ) -> PyResult<Self> {
        let mut points = points.as_slice()?.as_chunks().0.iter().copied();
        let polygons = sizes
            .iter()
            .map(|&size| points.by_ref().take(size).collect())
            .collect();
        Self::build(py, move || {
            tiling::Tiling::from_polygons(polygons, tolerance)
        })
    }

    /// Each built-in tiling's name, title, group, description and mean neighbors.
    #[staticmethod]
    fn catalog() -> Vec<(Text, Text, Text, Text, f64)> {
        let row = |of: &tiling::Entry| {
            (
                of.name,
                of.title,
                of.group,
                of.description,
                of.mean_neighbors(),
            )
        };
        CATALOG.iter().map(row).collect()
    }

    /// Each level's name and preset size.
    #[staticmethod]
    fn levels() -> Vec<(Text, usize)> {
        Level::ALL.map(|level| (level.name, level.tiles)).into()
    }

    #[staticmethod]
    fn size_limits() -> (usize, usize) {
        (tiling::MIN_TILES, tiling::MAX_TILES)
    }

    fn __len__(&self) -> usize {
        self.0.graph().len()
    }

    #[getter]
    fn name(&self) -> Text {
        self.0.name()
    }

    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    #[getter]
    fn grid_size(&self) -> Option<(u32, u32)> {
        self.0.grid_size()
    }

    #[getter]
    fn center_tile(&self) -> u32 {
        self.0.center_tile()
    }

    #[getter]
    fn kind_names(&self) -> Vec<Text> {
        self.0.kind_names().into()
    }

    fn mines_for(&self, level: &str) -> PyResult<usize> {
        Ok(self.0.mines_for(Level::named(level).map_err(raise)?))
    }

    fn kinds<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        self.0.mesh().kinds.clone().into_pyarray(py)
    }

    fn vertices<'py>(&self, py: Python<'py>) -> Points<'py> {
        points(py, self.0.mesh().vertices.clone())
    }

    fn centers<'py>(&self, py: Python<'py>) -> Points<'py> {
        points(py, py.detach(|| self.0.centers()))
    }

    fn corners<'py>(&self, py: Python<'py>) -> (Indices<'py>, Indices<'py>) {
        let mesh = self.0.mesh();
        (indices(py, &mesh.offsets), indices(py, &mesh.corners))
    }

    fn adjacency<'py>(&self, py: Python<'py>) -> (Indices<'py>, Indices<'py>) {
        let graph = self.0.graph();
        (indices(py, graph.offsets()), indices(py, graph.targets()))
    }
}

fn points(py: Python<'_>, points: Vec<[f64; 2]>) -> Points<'_> {
    let shape = [points.len(), 2];
    points.into_flattened().into_pyarray(py).reshape(shape)
}

/// Signed, since that is what SciPy takes without a copy.
pub fn indices<'py>(py: Python<'py>, values: &[u32]) -> Indices<'py> {
    PyArray1::from_iter(py, values.iter().map(|&value| value as i32))
}
