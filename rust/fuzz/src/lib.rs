//! What must hold for anything that a parser accepts.

use penrose_core::board::Board;
use penrose_core::formats::code;
use penrose_core::graph::{Graph, MAX_NEIGHBORS};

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

pub fn assert_same_board(a: &Board, b: &Board) {
    assert_eq!(a.tiling(), b.tiling());
    assert_eq!(a.minefield().mines(), b.minefield().mines());
    assert_eq!(a.start(), b.start());
}

/// The first click is safe, the clues are right, and the board's code gives it back.
pub fn check_board(board: &Board) {
    let (graph, layout) = (board.graph(), board.minefield());
    assert!(!layout.is_mine(board.start()));
    for tile in graph.tiles().filter(|&tile| !layout.is_mine(tile)) {
        let around = graph.neighbors(tile).iter();
        let mines = around.filter(|&&near| layout.is_mine(near)).count();
        assert_eq!(usize::from(layout.clues()[tile as usize]), mines);
    }
    if !board.tiling().is_custom() {
        let text = code::encode(board).unwrap();
        assert_same_board(board, &code::decode(&text, Some(board.tiling())).unwrap());
    }
}

/// Reads a code or a game ID, and checks the board if there is one.
pub fn check_text(text: &str) -> Option<Board> {
    let board = code::decode(text, None).ok()?;
    check_graph(board.graph());
    check_board(&board);
    Some(board)
}
