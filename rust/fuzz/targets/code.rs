#![no_main]

use penrose_fuzz::{assert_same_board, check_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(board) = check_text(text).filter(|_| !text.contains("SAVEFILE")) {
        let mailed = format!("\u{feff} \"\n{}\n\"\r\n", text.to_ascii_uppercase());
        assert_same_board(&board, &check_text(&mailed).unwrap());
    }
    // Almost no mutation keeps the checksum right, and the parser stops at a wrong one.
    if let Some((body, _)) = text.rsplit_once(':') {
        let repaired = format!("{body}:{:08x}", crc32fast::hash(body.as_bytes()));
        if repaired != text {
            check_text(&repaired);
        }
    }
});
