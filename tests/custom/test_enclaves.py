"""A tiling with holes and enclaves works wherever a custom tiling does."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import shapely
from penrose import Boards, Game, Tiling, deal_many, puzzle
from penrose._core import Raster
from penrose._tiling import measure
from penrose.ui.scene.picking import TileIndex

from .maps import collection, counties, host_and_enclaves, intersecting, largest, neighbor_lists
from .maps import read as read_file

SAMPLES = Path(__file__).parent.parent / "samples"
MAPS = {
    "enclaves": host_and_enclaves(),
    "counties": counties(0),
    "island": [shapely.box(20, 20, 21, 21), *host_and_enclaves()[4:8]],
    "both": [shapely.box(20, 20, 21, 21), *host_and_enclaves()],
}
pytestmark = pytest.mark.filterwarnings("ignore:left out")


def visible_parts(geometries):
    parts = [largest(each) for each in geometries]
    return [
        part - shapely.union_all([other for other in parts if other.area < part.area])
        for part in parts
    ]


@pytest.mark.parametrize("name", MAPS)
def test_it_comes_back_from_every_file(tmp_path, name):
    tiling = Tiling.from_polygons(MAPS[name])
    boards = deal_many(tiling, 1, 3, seed=1, no_guess=False, opening=False)
    boards.save(tmp_path / "b.npz")
    Game.from_board(boards[0]).save(tmp_path / "game.json")
    stored = [Boards.load(tmp_path / "b.npz"), Game.load(tmp_path / "game.json")]
    for again in [*(each.tiling for each in stored), pickle.loads(pickle.dumps(tiling))]:
        assert again == tiling and hash(again) == hash(tiling)
        assert neighbor_lists(again) == neighbor_lists(tiling)
        assert again.sources.tolist() == tiling.sources.tolist()
        assert again.to_svg() == tiling.to_svg()
    assert json.loads((tmp_path / "game.json").read_text())["version"] == 3
    with np.load(tmp_path / "b.npz") as file:
        assert file["version"] == 2


def test_a_tidy_map_is_written_as_any_custom_tiling(tmp_path):
    tiling, _ = read_file(tmp_path / "map", collection(host_and_enclaves()[4:8]))
    plain = Tiling.from_polygons([tiling.polygon(tile) for tile in range(4)])
    for name, each in (("map", tiling), ("plain", plain)):
        deal_many(each, 1, 1, seed=1, no_guess=False).save(tmp_path / f"{name}.npz")
    assert (tmp_path / "map.npz").read_bytes() == (tmp_path / "plain.npz").read_bytes()


def test_the_samples_stay_readable():
    tilings = [
        Boards.load(SAMPLES / "map-v2.npz").tiling,
        Game.load(SAMPLES / "map-game-v2.json").tiling,
        pickle.loads((SAMPLES / "map-v2.pickle").read_bytes()),
    ]
    for tiling in tilings:
        assert neighbor_lists(tiling) == intersecting(host_and_enclaves())
        assert tiling.sources.tolist() == list(range(1, 13))
        assert tiling == tilings[0] and tiling.to_svg().count("evenodd") == 2


@pytest.mark.parametrize("name", ["sources", "neighbor_pairs", "visible_owners", "visible_corners"])
@pytest.mark.parametrize(
    "damage", [lambda a: a[:-1], lambda a: a * 0, lambda a: a - 99, lambda a: a.astype(str)]
)
def test_damaged_arrays_are_refused(tmp_path, name, damage):
    with np.load(SAMPLES / "map-v2.npz") as file:
        np.savez(tmp_path / "bad.npz", **{**file, name: damage(file[name])})
    with pytest.raises(ValueError, match=r"bad\.npz: "):
        Boards.load(tmp_path / "bad.npz")


@pytest.mark.parametrize(
    "damage",
    [
        {"sources": [0]},
        {"neighbors": [[0, 99]]},
        {"neighbors": [[0, 1]]},
        {"visible": [[99, [[0, 0], [1, 0], [0, 1]]]]},
        {"visible": [[1, [[0, 0], [1e9, 0], [0, 1]]]]},
        {"visible": [[1, []]]},
    ],
)
def test_a_damaged_save_is_refused(tmp_path, damage):
    save = json.loads((SAMPLES / "map-game-v2.json").read_text())
    save["tiling"]["extras"] |= damage
    (tmp_path / "bad.json").write_text(json.dumps(save))
    with pytest.raises(ValueError, match=r"bad\.json: "):
        Game.load(tmp_path / "bad.json")


@pytest.mark.parametrize("name", ["enclaves", "counties"])
def test_centers_lie_in_what_shows_of_each_tile(name):
    centers = shapely.points(Tiling.from_polygons(MAPS[name]).centers)
    assert shapely.contains(visible_parts(MAPS[name]), centers).all()


def test_a_click_finds_the_tile_that_shows_there():
    tiling = Tiling.from_polygons(MAPS["enclaves"])
    measures, parts = measure(tiling), visible_parts(MAPS["enclaves"])
    low, high = tiling.vertices.min(axis=0), tiling.vertices.max(axis=0)
    index, found = TileIndex(measures), set()
    for share in np.random.default_rng(1).random((1500, 2)):
        holders = np.flatnonzero(shapely.contains_xy(parts, *(low + share * (high - low))))
        tile = index.tile_at(*(measures.low + share * (measures.high - measures.low)))
        assert tile == (holders[0] if len(holders) else None)
        found.add(tile)
    assert found == {None, *range(len(tiling))}


def test_pixels_show_an_enclave_and_its_host_apart():
    tiling = Tiling.from_polygons(MAPS["enclaves"])
    draw, hidden = Raster(tiling._core).draw, np.full(len(tiling), -1, np.int8)
    areas = [
        (draw(np.where(np.arange(len(tiling)) == tile, 0, hidden), []) != draw(hidden, []))
        .any(axis=2)
        .sum()
        for tile in range(len(tiling))
    ]
    wanted = shapely.area(visible_parts(MAPS["enclaves"]))
    assert np.divide(areas, sum(areas)) == pytest.approx(wanted / wanted.sum(), rel=0.1)


def test_its_own_picture_reads_back_and_it_makes_puzzles(tmp_path):
    tiling = Tiling.from_polygons(MAPS["enclaves"])
    sheet = puzzle(tiling, 3, logic="single", seed=1)
    for picture in (tiling.to_svg(), sheet.to_svg(solution=True)):
        again, warned = read_file(tmp_path / "picture", picture)
        assert neighbor_lists(again) == neighbor_lists(tiling) and not warned
