#![no_main]

use std::time::Duration;

use penrose_formats::foreign::mbf;
use penrose_fuzz::{assert_same_board, check_board};
use penrose_mines::{Budget, Error};

/// Four bytes can ask for 65,025 tiles, which take long and reach no other code.
const MOST_TILES: usize = 600;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if matches!(bytes, &[width, height, ..] if usize::from(width) * usize::from(height) > MOST_TILES)
    {
        return;
    }
    let mut budget = Budget::new(Some(Duration::from_millis(50)), &|| false);
    let board = match mbf::decode(bytes, None, &mut budget) {
        Ok(board) => board,
        Err(Error::Timeout(_)) => return,
        Err(_) => return assert!(mbf::decode(bytes, Some(0), &mut budget).is_err()),
    };
    check_board(&board);
    let written = mbf::encode(&board).unwrap();
    assert_eq!(written[..4], bytes[..4]);
    assert_eq!(places(&written), places(bytes));
    let again = mbf::decode(&written, Some(board.board.start().into()), &mut budget).unwrap();
    assert_same_board(&board, &again);
});

fn places(file: &[u8]) -> Vec<&[u8]> {
    let mut places: Vec<_> = file[4..].chunks(2).collect();
    places.sort();
    places
}
