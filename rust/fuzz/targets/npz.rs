#![no_main]

use std::io::Cursor;
use std::time::Duration;

use penrose_formats::{TiledBoard, batch::npz};
use penrose_fuzz::check_board;
use penrose_mines::Budget;

const MEMORY: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut budget = Budget::new(Some(Duration::from_millis(200)), &|| false);
    let Ok(batch) = npz::read(Cursor::new(bytes), MEMORY, &mut budget) else {
        return;
    };
    let masks = batch.rows.mines.chunks(batch.tiling.graph().len());
    assert_eq!(masks.len(), batch.rows.starts.len());
    for (mines, &start) in masks.zip(&batch.rows.starts) {
        check_board(&TiledBoard::new(batch.tiling.clone(), mines, start).unwrap());
    }
});
