//! A tiling measured for the window, and positions as SVG, pixels or text.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyArrayMethods};
use penrose_mines::work::memory;
use penrose_pictures::{raster, svg, text};
use penrose_tilings::{Tints, edges};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{View, float_rows};
use crate::gil::within_budget;
use crate::logic::totals::Totals;
use crate::room::{List, Text};
use crate::tilings::tiling::Tiling;

#[pyclass(frozen, get_all, module = "penrose._core")]
pub struct Measures {
    centers: Py<PyArray2<f64>>,
    indptr: Py<PyArray1<isize>>,
    /// The start of each side of what shows of a tile, from its center, so that `f32` holds it at
    /// any zoom. The sides around holes and enclaves are among them.
    corners: Py<PyArray2<f64>>,
    next_corners: Py<PyArray2<f64>>,
    boxes: Py<PyArray2<f64>>,
    low: Py<PyArray1<f64>>,
    high: Py<PyArray1<f64>>,
    room: Py<PyArray1<f64>>,
    closeness: Py<PyArray1<f64>>,
    reach: Py<PyArray1<f64>>,
    sheen: Py<PyArray1<f64>>,
    tints: Py<PyArray1<f64>>,
}

#[pymethods]
impl Measures {
    #[new]
    fn new(py: Python<'_>, tiling: &Tiling) -> PyResult<Self> {
        let (mut indptr, mut corners, mut next_corners) = (vec![0], Vec::new(), Vec::new());
        let (found, boxes, closeness) = within_budget(py, None, |budget| {
            let (found, mesh) = (
                penrose_tilings::Measures::new(&tiling.0, budget)?,
                tiling.0.mesh()?,
            );
            for (tile, [x, y]) in mesh.tiles().zip(&found.centers) {
                for (from, to) in found.rings(mesh, tile).iter().flat_map(|ring| edges(ring)) {
                    corners.push([from[0] - x, from[1] - y]);
                    next_corners.push([to[0] - x, to[1] - y]);
                }
                indptr.push(corners.len() as isize);
                budget.spend(1)?;
            }
            memory::set_aside(size_of::<[f64; 5]>() * found.boxes.len())?;
            let flat = |&[low, high]: &[[f64; 2]; 2]| [low[0], low[1], high[0], high[1]];
            let boxes: Vec<_> = found.boxes.iter().map(flat).collect();
            let closeness: Vec<_> = found.closeness().collect();
            Ok((found, boxes, closeness))
        })?;
        let list = |values: Vec<f64>| values.into_pyarray(py).unbind();
        Ok(Self {
            indptr: indptr.into_pyarray(py).unbind(),
            boxes: float_rows(py, boxes)?.unbind(),
            closeness: list(closeness),
            centers: float_rows(py, found.centers)?.unbind(),
            corners: float_rows(py, corners)?.unbind(),
            next_corners: float_rows(py, next_corners)?.unbind(),
            low: list(found.low.into()),
            high: list(found.high.into()),
            room: list(found.room),
            reach: list(found.reach),
            sheen: list(found.sheen),
            tints: list(match found.tints {
                Tints::Classes(classes) => classes.into_iter().map(|class| class as f64).collect(),
                Tints::Gradient(shades) => shades,
            }),
        })
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.room.bind(py).len()
    }
}

#[pyclass(frozen, module = "penrose._core")]
pub struct Raster(raster::Raster);

#[pymethods]
impl Raster {
    #[new]
    fn new(py: Python<'_>, tiling: &Tiling) -> PyResult<Self> {
        within_budget(py, None, |budget| raster::Raster::new(&tiling.0, budget)).map(Self)
    }

    fn draw<'py>(
        &self,
        py: Python<'py>,
        view: View,
        exploded: Vec<u32>,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let view = &view.0;
        let frame = within_budget(py, None, |_| {
            memory::set_aside(
                size_of::<[u8; 3]>() * (self.0.width * self.0.height + 2 * view.len()),
            )?;
            Ok(self.0.draw(view, &exploded))
        })?;
        frame
            .into_flattened()
            .into_pyarray(py)
            .reshape([self.0.height, self.0.width, 3])
    }
}

#[pyfunction]
pub fn as_text(py: Python<'_>, tiling: &Tiling, view: View, exploded: Vec<u32>) -> PyResult<Text> {
    let view = &view.0;
    within_budget(py, None, |budget| {
        text::draw(&tiling.0, view, &exploded, budget).map(Text)
    })
}

/// `marks` has any of the fields of `svg::Marks`, which the caller has checked against the tiling.
#[pyfunction]
pub fn as_svg(
    py: Python<'_>,
    tiling: &Tiling,
    view: Option<View>,
    totals: Option<Totals>,
    marks: &Bound<'_, PyDict>,
) -> PyResult<Text> {
    fn list<'py, T: FromPyObjectOwned<'py>>(
        marks: &Bound<'py, PyDict>,
        name: &str,
    ) -> PyResult<Vec<T>> {
        marks
            .get_item(name)?
            .map_or(Ok(Vec::new()), |it| Ok(it.extract::<List<T>>()?.0))
    }
    let marks = svg::Marks {
        mines: Vec::new(),
        flags: list(marks, "flags")?,
        odds: list(marks, "odds")?,
        labels: list(marks, "labels")?,
        exploded: list(marks, "exploded")?,
        clues: list(marks, "clues")?,
        safe: list(marks, "safe")?,
        mined: list(marks, "mined")?,
        marked: list(marks, "marked")?,
        outlined: list(marks, "outlined")?,
        text: marks
            .get_item("text")?
            .map_or(Ok(String::new()), |it| it.extract())?,
    };
    let (view, totals) = (view.map(|it| it.0), Totals::on(totals, tiling)?);
    within_budget(py, None, |budget| {
        svg::of_position(&tiling.0, view.as_deref(), &totals, &marks, budget).map(Text)
    })
}
