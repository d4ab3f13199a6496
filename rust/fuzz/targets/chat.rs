#![no_main]

use penrose_fuzz::{assert_same_board, check_board, check_text, decode_list};

const CODE: &str = "penrose1:p3:80:aaaaaaaacicaaiaaaaace:841ef87f";

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_text(text);
    decode_list(text).iter().flatten().for_each(check_board);
    if text.contains("SAVEFILE") {
        return;
    }
    // No words may hide a code or change it, though they may be refused.
    let known = check_text(CODE).unwrap();
    let chat = format!("{text} {CODE}.");
    if let Some(board) = check_text(&chat) {
        assert_same_board(&board, &known);
    }
    if let Some(boards) = decode_list(&chat) {
        assert_same_board(boards.last().unwrap(), &known);
    }
});
