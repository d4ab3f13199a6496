"""A game's spec says of a board what building and dealing it show."""

import itertools

import pytest
from penrose import Game, Tiling
from penrose._spec import LEVELS, GameSpec
from penrose._tiling import CATALOG


@pytest.mark.parametrize("name", CATALOG)
def test_a_preset_has_the_librarys_mines_and_is_known_again_from_its_game(name):
    for level in LEVELS:
        spec = GameSpec(tiling=name, level=level)
        game = spec.new_game(seed=1)
        assert (len(game.tiling), game.mines) == (spec.tile_count, game.tiling.mines_for(level))
        assert GameSpec.of(game).preset == spec.preset == level
        assert GameSpec.of(Game(game.tiling, game.mines + 1)).preset is None


def is_refused(make, *arguments, **options):
    try:
        make(*arguments, **options)
    except ValueError:
        return True
    return False


@pytest.mark.parametrize("wrap", [False, True])
def test_it_has_the_librarys_limits(wrap):
    sizes = [*itertools.product(range(6), repeat=2), (4, 500_001), (500_001, 4), (2000, 1001)]
    for size in sizes:
        refused = is_refused(Tiling.grid, *size, wrap=wrap)
        assert is_refused(GameSpec, tiling="grid", grid=size, wrap=wrap) == refused, size
    for tiles in (29, 30, 2_000_001):
        assert is_refused(GameSpec, tiles=tiles) == is_refused(Tiling, "p3", tiles)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tiles": 80, "mines": 80}, "80 mines do not fit on 80 tiles"),
        ({"mines": -1}, "mines cannot be -1"),
        ({"tiles": 10**30}, "tiles cannot be"),
        ({"difficulty": "harf"}, 'did you mean "hard"'),
        ({"no_guess": 1}, "no_guess cannot be 1"),
        ({"size": 1}, "size"),
    ],
)
def test_a_bad_field_is_named(fields, cause):
    with pytest.raises(ValueError, match=cause):
        GameSpec(**fields)


def test_a_tiling_says_what_it_can_do():
    square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    custom = Tiling.from_polygons([[(x + n, y) for x, y in square] for n in range(3)])
    tilings = Tiling("hat"), Tiling.grid(4, 4), custom, Tiling.from_graph(custom.edge_index)
    for tiling in tilings:
        game = Game(tiling, 1, no_guess=False)
        game.reveal(0)
        assert tiling.has_geometry != is_refused(tiling.to_svg)
        assert tiling.has_code != is_refused(getattr, game.board, "code")
