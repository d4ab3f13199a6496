#![no_main]

use penrose_fuzz::{assert_same_board, check_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(board) = check_text(text) else {
        return;
    };
    let Some((width, height)) = board.tiling.spec().grid_size() else {
        return;
    };
    let digit = |mines: &[bool]| {
        let bits = (0..)
            .zip(mines)
            .map(|(at, &mine)| u8::from(mine) << (3 - at));
        format!("{:x}", bits.sum::<u8>())
    };
    let bitmap: String = board
        .board
        .minefield()
        .mines()
        .chunks(4)
        .map(digit)
        .collect();
    let (x, y) = (board.board.start() % width, board.board.start() / width);
    let unmasked = format!("{width}x{height}:{x},{y},u{bitmap}");
    assert_same_board(&board, &check_text(&unmasked).unwrap());
});
