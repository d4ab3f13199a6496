//! What must hold for anything that a parser accepts.

use penrose_formats::code::CodeList;
use penrose_formats::{Coded, TiledBoard, TilingCache, code};
use penrose_mines::graph::MAX_NEIGHBORS;
use penrose_mines::{Budget, Graph};
use penrose_tilings::{Measures, Tiling, TilingSpec};

pub fn check_graph(graph: &Graph) {
    for tile in graph.tiles() {
        let around = graph.neighbors(tile);
        assert!((1..=MAX_NEIGHBORS).contains(&around.len()));
        for (at, &near) in around.iter().enumerate() {
            assert!(near != tile && !around[..at].contains(&near));
            assert!(graph.neighbors(near).contains(&tile));
        }
    }
}

pub fn assert_same_board(a: &TiledBoard, b: &TiledBoard) {
    assert_eq!(a.tiling.spec(), b.tiling.spec());
    assert_eq!(a.board.minefield().mines(), b.board.minefield().mines());
    assert_eq!(a.board.start(), b.board.start());
}

/// The first click is safe, the clues are right, and the board's code gives it back.
pub fn check_board(tiled: &TiledBoard) {
    let TiledBoard { tiling, board } = tiled;
    let (graph, minefield) = (board.graph(), board.minefield());
    assert!(!minefield.is_mine(board.start()));
    for tile in graph.tiles().filter(|&tile| !minefield.is_mine(tile)) {
        let around = graph.neighbors(tile).iter();
        let mines = around.filter(|&&near| minefield.is_mine(near)).count();
        assert_eq!(usize::from(minefield.clues()[tile as usize]), mines);
    }
    if !tiling.spec().is_custom() {
        let text = code::encode(tiling.spec(), minefield.mines(), board.start()).unwrap();
        assert_same_board(tiled, &decode(&text).unwrap());
    }
}

fn decode(text: &str) -> Option<TiledBoard> {
    let coded = code::coded_in(text, &mut TilingCache::default(), &mut Budget::unlimited());
    coded.and_then(Coded::into_board).ok()
}

/// The boards of a list, or `None` if it has a fault.
pub fn decode_list(text: &str) -> Option<Vec<TiledBoard>> {
    let mut lines = (1..).zip(text.lines().map(String::from));
    let (mut list, mut cache) = (CodeList::default(), TilingCache::default());
    let budget = &mut Budget::unlimited();
    std::iter::from_fn(|| list.next(&mut lines, &mut cache, budget).transpose())
        .map(|coded| coded.and_then(Coded::into_board).ok())
        .collect()
}

/// Finds a code, a game ID or a save of Mines, and checks the board if there is one.
pub fn check_text(text: &str) -> Option<TiledBoard> {
    let board = decode(text)?;
    check_graph(board.tiling.graph());
    check_board(&board);
    Some(board)
}

/// Reads a map or a drawing. Its tiling, if it has one, can be measured and stored.
pub fn check_tiling_file(text: &str) {
    let budget = &mut Budget::unlimited();
    let Ok((tiling, _)) = penrose_importers::from_file(text, None, budget) else {
        return;
    };
    check_graph(tiling.graph());
    let measures = Measures::new(&tiling, budget).unwrap();
    assert!(measures.centers.iter().flatten().all(|v| v.is_finite()));
    let stored = serde_json::to_string(&tiling.spec().fields()).unwrap();
    let spec = TilingSpec::from_fields(serde_json::from_str(&stored).unwrap(), budget).unwrap();
    let again = Tiling::build(spec, budget).unwrap();
    assert_eq!(again.spec(), tiling.spec());
    assert_eq!(again.graph().targets(), tiling.graph().targets());
}
