//! `penrose._core`: conversions between Python and the other crates, and nothing else.

mod arrays;
mod batch_files;
mod board;
mod counts;
mod data_sets;
mod deal;
mod environments;
mod errors;
mod game;
mod graphs;
mod numbers;
mod origin;
mod pictures;
mod playing;
mod polygons;
mod positions;
mod puzzle;
mod reasoning;
mod shown;
mod streams;
mod text_files;
mod tiling;
mod tiling_files;
mod waiting;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch_files::{jsonl_bytes, jsonl_of, npz_bytes, read_jsonl, read_npz, write_npz},
        board::Board,
        counts::{check_some_click_fits, mine_counts, mine_counts_ahead},
        data_sets::{fill_probabilities, fill_views, picked_rows},
        deal::{Stream, fill_clues, useful_threads},
        environments::{Arena, Episodes},
        game::{Game, Snapshot, stalls_aimed_for, usual_stalls},
        numbers::whole_array,
        origin::Origin,
        pictures::{Measures, Raster, as_text},
        playing::{autoplay, best_move, rate_guess},
        positions::{certainties, clash, first_proof, read_position},
        puzzle::{make_puzzle, puzzle_svg},
        reasoning::{analyze, clue_probabilities, explain, fill_sample},
        shown::shown,
        text_files::{BoardsInText, check_decoded, check_json, decoded, encoding_of, has_code},
        tiling::Tiling,
        tiling_files::{tiling_in_file, tiling_of_polygons},
        waiting::Cancel,
    };

    #[pymodule_export]
    const MIN_TILES: usize = penrose_tilings::MIN_TILES;
    #[pymodule_export]
    const MAX_TILES: usize = penrose_tilings::MAX_TILES;
    #[pymodule_export]
    const MAX_POINTS: usize = penrose_tilings::MAX_POINTS;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::errors::export(module)
    }
}
