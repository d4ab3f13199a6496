//! `penrose._core`: conversions between Python and the core crate, and nothing else.

mod board;
mod deal;
mod errors;
mod game;
mod reasoning;
mod tiling;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("Timeout", module.py().get_type::<errors::Timeout>())?;
    module.add("NewerFormat", module.py().get_type::<errors::NewerFormat>())?;
    module.add_class::<game::Snapshot>()?;
    module.add_class::<tiling::Tiling>()?;
    module.add_class::<board::Board>()?;
    module.add_class::<deal::Stream>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<waiting::Cancel>()?;
    module.add_function(wrap_pyfunction!(deal::fill_clues, module)?)?;
    module.add_function(wrap_pyfunction!(reasoning::analyze, module)?)?;
    module.add_function(wrap_pyfunction!(reasoning::explain, module)?)?;
    Ok(())
}
