#![no_main]

use penrose_formats::foreign::position::{ParsedPosition, read};
use penrose_mines::explain::explain;
use penrose_mines::position::{Position, certainties, clash};
use penrose_mines::{Budget, TileState};
use penrose_tilings::Tiling;

/// Past this many tiles, reasoning would take most of the fuzzer's time.
const MAX_TILES_TO_REASON_ON: usize = 40;

fn as_mine_file(position: &ParsedPosition) -> String {
    let (width, height) = position.spec.grid_size().unwrap();
    let mut text = format!("{width}x{height}x0");
    for (tile, (seen, &flag)) in (0..).zip(position.view.iter().zip(&position.flags)) {
        text.extend((tile % width == 0).then_some('\n'));
        text.push(match (seen.state(), flag) {
            (TileState::Hidden, true) => 'F',
            (TileState::Hidden, false) => 'H',
            (TileState::Mute, _) => '⁇',
            (TileState::Clue(clue), _) => char::from_digit(clue.into(), 9).unwrap(),
        });
    }
    text
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = &mut Budget::unlimited();
    let Ok(position) = read(text, None, budget) else {
        return;
    };
    let again = read(&as_mine_file(&position), None, budget).unwrap();
    let mines = position.mines;
    assert_eq!(ParsedPosition { mines, ..again }, position);
    if position.view.len() > MAX_TILES_TO_REASON_ON {
        return;
    }
    let tiling = Tiling::build(position.spec, budget).unwrap();
    let (graph, view) = (tiling.graph(), &position.view);
    let checked = || Position::new(graph, view, mines);
    match (checked().ok()).and_then(|it| certainties(it, budget).unwrap()) {
        Some(found) => {
            let steps = explain(&checked().unwrap(), None, None, budget).unwrap();
            assert_eq!(steps.is_empty(), found.safe.is_empty());
            for step in steps {
                assert!(mines.is_some() || !step.uses_counter);
                assert!(step.safe.iter().all(|tile| found.safe.contains(tile)));
                assert!(step.mined.iter().all(|tile| found.mined.contains(tile)));
            }
        }
        None => {
            let found = clash(graph, view, mines, budget).unwrap();
            assert!(found.blames_total || !found.clues.unwrap().is_empty());
        }
    }
});
