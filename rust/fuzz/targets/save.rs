#![no_main]

use penrose_core::formats::save::{self, Loaded, Snapshot};
use penrose_core::game::Game;
use penrose_core::minefield::HIDDEN;
use penrose_core::tiling::MAX_TILES;
use penrose_fuzz::check_board;
use serde_json::Value;

/// Larger tilings take long to build. Those that are too large to build at all are let through.
const MOST_TILES: u64 = 300;

libfuzzer_sys::fuzz_target!(|json: &str| {
    if is_slow(json) {
        return;
    }
    let Ok(mut loaded) = save::load(json) else {
        return;
    };
    let text = written(&loaded);
    let again = save::load(&text).unwrap();
    assert_eq!(written(&again), text);
    assert_eq!(again.game.view(), loaded.game.view());
    assert_eq!(again.game.flags(), loaded.game.flags());

    let game = &mut loaded.game;
    game.board().inspect(|board| check_board(board));
    let undone = game.undone().len();
    while game.undo() {
        check_position(game);
    }
    while !game.undone().is_empty() {
        assert!(game.redo());
        check_position(game);
    }
    assert!((0..undone).all(|_| game.undo()));
    assert_eq!(written(&loaded), text);
    assert_eq!(again.game.view(), loaded.game.view());
});

fn is_slow(json: &str) -> bool {
    let document: Value = serde_json::from_str(json).unwrap_or_default();
    let tiling = &document["tiling"];
    let number = |value: &Value| value.as_u64().unwrap_or(0);
    let grid = number(&tiling["grid"][0]).saturating_mul(number(&tiling["grid"][1]));
    [number(&tiling["tiles"]), grid]
        .iter()
        .any(|tiles| (MOST_TILES + 1..=MAX_TILES as u64).contains(tiles))
}

fn written(loaded: &Loaded) -> String {
    let json = Snapshot::new(&loaded.game, loaded.timeout).to_json(loaded.window.clone());
    String::from_utf8(json.unwrap()).unwrap()
}

fn check_position(game: &Game) {
    let flags = game.flags().iter().filter(|&&flag| flag).count();
    assert_eq!(game.mines_left(), game.setup().mines as i64 - flags as i64);
    for (tile, &seen) in game.view().iter().enumerate() {
        if seen != HIDDEN {
            let layout = game.board().unwrap().minefield();
            assert!(!game.flags()[tile] && !layout.mines()[tile]);
            assert_eq!(seen as u8, layout.clues()[tile]);
        }
    }
}
