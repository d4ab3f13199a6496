#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| penrose_fuzz::check_tiling_file(text));
