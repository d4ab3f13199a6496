//! Tilings, and their geometry as NumPy arrays.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use penrose_formats::spec_json;
use penrose_mines::work::memory;
use penrose_mines::{Budget, Error};
use penrose_spec::TilingChoice;
use penrose_tilings::{self as tiling, CATALOG, Cutout, Level, Mesh, Shape, TilingSpec};
use pyo3::prelude::*;

use crate::arrays::{FloatRows, Indices, Unsigned, collected, float_rows, indices, lent};
use crate::errors::raise;
use crate::gil::within_budget;
use crate::room::{BYTES_PER_CHARACTER, Text, check_room_in_python, with_room};

/// What an item of a map's extras takes as a JSON value, and then as text.
const JSON_BYTES_PER_ITEM: usize = 256;

type Name = &'static str;
/// The vertices' coordinates end to end, and the `indptr` and `indices` of the corners.
type MeshArrays<'py> = (
    PyReadonlyArray1<'py, f64>,
    PyReadonlyArray1<'py, i64>,
    PyReadonlyArray1<'py, i64>,
);

#[pyclass(frozen, module = "penrose._core")]
pub struct Tiling(pub Arc<tiling::Tiling>);

impl Tiling {
    fn made(
        py: Python<'_>,
        make: impl FnOnce(&mut Budget) -> penrose_mines::Result<tiling::Tiling> + Send,
    ) -> PyResult<Self> {
        Ok(Self(Arc::new(within_budget(py, None, make)?)))
    }

    pub fn of(
        py: Python<'_>,
        spec: impl FnOnce(&mut Budget) -> penrose_mines::Result<TilingSpec> + Send,
    ) -> PyResult<Self> {
        Self::made(py, |budget| tiling::Tiling::build(spec(budget)?, budget))
    }

    fn mesh(&self) -> PyResult<&Mesh> {
        self.0.mesh().map_err(raise)
    }
}

fn copied_points<'py>(py: Python<'py>, points: &[[f64; 2]]) -> PyResult<FloatRows<'py>> {
    float_rows(py, with_room(size_of_val(points), || points.to_vec())?)
}

fn mesh_of((vertices, indptr, corners): MeshArrays) -> PyResult<Mesh> {
    let (vertices, indptr, corners) = (
        vertices.as_slice()?,
        indptr.as_slice()?,
        corners.as_slice()?,
    );
    let bytes = size_of_val(vertices) + 2 * (size_of_val(indptr) + size_of_val(corners));
    with_room(bytes, || {
        Mesh::from_arrays(vertices.as_chunks().0.into(), indptr, corners)
    })?
    .map_err(raise)
}

#[pymethods]
impl Tiling {
    #[new]
    fn new(
        py: Python<'_>,
        name: &str,
        tiles: usize,
        seed: u64,
        proportions: Option<(u32, u32)>,
        patch: u64,
    ) -> PyResult<Self> {
        let shape = Shape::of(proportions).map_err(raise)?;
        let cutout = Cutout {
            tiles,
            seed,
            shape,
            patch,
        };
        Self::of(py, |_| TilingSpec::built_in(name, cutout))
    }

    #[staticmethod]
    fn grid(py: Python<'_>, width: u32, height: u32, wrap: bool) -> PyResult<Self> {
        Self::of(py, |_| TilingSpec::grid(width, height, wrap))
    }

    /// `pairs` has both ends of each edge in turn. `name_of` tells what an error calls a node.
    #[staticmethod]
    fn from_graph(
        py: Python<'_>,
        nodes: usize,
        pairs: PyReadonlyArray1<u32>,
        name_of: Py<PyAny>,
    ) -> PyResult<Self> {
        let pairs = pairs.as_slice()?.as_chunks().0.iter().copied();
        let name = |node: u32| {
            let name = Python::attach(|py| name_of.call1(py, (node,))?.extract(py));
            name.unwrap_or_else(|_| node.to_string())
        };
        Self::of(py, |budget| TilingSpec::graph(nodes, pairs, name, budget))
    }

    /// From what a pickle holds: `spec_json`, and the mesh if the tiling is custom.
    #[staticmethod]
    fn from_spec_json(py: Python<'_>, json: &str, mesh: Option<MeshArrays>) -> PyResult<Self> {
        let mesh = mesh.map(mesh_of).transpose()?;
        Self::of(py, |budget| {
            memory::set_aside(2 * BYTES_PER_CHARACTER * json.len())?;
            let values =
                serde_json::from_str(json).map_err(|error| Error::Invalid(error.to_string()))?;
            spec_json::spec_of_pickle(values, mesh, budget)
        })
    }

    fn spec_json(&self) -> PyResult<Text> {
        let spec = self.0.spec();
        let bytes = JSON_BYTES_PER_ITEM * spec.extras().map_or(0, |it| it.items());
        with_room(bytes, || {
            Text(serde_json::Value::from(spec_json::of_pickle(spec)).to_string())
        })
    }

    #[staticmethod]
    fn names() -> PyResult<Vec<Name>> {
        check_room_in_python(0)?;
        Ok(CATALOG.iter().map(|entry| entry.name).collect())
    }

    /// As a JSON list.
    #[staticmethod]
    fn catalog() -> String {
        serde_json::Value::from_iter(TilingChoice::all().map(TilingChoice::facts)).to_string()
    }

    fn __eq__(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.spec() == other.0.spec()
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.0.spec())
    }

    fn __repr__(&self) -> PyResult<Text> {
        with_room(0, || Text(self.0.spec().to_string()))
    }

    fn __len__(&self) -> usize {
        self.0.graph().len()
    }

    #[getter]
    fn name(&self) -> PyResult<Name> {
        check_room_in_python(0)?;
        Ok(self.0.spec().name())
    }

    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.spec().seed()
    }

    /// Of a rectangle that is cut from a built-in tiling.
    #[getter]
    fn proportions(&self) -> Option<(u32, u32)> {
        self.0.spec().proportions()
    }

    #[getter]
    fn patch(&self) -> u64 {
        self.0.spec().patch()
    }

    #[getter]
    fn grid_size(&self) -> Option<(u32, u32)> {
        self.0.spec().grid_size()
    }

    #[getter]
    fn wraps(&self) -> bool {
        self.0.spec().wraps()
    }

    #[getter]
    fn is_built_in(&self) -> bool {
        self.0.spec().cutout().is_some()
    }

    #[getter]
    fn has_geometry(&self) -> bool {
        self.0.spec().has_geometry()
    }

    #[getter]
    fn has_code(&self) -> bool {
        self.0.spec().size_label().is_some()
    }

    #[getter]
    fn is_custom(&self) -> bool {
        self.0.spec().is_custom()
    }

    #[getter]
    fn center_tile(&self) -> u32 {
        self.0.center_tile()
    }

    #[getter]
    fn kind_names(&self) -> PyResult<Vec<Name>> {
        check_room_in_python(0)?;
        Ok(self.0.kind_names().map_err(raise)?.into())
    }

    fn mines_for(&self, py: Python<'_>, level: &str) -> PyResult<usize> {
        within_budget(py, None, |budget| {
            self.0.mines_for(Level::named(level)?, budget)
        })
    }

    fn kinds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u8>>> {
        collected(py, self.mesh()?.kinds.iter().copied())
    }

    fn sources<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        match self.0.spec().extras().and_then(|it| it.sources.as_ref()) {
            Some(sources) => collected(py, sources.iter().copied().map(i64::from)),
            None => collected(py, self.0.graph().tiles().map(i64::from)),
        }
    }

    fn vertices<'py>(&self, py: Python<'py>) -> PyResult<FloatRows<'py>> {
        copied_points(py, &self.mesh()?.vertices)
    }

    fn centers<'py>(&self, py: Python<'py>) -> PyResult<FloatRows<'py>> {
        copied_points(
            py,
            within_budget(py, None, |budget| self.0.centers(budget))?,
        )
    }

    fn corners<'py>(&self, py: Python<'py>) -> PyResult<(Indices<'py>, Indices<'py>)> {
        let mesh = self.mesh()?;
        Ok((indices(py, &mesh.offsets)?, indices(py, &mesh.corners)?))
    }

    fn adjacency<'py>(this: &Bound<'py, Self>) -> (Unsigned<'py>, Unsigned<'py>) {
        (
            lent(this, |it| it.0.graph().offsets()),
            lent(this, |it| it.0.graph().targets()),
        )
    }

    fn edge_index<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let graph = self.0.graph();
        let links = graph.targets().len();
        let ends = within_budget(py, None, |_| {
            let mut ends = Vec::<i64>::new();
            memory::fallibly(|| ends.try_reserve_exact(2 * links).is_ok())?;
            ends.extend(graph.sources().map(i64::from));
            ends.extend(graph.targets().iter().copied().map(i64::from));
            Ok(ends)
        })?;
        ends.into_pyarray(py).reshape([2, links])
    }
}
