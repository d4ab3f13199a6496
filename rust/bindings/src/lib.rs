//! `penrose._core`: conversions between Python and the core crate, and nothing else.

mod errors;
mod tiling;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("Timeout", module.py().get_type::<errors::Timeout>())?;
    module.add_class::<tiling::Tiling>()?;
    Ok(())
}
