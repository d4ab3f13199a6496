#![no_main]

use penrose_formats::TiledBoard;
use penrose_formats::save::{self, Snapshot, TiledGame};
use penrose_fuzz::check_board;
use penrose_mines::Budget;
use penrose_mines::game::Game;
use penrose_tilings::MAX_TILES;
use serde_json::Value;

/// Larger tilings take long to build. Those that are too large to build at all are let through.
const MOST_TILES: u64 = 300;

libfuzzer_sys::fuzz_target!(|json: &str| {
    if is_slow(json) {
        return;
    }
    let Ok((mut loaded, window)) = save::load(json, &mut Budget::unlimited()) else {
        return;
    };
    let text = written(&loaded, &window);
    let (again, its_window) = save::load(&text, &mut Budget::unlimited()).unwrap();
    assert_eq!(written(&again, &its_window), text);
    assert_eq!(again.game.view(), loaded.game.view());
    assert_eq!(again.game.flags(), loaded.game.flags());

    let game = &mut loaded.game;
    if let Some(board) = game.board().cloned() {
        let tiling = loaded.tiling.clone();
        check_board(&TiledBoard { tiling, board });
    }
    let undone = game.undone().len();
    while game.undo() {
        check_position(game);
    }
    while !game.undone().is_empty() {
        assert!(game.redo());
        check_position(game);
    }
    assert!((0..undone).all(|_| game.undo()));
    assert_eq!(written(&loaded, &window), text);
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

fn written(loaded: &TiledGame, window: &Option<String>) -> String {
    let json = Snapshot::new(loaded).to_json(window.clone());
    String::from_utf8(json.unwrap()).unwrap()
}

fn check_position(game: &Game) {
    let flags = game.flags().iter().filter(|&&flag| flag).count();
    assert_eq!(
        game.mines_left(),
        game.request().mines as i64 - flags as i64
    );
    for (tile, &seen) in game.view().iter().enumerate() {
        if let Some(clue) = seen.clue() {
            let minefield = game.board().unwrap().minefield();
            assert!(!game.flags()[tile] && !minefield.mines()[tile]);
            assert_eq!(clue, minefield.clues()[tile]);
        }
    }
}
