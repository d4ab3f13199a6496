"""`Tiling.from_graph`, beside networkx and SciPy."""

import copy
import pickle

import gymnasium
import networkx as nx
import numpy as np
import penrose
import penrose.gym
import pytest
import scipy.sparse
from gymnasium.utils.env_checker import check_env
from oracles import puzzles
from oracles.reasoning import LADDERS, play
from penrose import Boards, Game, Tiling
from penrose._cli import main

GRAPHS = {
    "karate": nx.karate_club_graph(),
    "miserables": nx.les_miserables_graph(),
    "regular": nx.random_regular_graph(5, 80, seed=1),
    "small world": nx.connected_watts_strogatz_graph(120, 6, 0.2, seed=1),
    "cubes": nx.grid_graph((4, 5, 5)),
    "hypercube": nx.hypercube_graph(6),
    "tree": nx.random_labeled_tree(90, seed=1),
}
every_graph = pytest.mark.parametrize("graph", GRAPHS.values(), ids=GRAPHS)


def edge_array(graph):
    return np.array(nx.convert_node_labels_to_integers(graph).edges()).T


@every_graph
def test_nodes_keep_their_order_and_neighbors(graph):
    tiling, nodes = Tiling.from_graph(graph), list(graph)
    assert (tiling.name, len(tiling), tiling.seed, tiling.shape) == (
        "graph",
        len(nodes),
        None,
        None,
    )
    for tile, node in enumerate(nodes):
        assert {nodes[near] for near in tiling.neighbors(tile)} == set(graph[node])
    assert nodes[tiling.center_tile] in nx.center(graph)


@pytest.mark.slow
def test_the_center_of_random_graphs_is_one_of_networkx():
    for seed in range(60):
        graph = nx.connected_watts_strogatz_graph(20 + seed, 2 + seed % 4, 0.3, seed=seed)
        assert Tiling.from_graph(graph).center_tile in nx.center(graph)
    assert Tiling.from_graph(nx.path_graph(100_001)).center_tile == 50_000


def test_every_way_to_give_a_graph_gives_one_tiling():
    graph = GRAPHS["karate"]
    edges, matrix = edge_array(graph), nx.to_scipy_sparse_array(graph)
    with_a_stored_zero = scipy.sparse.coo_array(
        ([*np.ones(edges.shape[1]), 0], np.column_stack([edges, [0, 33]])), shape=(34, 34)
    )
    forms = [
        *(edges, edges[::-1], np.hstack([edges, edges[::-1], edges]), edges.tolist()),
        *(edges.astype(np.uint8), edges.astype(float), Tiling.from_graph(graph).edge_index),
        *(matrix.asformat(name) for name in ("csr", "csc", "coo", "lil", "dok")),
        *(scipy.sparse.csr_matrix(matrix), scipy.sparse.triu(matrix), with_a_stored_zero),
        *(nx.DiGraph(graph), nx.MultiGraph(graph)),
    ]
    assert {Tiling.from_graph(form) for form in forms} == {Tiling.from_graph(graph)}
    assert Tiling.from_graph([[0, 1], [1, 2]]) != Tiling.from_graph([[0, 0], [1, 2]])


def test_the_mine_count_follows_the_mean_degree():
    torus = Tiling.grid(30, 16, wrap=True)
    assert Tiling.from_graph(torus.edge_index).mines_for("expert") == 99
    sparser = Tiling.from_graph(nx.random_regular_graph(6, 480, seed=1))
    assert sparser.mines_for("expert") == Tiling("6.6.6", 480).mines_for("expert")


def strip(length):
    return Tiling.from_polygons([[(x, 0), (x + 1, 0), (x + 1, 1), (x, 1)] for x in range(length)])


@pytest.mark.parametrize(
    ("make", "least"),
    [
        (lambda: Tiling.from_graph(nx.connected_caveman_graph(20, 6)), 8),
        (lambda: Tiling.from_graph(nx.hexagonal_lattice_graph(10, 10)), 40),
        (lambda: Tiling.from_graph(nx.balanced_tree(2, 7)), 40),
        (lambda: Tiling.from_graph(nx.grid_2d_graph(16, 16)), 60),
        (lambda: Tiling.from_graph(nx.ring_of_cliques(20, 6)), 2),
        (lambda: Tiling.from_graph(Tiling.grid(2, 40).edge_index), 2),
        (lambda: strip(60), 1),
    ],
)
def test_the_mine_count_deals_on_sparse_tilings(make, least):
    tiling, levels = make(), ("beginner", "intermediate", "expert")
    counts = [tiling.mines_for(level) for level in levels]
    assert counts == sorted(counts) and counts[0] > 0 and counts[2] >= least
    assert counts[0] < counts[1] < counts[2] or least < 8
    assert make().mines_for("intermediate") == counts[1]
    for mines in counts:
        assert penrose.deal_many(tiling, mines, 20, seed=1).solve().solved.all()


@pytest.mark.parametrize(
    ("edges", "cause"),
    [
        ([[0, 1, 2], [1, 2, 2]], "node 2 has a loop"),
        (nx.Graph([("ann", "bo"), ("bo", "bo")]), "node 'bo' has a loop"),
        (scipy.sparse.csr_array([[0, 1], [1, 1]]), "node 1 has a loop"),
        ([[0, 2], [1, 3]], "node 2 is not connected to node 0"),
        ([[0], [2]], "node 1 is not connected"),
        (nx.Graph({"ann": ["bo"], "cy": []}), "node 'cy' is not connected to node 'ann'"),
        (scipy.sparse.csr_array([[0, 1, 0], [1, 0, 0], [0, 0, 0]]), "node 2 is not connected"),
        (nx.star_graph(["hub", *range(65)]), "node 'hub' has 65 neighbors"),
        ([[7] * 300, range(8, 308)], "node 7 has 300 neighbors"),
        ([[0, -1], [1, 0]], r"from 0 to 1999999, not -1"),
        ([[0], [2**40]], "from 0 to 1999999"),
        ([[0.5], [1]], "whole numbers"),
        ([[0, 1], [1]], "ragged"),
        ([(0, 1, 2)] * 3, r"or \(E, 2\), not \(3, 3\)"),
        ([[], []], "from 2 to 2,000,000 nodes, not 0"),
        (nx.empty_graph(1), "nodes, not 1"),
        (scipy.sparse.coo_array((10**9, 10**9)), "nodes, not 1,000,000,000"),
        (scipy.sparse.csr_array((2, 3)), "must be square"),
    ],
)
def test_a_bad_graph_is_refused_with_its_node(edges, cause):
    with pytest.raises(ValueError, match=cause):
        Tiling.from_graph(edges)


@pytest.mark.parametrize("edges", [None, 5, [1, 2], "ab", {0: [1], 1: [0]}])
def test_what_is_no_graph_is_a_type_error(edges):
    with pytest.raises(TypeError, match="edges must be a list of pairs, an array"):
        Tiling.from_graph(edges)


@every_graph
def test_it_deals_solves_and_explains(graph):
    tiling = Tiling.from_graph(graph)
    mines = tiling.mines_for("beginner")
    for board in penrose.deal_many(tiling, mines, 2, seed=1):
        assert play(board, *LADDERS["deep"]).status == "won"
        assert penrose.solve(board).solved
        game = Game.from_board(board)
        while game.status == "playing":
            step = penrose.explain(tiling, game.view, mines)[-1]
            assert step.describe()
            game.reveal(step.safe[0])
        assert game.status == "won"


def test_its_puzzles_have_one_solution():
    tiling = Tiling.from_graph(GRAPHS["regular"])
    made = penrose.puzzle(tiling, 20, seed=1)
    assert puzzles.is_the_only_layout(puzzles.neighbors(tiling), made.view.tolist(), 20, made.mines)
    assert pickle.loads(pickle.dumps(made)) == made


def test_it_is_stored_in_pickles_batches_and_saves(tmp_path, capsys):
    tiling = Tiling.from_graph(GRAPHS["small world"])
    boards = penrose.deal_many(tiling, 15, 3, seed=1)
    assert list(pickle.loads(pickle.dumps(boards))) == list(copy.deepcopy(boards)) == list(boards)
    boards.save(tmp_path / "boards.npz")
    assert list(Boards.load(tmp_path / "boards.npz")) == list(boards)
    with np.load(tmp_path / "boards.npz") as arrays:
        assert (arrays["version"], "vertices" in arrays) == (2, False)
        assert np.array_equal(arrays["edge_index"], tiling.edge_index)
    Game.from_board(boards[0]).save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").board == boards[0]
    assert main(["solve", str(tmp_path / "boards.npz")]) == 0
    assert main(["render", str(tmp_path / "boards.npz")]) == 2
    assert "no geometry" in capsys.readouterr().err


def test_what_needs_geometry_or_a_code_is_refused(tmp_path):
    tiling = Tiling.from_graph(GRAPHS["regular"])
    boards, made = penrose.deal_many(tiling, 9, 1, seed=1), penrose.puzzle(tiling, 20, seed=1)
    for name in ("vertices", "corners", "centers", "kinds", "kind_names"):
        with pytest.raises(ValueError, match="no geometry"):
            getattr(tiling, name)
    for call in (lambda: tiling.polygon(0), tiling.to_svg, boards[0].to_svg, made.to_svg):
        with pytest.raises(ValueError, match="no geometry"):
            call()
    assert [each._repr_svg_() for each in (tiling, boards[0], made)] == [None] * 3
    for call in (lambda: boards[0].code, lambda: boards.save(tmp_path / "boards.jsonl")):
        with pytest.raises(ValueError, match=r"graph tiling.*\.npz"):
            call()
    assert not list(tmp_path.iterdir())


def test_it_runs_in_gymnasium():
    tiling = Tiling.from_graph(GRAPHS["regular"])
    env = gymnasium.make("penrose/Minesweeper-v1", tiling=tiling)
    check_env(env.unwrapped)
    view, info = env.reset(seed=1)
    while not info["is_success"]:
        safe = penrose.analyze(tiling, view, env.unwrapped.mines).safe
        view, reward, *_, info = env.step(safe[0])
        assert reward > 0
    with pytest.raises(ValueError, match="no geometry"):
        gymnasium.make("penrose/Minesweeper-v1", tiling=tiling, render_mode="ansi")


@pytest.mark.parametrize(
    "pairs",
    [[(0, 1)], [(0, 1), (0, 2)], [(1, 0), (2, 0)], [(0, 1), (1, 2)], [(2, 0), (0, 1), (3, 1)]],
)
def test_a_list_of_pairs_is_the_graph_of_those_edges(pairs):
    edges = Tiling.from_graph(pairs).edge_index.T.tolist()
    assert {frozenset(edge) for edge in edges} == set(map(frozenset, pairs))
    for same in (set(pairs), np.array(pairs), np.transpose(pairs)):
        assert Tiling.from_graph(same) == Tiling.from_graph(pairs)
