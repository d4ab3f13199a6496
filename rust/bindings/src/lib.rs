//! `penrose._core`: conversions between Python and the other crates, and nothing else.

mod allocator;
mod arrays;
mod boards;
mod errors;
mod files;
mod games;
mod gil;
mod logic;
mod room;
mod threads;
mod tilings;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        boards::board::Board,
        boards::data_sets::{fill_probabilities, fill_solutions, fill_views},
        boards::deal::{Stream, fill_clues, useful_threads},
        boards::provenance::Provenance,
        boards::puzzle::Puzzle,
        files::batches::{jsonl_bytes, jsonl_of, read_jsonl},
        files::text::{BoardsInText, TextDecoder, check_version, coded_in, has_code},
        games::environments::{Episodes, VectorEnv},
        games::game::{Game, Snapshot},
        games::spec::{GameSpec, check_some_click_fits, mine_counts},
        gil::Cancel,
        logic::playing::{autoplay, best_move, rate_guess},
        logic::positions::{certainties, clash, read_position},
        logic::reasoning::{
            analyze, clue_probabilities, counterexample, explain, fill_sample, soundness,
        },
        logic::tasks::{TaskWording, fill_tasks},
        logic::totals::kind_noun,
        tilings::pictures::{Measures, Raster, as_svg, as_text},
        tilings::tiling::Tiling,
        tilings::tiling_files::{tiling_in_file, tiling_of_geometries, tiling_of_polygons},
    };

    #[pymodule_export]
    const MIN_TILES: usize = penrose_tilings::MIN_TILES;
    #[pymodule_export]
    const MAX_TILES: usize = penrose_tilings::MAX_TILES;
    #[pymodule_export]
    const MAX_POINTS: usize = penrose_tilings::MAX_POINTS;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // This takes the reserve, before anything can use the memory up.
        crate::room::with_room(0, || ())?;
        crate::errors::export(module)
    }
}
